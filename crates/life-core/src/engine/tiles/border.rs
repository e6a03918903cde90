//! Where tiles lie against the border of a bounded grid.

use std::ops::Range;

use crate::engine::kernel::{TILE_MARGIN, TILE_SIDE, TileRows};
use crate::rule::Grid;

pub(super) const SIDE: i64 = TILE_SIDE as i64;
pub(super) const MARGIN: i64 = TILE_MARGIN as i64;

/// A tile's column and row.
pub(super) type Position = (i64, i64);

/// The grid, whose corner is the top-left cell of tile (0, 0) along each finite side.
#[derive(Clone, Copy)]
pub(super) struct Border(pub Grid);

impl Border {
    /// The columns and rows of a tile that are at least `inset` cells inside the grid.
    fn inside(self, (column, row): Position, inset: i64) -> [Range<i64>; 2] {
        [(column, self.0.width), (row, self.0.height)].map(|(tile, size)| match i64::from(size) {
            0 => 0..SIDE,
            size => (inset - tile * SIDE).clamp(0, SIDE)..(size - inset - tile * SIDE).clamp(0, SIDE),
        })
    }

    /// Whether a cell of this tile could be outside the grid, or get there in one visit.
    pub fn reaches(self, position: Position) -> bool {
        self.inside(position, MARGIN) != [0..SIDE, 0..SIDE]
    }

    /// The cells of a tile that are fewer than `inset` cells inside the grid.
    pub fn outer_cells(self, position: Position, rows: &TileRows, inset: i64) -> TileRows {
        let [columns, inner_rows] = self.inside(position, inset);
        let below = |x: i64| (1u64 << (x + MARGIN)) - 1;
        let inner = below(columns.end) & !below(columns.start);
        let mut outer = *rows;
        inner_rows.for_each(|y| outer.0[y as usize] &= !inner);
        outer
    }

    /// The cells just outside the grid that stand for the cell (`i`, `j`), corners apart.
    pub fn images(self, i: i64, j: i64) -> impl Iterator<Item = (i64, i64)> {
        // Edges are joined both ways, so an image lies beside the cell that this one is joined to.
        let joined = self.steps_outside(i, j).filter_map(move |(i, j)| self.0.source(i, j));
        joined
            .flat_map(move |(i, j)| self.steps_outside(i, j))
            .filter(move |&(x, y)| self.0.source(x, y) == Some((i, j)))
    }

    fn steps_outside(self, i: i64, j: i64) -> impl Iterator<Item = (i64, i64)> {
        let outside = |index: i64, size: u32| size != 0 && !(0..size.into()).contains(&index);
        let steps = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)];
        steps.into_iter().filter(move |&(i, j)| outside(i, self.0.width) || outside(j, self.0.height))
    }
}
