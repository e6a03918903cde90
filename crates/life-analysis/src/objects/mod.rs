//! Periodic objects: finding them, telling them apart and naming them.

mod ash;
mod code;
mod components;
mod evolution;
mod junction;
mod label;
mod meeting;
mod orbit;
mod placed;
mod separate;
mod wrapped;

pub(super) use ash::{Ash, independent_parts, likely_parts};
pub use components::components;
pub(super) use evolution::Evolution;
pub(super) use label::{Coder, Label};
pub(super) use orbit::{Catalogue, Orbit};
pub(super) use placed::Placed;
pub(super) use wrapped::{fold, objects_on_grid};
