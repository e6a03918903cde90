//! Operations on the 32-bit halves of lanes, made from those on whole lanes. Halves count in the order of memory.

use bytemuck::cast_slice;

use super::Vector;
use crate::block::deal_hand;

#[inline(always)]
pub(super) fn deal<V: Vector>(mut hand: [V; 8]) -> [V; 8] {
    deal_hand(&mut hand);
    let mut dealt = hand;
    for pair in 0..4 {
        [dealt[2 * pair], dealt[2 * pair + 1]] = trade(hand[pair], hand[pair + 4]);
    }
    dealt
}

#[inline(always)]
pub(super) fn collect<V: Vector>(dealt: [V; 8]) -> [V; 8] {
    let mut hand = dealt;
    for pair in 0..4 {
        [hand[pair], hand[pair + 4]] = trade(dealt[2 * pair], dealt[2 * pair + 1]);
    }
    for _ in 0..3 {
        let before = hand;
        for pair in 0..4 {
            [hand[2 * pair], hand[2 * pair + 1]] = before[pair].zip(before[pair + 4]);
        }
    }
    hand
}

#[inline(always)]
pub(super) fn after<V: Vector>(vector: V, before: V) -> V {
    to_second(vector).or(to_first(vector.lanes_after(before)))
}

#[inline(always)]
pub(super) fn occupied<V: Vector>(vector: V) -> u32 {
    cast_slice(&[vector]).iter().rev().fold(0, |bits, &half: &u32| bits << 1 | u32::from(half != 0))
}

/// Exchanges the second half of each of `a`'s lanes for the first half of `b`'s.
#[inline(always)]
fn trade<V: Vector>(a: V, b: V) -> [V; 2] {
    let firsts = to_first(V::splat(u64::MAX));
    [firsts.select(a, to_second(b)), firsts.select(to_first(a), b)]
}

#[inline(always)]
fn to_first<V: Vector>(vector: V) -> V {
    if cfg!(target_endian = "big") { vector.shl(32) } else { vector.shr(32) }
}

#[inline(always)]
fn to_second<V: Vector>(vector: V) -> V {
    if cfg!(target_endian = "big") { vector.shr(32) } else { vector.shl(32) }
}

#[cfg(test)]
mod tests {
    use bytemuck::pod_collect_to_vec;

    use super::*;
    use crate::InstructionSet;
    use crate::vector::{VectorUser, with_vector};

    struct Check;

    impl VectorUser for Check {
        type Output = ();

        fn using<V: Vector>(self) {
            let count = 2 * V::LANES as u32;
            let halves = |vectors: &[V]| cast_slice::<_, u32>(vectors).to_vec();
            let hand: [V; 8] = pod_collect_to_vec(&Vec::from_iter(0..8 * count)).try_into().ok().unwrap();
            let in_turns = Vec::from_iter((0..8).flat_map(|first| (first..8 * count).step_by(8)));
            for dealt in [deal(hand), V::deal_halves(hand)] {
                assert_eq!(halves(&dealt), in_turns);
                assert_eq!(
                    [halves(&collect(dealt)), halves(&V::collect_halves(dealt))],
                    [halves(&hand), halves(&hand)]
                );
            }
            for moved in [after(hand[1], hand[0]), hand[1].halves_after(hand[0])] {
                assert_eq!(halves(&[moved]), Vec::from_iter(count - 1..2 * count - 1));
            }
            assert_eq!([occupied(hand[0]), hand[0].occupied_halves()], [(1 << count) - 2; 2]);
        }
    }

    /// Those here serve processors that may not be at hand, so they are checked on every width that is.
    #[test]
    fn halves_count_in_the_order_of_memory() {
        InstructionSet::to_test().into_iter().for_each(|set| with_vector(set, Check).unwrap());
    }
}
