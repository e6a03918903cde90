//! Where the array's four sides should be.
//!
//! While it writes a generation, the kernel tracks the first and last live column and row. Those four
//! numbers answer eight questions, two for each side: has a cell come too near it, so that the array must
//! grow? Is there so much empty space before it that the array should shrink? Columns and rows are
//! handled alike. Here is one axis, resized by the smallest step:
//!
//! ```text
//! |........|......##|#.#.....|           it fits, and the empty byte on the left can go
//!          |......##|#.#.....|           shrunk
//!          |.......#|##.#..#.|           a cell is within the margin on the right
//!          |.......#|##.#..#.|........|  grown
//! ```
//!
//! The smallest step uses the least memory, but a growing pattern is then copied every few generations.
//! A factor takes room in proportion to the pattern, so the larger it grows, the rarer the copies.

/// The dead cells kept on every side: one in which cells can be born, and one for the kernel to look at
/// while it stands on that one.
pub const MARGIN: i64 = 2;

/// The columns or rows from `start` up to, but not including, `end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub start: i64,
    pub end: i64,
}

impl Span {
    pub fn len(self) -> i64 {
        self.end - self.start
    }

    /// An array's span for these live cells: with the margin, `factor` times as long, in whole bytes.
    fn with_room(self, factor: f64) -> Self {
        let spare = (self.len() + 2 * MARGIN) as f64 * (factor - 1.0);
        // The cap only keeps an absurd factor from overflowing.
        let room = MARGIN + ((spare / 2.0) as i64).min(1 << 60);
        Self { start: (self.start - room).div_euclid(8) * 8, end: (self.end + room + 7).div_euclid(8) * 8 }
    }

    /// This span of the array if it still suits the `live` cells, or else a new one.
    fn following(self, live: Self, factor: f64) -> Self {
        let ideal = live.with_room(factor);
        let too_tight = live.start - MARGIN < self.start || live.end + MARGIN > self.end;
        // Waiting for a whole factor of excess keeps an oscillator from resizing at every beat.
        let too_loose = self.len() as f64 > ideal.len() as f64 * factor;
        if too_tight || too_loose { ideal } else { self }
    }

    fn union(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

/// A rectangle, counted from the array's top-left cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Frame {
    pub columns: Span,
    pub rows: Span,
}

impl Frame {
    pub const SMALLEST: Self = Self::new(0, 0, 8, 8);

    pub const fn new(x: i64, y: i64, width: i64, height: i64) -> Self {
        Self { columns: Span { start: x, end: x + width }, rows: Span { start: y, end: y + height } }
    }

    /// The size of an array with this frame.
    pub fn bytes(self) -> u64 {
        (self.columns.len() as u64 / 8).saturating_mul(self.rows.len() as u64)
    }

    /// An array's frame for these live cells.
    pub fn with_room(self, factor: f64) -> Self {
        Self { columns: self.columns.with_room(factor), rows: self.rows.with_room(factor) }
    }

    /// This frame of the array, with whichever sides no longer suit the `live` cells moved.
    pub fn following(self, live: Self, factor: f64) -> Self {
        Self {
            columns: self.columns.following(live.columns, factor),
            rows: self.rows.following(live.rows, factor),
        }
    }

    pub fn union(self, other: Self) -> Self {
        Self { columns: self.columns.union(other.columns), rows: self.rows.union(other.rows) }
    }

    /// The same rectangle, counted from the top-left cell of `other`.
    pub fn seen_from(self, other: Self) -> Self {
        let Self { columns, rows } = self;
        Self::new(
            columns.start - other.columns.start,
            rows.start - other.rows.start,
            columns.len(),
            rows.len(),
        )
    }
}
