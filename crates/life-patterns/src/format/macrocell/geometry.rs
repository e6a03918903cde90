//! The size of a file's leaves, and the place of its root.

use life_model::int::Int;

/// The level of a file's leaves, each of which fits a `u64` with a byte for each row.
pub(super) const TILE_LEVEL: u32 = 3;

/// The top-left cell of a root of this level. The rows lie one lower than the columns.
pub(super) fn root_corner(level: u32) -> (Int, Int) {
    let half = Int::power_of_two(level - 1);
    (-&half, -half + 1)
}
