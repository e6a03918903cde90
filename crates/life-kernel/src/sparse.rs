//! Advances a block by stepping only the rows that are near live cells.

use bytemuck::cast_slice_mut;
use life_model::cells::set_bits;

use super::block::{Phases, step_inner};
use super::vector::MAX_LANES;
use super::{Circuit, Rows, Vector};

/// The generations between two pickings. With more, more empty rows go along.
const STAGE: u32 = 4;

/// Picking out rows takes about as long as stepping them all under Life, or under any rule with AVX-512.
pub(super) const fn pays<V: Vector, C: Circuit<V>>() -> bool {
    C::IS_LONG && !V::HAS_TERNARY
}

/// Only the cells that are `margin` or more from every side come out right. That is at least `generations`.
#[inline(always)]
pub(super) fn advance<V: Vector, C: Circuit<V>>(
    phases: Phases<C>,
    block: &mut Rows<64>,
    margin: u32,
    generations: u32,
    odd: bool,
) {
    // Rows are dealt out to the vectors in turn, between two that repeat the last and the first a lane away.
    let mut dealt = Rows::<{ 64 + 2 * MAX_LANES }>::EMPTY;
    let all_but_first = V::splat(u64::MAX).lanes_after(V::splat(0));
    for done in (0..generations).step_by(STAGE as usize) {
        let (length, unneeded) = (STAGE.min(generations - done), margin + done - generations);
        let (needed, mut live) = (u64::MAX << (2 * unneeded) >> unneeded, 0);
        for (index, cells) in block.vectors_mut::<V>().iter_mut().enumerate() {
            *cells = cells.and(V::splat(needed));
            live |= cells.occupied_lanes() << (index * V::LANES);
        }
        // Runs of rows that end up side by side are too far apart to meet in this stage.
        let picked = (0..length).fold(live & needed, |rows, _| rows | rows << 1 | rows >> 1) & needed;
        if picked == 0 {
            return *block = Rows::EMPTY;
        }
        let count = (picked.count_ones() as usize).div_ceil(V::LANES).next_multiple_of(2);
        let vectors = &mut dealt.vectors_mut::<V>()[..count + 2];
        vectors.fill(V::splat(0));
        let words: &mut [u64] = cast_slice_mut(&mut vectors[1..=count]);
        places::<V>(picked, count).for_each(|(row, word)| words[word] = block.0[row]);
        for generation in done..done + length {
            vectors[0] = vectors[count].lanes_up().and(all_but_first);
            vectors[count + 1] = vectors[1].and(all_but_first).lanes_down();
            step_inner(phases, vectors, odd ^ (generation % 2 == 1));
        }
        let words: &mut [u64] = cast_slice_mut(&mut vectors[1..=count]);
        places::<V>(picked, count).for_each(|(row, word)| block.0[row] = words[word]);
    }
}

/// Each picked row, and its word among `count` vectors.
#[inline(always)]
fn places<V: Vector>(picked: u64, count: usize) -> impl Iterator<Item = (usize, usize)> {
    let (mut word, end) = (0, count * V::LANES);
    set_bits(picked).map(move |row| {
        let next = if word + V::LANES < end { word + V::LANES } else { word + V::LANES + 1 - end };
        (row as usize, std::mem::replace(&mut word, next))
    })
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;
    use life_model::rule::Table;

    use super::*;
    use crate::InstructionSet;
    use crate::circuit::look_up::LookUp;
    use crate::vector::{VectorUser, with_vector};

    struct Compare<'a>(&'a mut Rng);

    impl VectorUser for Compare<'_> {
        type Output = ();

        fn using<V: Vector>(self) {
            let Self(rng) = self;
            let circuits = [(); 2].map(|()| {
                let next_states = Vec::from_iter((0..512).map(|cells| cells > 0 && rng.bool()));
                LookUp::new(&Table::from_fn(|cells| next_states[cells]))
            });
            let phases = Phases { circuits: &circuits, code: None };
            for margin in [8, 16].repeat(20) {
                let (rarity, generations, odd) = (rng.u8(1..40), rng.u32(..=margin), rng.bool());
                let mut whole =
                    Rows(std::array::from_fn(|_| if rng.u8(..rarity) == 0 { rng.u64(..) } else { 0 }));
                let mut picked = whole;
                whole.advance::<V, _>(phases, generations, odd);
                advance::<V, _>(phases, &mut picked, margin, generations, odd);
                for row in margin as usize..64 - margin as usize {
                    assert_eq!((whole.0[row] ^ picked.0[row]) << margin >> (2 * margin), 0);
                }
            }
        }
    }

    /// Most of these rules spread at the speed of light, so runs of rows come as close as they ever can.
    #[test]
    fn leaving_out_empty_rows_changes_no_cell() {
        let rng = &mut Rng::with_seed(41);
        for set in InstructionSet::to_test().repeat(10) {
            with_vector(set, Compare(rng)).unwrap();
        }
    }
}
