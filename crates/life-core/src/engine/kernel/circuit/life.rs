//! B3/S23 in 17½ two-input operations a vector, or 8 three-input ones.

use super::{Circuit, Sums, Vector};

#[derive(Clone, Copy)]
pub(super) struct Life;

impl<V: Vector> Circuit<V> for Life {
    type Row = Sums<V>;

    #[inline(always)]
    fn row(&self, west: V, centre: V, east: V) -> Sums<V> {
        Sums::new(west, centre, east)
    }

    #[inline(always)]
    fn next(&self, [above, upper, lower, below]: [Sums<V>; 4]) -> [V; 2] {
        let shared = upper.plus(lower);
        [fate(upper.centre, shared, above), fate(lower.centre, shared, below)]
    }

    #[inline(always)]
    fn lanes_after(row: Sums<V>, before: Sums<V>) -> Sums<V> {
        row.lanes_after(before)
    }

    #[inline(always)]
    fn map(row: Sums<V>, rearrange: impl Fn(V) -> V) -> Sums<V> {
        row.map(rearrange)
    }
}

/// A cell lives on if its 3×3 square holds 3 live cells, or 4 of which it is one.
#[inline(always)]
fn fate<V: Vector>(centre: V, [ones, twos, fours]: [V; 3], outer: Sums<V>) -> V {
    if V::HAS_TERNARY {
        // Found by a search over all circuits of four gates.
        let low = V::ternary::<0x16>(ones, outer.ones, centre);
        let high = V::ternary::<0xda>(twos, fours, outer.twos);
        return V::ternary::<0x70>(V::ternary::<0x68>(centre, low, high), fours, high);
    }
    let odd_or_alive = ones.xor(outer.ones).or(centre);
    // The upper bits must add up to 2 if either low bit is set, and to 4 if neither is.
    let mismatch = ones.or(outer.ones).xor(twos.xor(outer.twos));
    let two_or_four = twos.or(outer.twos).xor(fours);
    odd_or_alive.and(two_or_four).and_not(mismatch)
}
