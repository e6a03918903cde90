//! What the subcommands share: loading, saving, reporting, progress and interruption.

pub mod analysis;
pub mod cluster;
pub mod engine;
pub mod exhaustion;
pub mod failure;
pub mod interrupt;
pub mod library;
pub mod lock;
pub mod messages;
pub mod output;
pub mod overwrite;
pub mod parse;
pub mod picture;
pub mod progress;
pub mod rescue;
pub mod rule;
pub mod source;
pub mod stdout;
pub mod summary;
pub mod system;
pub mod target;
