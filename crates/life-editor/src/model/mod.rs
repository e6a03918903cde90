//! The editor's state, in parts that know nothing of the editor or of how work is run.

pub mod camera;
pub mod document;
pub mod floating;
pub mod options;
pub mod playback;
pub mod pointer;
pub mod populations;
pub mod snapshot;
pub mod speed;
