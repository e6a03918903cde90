//! Some consecutive rows of a grid, which can run ahead of their neighbours.
//!
//! A strip borrows k rows from above and below and then runs k generations by itself, while the stale
//! part of its margins creeps inward. So it is exchanged rarely.
//!
//! Each vector of a row is kept in a column of its own. A column's next generation is written over the
//! column to its west, and a row higher, so there is no second copy of the grid.
//!
//! The rows go through all k generations a *band* at a time, which stays in the nearest caches. A generation leaves
//! the last two rows that it read as they were, and the next band starts that generation from them.

use std::ops::Range;

use life_kernel::{Column, Kernel};

use super::layout::{Layout, Place};

/// Three columns of so many rows fit any first-level cache, and starting a column costs little beside them.
const BAND_ROWS: usize = 64;
/// A narrow band is as tall as fits that cache whole.
const BAND_BYTES: usize = 32 << 10;
/// The cells may drift upward by this fraction of a strip's height before they are moved back.
const ROWS_PER_DRIFT_ROW: usize = 16;

pub struct Strip {
    layout: Layout,
    /// The grid's rows that are this strip's own.
    pub rows: Range<usize>,
    /// The most rows that it borrows on each side, at least 1 and at most its height.
    margin: usize,
    /// The row of the columns at which its own start. Between rounds that leaves room for a margin.
    top: usize,
    /// An even number.
    band_rows: usize,
    /// The row's vectors, between two ghosts that hold the last and the first, rotated by a bit.
    columns: Vec<Column>,
}

/// A strip's first and last rows, as its neighbours borrow them.
#[derive(Clone, Default)]
pub struct Rim {
    pub top: Vec<u64>,
    pub bottom: Vec<u64>,
}

impl Rim {
    /// The rows of two neighbours' rims that face the strip between them.
    pub fn facing([above, below]: [Option<&Self>; 2]) -> [Option<&[u64]>; 2] {
        [above.map(|rim| &rim.bottom[..]), below.map(|rim| &rim.top[..])]
    }
}

impl Strip {
    pub fn new(layout: Layout, rows: Range<usize>, margin: usize) -> Self {
        let words = Self::column_words(layout, rows.len(), margin);
        let columns = (0..layout.vectors + 2).map(|_| Column::new(words)).collect();
        let band_rows = BAND_ROWS.max(BAND_BYTES / (8 * layout.lanes * (layout.vectors + 2)) / 2 * 2);
        Self { layout, band_rows, top: Self::lowest_top(rows.len(), margin), rows, margin, columns }
    }

    fn lowest_top(height: usize, margin: usize) -> usize {
        margin + height / ROWS_PER_DRIFT_ROW
    }

    /// One spare row lets a sweep always cover an even number.
    fn column_words(layout: Layout, height: usize, margin: usize) -> usize {
        (Self::lowest_top(height, margin) + height + margin + 1) * layout.lanes
    }

    /// The bytes that a strip of this height takes, with two rims.
    pub fn bytes(layout: Layout, height: usize, margin: usize) -> u64 {
        let column = 8 * Self::column_words(layout, height, margin).next_multiple_of(8) as u64 + 96;
        column.saturating_mul(layout.vectors as u64 + 2).saturating_add(32 * (margin * layout.words()) as u64)
    }

    /// The index of the first word of the grid's row `y`, which may lie in a margin.
    fn offset(&self, y: i64) -> usize {
        (y + self.top as i64 - self.rows.start as i64) as usize * self.layout.lanes
    }

    /// The columns' rows that hold the strip's own and `extra` more on each side, rounded up to an even number.
    fn reach(&self, extra: usize) -> Range<usize> {
        self.top - extra..self.top + self.rows.len().next_multiple_of(2) + extra
    }

    /// The words of some of a column's rows.
    fn span(&self, rows: Range<usize>) -> Range<usize> {
        rows.start * self.layout.lanes..rows.end * self.layout.lanes
    }

    fn own_span(&self) -> Range<usize> {
        self.span(self.top..self.top + self.rows.len())
    }

    /// Each vector of a row, with the words of the strip's own rows for it.
    pub fn own_columns(&self) -> impl Iterator<Item = (usize, &[u64])> {
        self.columns[1..=self.layout.vectors]
            .iter()
            .map(|column| &column.words()[self.own_span()])
            .enumerate()
    }

    /// `plain` has one more word than a row.
    pub fn write_row(&mut self, y: usize, plain: &[u64]) {
        let offset = self.offset(y as i64);
        self.layout.interleave(plain, |vector, lane, word| {
            self.columns[vector + 1].words_mut()[offset + lane] = word
        });
    }

    /// `plain` is empty, and has one more word than a row.
    pub fn read_row(&self, y: usize, plain: &mut [u64]) {
        let offset = self.offset(y as i64);
        self.layout.deinterleave(|vector, lane| self.columns[vector + 1].words()[offset + lane], plain);
    }

    pub(super) fn get(&self, place: Place, y: i64) -> bool {
        self.columns[place.column].words()[self.offset(y) + place.lane] >> place.bit & 1 == 1
    }

    pub(super) fn set(&mut self, place: Place, y: i64, alive: bool) {
        let index = self.offset(y) + place.lane;
        let word = &mut self.columns[place.column].words_mut()[index];
        *word = *word & !(1 << place.bit) | u64::from(alive) << place.bit;
    }

