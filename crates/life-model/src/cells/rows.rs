//! Cells to and from arrays of a byte a cell.

use super::builder::Builder;
use super::bytes::pack;
use super::quad::Block;
use super::tree::Cells;
use crate::error::{Error, Result};
use crate::int::Int;
use crate::memory::Budget;
use crate::rect::Rect;

const WHAT: &str = "an array of these cells";

impl Cells {
    /// Every state must be below `count`.
    pub fn from_rows(width: usize, states: &[u8], count: u16, budget: Budget) -> Result<Self> {
        if states.is_empty() {
            return Ok(Self::default());
        }
        if !states.len().is_multiple_of(width) {
            return Err(Error::invalid(format!("{} cells do not make whole rows of {width}", states.len())));
        }
        let mut builder = Builder::new(budget);
        if check_states(width, states, count)? > 1 {
            builder.add_states(0, 0, states.chunks_exact(width))?;
            return builder.finish();
        }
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
        let width = area.width.to_u64().unwrap_or(0) as usize;
        self.cropped(area, &mut budget)?.copy_to_rows(&area.x, &area.y, width, &mut states)?;
        Ok(states)
    }

    /// Writes the cells to an empty array that holds them all, and whose first is the cell (`x`, `y`).
    pub fn copy_to_rows(&self, x: &Int, y: &Int, width: usize, states: &mut [u8]) -> Result<()> {
        let width = width as i128;
        for band in self.state_bands(x, y)? {
            for (x, block) in band.blocks {
                // A block may reach beyond the area, but its live cells do not.
                let (left, right) = (x.max(0), width.min(x + 64));
                for (row, y) in
                    (band.y..band.y + 64).enumerate().filter(|&(row, _)| block.live().rows()[row] != 0)
                {
                    states[(y * width + left) as usize..(y * width + right) as usize]
                        .copy_from_slice(&block.row(row)[(left - x) as usize..(right - x) as usize]);
                }
            }
        }
        Ok(())
    }
}

/// Fails unless every state is below `count`, and gives the highest.
pub fn check_states(width: usize, states: &[u8], count: u16) -> Result<u8> {
    // A fold is vectorised where a search is not, so the search is left for when there is something to find.
    let highest = states.iter().fold(0, |highest, &state| state.max(highest));
    let is_wrong = |state: u8| u16::from(state) >= count;
    let Some(index) = is_wrong(highest).then(|| states.iter().position(|&state| is_wrong(state))).flatten()
    else {
        return Ok(highest);
    };
    let (x, y, state) = (index % width, index / width, states[index]);
    let allowed = if count == 2 { "0 or 1".to_owned() } else { format!("from 0 to {}", count - 1) };
    Err(Error::invalid(format!("the cell at x = {x}, y = {y} is {state}, and a state must be {allowed}")))
}
