//! Macrocell: a quadtree with a line for each distinct node, children first, and 8×8 leaves.

mod read;
mod write;

pub(super) use read::Reader;
pub(super) use write::write;

use crate::int::Int;

/// The level of a file's leaves, each of which fits a `u64` with a byte for each row.
const TILE_LEVEL: u32 = 3;

/// The top-left cell of a root of this level. The rows lie one lower than the columns.
fn root_corner(level: u32) -> (Int, Int) {
    let half = Int::power_of_two(level - 1);
    (-&half, -half + 1)
}
