//! What every engine is given.

use super::kernel::Kernel;
use crate::error::Result;
use crate::memory::Budget;
use crate::pattern::{Builder, Cells};
use crate::rule::{Grid, Rule, Table};
use crate::settings::Settings;

/// All that an engine is told besides the cells.
#[derive(Clone)]
pub(crate) struct Setup {
    /// The tables that step from an even and from an odd generation. Neither has B0.
    pub phases: [Table; 2],
    pub grid: Grid,
    pub kernel: Kernel,
    pub threads: usize,
    pub settings: Settings,
    pub budget: Budget,
}

impl Setup {
    pub fn new(rule: &Rule, settings: &Settings) -> Result<Self> {
        let phases = rule.phases("the engine")?;
        Ok(Self {
            phases,
            grid: rule.grid(),
            kernel: Kernel::new(settings.instruction_set, &phases)?,
            threads: settings.thread_count(),
            settings: settings.clone(),
            budget: Budget::new(settings.max_memory),
        })
    }

    /// The budget of an engine that holds all of a finite grid. Beside it stand `cells` at first, and later a
    /// snapshot of any cells if there must be room to save.
    pub fn budget_for_grid(&self, cells: &Cells) -> Budget {
        let snapshot = Builder::most_bytes(self.grid.width.into(), self.grid.height.into());
        self.budget.less(cells.memory().max(if self.settings.room_to_save { snapshot } else { 0 }))
    }
}
