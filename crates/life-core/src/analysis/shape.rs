//! Cells as a sorted list, which suits the many small pieces that a census takes apart.

use std::ops::{Add, Deref, Mul, Sub};

use crate::error::Result;
use crate::pattern::Pattern;
use crate::rule::Table;

/// A cell or a displacement. Points are ordered row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub y: i64,
    pub x: i64,
}

impl Point {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i64, y: i64) -> Self {
        Self { y, x }
    }

    /// The number of king's moves from the origin.
    pub fn length(self) -> u64 {
        self.x.unsigned_abs().max(self.y.unsigned_abs())
    }

    /// The square of cells within `reach`, row by row.
    pub fn around(self, reach: i64) -> impl Iterator<Item = Self> {
        (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| self + Self::new(x, y)))
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i64> for Point {
    type Output = Self;
    fn mul(self, factor: i64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// Cells this close share a neighbour. Cells further apart cannot affect each other in one generation.
pub(super) const REACH: i64 = 2;

/// Distinct cells in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Shape(Vec<Point>);

impl Deref for Shape {
    type Target = [Point];
    fn deref(&self) -> &[Point] {
        &self.0
    }
}

impl FromIterator<Point> for Shape {
    fn from_iter<I: IntoIterator<Item = Point>>(cells: I) -> Self {
        let mut cells = Vec::from_iter(cells);
        // The stable sort merges runs that are in order already, which most inputs consist of.
        cells.sort();
        cells.dedup();
        Self(cells)
    }
}

impl Shape {
    pub fn of(pattern: &Pattern) -> Result<Self> {
        Ok(pattern.live_cells()?.map(|(x, y)| Point::new(x, y)).collect())
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> + Clone {
        self.0.iter().copied()
    }

    /// The cells as (x, y).
    pub fn pairs(&self) -> Vec<(i64, i64)> {
        self.iter().map(|cell| (cell.x, cell.y)).collect()
    }

    pub fn has(&self, cell: Point) -> bool {
        self.binary_search(&cell).is_ok()
    }

    /// Whether a cell lies within [`REACH`] of `point`.
    pub fn is_near(&self, point: Point) -> bool {
        (-REACH..=REACH).any(|down| {
            let first = self.partition_point(|&cell| cell < point + Point::new(-REACH, down));
            self.get(first).is_some_and(|&cell| cell <= point + Point::new(REACH, down))
        })
    }

    pub fn moved(&self, by: Point) -> Self {
        Self(self.cells().map(|cell| cell + by).collect())
    }

    pub fn union(&self, other: &Self) -> Self {
        self.cells().chain(other.cells()).collect()
    }

    pub fn filtered(&self, keep: impl Fn(Point) -> bool) -> Self {
        Self(self.cells().filter(|&cell| keep(cell)).collect())
    }

    /// The first cell, by which a shape's position is given.
    pub fn anchor(&self) -> Point {
        self.first().copied().unwrap_or_default()
    }

    /// The shape with its anchor at the origin.
    pub fn anchored(&self) -> Self {
        self.moved(Point::ZERO - self.anchor())
    }

    /// The displacement that turns this shape into `other`, if there is one.
    pub fn offset_to(&self, other: &Self) -> Option<Point> {
        let offset = other.anchor() - self.anchor();
        (self.len() == other.len() && self.cells().map(|cell| cell + offset).eq(other.cells()))
            .then_some(offset)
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

    /// The next generation on the unbounded plane.
    pub fn step(&self, table: &Table) -> Self {
        // Three cursors read the cells as the row above, the same row and the row below would see them.
        // Each column that they yield is shifted into the neighbourhood of the cell to its left.
        let mut cursors = [0; 3];
        let seen =
            |row: usize, index: usize| self.get(index).map(|&cell| cell + Point::new(0, 1 - row as i64));
        let (mut next, mut column, mut neighbourhood) = (Vec::with_capacity(self.len()), Point::ZERO, 0);
        loop {
            neighbourhood = (neighbourhood << 1) & 0o666;
            column.x += 1;
            if neighbourhood == 0 {
                match (0..3).filter_map(|row| seen(row, cursors[row])).min() {
                    Some(first) => column = first,
                    None => return Self(next),
                }
            }
            for (row, cursor) in cursors.iter_mut().enumerate() {
                let is_alive = usize::from(seen(row, *cursor) == Some(column));
                neighbourhood |= is_alive << (6 - 3 * row);
                *cursor += is_alive;
            }
            if table.lives(neighbourhood) {
                next.push(column - Point::new(1, 0));
            }
        }
    }

    /// Numbers the groups of cells that are linked by steps within [`REACH`], and gives each cell's group.
    pub fn cluster_numbers(&self) -> Vec<usize> {
        let mut sets = Sets::new(self.len());
        for up in 0..=REACH {
            let mut first = 0;
            for (index, &cell) in self.iter().enumerate() {
                while self[first] < cell - Point::new(REACH, up) {
                    first += 1;
                }
                let near = (first..index).take_while(|&other| self[other] <= cell + Point::new(REACH, -up));
                near.for_each(|other| sets.join(index, other));
            }
        }
        sets.numbers()
    }

    /// The groups of cells that cannot affect each other in the next generation.
    pub fn clusters(&self) -> Vec<Self> {
        self.grouped(&self.cluster_numbers())
    }

    /// Sorts the cells into the groups that `numbers` give, dropping empty groups.
    pub fn grouped(&self, numbers: &[usize]) -> Vec<Self> {
        let mut groups = vec![Self::default(); numbers.iter().max().map_or(0, |last| last + 1)];
        self.cells().zip(numbers).for_each(|(cell, &number)| groups[number].0.push(cell));
        groups.retain(|group| !group.is_empty());
        groups
    }
}

/// Disjoint sets of the numbers below a bound.
pub(super) struct Sets(Vec<usize>);

impl Sets {
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    fn least(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.least(a), self.least(b));
        self.0[a.max(b)] = a.min(b);
    }

    /// Each member's set, numbered from 0 in order of appearance.
    pub fn numbers(self) -> Vec<usize> {
        let (mut numbers, mut count) = (self.0, 0);
        for member in 0..numbers.len() {
            // A parent is never greater than its child, so it has its number already.
            let parent = numbers[member];
            numbers[member] = if parent == member { count } else { numbers[parent] };
            count += usize::from(parent == member);
        }
        numbers
    }
}
