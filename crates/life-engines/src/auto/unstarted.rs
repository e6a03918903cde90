//! Holds a pattern until the length of its run is known, since an engine made sooner might only be thrown away.

use life_model::cells::Cells;
use life_model::error::Result;
use life_model::int::Int;
use life_model::memory::Budget;
use life_model::rect::Rect;

use crate::settings::EngineKind;
use crate::{Engine, Run};

/// It passes for HashLife, which it becomes unless the run is short.
pub(super) struct Unstarted {
    cells: Cells,
    bytes: u64,
}

impl Unstarted {
    pub fn new(cells: &Cells) -> Self {
        Self { cells: cells.clone(), bytes: cells.memory() }
    }
}

impl Engine for Unstarted {
    fn kind(&self) -> EngineKind {
        EngineKind::HashLife
    }

    fn advance(&mut self, _: &mut Run) -> Result<()> {
        unreachable!("`auto` starts an engine before it advances")
    }

    fn snapshot(&mut self, _: Budget) -> Result<Cells> {
        Ok(self.cells.clone())
    }

    fn population(&self) -> Int {
        self.cells.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.cells.bounds()
    }

    fn memory(&self) -> u64 {
        self.bytes
    }
}
