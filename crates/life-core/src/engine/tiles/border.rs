//! Bounded grids, for tiles.
//!
//! Far from the border a bounded grid is the plane. While a cell lives near it, tiles take one generation
//! at a time: the cells just outside are filled in from the grid's edge map before it, and cleared after.

use std::ops::Range;

use super::map::{Position, SIDE, TileMap};
use crate::engine::kernel::{TILE_MARGIN, TileRows};
use crate::pattern::set_bits;
use crate::rule::Grid;

const MARGIN: i64 = TILE_MARGIN as i64;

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
    fn outer_cells(self, position: Position, rows: &TileRows, inset: i64) -> TileRows {
        let [columns, inner_rows] = self.inside(position, inset);
        let below = |x: i64| (1u64 << (x + MARGIN)) - 1;
        let inner = below(columns.end) & !below(columns.start);
        let mut outer = *rows;
        inner_rows.for_each(|y| outer.0[y as usize] &= !inner);
        outer
    }

    /// The cells just outside the grid that stand for the cell (`i`, `j`), corners apart.
    fn images(self, i: i64, j: i64) -> impl Iterator<Item = (i64, i64)> {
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

impl TileMap {
    /// The live cells of each tile on the border that are fewer than `inset` cells inside the grid.
    fn outer_cells(&self, inset: i64) -> impl Iterator<Item = (Position, TileRows)> {
        let tiles =
            self.on_border.iter().map(|&id| (self.links[id as usize].position, &self.rows[id as usize]));
        let outer =
            tiles.map(move |(position, rows)| (position, self.border.outer_cells(position, rows, inset)));
        outer.filter(|(_, rows)| *rows != TileRows::EMPTY)
    }

    /// Whether a full visit could feel the border.
    pub fn is_near_border(&self) -> bool {
        !self.on_border.is_empty() && self.outer_cells(MARGIN).next().is_some()
    }

    /// Brings to life the cells just outside the grid that stand for live cells.
    pub fn join_edges(&mut self) {
        let grid = self.border.0;
        let (width, height) = (i64::from(grid.width), i64::from(grid.height));
        let corners =
            [(-1, -1), (width, -1), (-1, height), (width, height)].map(|(i, j)| ((i, j), grid.source(i, j)));
        let corners = if grid.is_finite() { &corners[..] } else { &[] };
        let mut images = Vec::new();
        for ((column, row), rows) in self.outer_cells(1) {
            for (j, word) in (row * SIDE..).zip(rows.0) {
                for i in set_bits(word).map(|bit| column * SIDE + i64::from(bit) - MARGIN) {
                    images.extend(self.border.images(i, j));
                    images.extend(
                        corners
                            .iter()
                            .filter(|(_, source)| *source == Some((i, j)))
                            .map(|(corner, _)| corner),
                    );
                }
            }
        }
        let position = |&(i, j): &(i64, i64)| (i.div_euclid(SIDE), j.div_euclid(SIDE));
        images.sort_unstable_by_key(position);
        for images in images.chunk_by(|a, b| position(a) == position(b)) {
            let id = self.at(position(&images[0]));
            self.edit(id, |rows| {
                for (i, j) in images {
                    rows.0[j.rem_euclid(SIDE) as usize] |= 1 << (i.rem_euclid(SIDE) + MARGIN);
                }
            });
        }
    }

    pub fn clear_outside(&mut self) {
        for (position, outside) in self.outer_cells(0).collect::<Vec<_>>() {
            let id = self.at(position);
            self.edit(id, |rows| rows.0.iter_mut().zip(outside.0).for_each(|(row, outside)| *row ^= outside));
        }
    }
}
