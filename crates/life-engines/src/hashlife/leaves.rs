//! What a leaf holds. To the store and the recursion it is 128 opaque bytes.
//!
//! With two states it is 32×32 bits: below that size, computing is faster than looking up. The more a cell costs to
//! compute, the smaller the squares that are worth remembering. So under a rule with a long circuit only the top-left
//! 16×16 of those bits are used, and with more states a leaf is 8×8 bytes, a row to a word.

use life_kernel::{AnyKernel, ByteKernel, ByteWindow, LeafRows, Rows, count_live};
use life_model::cells::{Block, shadows};

const LOW_HALF: u64 = u32::MAX as u64;
/// The side of a leaf of bytes.
const SIDE: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Leaves {
    Bits,
    FewBits,
    Bytes,
}

impl Leaves {
    pub fn of(kernel: &AnyKernel) -> Self {
        match kernel {
            AnyKernel::Bits(kernel) if kernel.cost() > 1 => Self::FewBits,
            AnyKernel::Bits(_) => Self::Bits,
            AnyKernel::Bytes(_) => Self::Bytes,
        }
    }

    pub fn level(self) -> u32 {
        match self {
            Self::Bits => 5,
            Self::FewBits => 4,
            Self::Bytes => SIDE.ilog2(),
        }
    }

    /// A leaf's occupied columns and rows, a bit each.
    pub fn shadows(self, leaf: &LeafRows) -> [u64; 2] {
        let live = |row: &u64| {
            row.to_le_bytes().iter().rev().fold(0, |bits, &state| bits << 1 | u64::from(state != 0))
        };
        match self {
            Self::Bits | Self::FewBits => shadows((0..32).map(|y| row_of_bits(leaf, y))),
            Self::Bytes => shadows(leaf.0.iter().map(live)),
        }
    }
}

pub(super) fn count(kernel: &AnyKernel, words: &[u64]) -> u64 {
    match kernel {
        AnyKernel::Bits(kernel) => kernel.count(words),
        AnyKernel::Bytes(_) => count_live(bytemuck::cast_slice(words)),
    }
}

fn row_of_bits(leaf: &LeafRows, y: usize) -> u64 {
    leaf.0[y % 16] >> (y / 16 * 32) & LOW_HALF
}

/// The leaf of `level` whose top-left cell is (`x`, `y`) in a block.
#[inline(always)]
pub(super) fn cut_bits(block: &Block, x: usize, y: usize, level: u32) -> LeafRows {
    let side = 1 << level;
    let row = |index: usize| if index < side { block[y + index] >> x & ((1 << side) - 1) } else { 0 };
    Rows(std::array::from_fn(|index| row(index) | row(index + 16) << 32))
}

/// The inverse of [`cut_bits`], in a place that is empty.
#[inline(always)]
pub(super) fn paste_bits(leaf: &LeafRows, block: &mut Block, x: usize, y: usize, level: u32) {
    (0..1 << level).for_each(|index| block[y + index] |= row_of_bits(leaf, index) << x);
}

/// The block that four leaves of 32×32 make.
#[inline(always)]
pub(super) fn join_bits(quarters: &[LeafRows; 4]) -> Rows<64> {
    let mut block = Rows::EMPTY;
    for (quarter, leaf) in quarters.iter().enumerate() {
        paste_bits(leaf, &mut block.0, quarter % 2 * 32, quarter / 2 * 32, 5);
    }
    block
}

/// The middle of four leaves of 16×16.
#[inline(always)]
pub(super) fn middle_of_few_bits([nw, ne, sw, se]: &[LeafRows; 4]) -> LeafRows {
    let row = |west: u64, east: u64| (west >> 8 | east << 8) & 0xffff;
    Rows(std::array::from_fn(|y| {
        if y < 8 { row(nw.0[y + 8], ne.0[y + 8]) } else { row(sw.0[y - 8], se.0[y - 8]) }
    }))
}

/// The leaf whose top-left cell is `cells[start]`, in rows of `width`.
#[inline(always)]
pub(super) fn cut_bytes(cells: &[u8], start: usize, width: usize) -> LeafRows {
    let row = |y: usize| {
        u64::from_le_bytes(cells[start + y * width..][..SIDE].try_into().expect("a row is a word"))
    };
    Rows(std::array::from_fn(|y| if y < SIDE { row(y) } else { 0 }))
}

/// The inverse of [`cut_bytes`].
#[inline(always)]
pub(super) fn paste_bytes(words: impl Iterator<Item = u64>, cells: &mut [u8], start: usize, width: usize) {
    for (y, word) in (0..SIDE).zip(words) {
        cells[start + y * width..][..SIDE].copy_from_slice(&word.to_le_bytes());
    }
}

/// The middle of four leaves of bytes.
#[inline(always)]
pub(super) fn middle_of_bytes(quarters: &[LeafRows; 4]) -> LeafRows {
    let half = |y: usize, east: usize| quarters[y / SIDE * 2 + east].0[y % SIDE];
    let row = |y: usize| half(y, 0) >> 32 | half(y, 1) << 32;
    Rows(std::array::from_fn(|y| if y < SIDE { row(y + SIDE / 2) } else { 0 }))
}

/// Passes `keep` the middle of each four leaves of bytes, some generations on. They go side by side, as many as
/// fill the kernel's narrowest window.
#[inline(always)]
pub(super) fn advance_bytes<W: Iterator<Item = u64>>(
    kernel: &ByteKernel,
    window: &mut ByteWindow,
    blocks: impl Iterator<Item = [W; 4]>,
    generations: u32,
    odd: bool,
    mut keep: impl FnMut(LeafRows),
) {
    window.resize(kernel.profile().window_for(2 * SIDE, 2 * SIDE));
    let (width, mut blocks) = (window.width, blocks.peekable());
    while blocks.peek().is_some() {
        let mut count = 0;
        for quarters in blocks.by_ref().take(width / (2 * SIDE)) {
            for (quarter, words) in quarters.into_iter().enumerate() {
                let start = SIDE * (2 * count + quarter % 2 + quarter / 2 * width);
                paste_bytes(words, window.cells_mut(), start, width);
            }
            count += 1;
        }
        kernel.advance(window, generations, odd);
        (0..count).for_each(|block| {
            keep(cut_bytes(window.cells(), 2 * SIDE * block + SIDE / 2 * (width + 1), width))
        });
    }
}
