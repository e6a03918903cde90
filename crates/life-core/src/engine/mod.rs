//! The algorithms that advance cells, behind one small trait.

pub(crate) mod auto;
mod bitmap;
pub(crate) mod dense;
#[cfg(feature = "gpu")]
mod gpu;
mod hashlife;
pub(crate) mod kernel;
mod kind;
#[cfg(test)]
pub(crate) mod oracle;
pub(crate) mod rows;
mod run;
mod seats;
#[cfg(any(feature = "gpu", feature = "mpi"))]
pub(crate) mod stride;
#[cfg(test)]
mod tests;
mod tiles;
pub(crate) mod workers;

pub use bitmap::{BitmapSize, Count, Resize};
pub use kernel::InstructionSet;
use kernel::Kernel;
pub use kind::EngineKind;
pub(crate) use run::{Run, Stepper};
pub(crate) use seats::Seats;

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

    /// A hash that is equal whenever this engine's cells are equal, if it can give one cheaply.
    fn fingerprint(&self) -> Option<u64> {
        None
    }

    /// The engine's own estimate of its speed, if it advances too unevenly to be timed from outside.
    fn seconds_per_generation(&self) -> Option<f64> {
        None
    }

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
    pub kernel: Kernel,
    pub threads: usize,
    pub settings: Settings,
    pub budget: Budget,
}

impl Setup {
    pub fn new(rule: &Rule, settings: &Settings) -> Result<Self> {
        let phases = rule.phases();
        Ok(Self {
            phases,
            grid: rule.grid(),
            kernel: Kernel::new(settings.instruction_set, &phases)?,
            threads: settings.thread_count(),
            settings: settings.clone(),
            budget: Budget::new(settings.max_memory),
        })
    }
}

/// Hands `cells`, which all lie on the grid, to the engine that the settings name.
pub(crate) fn start(cells: Cells, setup: Setup) -> Result<Box<dyn Engine>> {
    match setup.settings.engine {
        EngineKind::Auto => Ok(Box::new(auto::Auto::new(&cells, setup)?)),
        kind => create(kind, &cells, &setup),
    }
}

fn create(kind: EngineKind, cells: &Cells, setup: &Setup) -> Result<Box<dyn Engine>> {
    Ok(match kind {
        EngineKind::Dense => Box::new(dense::Dense::new(cells, setup)?),
        EngineKind::Tiles => Box::new(tiles::Tiles::new(cells, setup)?),
        EngineKind::Bitmap => Box::new(bitmap::Bitmap::new(cells, setup)?),
        EngineKind::HashLife => Box::new(hashlife::HashLife::new(cells, setup)?),
        #[cfg(feature = "gpu")]
        EngineKind::Gpu => Box::new(gpu::Gpu::new(cells, setup)?),
        #[cfg(not(feature = "gpu"))]
        EngineKind::Gpu => {
            return Err(Error::unsupported(
                "this build has no gpu engine; to get it, build with `cargo install --path . --features gpu`",
            ));
        }
        other => return Err(Error::unsupported(format!("this build has no {other} engine"))),
    })
}
