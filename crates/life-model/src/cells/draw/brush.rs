//! What one kind of picture makes of a square of cells.

use std::hash::Hash;

use crate::cells::quad::Quad;

/// Gives the values of pixels, which are 0 just where nothing lives.
pub(super) trait Brush<'a> {
    /// As much of a square as the brush reads.
    type Square: Copy;
    /// Equal for squares that are made of the same nodes.
    type Key: Eq + Hash;

    fn live(square: Self::Square) -> &'a Quad;
    fn key(square: Self::Square) -> Self::Key;
    fn quarter(square: Self::Square, index: usize) -> Self::Square;

    /// The pixels of a leaf, row by row, at a scale below the leaf level.
    fn block(leaf: Self::Square, scale: u32) -> Vec<u8>;

    /// A pixel of `scale` that holds only this square of `level`.
    fn pixel(&mut self, square: Self::Square, level: u32, scale: u32) -> u8;
}
