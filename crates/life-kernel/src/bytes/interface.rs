//! What every byte kernel does.

use std::ops::Range;

use super::window::ByteWindow;
use crate::block::TILE_MARGIN;
use crate::tile::TILE_SIDE;

pub trait ByteLoops: Send + Sync {
    fn profile(&self) -> WindowFit;

    /// Advances a window whose size is a multiple of the grain. `odd` is the parity of the generation that it
    /// starts from. Cells within `range * generations` of an edge end up in arbitrary states of the rule.
    fn advance(&self, window: &mut ByteWindow, generations: u32, odd: bool);
}

/// A rule of range 1 that can be applied to some of the `cells`, which are in rows of `width`.
pub(super) trait CellRule: Send + Sync {
    /// Works out a range of them, into the same places of `next`. It may go on past the range, by less than a guard.
    fn step_range(&self, cells: &[u8], width: usize, range: Range<usize>, next: &mut [u8]);

    /// Works out those at `indexes` into `states`, which start as zeros.
    fn step_each(&self, cells: &[u8], width: usize, indexes: &[u32], states: &mut [u32]);
}

/// The windows that suit a kernel, and what they cost.
#[derive(Clone, Copy)]
pub struct WindowFit {
    pub range: usize,
    /// How far the box around the live cells can grow in a generation.
    pub reach: usize,
    /// The best margin, which is a multiple of the range.
    pub margin: usize,
    /// The side of a square that is large enough to be worth such a margin.
    pub side: usize,
    /// What a window's width and height must be multiples of.
    pub grain: [usize; 2],
    /// Roughly how many times longer a cell takes than under Life, for sizing batches and trials.
    pub cost: usize,
    /// The bytes that it takes for each cell of a window.
    pub cell_bytes: usize,
}

impl WindowFit {
    /// Windows like those of the two-state tiles.
    pub(super) fn of_range_1(grain: [usize; 2], cost: usize) -> Self {
        Self { range: 1, reach: 1, margin: TILE_MARGIN, side: TILE_SIDE, grain, cost, cell_bytes: 2 }
    }

    /// The smallest window that holds so many columns and rows.
    #[inline]
    pub fn window_for(self, width: usize, height: usize) -> [usize; 2] {
        [width.next_multiple_of(self.grain[0]), height.next_multiple_of(self.grain[1])]
    }

    /// The memory for advancing so many columns and rows, with their margin.
    pub fn window_bytes(self, width: usize, height: usize) -> u64 {
        let [width, height] = self.window_for(width + 2 * self.margin, height + 2 * self.margin);
        (width * height * self.cell_bytes) as u64
    }
}
