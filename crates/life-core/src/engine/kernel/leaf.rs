//! HashLife's base case: the middle of four leaves, up to 16 generations on.

use super::{Circuit, Rows, Vector};

/// 32×32 cells. Word i holds row i in its low half and row i + 16 in its high half, so that leaves are
/// joined into a block, and cut from one, with shifts alone.
pub(crate) type LeafRows = Rows<16>;

/// `quarters` run north-west, north-east, south-west, south-east.
#[inline(always)]
pub(super) fn advance<V: Vector, C: Circuit<V>>(
    phases: &[C; 2],
    quarters: [&LeafRows; 4],
    generations: u32,
    odd: bool,
) -> LeafRows {
    let (low, count) = (V::splat(u32::MAX.into()), 16 / V::LANES);
    let mut block = Rows::<64>::EMPTY;
    for half in 0..2 {
        for index in 0..count {
            let (west, east) =
                (quarters[2 * half].vectors::<V>()[index], quarters[2 * half + 1].vectors::<V>()[index]);
            block.vectors_mut()[2 * half * count + index] = low.select(west, east.shl(32));
            block.vectors_mut()[(2 * half + 1) * count + index] = low.select(west.shr(32), east);
        }
    }
    block.advance(phases, generations, odd);
    let mut middle = LeafRows::EMPTY;
    for (index, cells) in middle.vectors_mut::<V>().iter_mut().enumerate() {
        *cells = low.select(
            block.vectors::<V>()[count + index].shr(16),
            block.vectors::<V>()[2 * count + index].shl(16),
        );
    }
    middle
}
