//! Rules as logic on whole vectors of cells. Each bit position is a cell of its own.

mod choose;
mod life;
pub(crate) mod look_up;
mod totalistic;

pub use choose::{CircuitUser, with_circuit};

use super::vector::Vector;

/// A rule, applied to two rows at a time because they share two of the three rows that each one reads.
pub trait Circuit<V: Vector>: Copy + Send + Sync + 'static {
    /// What is worked out once for a row and used for three.
    type Row: Copy;

    /// About the operations that it takes for a vector, unless it is as short as one made for its rule would be.
    const COST: Option<usize>;
    /// Whether it takes several times what Life's does, even when made for its rule.
    const IS_LONG: bool = false;

    /// `west` and `east` hold each cell's neighbours in that cell's own bit position.
    fn row(&self, west: V, centre: V, east: V) -> Self::Row;

    /// The next generation of the middle two of four rows, which run from north to south.
    fn next(&self, rows: [Self::Row; 4]) -> [V; 2];

    /// The same, in a loop so long that the cost of starting it does not matter.
    #[inline(always)]
    fn next_in_long_loop(&self, rows: [Self::Row; 4]) -> [V; 2] {
        self.next(rows)
    }

    /// Applies a rearrangement of lanes to a row.
    fn map(row: Self::Row, rearrange: impl Fn(V) -> V) -> Self::Row;

    /// Applies [`Vector::halves_after`] to two rows.
    fn halves_after(row: Self::Row, before: Self::Row) -> Self::Row;
}

/// A row's cells, and for each the two-bit sum of it and its west and east neighbours.
#[derive(Clone, Copy)]
struct Sums<V> {
    centre: V,
    ones: V,
    twos: V,
}

impl<V: Vector> Sums<V> {
    #[inline(always)]
    fn new(west: V, centre: V, east: V) -> Self {
        let [ones, twos] = V::full_add(west, east, centre);
        Self { centre, ones, twos }
    }

    #[inline(always)]
    fn halves_after(self, before: Self) -> Self {
        let (ones, twos) = (self.ones.halves_after(before.ones), self.twos.halves_after(before.twos));
        Self { centre: self.centre.halves_after(before.centre), ones, twos }
    }

    #[inline(always)]
    fn map(self, rearrange: impl Fn(V) -> V) -> Self {
        Self { centre: rearrange(self.centre), ones: rearrange(self.ones), twos: rearrange(self.twos) }
    }
}

/// Whether three bits add up to an odd number, and whether they add up to 1 or 2. That tells their sum, in
/// one operation fewer than [`Vector::full_add`].
#[inline(always)]
fn odd_and_mixed<V: Vector>(a: V, b: V, c: V) -> [V; 2] {
    if V::HAS_TERNARY {
        return [V::ternary::<0x96>(a, b, c), V::ternary::<0x7e>(a, b, c)];
    }
    let differ = a.xor(b);
    [differ.xor(c), differ.or(a.xor(c))]
}
