//! HashLife's base case: the middle of four leaves, up to 16 generations on.

use super::block::{Phases, advance_in_lanes};
use super::vector::MAX_LANES;
use super::{Circuit, Rows, Vector};

/// 32×32 cells. Word i holds row i in its low half and row i + 16 in its high half, so that leaves are
/// joined into a block, and cut from one, with shifts alone.
pub type LeafRows = Rows<16>;

const LOW_HALF: u64 = u32::MAX as u64;

/// The leaves of several blocks, each block in a lane of its own.
#[derive(Clone)]
pub struct LeafBatch([Rows<MAX_LANES>; 64]);

impl Default for LeafBatch {
    fn default() -> Self {
        Self([Rows::EMPTY; 64])
    }
}

impl LeafBatch {
    pub const BLOCKS: usize = MAX_LANES;

    /// Quarters are numbered as for `advance`.
    #[inline(always)]
    pub fn set_quarter(&mut self, block: usize, quarter: usize, words: impl Iterator<Item = u64>) {
        self.0[16 * quarter..][..16].iter_mut().zip(words).for_each(|(lanes, word)| lanes.0[block] = word);
    }

    /// A block's result, after `advance_batch`.
    #[inline(always)]
    pub fn middle(&self, block: usize) -> LeafRows {
        Rows(std::array::from_fn(|word| self.0[word].0[block]))
    }
}

/// `quarters` run north-west, north-east, south-west, south-east.
#[inline(always)]
pub(super) fn advance<V: Vector>(
    quarters: [&LeafRows; 4],
    advance_block: impl Fn(&mut Rows<64>),
) -> LeafRows {
    let count = 16 / V::LANES;
    let mut block = Rows::<64>::EMPTY;
    for half in 0..2 {
        for index in 0..count {
            let (west, east) = (quarters[2 * half].vectors()[index], quarters[2 * half + 1].vectors()[index]);
            let rows = &mut block.vectors_mut::<V>()[2 * half * count..];
            [rows[index], rows[count + index]] = join(west, east);
        }
    }
    advance_block(&mut block);
    let mut middle = LeafRows::EMPTY;
    for (index, cells) in middle.vectors_mut::<V>().iter_mut().enumerate() {
        *cells = cut(block.vectors()[count + index], block.vectors()[2 * count + index]);
    }
    middle
}

/// Does as `advance` for the first `blocks` of a batch.
#[inline(always)]
pub(super) fn advance_batch<V: Vector, C: Circuit<V>>(
    phases: Phases<C>,
    batch: &mut LeafBatch,
    blocks: usize,
    generations: u32,
    odd: bool,
) {
    let mut rows = [V::splat(0); 64];
    for group in 0..blocks.div_ceil(V::LANES) {
        for first in [0, 32] {
            for y in first..first + 16 {
                [rows[y], rows[y + 16]] = join(batch.0[y].vectors()[group], batch.0[y + 16].vectors()[group]);
            }
        }
        advance_in_lanes(phases, &mut rows, 16, generations, odd);
        for word in 0..16 {
            batch.0[word].vectors_mut()[group] = cut(rows[16 + word], rows[32 + word]);
        }
    }
}

/// Two rows of a block, 16 apart, from the words of two leaves.
#[inline(always)]
fn join<V: Vector>(west: V, east: V) -> [V; 2] {
    let low = V::splat(LOW_HALF);
    [low.select(west, east.shl(32)), low.select(west.shr(32), east)]
}

/// A leaf's words, from the middles of two rows 16 apart.
#[inline(always)]
fn cut<V: Vector>(upper: V, lower: V) -> V {
    V::splat(LOW_HALF).select(upper.shr(16), lower.shl(16))
}
