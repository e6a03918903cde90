//! A cell near enough for plain numbers.

use std::ops::{Add, Mul, Sub};

/// A cell or a displacement. Points are ordered row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub y: i64,
    pub x: i64,
}

impl Point {
    pub const ZERO: Self = Self::new(0, 0);

    #[inline]
    pub const fn new(x: i64, y: i64) -> Self {
        Self { y, x }
    }

    /// The number of king's moves from the origin.
    #[inline]
    pub fn length(self) -> u64 {
        self.x.unsigned_abs().max(self.y.unsigned_abs())
    }

    /// The square of cells within `reach`, row by row.
    #[inline]
    pub fn around(self, reach: i64) -> impl Iterator<Item = Self> {
        (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| self + Self::new(x, y)))
    }
}

impl Add for Point {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i64> for Point {
    type Output = Self;
    #[inline]
    fn mul(self, factor: i64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}
