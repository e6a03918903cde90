//! Where tiles lie against the border of a bounded grid.

use life_model::rule::{Edges, Grid};

use super::tiling::{Area, Position};

#[derive(Clone, Copy)]
pub(super) struct Border {
    /// Its corner is the top-left cell of tile (0, 0) along each finite side.
    pub grid: Grid,
    /// The side of a tile.
    pub side: i64,
}

impl Border {
    /// The columns and rows of a tile that are at least `inset` cells inside the grid.
    pub fn inside(self, (column, row): Position, inset: i64) -> Area {
        let side = self.side;
        [(column, self.grid.width), (row, self.grid.height)].map(|(tile, size)| match i64::from(size) {
            0 => 0..side,
            size => (inset - tile * side).clamp(0, side)..(size - inset - tile * side).clamp(0, side),
        })
    }

    /// Whether a cell of this tile could be outside the grid, or get there across `margin`.
    pub fn reaches(self, position: Position, margin: i64) -> bool {
        self.inside(position, margin) != [0..self.side, 0..self.side]
    }

    /// The cells just outside the grid that stand for the cell (`i`, `j`), corners apart.
    pub fn images(self, i: i64, j: i64) -> impl Iterator<Item = (i64, i64)> {
        // Edges are joined both ways, so an image lies beside the cell that this one is joined to.
        let joined = self.steps_outside(i, j).filter_map(move |(i, j)| self.grid.source(i, j));
        joined
            .flat_map(move |(i, j)| self.steps_outside(i, j))
            .filter(move |&(x, y)| self.grid.source(x, y) == Some((i, j)))
    }

    fn steps_outside(self, i: i64, j: i64) -> impl Iterator<Item = (i64, i64)> {
        let outside = |index: i64, size: u32| size != 0 && !(0..size.into()).contains(&index);
        let steps = [(i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1)];
        steps.into_iter().filter(move |&(i, j)| outside(i, self.grid.width) || outside(j, self.grid.height))
    }

    /// All the cells up to `range` outside a plain torus or a box that stand for the cell (`i`, `j`). A torus
    /// may be smaller than the range.
    pub fn images_within(self, range: i64, i: i64, j: i64) -> impl Iterator<Item = (i64, i64)> {
        let along = move |index: i64, size: u32| match i64::from(size) {
            size if size == 0 || self.grid.edges == Edges::Dead => (index..index + 1).step_by(1),
            size => ((index + range) % size - range..size + range).step_by(size as usize),
        };
        let places =
            along(i, self.grid.width).flat_map(move |x| along(j, self.grid.height).map(move |y| (x, y)));
        places.filter(move |&place| place != (i, j))
    }
}
