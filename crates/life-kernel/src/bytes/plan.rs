//! Finds a cheap way to total a neighbourhood of any shape.
//!
//! If the cells are first replaced by their running sums along some direction, a run of equal weights in that
//! direction comes down to its two ends. After sums down and across, a square of any range is its four corners.
//! Diamonds and hexagons come down to their corners too, and a circle to its outline.

use life_model::error::Result;
use life_model::memory::Budget;
use life_model::rule::Ranged;

/// A step from one cell of a running sum to the next, as (dy, dx).
pub(super) type Direction = (i32, i32);
pub(super) const ACROSS: Direction = (0, 1);

/// Each direction, with the cost of its running sum in reads of a cell. Neighbours in a row share a vector,
/// which makes theirs the dearest.
const DIRECTIONS: [(Direction, usize); 4] = [((1, 0), 3), ((1, 1), 4), ((1, -1), 4), (ACROSS, 10)];

/// A cell to read, as (dy, dx), and its weight.
pub(super) type Tap = ((i32, i32), i32);

/// What a tap takes: its place here and in a sort, and in the kernel's list.
const TAP_BYTES: u64 = 32;

pub(super) struct Plan {
    /// The running sums to take, in any order.
    pub sums: Vec<Direction>,
    /// What then to add up, in reading order. Arithmetic wraps throughout, and the total still comes out right.
    pub taps: Vec<Tap>,
    /// In reads of a cell.
    pub cost: usize,
}

impl Plan {
    pub fn new(ranged: &Ranged, budget: &mut Budget) -> Result<Self> {
        let Sums { directions, stencil, cost: cost_of_sums } = Sums::cheapest(ranged);
        let count = count_taps(ranged, &stencil);
        budget.charge(count as u64 * TAP_BYTES, "the rule's neighbourhood")?;
        let mut taps = Vec::with_capacity(count);
        each_row(ranged, &stencil, |dy, left, weights| {
            taps.extend(
                (left..)
                    .zip(weights)
                    .filter(|(_, weight)| **weight != 0)
                    .map(|(dx, &weight)| ((dy, dx), weight)),
            );
        });
        Ok(Self { sums: directions, taps, cost: cost_of_sums + count })
    }
}

/// Some running sums. A neighbourhood may have a million cells, so they are judged without listing its taps.
struct Sums {
    directions: Vec<Direction>,
    /// The taps that give the middle cell back.
    stencil: Vec<Tap>,
    cost: usize,
}

impl Sums {
    fn cheapest(ranged: &Ranged) -> Self {
        let priced = |sums: Self| (sums.cost + count_taps(ranged, &sums.stencil), sums);
        let mut best = priced(Self { directions: Vec::new(), stencil: vec![((0, 0), 1)], cost: 0 });
        // It looks two sums ahead, since a cross or a slope gains nothing from the first.
        loop {
            let mut better = None;
            for (index, &first) in DIRECTIONS.iter().enumerate() {
                let once = || best.1.and(first);
                let twice = DIRECTIONS[index..].iter().map(|&second| once().and(second));
                let hopeful = twice.chain([once()]).filter(|sums| sums.cost < best.0);
                let cheapest = hopeful.map(priced).chain(better).min_by_key(|(cost, _)| *cost);
                better = cheapest.filter(|(cost, _)| *cost < best.0);
            }
            let Some(better) = better else { return best.1 };
            best = better;
        }
    }

    /// A cell is its running sum less that of the cell before it.
    fn and(&self, (direction @ (down, across), cost): (Direction, usize)) -> Self {
        let before = |&((dy, dx), weight): &Tap| ((dy - down, dx - across), weight.wrapping_neg());
        let mut taps = Vec::from_iter(self.stencil.iter().map(before).chain(self.stencil.iter().copied()));
        taps.sort_unstable();
        let total = |taps: &[Tap]| (taps[0].0, taps.iter().fold(0, |total, tap| tap.1.wrapping_add(total)));
        let stencil =
            taps.chunk_by(|a, b| a.0 == b.0).map(total).filter(|&(_, weight)| weight != 0).collect();
        Self { directions: [&self.directions[..], &[direction]].concat(), stencil, cost: self.cost + cost }
    }
}

fn count_taps(ranged: &Ranged, stencil: &[Tap]) -> usize {
    let mut count = 0;
    each_row(ranged, stencil, |_, _, weights| count += weights.iter().filter(|&&weight| weight != 0).count());
    count
}

/// Reads each neighbour through `stencil`, and visits the rows of weights that result, with the dy and the first dx.
fn each_row(ranged: &Ranged, stencil: &[Tap], mut visit: impl FnMut(i32, i32, &[i32])) {
    let (range, side) = (ranged.range, 2 * ranged.range as usize + 1);
    let reach = stencil.iter().map(|&((dy, dx), _)| dy.abs().max(dx.abs())).max().unwrap_or(0);
    let mut row = vec![0i32; side + 2 * reach as usize];
    for y in -range - reach..=range {
        row.fill(0);
        for &((dy, dx), factor) in stencil.iter().filter(|((dy, _), _)| (y - dy).abs() <= range) {
            let weights = &ranged.weights[(y - dy + range) as usize * side..][..side];
            for (total, weight) in row[(reach + dx) as usize..].iter_mut().zip(weights) {
                *total = total.wrapping_add(weight.wrapping_mul(factor));
            }
        }
        visit(y, -range - reach, &row);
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
                let ranged = Ranged { range, states: 2, weights, multipliers, birth, survival };
                Plan::new(&ranged, &mut Budget::default()).unwrap().cost
            };
            assert_eq!(cost(20), cost(50), "shape {index}");
        }
    }
}
