//! Any birth and survival counts, as a polynomial in the bits of the 3×3 sum.

use super::{Circuit, Sums, Vector};

/// The next state is the XOR of ten terms, one for each sum from 0 to 9: the AND of the bits that are
/// set in that sum, and a coefficient.
#[derive(Clone, Copy)]
pub(super) struct Totalistic {
    /// A coefficient depends on the centre alone: bit 0 is its value for a dead cell, bit 1 for a live one.
    coefficients: [u8; 10],
    /// Most rules have no terms for 8 and 9, and skip them.
    has_eights: bool,
}

impl Totalistic {
    pub fn new((birth, survival): (u16, u16)) -> Self {
        // A live cell counts itself, so its sums run from 1 to 9, and a dead cell's from 0 to 8. The two
        // impossible cases take the values that make the terms for 8 and 9 vanish.
        let dead = birth | (birth >> 1 & 1) << 9;
        let alive = survival << 1 | survival >> 7 & 1;
        let mut coefficients: [u8; 10] =
            std::array::from_fn(|sum| (dead >> sum & 1 | (alive >> sum & 1) << 1) as u8);
        for bit in [1, 2, 4, 8] {
            for sum in (0..10).filter(|sum| sum & bit != 0) {
                coefficients[sum] ^= coefficients[sum ^ bit];
            }
        }
        Self { coefficients, has_eights: coefficients[8..] != [0, 0] }
    }

    #[inline(always)]
    fn fate<V: Vector>(&self, centre: V, shared: [V; 3], outer: Sums<V>) -> V {
        let ones = shared[0].xor(outer.ones);
        let [twos, carry] = V::full_add(shared[1], outer.twos, shared[0].and(outer.ones));
        let fours = shared[2].xor(carry);
        // Loading a coefficient from these four leaves the logic units free.
        let all = V::splat(u64::MAX);
        let choices = [V::splat(0), centre.xor(all), centre, all];
        let low = self.pair(0, &choices, ones).xor(twos.and(self.pair(2, &choices, ones)));
        let high = self.pair(4, &choices, ones).xor(twos.and(self.pair(6, &choices, ones)));
        let fate = low.xor(fours.and(high));
        if self.has_eights { fate.xor(shared[2].and(carry).and(self.pair(8, &choices, ones))) } else { fate }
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
        let shared = upper.plus(lower);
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
