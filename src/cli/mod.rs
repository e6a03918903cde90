//! What the subcommands share: loading, saving, reporting, progress and interruption.

pub mod analysis;
pub mod cluster;
mod engine;
mod failure;
pub mod interrupt;
mod messages;
mod output;
pub mod parse;
mod progress;
mod source;
mod summary;
mod target;

pub use engine::EngineArgs;
pub use failure::{Failure, Outcome};
pub use messages::{grouped, note, print, warn};
pub use output::{Output, OutputArgs, extension, format_parser};
pub use progress::Progress;
pub use source::{LoadOptions, PatternArgs, Source, cannot_read, suggestion};
pub use summary::Summary;
pub use target::Target;
