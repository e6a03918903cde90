//! From a file's bytes to its lines, in constant memory.

pub(super) mod characters;
mod gzip;
pub(super) mod line_ends;
pub(super) mod lines;
pub(super) mod pasted;
pub(super) mod rule_file;
pub(super) mod stream;
