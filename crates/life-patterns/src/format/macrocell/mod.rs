//! Macrocell: a quadtree with a line for each distinct node, children first, and 8×8 leaves of bits or
//! 2×2 leaves of states.

mod geometry;
mod read;
mod write;

pub(super) use read::Reader;
pub(super) use write::write;
