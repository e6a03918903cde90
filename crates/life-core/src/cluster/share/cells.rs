//! Moving cells into and out of the ranks' strips.

use life_engines::dense::contents;
use life_engines::rows::{self, Collector};
use life_model::cells::Cells;
use life_model::error::Result;
use life_model::memory::Budget;
use life_model::rect::Rect;
use life_patterns::soup::Soup;

use super::{Share, rows_of};

/// Rows are dealt in messages of about this many words.
const BATCH_WORDS: usize = 1 << 16;
/// A soup is made this many rows at a time.
const SOUP_ROWS: usize = 256;

impl Share {
    fn pitch(&self) -> usize {
        self.stack.plan.layout.words() + 1
    }

    /// Fills the rows from a soup that lies on the grid.
    pub(super) fn generate(&mut self, soup: Soup) -> Result<()> {
        let grid = self.setup.grid;
        let (rows, (left, top)) = (rows_of(self.link.rank, self.link, grid), grid.corner());
        rows.clone().step_by(SOUP_ROWS).try_for_each(|first| {
            let area = Rect::new(left, top + first as i64, grid.width, SOUP_ROWS.min(rows.end - first));
            contents::import(&mut self.stack.strips, self.stack.plan.layout, grid, &soup.part(&area)?.cells)
        })
    }

    /// Fills the rows from the `cells` of rank 0, which sends each rank its own.
    pub(super) fn deal(&mut self, cells: &Cells) -> Result<()> {
        let mut outcome = Ok(());
        if self.link.rank == 0 {
            outcome = self.send_rows(cells);
            (1..self.link.ranks).for_each(|rank| self.link.send_rows(rank, &[]));
        } else {
            let link = self.link;
            link.receive_rows(0).for_each(|batch| self.write_batch(&batch));
        }
        outcome
    }

    fn send_rows(&mut self, cells: &Cells) -> Result<()> {
        let (link, grid, pitch) = (self.link, self.setup.grid, self.pitch());
        let mut deliver = |owner: usize, batch: &mut Vec<u64>| {
            match owner {
                0 => self.write_batch(batch),
                _ if batch.is_empty() => {}
                _ => link.send_rows(owner, batch),
            }
            batch.clear();
        };
        let (mut owner, mut batch) = (0, Vec::new());
        rows::each_live(cells, grid, 0..grid.height as usize, pitch, |y, plain| {
            if batch.len() >= BATCH_WORDS || y >= rows_of(owner, link, grid).end {
                deliver(owner, &mut batch);
            }
            while y >= rows_of(owner, link, grid).end {
                owner += 1;
            }
            batch.push(y as u64);
            batch.extend_from_slice(plain);
            Ok(())
        })?;
        deliver(owner, &mut batch);
        Ok(())
    }

    /// A batch is plain rows, each after its number.
    fn write_batch(&mut self, batch: &[u64]) {
        for row in batch.chunks_exact(1 + self.pitch()) {
            let strip =
                contents::holder(&self.stack.strips, row[0] as usize).expect("rows go to their owner");
            self.stack.strips[strip].write_row(row[0] as usize, &row[1..]);
        }
    }

    /// Gives rank 0 all the cells, packed, and the other ranks none. They send 64 rows at a time, and only
    /// when asked, so that rank 0 is never flooded.
    pub fn gather(&self, budget: Budget) -> Result<Cells> {
        let (link, layout) = (self.link, self.stack.plan.layout);
        if link.rank != 0 {
            if link.receive(0) {
                contents::each_band(&self.stack.strips, layout, |first, band| {
                    link.send_rows(0, &[&[first as u64], band].concat());
                    Ok(())
                })?;
            }
            link.send_rows(0, &[]);
            return Ok(Cells::default());
        }
        let mut collector = Collector::new(self.setup.grid, self.pitch(), budget);
        let mut outcome =
            contents::each_band(&self.stack.strips, layout, |first, band| collector.add(first, band));
        for rank in 1..link.ranks {
            link.send(rank, &outcome.is_ok());
            for band in link.receive_rows(rank) {
                outcome = outcome.and_then(|()| collector.add(band[0] as usize, &band[1..]));
            }
        }
        outcome.and_then(|()| collector.finish())
    }
}
