//! Union-find, on the meter.

use std::ops::Range;

use super::meter::{Budgeted, List, Meter};

/// Disjoint sets of the numbers below a bound.
pub(super) struct Sets(List<usize>);

impl Sets {
    pub fn new(meter: &Meter, count: usize) -> Budgeted<Self> {
        List::collect(meter, 0..count).map(Self)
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

    /// Joins a cell to the `others` of one row that lie within some reach of its column. Cells in a row are
    /// joined to each other at the same reach, so each of those is in the set of the first or of the last.
    pub fn join_ends(&mut self, cell: usize, others: Range<usize>) {
        if !others.is_empty() {
            self.join(cell, others.start);
        }
        if others.len() > 1 {
            self.join(cell, others.end - 1);
        }
    }

    /// Each member's set, numbered from 0 in order of appearance.
    pub fn numbers(self) -> Budgeted<List<usize>> {
        let (mut numbers, mut count) = (self.0, 0);
        for member in 0..numbers.len() {
            numbers.meter().tick(1)?;
            // A parent is never greater than its child, so it has its number already.
            let parent = numbers[member];
            numbers[member] = if parent == member { count } else { numbers[parent] };
            count += usize::from(parent == member);
        }
        Ok(numbers)
    }
}
