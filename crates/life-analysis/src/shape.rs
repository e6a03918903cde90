//! Cells as a sorted list, which suits the many small pieces that a census takes apart.

use std::hash::{Hash, Hasher};
use std::iter::repeat_n;
use std::ops::{Deref, Range};

use life_model::point::Point;
use life_model::rule::Table;

use super::meter::{Budgeted, List, Meter};
use super::sets::Sets;

/// A sort cannot be stopped, so no more cells than this are sorted at a time.
const LONGEST_SORT: usize = 1 << 16;

/// Distinct live cells in order, with their states. The shapes that are made from it draw on the same meter.
pub(super) struct Shape {
    cells: List<Point>,
    /// A state for each cell, unless all are in state 1.
    states: Option<Box<List<u8>>>,
}

impl Deref for Shape {
    type Target = [Point];
    fn deref(&self) -> &[Point] {
        &self.cells
    }
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        **self == **other && self.listed_states() == other.listed_states()
    }
}

impl Eq for Shape {}

impl Hash for Shape {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl Shape {
    fn new(cells: List<Point>) -> Self {
        Self { cells, states: None }
    }

    pub fn empty(meter: &Meter) -> Self {
        Self::new(List::new(meter))
    }

    /// From about `count` live cells that are distinct and in order, each with its state.
    pub fn in_order(meter: &Meter, count: usize, cells: impl Iterator<Item = (Point, u8)>) -> Budgeted<Self> {
        let mut shape = Self::new(List::with_capacity(meter, count)?);
        cells.into_iter().try_for_each(|(cell, state)| shape.push(cell, state)).map(|()| shape)
    }

    #[inline]
    fn push(&mut self, cell: Point, state: u8) -> Budgeted<()> {
        if state != 1 && self.states.is_none() {
            self.states = Some(Box::new(List::collect(self.meter(), repeat_n(1, self.len()))?));
        }
        if let Some(states) = &mut self.states {
            states.push(state)?;
        }
        self.cells.push(cell)
    }

    /// From any cells, all in state 1.
    pub fn collect(meter: &Meter, cells: impl IntoIterator<Item = Point>) -> Budgeted<Self> {
        let (mut cells, mut runs) = (cells.into_iter().peekable(), Vec::<Self>::new());
        loop {
            let mut list = List::collect(meter, cells.by_ref().take(LONGEST_SORT))?;
            // The stable sort merges runs that are in order already, which most inputs consist of.
            list.sort();
            list.dedup();
            let (mut run, is_last) = (Self::new(list), cells.peek().is_none());
            while let Some(earlier) = runs.pop_if(|earlier| is_last || earlier.len() < 2 * run.len()) {
                run = earlier.union(&run)?;
            }
            if is_last {
                return Ok(run);
            }
            runs.push(run);
        }
    }

