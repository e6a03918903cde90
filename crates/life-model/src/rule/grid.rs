//! Grids: how far the universe reaches, and how its edges are joined.

use crate::int::Int;
use crate::rect::Rect;

/// The size of the universe and its edge map. A side of 0 is infinite.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid {
    pub width: u32,
    pub height: u32,
    pub edges: Edges,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Edges {
    /// Nothing lives outside. The unbounded plane has these.
    #[default]
    Dead,
    /// Crossing the bottom moves a cell `shift_x` columns; crossing the right side, `shift_y` rows.
    /// At most one is not 0, and only when both sides are finite.
    Torus {
        shift_x: i32,
        shift_y: i32,
    },
    /// Crossing the top or bottom mirrors the columns if `mirrors_x`; otherwise crossing a side mirrors
    /// the rows. `shifted` moves the mirror image by one.
    Klein {
        mirrors_x: bool,
        shifted: bool,
    },
    CrossSurface,
    Sphere,
}

impl Grid {
    pub const PLAIN_TORUS: Edges = Edges::Torus { shift_x: 0, shift_y: 0 };

    #[inline]
    pub fn is_unbounded(self) -> bool {
        self.width == 0 && self.height == 0
    }

    #[inline]
    pub fn is_finite(self) -> bool {
        self.width != 0 && self.height != 0
    }

    /// Whether it is finite, with edges that are neither twisted nor shifted.
    #[inline]
    pub fn is_torus_or_box(self) -> bool {
        self.is_finite() && [Edges::Dead, Self::PLAIN_TORUS].contains(&self.edges)
    }

    /// The moves that take each cell of a torus or tube to itself: one lap across, and one lap down. A lap
    /// along an infinite side is no move.
    pub fn laps(self) -> Option<[[i64; 2]; 2]> {
        let Edges::Torus { shift_x, shift_y } = self.edges else { return None };
        Some([[self.width.into(), (-shift_y).into()], [(-shift_x).into(), self.height.into()]])
    }

    /// The plane coordinates of column 0 and row 0.
    #[inline]
    pub fn corner(self) -> (i64, i64) {
        (-i64::from(self.width / 2), -i64::from(self.height / 2))
    }

    /// The grid as a rectangle, with an infinite side cut to that of `area`.
    pub fn limit(self, area: &Rect) -> Rect {
        let (left, top) = self.corner();
        let side = |start: i64, size: u32, area_start: &Int, area_size: &Int| match size {
            0 => (area_start.clone(), area_size.clone()),
            _ => (start.into(), size.into()),
        };
        let (x, width) = side(left, self.width, &area.x, &area.width);
        let (y, height) = side(top, self.height, &area.y, &area.height);
        Rect { x, y, width, height }
    }

    /// The edge map: the cell that is read in place of column `i` and row `j`, which are counted from
    /// [`corner`](Self::corner) and lie at most one step outside. `None` is a dead cell.
    #[inline]
    pub fn source(self, i: i64, j: i64) -> Option<(i64, i64)> {
        let (w, h) = (i64::from(self.width), i64::from(self.height));
        // -1 before the start, 1 past the end, 0 inside.
        let beyond = |index: i64, size: i64| if size == 0 { 0 } else { index.div_euclid(size) };
        let wrap = |index: i64, size: i64| if size == 0 { index } else { index.rem_euclid(size) };
        let (over_x, over_y) = (beyond(i, w), beyond(j, h));
        let (i, j) = match self.edges {
            _ if over_x == 0 && over_y == 0 => (i, j),
            Edges::Dead => return None,
            Edges::Torus { shift_x, shift_y } => {
                (i + over_y * i64::from(shift_x), j + over_x * i64::from(shift_y))
            }
            Edges::Klein { mirrors_x: true, shifted } if over_y != 0 => (w - 1 - i - i64::from(shifted), j),
            Edges::Klein { mirrors_x: false, shifted } if over_x != 0 => (i, h - 1 - j - i64::from(shifted)),
            Edges::Klein { .. } => (i, j),
            Edges::CrossSurface | Edges::Sphere if over_x != 0 && over_y != 0 => (i - over_x, j - over_y),
            Edges::CrossSurface if over_y != 0 => (w - 1 - i, j),
            Edges::CrossSurface => (i, h - 1 - j),
            Edges::Sphere => (j - over_y, i - over_x),
        };
        Some((wrap(i, w), wrap(j, h)))
    }
}
