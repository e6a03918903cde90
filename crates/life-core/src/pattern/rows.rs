//! Cells to and from arrays of a byte a cell, eight bytes at a time.

use super::builder::Builder;
use super::cells::Cells;
use super::quad::Block;
use crate::error::{Error, Result};
use crate::memory::Budget;
use crate::rect::Rect;

const LOW_BITS: u64 = 0x0101_0101_0101_0101;
const WHAT: &str = "an array of these cells";

impl Cells {
    pub fn from_rows(width: usize, states: &[u8], budget: Budget) -> Result<Self> {
        if states.is_empty() {
            return Ok(Self::default());
        }
        if !states.len().is_multiple_of(width) {
            return Err(Error::invalid(format!("{} cells do not make whole rows of {width}", states.len())));
        }
        check_states(width, states)?;
        let mut builder = Builder::new(budget);
        for (band, y) in states.chunks(width.saturating_mul(64)).zip((0..).step_by(64)) {
            for x in (0..width).step_by(64) {
                let mut block: Block = [0; 64];
                for (word, row) in block.iter_mut().zip(band.chunks_exact(width)) {
                    *word = pack(&row[x..width.min(x + 64)]);
                }
                builder.add_rows(x as i128, y, &block)?;
            }
        }
        builder.finish()
    }

    pub fn to_rows(&self, area: &Rect, mut budget: Budget) -> Result<Vec<u8>> {
        if area.width.is_negative() || area.height.is_negative() {
            return Err(Error::invalid(format!("an area cannot be {} by {} cells", area.width, area.height)));
        }
        let count = (&area.width * &area.height).to_u64().and_then(|count| isize::try_from(count).ok());
        let count = count.ok_or_else(|| budget.exceeded(WHAT))? as usize;
        budget.charge(count as u64, WHAT)?;
        let mut states = bytemuck::try_zeroed_vec(count).map_err(|()| Error::refused_memory(WHAT))?;
        let (inside, width) = (self.cropped(area, &mut budget)?, area.width.to_i128().unwrap_or(0));
        for band in inside.bands(&area.x, &area.y)? {
            for (x, block) in band.blocks {
                // A block may reach beyond the area, but its live cells do not.
                let (left, right) = (x.max(0), width.min(x + 64));
                for (y, word) in (band.y..).zip(block).filter(|&(_, &word)| word != 0) {
                    unpack(
                        word >> (left - x),
                        &mut states[(y * width + left) as usize..(y * width + right) as usize],
                    );
                }
            }
        }
        Ok(states)
    }
}

fn check_states(width: usize, states: &[u8]) -> Result<()> {
    // A fold is vectorised where a search is not, so the search is left for when there is something to find.
    let is_sound = states.iter().fold(0, |all, state| all | state) <= 1;
    let Some(index) = (!is_sound).then(|| states.iter().position(|&state| state > 1)).flatten() else {
        return Ok(());
    };
    let (x, y, state) = (index % width, index / width, states[index]);
    Err(Error::invalid(format!("the cell at x = {x}, y = {y} is {state}, and a state must be 0 or 1")))
}

/// Bit i is `states[i]`, which is 0 or 1.
fn pack(states: &[u8]) -> u64 {
    let (eights, rest) = states.as_chunks();
    let word = rest.iter().rev().fold(0, |word, &state| word << 1 | u64::from(state));
    // The product moves the low bit of byte i to bit 56 + i.
    let byte = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    eights.iter().rev().fold(word, |word, eight| word << 8 | byte(eight))
}

/// The inverse of [`pack`].
fn unpack(mut word: u64, states: &mut [u8]) {
    let (eights, rest) = states.as_chunks_mut();
    for eight in eights {
        // Byte i keeps bit i of a copy of the eight cells, and the sum carries any such bit to the top.
        let spread = ((word & 0xff) * LOW_BITS) & 0x8040_2010_0804_0201;
        *eight = ((spread + 0x7f * LOW_BITS) >> 7 & LOW_BITS).to_le_bytes();
        word >>= 8;
    }
    rest.iter_mut().zip(0..).for_each(|(state, bit)| *state = (word >> bit & 1) as u8);
}
