//! [`Pattern`](pattern::Pattern), and where patterns come from and go: files, the built-in ones, and chance.
//!
//! Engines see only a pattern's cells and rule, so nothing here is below them, and an edit to a reader
//! recompiles none. Users reach this crate through `life-core`.

pub mod builtin;
pub mod format;
pub mod original;
pub mod pattern;
pub mod soup;