    /// Copies out a margin's worth of rows from each end.
    pub fn lend(&self, rim: &mut Rim) {
        let words = self.margin * self.layout.lanes;
        rim.top.clear();
        rim.bottom.clear();
        for (_, column) in self.own_columns() {
            rim.top.extend_from_slice(&column[..words]);
            rim.bottom.extend_from_slice(&column[column.len() - words..]);
        }
    }

    /// Fills the margins from the bottom rim of the strip above and the top rim of the strip below.
    pub fn borrow(&mut self, above: Option<&[u64]>, below: Option<&[u64]>) {
        let words = self.margin * self.layout.lanes;
        for (rim, start) in [(above, self.own_span().start - words), (below, self.own_span().end)] {
            for (column, rows) in
                self.columns[1..].iter_mut().zip(rim.unwrap_or_default().chunks_exact(words))
            {
                column.words_mut()[start..start + words].copy_from_slice(rows);
            }
        }
    }

    /// Runs up to a margin's worth of generations on a plain torus, if `wraps`, or in a box. `above` and
    /// `below` are as for [`borrow`](Self::borrow), and `None` at a dead edge.
    pub fn advance(
        &mut self,
        kernel: &Kernel,
        [above, below]: [Option<&[u64]>; 2],
        wraps: bool,
        generations: usize,
        odd: bool,
    ) {
        self.borrow(above, below);
        let (all, height) = (self.reach(generations), self.rows.len());
        let dead_rows =
            [above.is_none().then_some(self.top - 1), below.is_none().then_some(self.top + height)];
        for first in (all.start..all.end - 2).step_by(self.band_rows) {
            if first > all.start {
                self.columns.rotate_left(generations % (self.layout.vectors + 2));
            }
            for generation in 0..generations {
                // Each generation is a row higher in the columns, and knows a row less of the grid.
                let [start, end] = [first, all.end.min(first + self.band_rows + 2)]
                    .map(|row| row.saturating_sub(2 * generation));
                let band = start.max(all.start)..end;
                if band.len() > 2 {
                    for row in dead_rows.into_iter().flatten().map(|row| row - generation) {
                        if band.contains(&row) {
                            self.clear_row(row);
                        }
                    }
                    self.rotate_ghosts(kernel, band.clone());
                    // The rotation has joined the sides of a full torus already.
                    if !(wraps && self.layout.is_full()) {
                        self.join_sides(wraps, band.clone());
                    }
                    kernel.sweep(&mut self.columns, band, odd ^ (generation % 2 == 1));
                }
                self.columns.rotate_right(1);
            }
        }
        self.note_drift(generations);
    }

    /// Catches up with the rows that so many generations have moved the cells up.
    fn note_drift(&mut self, generations: usize) {
        self.top -= generations;
        if self.top < self.margin {
            let source = self.own_span();
            self.top = Self::lowest_top(self.rows.len(), self.margin);
            let start = self.own_span().start;
            for column in &mut self.columns[1..=self.layout.vectors] {
                column.words_mut().copy_within(source.clone(), start);
            }
        }
    }

    fn clear_row(&mut self, row: usize) {
        let words = self.span(row..row + 1);
        self.columns.iter_mut().for_each(|column| column.words_mut()[words.clone()].fill(0));
    }

    /// Fills the ghosts for one generation.
    pub(super) fn fill_ghosts(&mut self, kernel: &Kernel) {
        self.rotate_ghosts(kernel, self.reach(1));
    }

    fn rotate_ghosts(&mut self, kernel: &Kernel, rows: Range<usize>) {
        let span = self.span(rows);
        let [west, inner @ .., east] = &mut self.columns[..] else { unreachable!("a strip has two ghosts") };
        kernel.rotate(
            &inner[inner.len() - 1].words()[span.clone()],
            &mut west.words_mut()[span.clone()],
            true,
        );
        kernel.rotate(&inner[0].words()[span.clone()], &mut east.words_mut()[span], false);
    }

    /// Sets the cell beyond each side to that at the other side, or clears it.
    fn join_sides(&mut self, wraps: bool, rows: Range<usize>) {
        let (width, lanes, span) = (self.layout.width as i64, self.layout.lanes, self.span(rows));
        for (outside, inside) in [(-1, width - 1), (width, 0)] {
            let (to, from) = (self.layout.place(outside), self.layout.place(inside));
            let Ok([target, source]) = self.columns.get_disjoint_mut([to.column, from.column]) else {
                unreachable!("the cell beyond a side is never in the column of the other side")
            };
            let (turn, mask) = ((64 + to.bit - from.bit) % 64, 1 << to.bit);
            let copied = if wraps { mask } else { 0 };
            let targets = target.words_mut()[span.clone()].chunks_exact_mut(lanes);
            for (target, source) in targets.zip(source.words()[span.clone()].chunks_exact(lanes)) {
                target[to.lane] = target[to.lane] & !mask | source[from.lane].rotate_left(turn) & copied;
            }
        }
    }

    /// One generation, once all that lies around the strip is filled in.
    pub(super) fn sweep(&mut self, kernel: &Kernel, odd: bool) {
        let rows = self.reach(1);
        kernel.sweep(&mut self.columns, rows, odd);
        self.columns.rotate_right(1);
        self.note_drift(1);
    }
}
