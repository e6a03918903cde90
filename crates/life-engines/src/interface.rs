//! What every engine does.

use std::any::Any;

use life_model::cells::Cells;
use life_model::error::Result;
use life_model::int::Int;
use life_model::memory::Budget;
use life_model::rect::Rect;

use super::run::Run;
use super::setup::Setup;
use crate::settings::EngineKind;

/// Holds cells and advances them. Between calls the cells are always one whole generation.
pub trait Engine: Any + Send {
    fn kind(&self) -> EngineKind;

    /// Advances until the run is over or interrupted, recording in it every generation gained.
    fn advance(&mut self, run: &mut Run) -> Result<()>;

    /// Copies the cells out. `budget` must hold the engine and the copy together.
    fn snapshot(&mut self, budget: Budget) -> Result<Cells>;

    fn population(&self) -> Int;

    fn bounds(&self) -> Option<Rect>;

    /// The bytes held.
    fn memory(&self) -> u64;

    /// Lets an engine that began beside another have that one's memory too.
    fn set_budget(&mut self, _: Budget) {}

    /// A hash that is equal whenever this engine's cells are equal, if it can give one cheaply.
    fn fingerprint(&self) -> Option<u64> {
        None
    }

    /// The engine's own estimate of its speed, if it advances too unevenly to be timed from outside.
    fn seconds_per_generation(&self) -> Option<f64> {
        None
    }

    /// The engine for an edited pattern, if this one must make it itself. On an error this one can go on.
    fn successor(
        &mut self,
        _edited: &Cells,
        _generation: &Int,
        _: &Setup,
    ) -> Option<Result<Box<dyn Engine>>> {
        None
    }

    /// The name of the graphics adapter that holds the cells.
    fn adapter(&self) -> Option<&str> {
        None
    }
}
