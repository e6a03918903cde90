//! B3/S23 in 17 two-input operations a vector, or 8 three-input ones.

use super::{Circuit, Sums, Vector, odd_and_mixed};

/// The birth and survival counts, a bit each.
pub(super) const COUNTS: (u16, u16) = (1 << 3, 1 << 2 | 1 << 3);

#[derive(Clone, Copy)]
pub(super) struct Life;

impl<V: Vector> Circuit<V> for Life {
    type Row = Sums<V>;

    const COST: Option<usize> = None;

    #[inline(always)]
    fn row(&self, west: V, centre: V, east: V) -> Sums<V> {
        Sums::new(west, centre, east)
    }

    #[inline(always)]
    fn next(&self, [above, upper, lower, below]: [Sums<V>; 4]) -> [V; 2] {
        if V::HAS_TERNARY {
            let [twos, fours] = V::full_add(upper.twos, lower.twos, upper.ones.and(lower.ones));
            let sum = [upper.ones.xor(lower.ones), twos, fours];
            return [
                ternary_next_state(upper.centre, sum, above),
                ternary_next_state(lower.centre, sum, below),
            ];
        }
        let is_odd = upper.ones.xor(lower.ones);
        let half = odd_and_mixed(upper.twos, lower.twos, upper.ones.or(lower.ones));
        [next_state(upper.centre, is_odd, half, above), next_state(lower.centre, is_odd, half, below)]
    }

    #[inline(always)]
    fn halves_after(row: Sums<V>, before: Sums<V>) -> Sums<V> {
        row.halves_after(before)
    }

    #[inline(always)]
    fn map(row: Sums<V>, rearrange: impl Fn(V) -> V) -> Sums<V> {
        row.map(rearrange)
    }
}

/// A cell lives on if its 3×3 square holds 3 live cells, or 4 of which it is one. Those are the sums whose
/// half, rounded up, is 2. `is_odd` describes the sum of two rows, and the pair describes its half.
#[inline(always)]
fn next_state<V: Vector>(centre: V, is_odd: V, [half_is_odd, half_is_1_or_2]: [V; 2], outer: Sums<V>) -> V {
    let odd_or_alive = is_odd.xor(outer.ones).or(centre);
    // The square's half is the two rows' half, plus this carry, plus the outer row's twos.
    let carry = outer.ones.and_not(is_odd);
    let odd_half = half_is_odd.xor(carry).xor(outer.twos);
    let two_if_even = half_is_1_or_2.xor(carry.and_not(half_is_odd));
    odd_or_alive.and(two_if_even).and_not(odd_half)
}

/// The same from the bits of two rows' sum. Found by a search over all circuits of four gates.
#[inline(always)]
fn ternary_next_state<V: Vector>(centre: V, [ones, twos, fours]: [V; 3], outer: Sums<V>) -> V {
    let low = V::ternary::<0x16>(ones, outer.ones, centre);
    let high = V::ternary::<0xda>(twos, fours, outer.twos);
    V::ternary::<0x70>(V::ternary::<0x68>(centre, low, high), fours, high)
}
