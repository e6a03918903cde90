//! Finds a cheap way to total a neighbourhood of any shape.
//!
//! If the cells are first replaced by their running sums along some direction, a run of equal weights in that
//! direction comes down to its two ends. After sums down and across, a square of any range is its four corners.
//! Diamonds and hexagons come down to their corners too, and a circle to its outline.

use crate::rule::Ranged;

/// A step from one cell of a running sum to the next, as (dy, dx).
pub(super) type Direction = (i32, i32);
pub(super) const ACROSS: Direction = (0, 1);

/// Each direction, with the cost of its running sum in reads of a cell. Neighbours in a row share a vector,
/// which makes theirs the dearest.
const DIRECTIONS: [(Direction, usize); 4] = [((1, 0), 3), ((1, 1), 4), ((1, -1), 4), (ACROSS, 10)];

/// A cell to read, as (dy, dx), and its weight.
pub(super) type Tap = ((i32, i32), i32);

#[derive(Clone)]
pub(super) struct Plan {
    /// The running sums to take, in any order.
    pub sums: Vec<Direction>,
    /// What then to add up, in reading order. Arithmetic wraps throughout, and the total still comes out right.
    pub taps: Vec<Tap>,
    cost_of_sums: usize,
}

impl Plan {
    pub fn new(ranged: &Ranged) -> Self {
        let taps = ranged.neighbours().map(|((dx, dy), weight)| ((dy, dx), weight)).collect();
        let mut best = Self { sums: Vec::new(), taps, cost_of_sums: 0 };
        // It looks two sums ahead, since a cross or a slope gains nothing from the first.
        loop {
            let mut better: Option<Self> = None;
            for (index, &first) in DIRECTIONS.iter().enumerate() {
                let once = best.summed(first);
                let twice = DIRECTIONS[index..].iter().map(|&second| once.summed(second));
                let cheapest = twice.chain([once.clone()]).chain(better).min_by_key(Self::cost);
                better = cheapest.filter(|plan| plan.cost() < best.cost());
            }
            let Some(better) = better else { return best };
            best = better;
        }
    }

    /// In reads of a cell.
    pub fn cost(&self) -> usize {
        self.cost_of_sums + self.taps.len()
    }

    /// A cell is its running sum less that of the cell before it.
    fn summed(&self, (direction @ (down, across), cost): (Direction, usize)) -> Self {
        let before = |&((dy, dx), weight): &Tap| ((dy - down, dx - across), weight.wrapping_neg());
        let mut taps = Vec::from_iter(self.taps.iter().map(before).chain(self.taps.iter().copied()));
        // This sort merges two sorted halves in one pass.
        taps.sort_by_key(|&(place, _)| place);
        let total = |taps: &[Tap]| (taps[0].0, taps.iter().fold(0, |total, tap| tap.1.wrapping_add(total)));
        let taps = taps.chunk_by(|a, b| a.0 == b.0).map(total).filter(|&(_, weight)| weight != 0).collect();
        Self { sums: [&self.sums[..], &[direction]].concat(), taps, cost_of_sums: self.cost_of_sums + cost }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn regular_shapes_cost_the_same_at_any_range() {
        let shapes: [fn(i32, i32, i32) -> i32; 5] = [
            |_, _, _| 1,
            |range, x, y| (x.abs() + y.abs() <= range).into(),
            |range, x, y| ((x - y).abs() <= range).into(),
            |_, x, y| (x * y == 0).into(),
            |range, x, y| (range + 1 - x.abs()) * (range + 1 - y.abs()),
        ];
        for (index, weight) in shapes.into_iter().enumerate() {
            let cost = |range: i32| {
                let row = |y| (-range..=range).map(move |x| weight(range, x, y));
                let weights = (-range..=range).flat_map(row).collect();
                let (multipliers, birth, survival) = (vec![0, 1], Vec::new(), Vec::new());
                Plan::new(&Ranged { range, states: 2, weights, multipliers, birth, survival }).cost()
            };
            assert_eq!(cost(20), cost(50), "shape {index}");
        }
    }
}
