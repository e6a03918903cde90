//! Building with patterns: putting them together, and finding and replacing objects in them.

mod compose;
mod edges;
mod find;
mod needle;
mod replace;
mod scan;

pub use compose::{Mode, Part, compose};
pub use find::{Match, MatchList, find};
pub use replace::replace;
