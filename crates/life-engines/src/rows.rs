//! A finite grid as plain rows, on their way into or out of an engine.
//!
//! Bit x of a plain row is the grid's column x. A row has `pitch` words, at least one more than it needs.

use std::ops::Range;

use life_model::cells::{Builder, Cells};
use life_model::error::Result;
use life_model::memory::Budget;
use life_model::rule::Grid;

/// Passes `visit` each of the `wanted` rows in which something lives, from the top. All of `cells` lie on the grid.
pub fn each_live(
    cells: &Cells,
    grid: Grid,
    wanted: Range<usize>,
    pitch: usize,
    mut visit: impl FnMut(usize, &[u64]) -> Result<()>,
) -> Result<()> {
    let (left, top) = grid.corner();
    let (mut plain, wanted) = (vec![0; pitch], wanted.start as i128..wanted.end as i128);
    for band in cells.bands(&left.into(), &top.into())?.take_while(|band| band.y < wanted.end) {
        for (row, y) in (band.y..band.y + 64).enumerate().filter(|(_, y)| wanted.contains(y)) {
            let mut live = band.blocks.iter().filter(|(_, block)| block[row] != 0).peekable();
            if live.peek().is_none() {
                continue;
            }
            plain.fill(0);
            for &(x, block) in live {
                // A block may start left of the grid, but its live cells do not.
                let (word, x) = (block[row] >> (-x).max(0), x.max(0) as usize);
                let spread = u128::from(word) << (x % 64);
                plain[x / 64] |= spread as u64;
                plain[x / 64 + 1] |= (spread >> 64) as u64;
            }
            visit(y as usize, &plain)?;
        }
    }
    Ok(())
}

/// Gathers plain rows, in any order, into a tree.
pub struct Collector {
    builder: Builder,
    grid: Grid,
    pitch: usize,
}

impl Collector {
    pub fn new(grid: Grid, pitch: usize, budget: Budget) -> Self {
        Self { builder: Builder::new(budget), grid, pitch }
    }

    /// Adds consecutive rows, starting with row `first`.
    pub fn add(&mut self, first: usize, rows: &[u64]) -> Result<()> {
        let mut block = [0; 64];
        for (band, y) in rows.chunks(64 * self.pitch).zip((first..).step_by(64)) {
            let block = &mut block[..band.len() / self.pitch];
            for word in 0..self.grid.width.div_ceil(64) as usize {
                block.iter_mut().zip(band.chunks_exact(self.pitch)).for_each(|(to, row)| *to = row[word]);
                self.builder.add_rows(64 * word as i128, y as i128, block)?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Cells> {
        let (left, top) = self.grid.corner();
        Ok(self.builder.finish()?.translated(&left.into(), &top.into()))
    }
}
