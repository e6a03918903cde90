//! Any birth and survival counts, as a polynomial in the bits of the 3×3 sum.

use super::{Circuit, Sums, Vector, odd_and_mixed};

/// The next state is the XOR of nine terms, one for each sum from 0 to 8: the AND of the bits that are
/// set in that sum, and a coefficient.
#[derive(Clone, Copy)]
pub(super) struct Totalistic {
    /// A coefficient depends on the centre alone: bit 0 is its value for a dead cell, bit 1 for a live one.
    coefficients: [u8; 9],
    /// Most rules have no term for 8, and skip it.
    has_eights: bool,
}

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

    /// The array describes the sum of two rows: whether it is odd, and then its half, rounded down.
    #[inline(always)]
    fn fate<V: Vector>(&self, centre: V, [is_odd, half_is_odd, half_is_1_or_2]: [V; 3], outer: Sums<V>) -> V {
        let (ones, carry) = (is_odd.xor(outer.ones), is_odd.and(outer.ones));
        let differ = half_is_odd.xor(outer.twos);
        let twos = differ.xor(carry);
        let fours = half_is_1_or_2.xor(differ.and(half_is_odd.xor(carry)));
        // Loading a coefficient from these four leaves the logic units free.
        let all = V::splat(u64::MAX);
        let choices = [V::splat(0), centre.xor(all), centre, all];
        let low = self.pair(0, &choices, ones).xor(twos.and(self.pair(2, &choices, ones)));
        let high = self.pair(4, &choices, ones).xor(twos.and(self.pair(6, &choices, ones)));
        let fate = low.xor(fours.and(high));
        if !self.has_eights {
            return fate;
        }
        let eights = half_is_odd.xor(half_is_1_or_2).and_not(fours);
        fate.xor(eights.and(choices[usize::from(self.coefficients[8] % 4)]))
    }

    /// The terms for `sum` and `sum` + 1, without the bits that they have in common.
    #[inline(always)]
    fn pair<V: Vector>(&self, sum: usize, choices: &[V; 4], ones: V) -> V {
        let (even, odd) = (self.coefficients[sum] % 4, self.coefficients[sum + 1] % 4);
        choices[usize::from(even)].xor(ones.and(choices[usize::from(odd)]))
    }
}

impl<V: Vector> Circuit<V> for Totalistic {
    type Row = Sums<V>;

    #[inline(always)]
    fn row(&self, west: V, centre: V, east: V) -> Sums<V> {
        Sums::new(west, centre, east)
    }

    #[inline(always)]
    fn next(&self, [above, upper, lower, below]: [Sums<V>; 4]) -> [V; 2] {
        let [half_is_odd, half_is_1_or_2] = odd_and_mixed(upper.twos, lower.twos, upper.ones.and(lower.ones));
        let shared = [upper.ones.xor(lower.ones), half_is_odd, half_is_1_or_2];
        [self.fate(upper.centre, shared, above), self.fate(lower.centre, shared, below)]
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
