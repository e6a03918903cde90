//! Bounded grids, for tiles.
//!
//! Far from the border a bounded grid is the plane. While a cell lives near it, tiles take one generation
//! at a time: the cells just outside are filled in from the grid's edge map before it, and cleared after.

use super::border::{MARGIN, SIDE};
use super::map::TileMap;
use crate::engine::kernel::TileRows;
use crate::error::Result;
use crate::pattern::set_bits;

impl TileMap {
    /// Whether a full visit could feel the border.
    pub fn is_near_border(&self) -> bool {
        self.on_border.iter().map(|&id| id as usize).any(|id| {
            self.border.outer_cells(self.links[id].position, &self.rows[id], MARGIN) != TileRows::EMPTY
        })
    }

    /// Brings to life the cells just outside the grid that stand for live cells, for as long as `check`
    /// accepts the map's size.
    pub fn join_edges(&mut self, check: impl Fn(u64) -> Result<()>) -> Result<()> {
        let grid = self.border.0;
        let (width, height) = (i64::from(grid.width), i64::from(grid.height));
        let corners =
            [(-1, -1), (width, -1), (-1, height), (width, height)].map(|(i, j)| ((i, j), grid.source(i, j)));
        let corners = if grid.is_finite() { &corners[..] } else { &[] };
        let mut images = Vec::new();
        for id in Vec::from_iter(self.on_border.iter().copied()) {
            let (position @ (column, row), rows) =
                (self.links[id as usize].position, &self.rows[id as usize]);
            // Other tiles may have put their images in this one already.
            let [near, outside] = [1, 0].map(|inset| self.border.outer_cells(position, rows, inset));
            for ((j, near), outside) in (row * SIDE..).zip(near.0).zip(outside.0) {
                for i in set_bits(near & !outside).map(|bit| column * SIDE + i64::from(bit) - MARGIN) {
                    images.extend(self.border.images(i, j));
                    images.extend(
                        corners
                            .iter()
                            .filter(|(_, source)| *source == Some((i, j)))
                            .map(|(corner, _)| corner),
                    );
                }
            }
            self.add_cells(&mut images);
            check(self.bytes())?;
        }
        Ok(())
    }

    /// Brings `cells` to life, and empties the list.
    fn add_cells(&mut self, cells: &mut Vec<(i64, i64)>) {
        let position = |&(i, j): &(i64, i64)| (i.div_euclid(SIDE), j.div_euclid(SIDE));
        cells.sort_unstable_by_key(position);
        for cells in cells.chunk_by(|a, b| position(a) == position(b)) {
            let id = self.at(position(&cells[0]));
            self.edit(id, |rows| {
                for (i, j) in cells {
                    rows.0[j.rem_euclid(SIDE) as usize] |= 1 << (i.rem_euclid(SIDE) + MARGIN);
                }
            });
        }
        cells.clear();
    }

    pub fn clear_outside(&mut self) {
        for id in Vec::from_iter(self.on_border.iter().copied()) {
            let outside =
                self.border.outer_cells(self.links[id as usize].position, &self.rows[id as usize], 0);
            if outside != TileRows::EMPTY {
                self.edit(id, |rows| {
                    rows.0.iter_mut().zip(outside.0).for_each(|(row, outside)| *row ^= outside)
                });
            }
        }
    }
}
