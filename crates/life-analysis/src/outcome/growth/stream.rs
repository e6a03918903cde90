//! The copies of one object that a gun or puffer makes, one in each period.

use life_model::int::Int;
use life_model::point::Point;
use num_integer::gcd;

use crate::lab::Lab;
use crate::meter::{Budgeted, List};
use crate::objects::Placed;
use crate::shape::Shape;

/// Its members are numbered from the youngest, and their places are seen from the machine that made them.
#[derive(Clone)]
pub(super) struct Stream {
    /// Member 0.
    pub first: Placed,
    /// The machine's.
    pub period: i64,
    pub shift: Point,
    /// How many members there are at time 0.
    pub length: Int,
}

impl Stream {
    /// The cells of a member at a time within the machine's period, and where their origin is.
    pub fn member(&self, index: i64, time: i64) -> (&Shape, Point) {
        let (phase, place) = self.first.at(index * self.period + time);
        (phase, place - self.shift * index)
    }

    /// Members this far apart are in the same phase.
    pub fn cycle(&self) -> i64 {
        self.first.orbit.period() / gcd(self.first.orbit.period(), self.period)
    }

    /// How far a member lies from the one that is so many [cycles](Self::cycle) younger.
    pub fn distance(&self, cycles: &Int) -> [Int; 2] {
        let Point { x, y } = self.member(self.cycle(), 0).1 - self.member(0, 0).1;
        [cycles * x, cycles * y]
    }

    /// The same stream, starting so many members nearer to the machine.
    pub fn with_younger(&self, count: i64) -> Self {
        let Placed { orbit, place, since } = self.first.clone();
        let first = Placed { orbit, place: place + self.shift * count, since: since + self.period * count };
        Self { first, length: &self.length + count, ..*self }
    }

    /// Whether a member stands apart at time 0 in the pattern that `state` gives.
    pub fn stands(&self, lab: &Lab, index: i64, state: impl Fn(Point) -> u8) -> bool {
        let (phase, place) = self.member(index, 0);
        stands_apart(lab, phase, |cell| state(cell + place))
    }

    /// How many of these members, from the first on, [stand](Self::stands) in a pattern.
    pub fn count_standing(
        &self,
        lab: &Lab,
        indices: impl Iterator<Item = i64>,
        state: impl Fn(Point) -> u8,
    ) -> Budgeted<i64> {
        let mut count = 0;
        for index in indices.take_while(|&index| self.stands(lab, index, &state)) {
            lab.meter.tick(9 * self.member(index, 0).0.len())?;
            count += 1;
        }
        Ok(count)
    }
}

/// Whether the pattern that `state` gives has `cells`, and no others that touch them.
pub(super) fn stands_apart(lab: &Lab, cells: &Shape, state: impl Fn(Point) -> u8) -> bool {
    let is_neighbour = |offset: &Point| lab.neighbourhood().is_none_or(|offsets| offsets.contains(offset));
    let is_clear = |cell: Point| {
        let mut around = Point::ZERO.around(1).filter(is_neighbour).map(|offset| cell + offset);
        around.all(|near| cells.has(near) || state(near) == 0)
    };
    cells.states().all(|(cell, own)| state(cell) == own) && cells.cells().all(is_clear)
}

/// The places of the cells at time 0 of so many members of each stream, from the youngest on.
pub(super) fn cells_of<'a>(lab: &Lab, streams: impl Iterator<Item = (&'a Stream, i64)>) -> Budgeted<Shape> {
    let mut cells = List::new(&lab.meter);
    for (phase, place) in streams.flat_map(|(stream, count)| (0..count).map(|index| stream.member(index, 0)))
    {
        cells.extend(phase.cells().map(|cell| cell + place))?;
    }
    Shape::collect(&lab.meter, cells.iter().copied())
}
