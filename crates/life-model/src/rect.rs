//! Rectangles of cells.

use serde::Serialize;

use crate::int::Int;

/// A rectangle of cells. x grows to the right and y grows downward.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Rect {
    /// The leftmost column.
    pub x: Int,
    /// The top row.
    pub y: Int,
    /// The number of columns.
    pub width: Int,
    /// The number of rows.
    pub height: Int,
}

impl Rect {
    /// The rectangle whose top-left cell is (`x`, `y`).
    pub fn new(x: impl Into<Int>, y: impl Into<Int>, width: impl Into<Int>, height: impl Into<Int>) -> Self {
        Self { x: x.into(), y: y.into(), width: width.into(), height: height.into() }
    }

    /// The first column past the right side.
    pub fn right(&self) -> Int {
        &self.x + &self.width
    }

    /// The first row past the bottom.
    pub fn bottom(&self) -> Int {
        &self.y + &self.height
    }

    /// The binary digits of the edge that is furthest from the origin.
    #[doc(hidden)]
    pub fn coordinate_bits(&self) -> u64 {
        self.x.bits().max(self.y.bits()).max(self.right().bits()).max(self.bottom().bits())
    }

    /// Whether `other` lies wholly inside.
    pub fn contains(&self, other: &Self) -> bool {
        self.x <= other.x
            && self.y <= other.y
            && other.right() <= self.right()
            && other.bottom() <= self.bottom()
    }

    /// The smallest rectangle that holds both.
    pub fn union(&self, other: &Self) -> Self {
        let (x, y) = ((&self.x).min(&other.x), (&self.y).min(&other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// The cells that lie in both, if there are any.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let (x, y) = ((&self.x).max(&other.x), (&self.y).max(&other.y));
        let (right, bottom) = (self.right().min(other.right()), self.bottom().min(other.bottom()));
        (*x < right && *y < bottom).then(|| Self::new(x, y, right - x, bottom - y))
    }
}
