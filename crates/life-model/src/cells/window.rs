//! A square at any position, read in place from the four squares of a tree that it straddles.

use super::quad::{Block, LEAF_LEVEL, Quad};
use super::tree::Cells;
use crate::int::Int;

#[derive(Clone, Copy)]
pub struct Window<'a> {
    /// The tree's own squares of this level, with `Empty` for any that the window does not reach.
    around: [&'a Quad; 4],
    pub level: u32,
    offset: &'a Offset,
}

/// How far a window lies right of and below the tree's squares. At each level it is this modulo their side,
/// so the four squares alone decide what a window holds.
struct Offset {
    distances: [Int; 2],
    /// At these levels and below, the window's columns, and its rows, fall on the tree's own.
    aligned_levels: [u32; 2],
}

impl Cells {
    /// Passes `work` the square of `level` whose top-left cell is (`x`, `y`).
    pub fn with_window<T>(&self, x: &Int, y: &Int, level: u32, work: impl FnOnce(Window) -> T) -> T {
        let mut root = self.root.clone();
        for _ in self.level..level {
            root = Quad::branch([root, Quad::Empty, Quad::Empty, Quad::Empty]);
        }
        let tree = Self { level: self.level.max(level), ..self.frame_of(root) };
        let distances = [x - &self.x, y - &self.y];
        let [column, row] = distances.each_ref().map(|distance| distance >> level);
        let around =
            [0, 1, 2, 3].map(|index| tree.square(&(&column + index % 2), &(&row + index / 2), level));
        let aligned_levels =
            distances.each_ref().map(|distance| (0..level).find(|&bit| distance.bit(bit)).unwrap_or(level));
        work(Window::new(around, level, &Offset { distances, aligned_levels }))
    }
}

impl<'a> Window<'a> {
    fn new(squares: [&'a Quad; 4], level: u32, offset: &'a Offset) -> Self {
        let [reaches_east, reaches_south] = offset.aligned_levels.map(|aligned| level > aligned);
        let reached = [true, reaches_east, reaches_south, reaches_east && reaches_south];
        let around = std::array::from_fn(|index| if reached[index] { squares[index] } else { &Quad::Empty });
        Self { around, level, offset }
    }

    /// Equal for windows of one tree that hold the same squares, and all 0 for an empty one.
    pub fn key(self) -> [usize; 4] {
        self.around.map(Quad::address)
    }

    /// Whether a walk could meet any of its squares twice.
    pub fn has_shared_square(self) -> bool {
        self.around.into_iter().any(Quad::is_shared)
    }

    /// The tree's own square with the same cells, if the window straddles nothing.
    pub fn as_square(self) -> Option<&'a Quad> {
        let is_aligned = self.offset.aligned_levels.iter().all(|&aligned| self.level <= aligned);
        (is_aligned || self.key() == [0; 4]).then_some(self.around[0])
    }

    /// A quarter of a window above the leaf level.
    pub fn quarter(self, index: usize) -> Self {
        let [left, top] =
            self.offset.distances.each_ref().map(|distance| usize::from(distance.bit(self.level - 1)));
        let grandchild = |x: usize, y: usize| &self.around[y / 2 * 2 + x / 2].children()[y % 2 * 2 + x % 2];
        let (x, y) = (left + index % 2, top + index / 2);
        Self::new(
            [grandchild(x, y), grandchild(x + 1, y), grandchild(x, y + 1), grandchild(x + 1, y + 1)],
            self.level - 1,
            self.offset,
        )
    }

    /// The rows of a window of the leaf level.
    pub fn block(self) -> Block {
        let [dx, dy] =
            self.offset.distances.each_ref().map(|distance| distance.low_bits(LEAF_LEVEL) as usize);
        let around = self.around.map(Quad::rows);
        std::array::from_fn(|y| {
            let (west, row) = ((y + dy) / 64 * 2, (y + dy) % 64);
            ((u128::from(around[west + 1][row]) << 64 | u128::from(around[west][row])) >> dx) as u64
        })
    }
}