    pub fn meter(&self) -> &Meter {
        self.cells.meter()
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> + Clone {
        self.cells.iter().copied()
    }

    /// Each cell with its state.
    pub fn states(&self) -> impl Iterator<Item = (Point, u8)> + Clone {
        self.cells().enumerate().map(|(index, cell)| (cell, self.state_of(index)))
    }

    /// Whether any cell is in a state above 1.
    pub fn has_states(&self) -> bool {
        self.states.is_some()
    }

    fn listed_states(&self) -> Option<&[u8]> {
        self.states.as_ref().map(|states| &states[..])
    }

    /// The state of the cell at this position in the list.
    pub fn state_of(&self, index: usize) -> u8 {
        self.listed_states().map_or(1, |states| states[index])
    }

    pub fn state(&self, cell: Point) -> u8 {
        self.binary_search(&cell).map_or(0, |index| self.state_of(index))
    }

    pub fn has(&self, cell: Point) -> bool {
        self.binary_search(&cell).is_ok()
    }

    /// Whether a cell lies within `reach` of `point`.
    pub fn is_near(&self, point: Point, reach: i64) -> bool {
        (-reach..=reach).any(|down| {
            let first = self.partition_point(|&cell| cell < point + Point::new(-reach, down));
            self.get(first).is_some_and(|&cell| cell <= point + Point::new(reach, down))
        })
    }

    pub fn copy(&self) -> Budgeted<Self> {
        self.moved(Point::ZERO)
    }

    pub fn moved(&self, by: Point) -> Budgeted<Self> {
        Self::in_order(self.meter(), self.len(), self.states().map(|(cell, state)| (cell + by, state)))
    }

    /// The cells of both, all in state 1.
    pub fn union(&self, other: &Self) -> Budgeted<Self> {
        let mut both = List::with_capacity(self.meter(), self.len() + other.len())?;
        let (mut ours, mut theirs) = (&self[..], &other[..]);
        while let (Some(&a), Some(&b)) = (ours.first(), theirs.first()) {
            both.push(a.min(b))?;
            (ours, theirs) = (&ours[usize::from(a <= b)..], &theirs[usize::from(b <= a)..]);
        }
        both.extend(ours.iter().chain(theirs).copied()).map(|()| Self::new(both))
    }

    pub fn filtered(&self, keep: impl Fn(Point) -> bool) -> Budgeted<Self> {
        self.with_states(|cell, state| if keep(cell) { state } else { 0 })
    }

    /// The cells that, moved by `shift`, are dead or in another state in `other`.
    pub fn missing_from(&self, other: &Self, shift: Point) -> Budgeted<Self> {
        self.with_states(|cell, state| if other.state(cell + shift) == state { 0 } else { state })
    }

    /// The cells at places where `other` has none.
    pub fn without(&self, other: &Self) -> Budgeted<Self> {
        let (mut rest, mut others) = (Self::empty(self.meter()), other.cells().peekable());
        self.meter().tick(other.len())?;
        for (cell, state) in self.states() {
            while others.next_if(|&other| other < cell).is_some() {}
            if others.peek() != Some(&cell) {
                rest.push(cell, state)?;
            }
        }
        Ok(rest)
    }

    /// The cells that have the same state in `other`.
    pub fn shared_with(&self, other: &Self) -> Budgeted<Self> {
        let (mut shared, mut others) = (Self::empty(self.meter()), other.states().peekable());
        self.meter().tick(other.len())?;
        for (cell, state) in self.states() {
            while others.next_if(|&(other, _)| other < cell).is_some() {}
            if others.peek() == Some(&(cell, state)) {
                shared.push(cell, state)?;
            }
        }
        Ok(shared)
    }

    /// Each cell in the state that `change` gives for it and its own. 0 drops it.
    pub fn with_states(&self, change: impl Fn(Point, u8) -> u8) -> Budgeted<Self> {
        let mut kept = Self::empty(self.meter());
        self.states().try_for_each(|(cell, state)| match change(cell, state) {
            0 => self.meter().tick(1),
            state => kept.push(cell, state),
        })?;
        Ok(kept)
    }

    /// The first cell, by which a shape's position is given.
    pub fn anchor(&self) -> Point {
        self.first().copied().unwrap_or_default()
    }

    /// The shape with its anchor at the origin.
    pub fn anchored(&self) -> Budgeted<Self> {
        self.moved(Point::ZERO - self.anchor())
    }

    /// The displacement that turns this shape into `other`, if there is one.
    pub fn offset_to(&self, other: &Self) -> Option<Point> {
        let offset = other.anchor() - self.anchor();
        let is_moved = self.len() == other.len() && self.cells().map(|cell| cell + offset).eq(other.cells());
        (is_moved && self.listed_states() == other.listed_states()).then_some(offset)
    }

    /// The least and the greatest coordinates.
    pub fn corners(&self) -> [Point; 2] {
        let columns = self.iter().map(|cell| cell.x);
        let bottom = self.last().map_or(0, |cell| cell.y);
        [
            Point::new(columns.clone().min().unwrap_or(0), self.anchor().y),
            Point::new(columns.max().unwrap_or(0), bottom),
        ]
    }

    /// The next generation on the unbounded plane, under a rule of two states and range 1.
    pub fn step(&self, table: &Table) -> Budgeted<Self> {
        let mut next = List::with_capacity(self.meter(), self.len())?;
        self.each_neighbourhood(|cell, cells| if table.lives(cells) { next.push(cell) } else { Ok(()) })?;
        Ok(Self::new(next))
    }

    /// Visits, in order, each cell that has a live one in its square of nine, with that square as a table's index.
    #[inline]
    pub fn each_neighbourhood(&self, mut visit: impl FnMut(Point, usize) -> Budgeted<()>) -> Budgeted<()> {
        // Three cursors read the cells as the row above, the same row and the row below would see them.
        // Each column that they yield is shifted into the neighbourhood of the cell to its left.
        let mut cursors = [0; 3];
        let seen =
            |row: usize, index: usize| self.get(index).map(|&cell| cell + Point::new(0, 1 - row as i64));
        let (mut column, mut neighbourhood) = (Point::ZERO, 0);
        loop {
            self.meter().tick(1)?;
            neighbourhood = (neighbourhood << 1) & 0o666;
            column.x += 1;
            if neighbourhood == 0 {
                match (0..3).filter_map(|row| seen(row, cursors[row])).min() {
                    Some(first) => column = first,
                    None => return Ok(()),
                }
            }
            for (row, cursor) in cursors.iter_mut().enumerate() {
                let is_alive = usize::from(seen(row, *cursor) == Some(column));
                neighbourhood |= is_alive << (6 - 3 * row);
                *cursor += is_alive;
            }
            visit(column - Point::new(1, 0), neighbourhood)?;
        }
    }

    /// Visits the index of each cell with those of the earlier cells within `reach` of it, a row at a time.
    pub fn each_earlier_row(&self, reach: i64, mut visit: impl FnMut(usize, Range<usize>)) -> Budgeted<()> {
        let cells: &[Point] = self;
        for up in 0..=reach {
            let (mut first, mut end) = (0, 0);
            for (index, &cell) in cells.iter().enumerate() {
                self.meter().tick(1)?;
                while cells[first] < cell - Point::new(reach, up) {
                    first += 1;
                }
                while end < index && cells[end] <= cell + Point::new(reach, -up) {
                    end += 1;
                }
                visit(index, first..end.max(first));
            }
        }
        Ok(())
    }

    /// Numbers the groups of cells that are linked by steps within `reach`, and gives each cell's group.
    pub fn cluster_numbers(&self, reach: i64) -> Budgeted<List<usize>> {
        let mut sets = Sets::new(self.meter(), self.len())?;
        self.each_earlier_row(reach, |index, row| sets.join_ends(index, row))?;
        sets.numbers()
    }

    /// The groups of cells that are more than `reach` apart.
    pub fn clusters(&self, reach: i64) -> Budgeted<List<Self>> {
        self.grouped(&self.cluster_numbers(reach)?)
    }

    /// Sorts the cells into the groups that `numbers` give, dropping empty groups.
    pub fn grouped(&self, numbers: &[usize]) -> Budgeted<List<Self>> {
        let count = numbers.iter().max().map_or(0, |last| last + 1);
        let mut groups = List::collect(self.meter(), (0..count).map(|_| Self::empty(self.meter())))?;
        self.states()
            .zip(numbers)
            .try_for_each(|((cell, state), &number)| groups[number].push(cell, state))?;
        groups.retain(|group| !group.is_empty());
        Ok(groups)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use life_model::error::ErrorKind;

    use super::*;
    use crate::meter::Halt;
    use crate::options::{AnalysisOptions, MaxTime};

    #[test]
    fn cells_beyond_one_sort_come_out_distinct_and_in_order() {
        let (meter, mut rng) = (
            Meter::new(&AnalysisOptions { max_time: MaxTime::Unlimited, ..Default::default() }),
            fastrand::Rng::with_seed(1),
        );
        let cells =
            Vec::from_iter((0..5 * LONGEST_SORT + 7).map(|_| Point::new(rng.i64(0..700), rng.i64(0..700))));
        let shape = Shape::collect(&meter, cells.iter().copied()).unwrap();
        assert!(shape.cells().eq(BTreeSet::from_iter(cells)));
        drop(shape);
        assert_eq!(meter.budget().used(), 0);
    }

    #[test]
    fn work_on_a_large_shape_stops_when_cancelled() {
        let options = AnalysisOptions { max_time: MaxTime::Unlimited, ..Default::default() };
        let meter = Meter::new(&options);
        let shape = Shape::collect(&meter, Point::ZERO.around(200)).unwrap();
        options.settings.limits.monitor.cancel();
        let outcomes = [
            Shape::collect(&meter, shape.cells()).err(),
            shape.copy().err(),
            shape.union(&shape).err(),
            shape.filtered(|_| false).err(),
            shape.step(&Table::life()).err(),
            shape.clusters(2).err(),
        ];
        for outcome in outcomes {
            assert!(matches!(outcome, Some(Halt::Failed(error)) if error.kind() == ErrorKind::Cancelled));
        }
    }
}
