//! Larger than Life and its relatives: a cell's fate follows a weighted total of the cells within some range.

use std::ops::RangeInclusive;

#[derive(Debug, PartialEq)]
pub struct Ranged {
    pub range: i32,
    /// Cells age as in Generations.
    pub states: u16,
    /// For each cell of the square that is `2 * range + 1` wide, in reading order. The centre has one too.
    pub weights: Vec<i32>,
    /// For each state, what its weight is multiplied by. Usually that is 1 for state 1, and otherwise 0.
    pub multipliers: Vec<u8>,
    /// The totals at which a cell of state 0 is born, and one of state 1 survives. None is negative.
    pub birth: Vec<RangeInclusive<i32>>,
    pub survival: Vec<RangeInclusive<i32>>,
}

impl Ranged {
    /// Each (dx, dy) that counts, with its weight.
    pub fn neighbours(&self) -> impl Iterator<Item = ((i32, i32), i32)> {
        let (range, side) = (self.range, 2 * self.range + 1);
        let offsets = (0..).map(move |place| (place % side - range, place / side - range));
        offsets.zip(self.weights.iter().copied()).filter(|&(_, weight)| weight != 0)
    }

    /// Whether the middle cell, if it is in state 0 or 1, is in state 1 next.
    pub fn lives(&self, state_at: impl Fn(i32, i32) -> u8) -> bool {
        let share = |((dx, dy), weight)| weight * i32::from(self.multipliers[usize::from(state_at(dx, dy))]);
        let total: i32 = self.neighbours().map(share).sum();
        (if state_at(0, 0) == 0 { &self.birth } else { &self.survival })
            .iter()
            .any(|totals| totals.contains(&total))
    }
}
