//! What a leaf holds. To the store and the recursion it is 128 opaque bytes.
//!
//! With two states it is 32×32 bits: below that size, computing is faster than looking up. With more it is 8×8
//! bytes, a row to a word. Those cells cost far more to compute, so smaller squares are worth remembering.

use life_kernel::{AnyKernel, ByteKernel, ByteWindow, LeafRows, Rows, count_live};
use life_model::cells::{Block, StateBlock, shadows};

const LOW_HALF: u64 = u32::MAX as u64;
/// The side of a leaf of bytes.
const SIDE: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Leaves {
    Bits,
    Bytes,
}

impl Leaves {
    pub fn of(kernel: &AnyKernel) -> Self {
        match kernel {
            AnyKernel::Bits(_) => Self::Bits,
            AnyKernel::Bytes(_) => Self::Bytes,
        }
    }

    pub fn level(self) -> u32 {
        match self {
            Self::Bits => 5,
            Self::Bytes => SIDE.ilog2(),
        }
    }

    /// A leaf's occupied columns and rows, a bit each.
    pub fn shadows(self, leaf: &LeafRows) -> [u64; 2] {
        let live = |row: &u64| {
            row.to_le_bytes().iter().rev().fold(0, |bits, &state| bits << 1 | u64::from(state != 0))
        };
        match self {
            Self::Bits => shadows((0..32).map(|y| row_of_bits(leaf, y))),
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

pub(super) fn cut_bits(block: &Block, quarter: usize) -> LeafRows {
    let row = |y: usize| block[quarter / 2 * 32 + y] >> (quarter % 2 * 32) & LOW_HALF;
    Rows(std::array::from_fn(|y| row(y) | row(y + 16) << 32))
}

pub(super) fn join_bits(quarters: &[LeafRows; 4]) -> Block {
    let half = |y: usize, east: usize| row_of_bits(&quarters[y / 32 * 2 + east], y % 32);
    std::array::from_fn(|y| half(y, 0) | half(y, 1) << 32)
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

/// Where a quarter of a square of `level` starts within a [`StateBlock`], counted from the square's own start.
pub(super) fn quarter_start(quarter: usize, level: u32) -> usize {
    (quarter / 2 * size_of::<StateBlock>().isqrt() + quarter % 2) << (level - 1)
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
