//! The algorithms that advance cells, behind one small trait.

mod bitmap;
pub(crate) mod kernel;
mod kind;
mod run;

pub use bitmap::{BitmapSize, Count, Resize};
pub use kernel::InstructionSet;
pub use kind::EngineKind;
pub(crate) use run::{Run, Stepper};

use crate::memory::Budget;
use crate::pattern::Cells;
use crate::rule::{Grid, Table};
use crate::{Error, Int, Rect, Result, Rule, Settings};

/// Holds cells and advances them. Between calls the cells are always one whole generation.
pub(crate) trait Engine: Send {
    fn kind(&self) -> EngineKind;

    /// Advances until the run is over or interrupted, recording in it every generation gained.
    fn advance(&mut self, run: &mut Run) -> Result<()>;

    /// Copies the cells out. `budget` must hold the engine and the copy together.
    fn snapshot(&mut self, budget: Budget) -> Result<Cells>;

    fn population(&self) -> Int;

    fn bounds(&self) -> Option<Rect>;

    /// The bytes held.
    fn memory(&self) -> u64;

    fn bitmap_size(&self) -> Option<BitmapSize> {
        None
    }
}

/// All that an engine is told besides the cells.
#[derive(Clone)]
pub(crate) struct Setup {
    /// The tables that step from an even and from an odd generation. Neither has B0.
    pub phases: [Table; 2],
    pub grid: Grid,
    pub settings: Settings,
    pub budget: Budget,
}

impl Setup {
    pub fn new(rule: &Rule, settings: &Settings) -> Result<Self> {
        let budget = Budget::new(settings.max_memory);
        Ok(Self { phases: rule.phases(), grid: rule.grid(), settings: settings.clone(), budget })
    }
}

/// Hands `cells`, which all lie on the grid, to the engine that the settings name.
pub(crate) fn start(_cells: Cells, setup: Setup) -> Result<Box<dyn Engine>> {
    Err(Error::unsupported(format!("this build has no {} engine", setup.settings.engine)))
}
