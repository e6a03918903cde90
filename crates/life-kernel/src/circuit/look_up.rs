//! Any rule at all, by byte shuffles.
//!
//! A circuit for an arbitrary function of nine bits needs over a hundred gates, known only at run time.
//! Instead each cell's three bits in a row are packed into a nibble. Two rows' nibbles select a byte of a
//! 64-byte table, and the third row's selects a bit of that byte.

use life_model::rule::Table;

use super::{Circuit, Vector};

#[derive(Clone, Copy)]
pub(crate) struct LookUp {
    /// For the upper of the two rows. Indexed by 8 × upper + lower, then by the row above.
    upper: [u8; 64],
    /// For the lower one. Indexed likewise, then by the row below.
    lower: [u8; 64],
}

impl LookUp {
    pub fn new(table: &Table) -> Self {
        let bytes = |neighbourhood: fn(usize, usize) -> usize| {
            std::array::from_fn(|pair| {
                (0..8).map(|outer| u8::from(table.lives(neighbourhood(pair, outer))) << outer).sum()
            })
        };
        Self { upper: bytes(|pair, above| above << 6 | pair), lower: bytes(|pair, below| pair << 3 | below) }
    }

    /// The next state of the two middle rows' cells in bits `k` and `k` + 4 of each byte.
    #[inline(always)]
    fn next_states<V: Vector>(&self, [above, upper, lower, below]: [[V; 4]; 4], k: usize) -> [V; 2] {
        let triple = V::splat(0x0707_0707_0707_0707);
        let pairs =
            [triple.select(lower[k], upper[k].shl(3)), triple.select(lower[k].shr(4), upper[k].shr(1))];
        [next_state(&self.upper, pairs, above[k], k), next_state(&self.lower, pairs, below[k], k)]
    }
}

impl<V: Vector> Circuit<V> for LookUp {
    /// In vector k, each byte's low nibble is for the cell in bit k, and its high nibble for bit k + 4.
    /// A nibble's top bit means nothing.
    type Row = [V; 4];

    const COST: Option<usize> = Some(if V::HAS_TERNARY { 60 } else { 150 });
    const IS_LONG: bool = true;

    #[inline(always)]
    fn row(&self, west: V, centre: V, east: V) -> [V; 4] {
        let (bits, pairs) = (V::splat(0x5555_5555_5555_5555), V::splat(0x3333_3333_3333_3333));
        let (even, odd) = (bits.select(east, centre.shl(1)), bits.select(east.shr(1), centre));
        [
            pairs.select(even, west.shl(2)),
            pairs.select(odd, west.shl(1)),
            pairs.select(even.shr(2), west),
            pairs.select(odd.shr(2), west.shr(1)),
        ]
    }

    #[inline(always)]
    fn next(&self, rows: [[V; 4]; 4]) -> [V; 2] {
        // Written out, because a loop is not unrolled and then keeps the rows in memory.
        let [a, b, c, d] = [
            self.next_states(rows, 0),
            self.next_states(rows, 1),
            self.next_states(rows, 2),
            self.next_states(rows, 3),
        ];
        [a[0].or(b[0]).or(c[0]).or(d[0]), a[1].or(b[1]).or(c[1]).or(d[1])]
    }

    #[inline(always)]
    fn halves_after([a, b, c, d]: [V; 4], before: [V; 4]) -> [V; 4] {
        [
            a.halves_after(before[0]),
            b.halves_after(before[1]),
            c.halves_after(before[2]),
            d.halves_after(before[3]),
        ]
    }

    #[inline(always)]
    fn map(row: [V; 4], rearrange: impl Fn(V) -> V) -> [V; 4] {
        [rearrange(row[0]), rearrange(row[1]), rearrange(row[2]), rearrange(row[3])]
    }
}

#[inline(always)]
fn next_state<V: Vector>(table: &[u8; 64], [low, high]: [V; 2], outer: V, k: usize) -> V {
    low.look_up(table).test_bit(outer, 1 << k).or(high.look_up(table).test_bit(outer.shr(4), 16 << k))
}
