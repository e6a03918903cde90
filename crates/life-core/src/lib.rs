//! Exact and fast Game of Life.

mod analysis;
mod builtin;
#[cfg(feature = "mpi")]
mod cluster;
mod count;
mod engine;
mod error;
mod format;
mod int;
mod memory;
mod pattern;
mod rect;
mod rule;
mod simulation;
mod soup;
mod write;

pub use analysis::{
    AnalysisOptions, Census, Ending, Find, Haul, Identity, Kind, Limit, LongLived, ObjectCount,
    SearchOptions, census, identify, search, soup_by_id,
};
pub use builtin::{Builtin, builtin, builtins};
#[cfg(feature = "mpi")]
pub use cluster::Cluster;
pub use count::parse_count;
pub use engine::{BitmapSize, Count, EngineKind, InstructionSet, Resize};
pub use error::{Error, ErrorKind, Result};
pub use format::{Format, Loaded, ReadOptions, check_write, read};
pub use int::Int;
pub use memory::default_memory_limit;
pub use pattern::{Pattern, Transform, Viewport};
pub use rect::Rect;
pub use rule::Rule;
pub use simulation::{Monitor, Settings, Simulation};
pub use soup::Soup;
pub use write::{write, write_within};
