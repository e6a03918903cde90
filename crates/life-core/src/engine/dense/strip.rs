//! Some consecutive rows of a grid, which can run ahead of their neighbours.
//!
//! A strip borrows k rows from above and below and then runs k generations by itself, while the stale
//! part of its margins creeps inward. So it stays in one core's cache, and is exchanged rarely.
//!
//! Each vector of a row is kept in a column of its own. A column's next generation is written over the
//! column to its west, so there is no second copy of the grid.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::layout::{Layout, Place};
use crate::engine::kernel::Kernel;

/// The unit that keeps columns aligned for any vector.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u64; 8]);

struct Column(Vec<Line>);

impl Column {
    fn words(&self) -> &[u64] {
        bytemuck::cast_slice(&self.0)
    }

    fn words_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(&mut self.0)
    }
}

pub(crate) struct Strip {
    layout: Layout,
    /// The grid's rows that are this strip's own.
    pub rows: Range<usize>,
    /// The most rows that it borrows on each side, at least 1 and at most its height.
    margin: usize,
    /// The row's vectors, between two ghosts that hold the last and the first, rotated by a bit.
    columns: Vec<Column>,
}

/// A strip's first and last rows, as its neighbours borrow them.
#[derive(Clone, Default)]
pub(crate) struct Rim {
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
        let lines = Self::lines(layout, rows.len(), margin);
        let columns = (0..layout.vectors + 2).map(|_| Column(vec![Line::zeroed(); lines])).collect();
        Self { layout, rows, margin, columns }
    }

    /// One spare row lets a sweep always cover an even number.
    fn lines(layout: Layout, height: usize, margin: usize) -> usize {
        ((height + 2 * margin + 1) * layout.lanes).div_ceil(8)
    }

    /// The bytes that a strip of this height takes, with two rims.
    pub fn bytes(layout: Layout, height: usize, margin: usize) -> u64 {
        let column = 64 * Self::lines(layout, height, margin) as u64 + 96;
        column.saturating_mul(layout.vectors as u64 + 2).saturating_add(32 * (margin * layout.words()) as u64)
    }

    /// The index of the first word of the grid's row `y`, which may lie in a margin.
    fn offset(&self, y: i64) -> usize {
        (y + self.margin as i64 - self.rows.start as i64) as usize * self.layout.lanes
    }

    /// The words of the strip's own rows and `extra` more on each side.
    fn span(&self, extra: usize) -> Range<usize> {
        (self.margin - extra) * self.layout.lanes..(self.margin + self.rows.len() + extra) * self.layout.lanes
    }

    /// Each vector of a row, with the words of the strip's own rows for it.
    pub fn own_columns(&self) -> impl Iterator<Item = (usize, &[u64])> {
        self.columns[1..=self.layout.vectors].iter().map(|column| &column.words()[self.span(0)]).enumerate()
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
        for (rim, start) in [(above, 0), (below, self.span(0).end)] {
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
        for generation in 0..generations {
            let extra = generations - generation;
            if above.is_none() {
                self.clear_row(self.rows.start as i64 - 1);
            }
            if below.is_none() {
                self.clear_row(self.rows.end as i64);
            }
            self.fill_ghosts(kernel, extra);
            // The rotation has joined the sides of a full torus already.
            if !(wraps && self.layout.is_full()) {
                self.join_sides(wraps, extra);
            }
            self.sweep(kernel, extra, odd ^ (generation % 2 == 1));
        }
    }

    fn clear_row(&mut self, y: i64) {
        let words = self.offset(y)..self.offset(y + 1);
        self.columns.iter_mut().for_each(|column| column.words_mut()[words.clone()].fill(0));
    }

    pub(super) fn fill_ghosts(&mut self, kernel: &Kernel, extra: usize) {
        let span = self.span(extra);
        let [west, inner @ .., east] = &mut self.columns[..] else { unreachable!("a strip has two ghosts") };
        kernel.rotate(
            &inner[inner.len() - 1].words()[span.clone()],
            &mut west.words_mut()[span.clone()],
            true,
        );
        kernel.rotate(&inner[0].words()[span.clone()], &mut east.words_mut()[span], false);
    }

    /// Sets the cell beyond each side to that at the other side, or clears it.
    fn join_sides(&mut self, wraps: bool, extra: usize) {
        let (width, lanes, span) = (self.layout.width as i64, self.layout.lanes, self.span(extra));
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

    /// One generation, from rows that are right for `extra` rows beyond the strip's own.
    pub(super) fn sweep(&mut self, kernel: &Kernel, extra: usize, odd: bool) {
        let mut span = self.span(extra);
        span.end += self.rows.len() % 2 * self.layout.lanes;
        for index in 0..self.layout.vectors {
            let [west, centre, east, ..] = &mut self.columns[index..] else {
                unreachable!("the last column is a ghost")
            };
            kernel.sweep(
                &mut west.words_mut()[span.clone()],
                &centre.words()[span.clone()],
                &east.words()[span.clone()],
                odd,
            );
        }
        self.columns.rotate_right(1);
    }
}
