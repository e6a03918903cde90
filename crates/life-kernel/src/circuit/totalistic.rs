//! Any birth and survival counts, as a polynomial in the bits of the 3×3 sum.

use std::hint::select_unpredictable;

use bytemuck::cast_slice;

use super::{Circuit, Sums, Vector, odd_and_mixed};
use crate::vector::MAX_LANES;

/// No bits and all bits, aligned for any vector.
#[repr(align(64))]
struct Constants([[u64; MAX_LANES]; 2]);
static CONSTANTS: Constants = Constants([[0; _], [u64::MAX; _]]);

/// The next state is the XOR of nine terms, one for each sum from 0 to 8: the AND of the bits that are
/// set in that sum, and a coefficient.
#[derive(Clone, Copy)]
pub(super) struct Totalistic {
    /// A coefficient depends on the centre alone: bit 0 is its value for a dead cell, bit 1 for a live one.
    coefficients: [u8; 9],
    /// Most rules have no term for 8, and skip it.
    has_eights: bool,
}

#[rustfmt::skip]
impl Totalistic {
    pub fn new((birth, survival): (u16, u16)) -> Self {
        // A live cell counts itself, so its sums run from 1 to 9, and a dead cell's from 0 to 8. The
        // impossible cases take the values that make a term for 9 needless.
        let alive = survival << 1 | (survival ^ survival >> 7 ^ survival >> 8) & 1;
        let mut coefficients: [u8; 9] =
            std::array::from_fn(|sum| (birth >> sum & 1 | (alive >> sum & 1) << 1) as u8);
        for bit in [1, 2, 4, 8] {
            for sum in (0..9).filter(|sum| sum & bit != 0) {
                coefficients[sum] ^= coefficients[sum ^ bit];
            }
        }
        Self { coefficients, has_eights: coefficients[8] != 0 }
    }

    /// Loading each coefficient from a table of four leaves the logic units free.
    #[inline(always)]
    fn next_state<V: Vector>(&self, centre: V, sum: [V; 4]) -> V {
        let all = V::splat(u64::MAX);
        let choices = [V::splat(0), centre.xor(all), centre, all];
        self.polynomial(sum, #[inline(always)] |bits| choices[usize::from(bits % 4)])
    }

    /// This stores half as much, but takes longer to find the coefficients' addresses, which a loop does once.
    #[inline(always)]
    fn next_state_in_long_loop<V: Vector>(&self, centre: V, sum: [V; 4]) -> V {
        let varying = [centre.xor(V::splat(u64::MAX)), centre];
        self.polynomial(sum, #[inline(always)] |bits| {
            let (dead, alive) = (usize::from(bits & 1), usize::from(bits >> 1 & 1));
            *select_unpredictable(dead == alive, &cast_slice(&CONSTANTS.0[alive])[0], &varying[alive])
        })
    }

    /// `load` gives the cells of a coefficient.
    #[inline(always)]
    fn polynomial<V: Vector>(&self, [ones, twos, fours, eights]: [V; 4], load: impl Fn(u8) -> V) -> V {
        let low = self.pair(0, ones, &load).xor(twos.and(self.pair(2, ones, &load)));
        let high = self.pair(4, ones, &load).xor(twos.and(self.pair(6, ones, &load)));
        let next_state = low.xor(fours.and(high));
        if self.has_eights { next_state.xor(eights.and(load(self.coefficients[8]))) } else { next_state }
    }

    /// The terms for `sum` and `sum` + 1, without the bits that they have in common.
    #[inline(always)]
    fn pair<V: Vector>(&self, sum: usize, ones: V, load: &impl Fn(u8) -> V) -> V {
        load(self.coefficients[sum]).xor(ones.and(load(self.coefficients[sum + 1])))
    }
}

impl<V: Vector> Circuit<V> for Totalistic {
    type Row = Sums<V>;

    const COST: Option<usize> = Some(if V::HAS_TERNARY { 20 } else { 34 });

    #[inline(always)]
    fn row(&self, west: V, centre: V, east: V) -> Sums<V> {
        Sums::new(west, centre, east)
    }

    #[inline(always)]
    fn next(&self, rows: [Sums<V>; 4]) -> [V; 2] {
        let [upper, lower] = square_sums(rows);
        [self.next_state(rows[1].centre, upper), self.next_state(rows[2].centre, lower)]
    }

    #[inline(always)]
    fn next_in_long_loop(&self, rows: [Sums<V>; 4]) -> [V; 2] {
        let [upper, lower] = square_sums(rows);
        [
            self.next_state_in_long_loop(rows[1].centre, upper),
            self.next_state_in_long_loop(rows[2].centre, lower),
        ]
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

/// The bits of the 3×3 sums around the middle two rows, lowest first.
#[inline(always)]
fn square_sums<V: Vector>([above, upper, lower, below]: [Sums<V>; 4]) -> [[V; 4]; 2] {
    // With three-input logic, it costs more to share the sum of the middle rows than to repeat it.
    if V::HAS_TERNARY {
        return [add_three([above, upper, lower]), add_three([upper, lower, below])];
    }
    let [half_is_odd, half_is_1_or_2] = odd_and_mixed(upper.twos, lower.twos, upper.ones.and(lower.ones));
    let shared = [upper.ones.xor(lower.ones), half_is_odd, half_is_1_or_2];
    [add_row(shared, above), add_row(shared, below)]
}

#[inline(always)]
fn add_three<V: Vector>([a, b, c]: [Sums<V>; 3]) -> [V; 4] {
    let [ones, carry] = V::full_add(a.ones, b.ones, c.ones);
    let [twos, fours] = V::full_add(a.twos, b.twos, c.twos);
    // The tables are a ^ (b & c) and a & b & c.
    [ones, twos.xor(carry), V::ternary::<0x78>(fours, twos, carry), V::ternary::<0x80>(fours, twos, carry)]
}

/// The array describes the sum of two rows: whether it is odd, and then its half, rounded down.
#[inline(always)]
fn add_row<V: Vector>([is_odd, half_is_odd, half_is_1_or_2]: [V; 3], outer: Sums<V>) -> [V; 4] {
    let (ones, carry) = (is_odd.xor(outer.ones), is_odd.and(outer.ones));
    let differ = half_is_odd.xor(outer.twos);
    let fours = half_is_1_or_2.xor(differ.and(half_is_odd.xor(carry)));
    [ones, differ.xor(carry), fours, half_is_odd.xor(half_is_1_or_2).and_not(fours)]
}
