//! A two-dimensional array of bits.
//!
//! A byte is the smallest thing that can be read or written, so both sides are multiples of 8. Rows
//! follow one another, and the cell in column x is bit `x % 8` of byte `x / 8` of its row.

use life_model::cells::{Builder, Cells, LEAF_LEVEL};
use life_model::error::{Error, Result};
use life_model::int::Int;
use life_model::memory::Budget;

use super::frame::Frame;

/// What does not fit, in a message about memory.
pub(super) const SUBJECT: &str = "the bitmap engine's array, which covers the whole bounding box,";

pub struct BitArray {
    bytes: Vec<u8>,
    bytes_per_row: usize,
}

impl BitArray {
    /// An array of dead cells, the size of `frame`.
    pub fn new(frame: Frame) -> Result<Self> {
        let bytes = usize::try_from(frame.bytes()).ok().and_then(|size| bytemuck::try_zeroed_vec(size).ok());
        let refused = || Error::refused_memory("the bitmap engine's array");
        Ok(Self { bytes: bytes.ok_or_else(refused)?, bytes_per_row: frame.columns.len() as usize / 8 })
    }

    pub fn height(&self) -> usize {
        self.bytes.len() / self.bytes_per_row
    }

    pub fn frame(&self) -> Frame {
        Frame::new(0, 0, 8 * self.bytes_per_row as i64, self.height() as i64)
    }

    pub fn row(&self, y: usize) -> &[u8] {
        &self.bytes[y * self.bytes_per_row..][..self.bytes_per_row]
    }

    pub fn row_mut(&mut self, y: usize) -> &mut [u8] {
        &mut self.bytes[y * self.bytes_per_row..][..self.bytes_per_row]
    }

    pub fn is_blank(&self, y: usize) -> bool {
        self.row(y).iter().fold(0, |any, byte| any | byte) == 0
    }

    pub fn population(&self) -> u64 {
        self.bytes.as_chunks().0.iter().map(|&eight| u64::from(u64::from_le_bytes(eight).count_ones())).sum()
    }

    /// Copies the `live` part of `old` into this array, which covers the `frame` of `old`. Sides move by
    /// multiples of 8, so whole bytes are copied and no bit is shifted.
    pub fn copy_from(&mut self, old: &Self, live: Frame, frame: Frame) {
        let bytes = |part: Frame| part.columns.start as usize / 8..(part.columns.end as usize).div_ceil(8);
        let rows = |part: Frame| part.rows.start as usize..part.rows.end as usize;
        let moved = live.seen_from(frame);
        for (old_y, new_y) in rows(live).zip(rows(moved)).filter(|&(y, _)| !old.is_blank(y)) {
            self.row_mut(new_y)[bytes(moved)].copy_from_slice(&old.row(old_y)[bytes(live)]);
        }
    }

    /// An array the size of `frame` whose top-left cell is (`x`, `y`). It must hold all of `cells`.
    pub fn from_cells(cells: &Cells, x: &Int, y: &Int, frame: Frame, budget: Budget) -> Result<Self> {
        // In a tree with the array's corner, each row of a leaf is eight whole bytes of the array.
        let level = (frame.columns.len().max(frame.rows.len()).ilog2() + 1).max(LEAF_LEVEL);
        let mut budget = budget.less(cells.memory());
        budget.charge(frame.bytes(), SUBJECT)?;
        let root = cells.window(x, y, level, &mut budget)?;
        let aligned = Cells { root, level, ..Cells::default() };

        let mut array = Self::new(frame)?;
        for band in aligned.bands(&Int::ZERO, &Int::ZERO)? {
            for (left, block) in band.blocks {
                for (y, word) in (band.y as usize..array.height()).zip(block) {
                    let bytes = &mut array.row_mut(y)[left as usize / 8..];
                    bytes.iter_mut().zip(word.to_le_bytes()).for_each(|(byte, cells)| *byte = cells);
                }
            }
        }
        Ok(array)
    }

    /// The live cells, with the array's top-left cell at (0, 0).
    pub fn to_cells(&self, budget: Budget) -> Result<Cells> {
        let mut builder = Builder::new(budget);
        for y in (0..self.height()).filter(|&y| !self.is_blank(y)) {
            for (x, bytes) in (0..).step_by(64).zip(self.row(y).chunks(8)) {
                let word = bytes.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
                builder.add_word(x, y as i128, word)?;
            }
        }
        builder.finish()
    }
}
