//! Where a row's cells go in its vectors.
//!
//! With n vectors to a row, bit j of vector i is the cell j·n + i. A cell's west and east neighbours are
//! then the same bit of the vectors on either side, and only the two ends of a row need a shift.

use life_model::cells::transpose;

#[derive(Clone, Copy)]
pub struct Layout {
    /// Cells in a row.
    pub width: usize,
    /// Words in a vector.
    pub lanes: usize,
    /// Vectors in a row.
    pub vectors: usize,
}

/// Where a column of cells is kept.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// An index into a strip's columns, of which the first and last are ghosts.
    pub column: usize,
    pub lane: usize,
    pub bit: u32,
}

impl Layout {
    pub fn new(width: usize, lanes: usize) -> Self {
        Self { width, lanes, vectors: width.div_ceil(64 * lanes) }
    }

    /// Words in a row.
    pub fn words(self) -> usize {
        self.vectors * self.lanes
    }

    /// Whether every bit is a cell. Otherwise the bits past the last cell hold rubbish.
    pub fn is_full(self) -> bool {
        self.width == 64 * self.words()
    }

    /// The place of cell `x`, which runs from -1 to the width: one past each side is where the cell at
    /// that side looks for its neighbour.
    pub(super) fn place(self, x: i64) -> Place {
        let inside = x.clamp(0, self.width as i64 - 1);
        let (position, vector) = (inside as usize / self.vectors, inside as usize % self.vectors);
        Place {
            column: (vector as i64 + 1 + x - inside) as usize,
            lane: position / 64,
            bit: position as u32 % 64,
        }
    }

    /// The bits of one word of a row that are cells.
    pub fn mask(self, vector: usize, lane: usize) -> u64 {
        let cells = (self.width - vector).div_ceil(self.vectors).saturating_sub(64 * lane);
        if cells >= 64 { u64::MAX } else { (1 << cells) - 1 }
    }

    /// Rearranges a plain row, which has a spare word at its end, and passes each word of the result to
    /// `store` with its vector and lane.
    pub fn interleave(self, plain: &[u64], mut store: impl FnMut(usize, usize, u64)) {
        for (lane, first) in self.squares() {
            let mut square = std::array::from_fn(|bit| {
                let x = (64 * lane + bit) * self.vectors + first;
                ((u128::from(plain[x / 64 + 1]) << 64 | u128::from(plain[x / 64])) >> (x % 64)) as u64
            });
            transpose(&mut square);
            (first..self.vectors).zip(square).for_each(|(vector, word)| store(vector, lane, word));
        }
    }

    /// The inverse of [`interleave`](Self::interleave). `plain` starts empty, and gets no rubbish.
    pub fn deinterleave(self, load: impl Fn(usize, usize) -> u64, plain: &mut [u64]) {
        for (lane, first) in self.squares() {
            let mut square = [0; 64];
            for (vector, word) in (first..self.vectors).zip(&mut square) {
                *word = load(vector, lane) & if self.is_full() { u64::MAX } else { self.mask(vector, lane) };
            }
            if square == [0; 64] {
                continue;
            }
            transpose(&mut square);
            for (bit, word) in square.into_iter().enumerate() {
                let x = (64 * lane + bit) * self.vectors + first;
                let spread = u128::from(word) << (x % 64);
                plain[x / 64] |= spread as u64;
                plain[x / 64 + 1] |= (spread >> 64) as u64;
            }
        }
    }

    /// A row is transposed in squares of one lane by 64 vectors. Gives each one's lane and first vector.
    fn squares(self) -> impl Iterator<Item = (usize, usize)> {
        let lanes = self.width.div_ceil(64 * self.vectors);
        (0..lanes).flat_map(move |lane| (0..self.vectors).step_by(64).map(move |first| (lane, first)))
    }
}
