//! The editor's state, in parts that know nothing of the editor or of how work is run.

pub mod camera;
pub mod conversion;
pub mod course;
pub mod document;
pub mod finds;
pub mod floating;
pub mod history;
pub mod legend;
pub mod offer;
pub mod options;
pub mod pace;
pub mod picker;
pub mod playback;
pub mod pointer;
pub mod populations;
pub mod portable;
pub mod record;
pub mod rule_finder;
pub mod script;
pub mod shades;
pub mod snapshot;
pub mod staging;
