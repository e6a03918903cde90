//! Bounded grids, for tiles.
//!
//! Far from the border a bounded grid is the plane. While a cell lives near it, tiles take one generation
//! at a time: the cells just outside are filled in from the grid's edge map before it, and cleared after.

use super::border::{MARGIN, Position, SIDE};
use super::map::TileMap;
use crate::engine::kernel::TileRows;
use crate::pattern::set_bits;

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
