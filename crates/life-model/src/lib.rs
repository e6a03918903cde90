//! What every other part of `life-core` builds on: numbers, rules, cells, limits and errors.
//!
//! Users reach these through `life-core`, which documents what it shows. The rest may change at any time.

#![allow(missing_docs, reason = "most of what is public here is for the sibling crates")]

pub mod cells;
pub mod clock;
pub mod count;
pub mod error;
pub mod int;
pub mod limits;
pub mod machine_share;
pub mod memory;
pub mod monitor;
pub mod point;
pub mod rect;
pub mod rule;
pub mod speed;
