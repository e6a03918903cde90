//! Bounded grids, for tiles.
//!
//! Far from the border a bounded grid is the plane. While a cell lives near it, tiles take one generation
//! at a time: the cells just outside are filled in from the grid's edge map before it, and cleared after.

use life_model::error::Result;

use super::map::TileMap;
use super::tiling::Tiling;

impl<T: Tiling> TileMap<T> {
    /// Whether a full visit could feel the border.
    pub fn is_near_border(&self) -> bool {
        self.on_border.iter().map(|&id| id as usize).any(|id| {
            let inner = self.border.inside(self.links[id].position, self.tiling.margin());
            self.tiling.lives_outside(&self.rows[id], inner)
        })
    }

    /// Brings to life the cells just outside the grid that stand for live cells, for as long as `check`
    /// accepts the map's size.
    pub fn join_edges(&mut self, check: impl Fn(u64) -> Result<()>) -> Result<()> {
        let (border, side, range) = (self.border, self.tiling.side(), self.tiling.range());
        let (width, height) = (i64::from(border.grid.width), i64::from(border.grid.height));
        let corners = [(-1, -1), (width, -1), (-1, height), (width, height)]
            .map(|(i, j)| ((i, j), border.grid.source(i, j)));
        let corners = if border.grid.is_finite() { &corners[..] } else { &[] };
        let mut images = Vec::new();
        for id in Vec::from_iter(self.on_border.iter().copied()) {
            let position @ (column, row) = self.links[id as usize].position;
            // Other tiles may have put their images in this one already.
            let [columns, rows] = border.inside(position, 0);
            let near = self.tiling.cells_outside(&self.rows[id as usize], border.inside(position, range));
            for (x, y, state) in near.filter(|(x, y, _)| columns.contains(x) && rows.contains(y)) {
                let (i, j) = (column * side + x, row * side + y);
                let image = |(i, j)| (i, j, state);
                if range > 1 {
                    images.extend(border.images_within(range, i, j).map(image));
                } else {
                    images.extend(border.images(i, j).map(image));
                    let corners = corners.iter().filter(|(_, source)| *source == Some((i, j)));
                    images.extend(corners.map(|&(corner, _)| image(corner)));
                }
            }
            self.add_cells(&mut images);
            check(self.bytes())?;
        }
        Ok(())
    }

    /// Brings `cells` to life, and empties the list.
    fn add_cells(&mut self, cells: &mut Vec<(i64, i64, u8)>) {
        let side = self.tiling.side();
        let position = |&(i, j, _): &(i64, i64, u8)| (i.div_euclid(side), j.div_euclid(side));
        cells.sort_by_cached_key(position);
        for cells in cells.chunk_by(|a, b| position(a) == position(b)) {
            let position @ (column, row) = position(&cells[0]);
            let id = self.at(position);
            self.edit(id, |tiling, tile| {
                cells
                    .iter()
                    .for_each(|&(i, j, state)| tiling.set(tile, i - column * side, j - row * side, state));
            });
        }
        cells.clear();
    }

    pub fn clear_outside(&mut self) {
        for id in Vec::from_iter(self.on_border.iter().copied()) {
            let inside = self.border.inside(self.links[id as usize].position, 0);
            if self.tiling.lives_outside(&self.rows[id as usize], inside.clone()) {
                self.edit(id, |tiling, tile| tiling.clear_outside(tile, inside));
            }
        }
    }
}
