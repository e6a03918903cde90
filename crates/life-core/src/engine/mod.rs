//! The algorithms that advance cells, behind one small trait.
//!
//! An engine implements [`Engine`], is told a [`Setup`] and is listed in [`create`](mod@create).

mod affinity;
pub(crate) mod auto;
mod bitmap;
mod create;
pub(crate) mod dense;
#[cfg(feature = "gpu")]
mod gpu;
mod hashlife;
mod interface;
pub(crate) mod kernel;
#[cfg(test)]
pub(crate) mod oracle;
pub(crate) mod rows;
mod run;
mod setup;
#[cfg(any(feature = "gpu", feature = "mpi"))]
pub(crate) mod step_length;
mod stepper;
#[cfg(test)]
mod tests;
mod tiles;
pub(crate) mod workers;

pub(crate) use affinity::Affinity;
pub use interface::BitmapSize;
pub(crate) use interface::Engine;
pub(crate) use run::Run;
pub(crate) use setup::Setup;
pub(crate) use stepper::Stepper;

use crate::error::Result;
use crate::pattern::Cells;
use crate::settings::EngineKind;

/// Hands `cells`, which all lie on the grid, to the engine that the settings name.
pub(crate) fn start(cells: Cells, setup: Setup) -> Result<Box<dyn Engine>> {
    match setup.settings.engine {
        EngineKind::Auto => Ok(Box::new(auto::Auto::new(&cells, setup)?)),
        kind => create::create(kind, &cells, &setup),
    }
}
