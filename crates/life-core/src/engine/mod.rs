//! The algorithms that advance cells, behind one small trait.
//!
//! An engine implements [`Engine`], is told a [`Setup`] and is listed in [`create`](mod@create).

mod affinity;
pub(crate) mod auto;
mod bitmap;
mod boards;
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
mod start;
#[cfg(any(feature = "gpu", feature = "mpi"))]
pub(crate) mod step_length;
mod stepper;
#[cfg(test)]
mod tests;
mod tiles;
pub(crate) mod workers;

pub(crate) use affinity::Affinity;
pub use boards::evolve;
pub use interface::BitmapSize;
pub(crate) use interface::Engine;
pub(crate) use run::Run;
pub(crate) use setup::Setup;
pub(crate) use start::start;
pub(crate) use stepper::Stepper;
