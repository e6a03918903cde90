//! All that runs a pattern: [`Simulation`](simulation::Simulation), which joins one to an engine, and what is built on that.
//!
//! Analysis says what a pattern is and what it becomes, in the terms of apgsearch and Catagolue. The [`toolkit`]
//! puts patterns together. Users reach this crate through `life-core`.

mod census;
mod identify;
mod lab;
mod meter;
mod objects;
mod options;
mod outcome;
#[doc(hidden)]
pub mod search;
mod sets;
mod shape;
pub mod simulation;
mod subject;
pub mod toolkit;

pub use census::{Census, Ending, ObjectCount, census, census_with_checkpoints};
pub use identify::{Identity, Kind, identify};
pub use objects::{components, components_with, named, names};
pub use options::{AnalysisOptions, Limit};
pub use search::{
    Find, Haul, LongLived, SearchOptions, Symmetry, Unsettled, search, search_patterns, soup_by_id,
};
