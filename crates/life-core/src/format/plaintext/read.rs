//! Reading pictures.

use super::marks::{Style, is_dead_mark, is_live_mark};
use crate::error::Result;
use crate::format::draft::{Draft, Placement};
use crate::format::input::characters::is_blank;
use crate::format::parser::{Parser, Progress, longer_count, split_tag, unexpected};
use crate::format::pen::Pen;
use crate::memory::Budget;
use crate::pattern::Cells;

pub(in crate::format) struct Reader {
    style: Style,
    pen: Pen,
    count: u64,
    width: u64,
    height: u64,
}

impl Reader {
    pub fn new(style: Style, budget: Budget) -> Self {
        Self { style, pen: Pen::new(budget), count: 0, width: 0, height: 0 }
    }

    fn start_row(&mut self) -> Result<()> {
        self.height += 1;
        self.count = 0;
        self.pen.move_to(0, i128::from(self.height) - 1)
    }

    fn draw(&mut self, marks: &[u8]) -> Result<()> {
        for &mark in marks {
            let alive = is_live_mark(mark);
            if alive | is_dead_mark(mark) | (is_blank(mark) & self.style.blanks_are_cells) {
                self.pen.draw(alive, std::mem::take(&mut self.count).max(1))?;
                continue;
            }
            match mark {
                b'0'..=b'9' if self.style.has_counts => self.count = longer_count(self.count, mark)?,
                b'$' if !self.style.has_counts => self.pen.draw(false, 10)?,
                // Markdown escapes a star with a backslash.
                0..=b' ' | b'\\' => {}
                _ => {
                    return Err(unexpected(
                        mark,
                        marks,
                        "a row has . for a dead cell and O or * for a live one",
                    ));
                }
            }
        }
        self.width = self.width.max(self.pen.column().try_into().unwrap_or(u64::MAX));
        Ok(())
    }
}

impl Parser for Reader {
    fn is_comment(&self, line: &[u8]) -> bool {
        let is_row = || line.iter().all(|&byte| byte == b'#' || is_dead_mark(byte) || is_blank(byte));
        line[0] == b'!' || line[0] == b'#' && !(self.style.hash_is_alive && is_row())
    }

    fn comment(&mut self, line: &str, draft: &mut Draft) -> Result<()> {
        match (line.strip_prefix('!'), split_tag(line)) {
            (Some(text), _) => draft.add_description(text.strip_prefix(' ').unwrap_or(text)),
            (None, (tag, text)) => draft.add_tagged(tag, text),
        }
        Ok(())
    }

    fn cells(&mut self, line: &[u8], draft: &mut Draft) -> Result<Progress> {
        self.start_row()?;
        self.more_cells(line, draft)
    }

    fn more_cells(&mut self, piece: &[u8], _: &mut Draft) -> Result<Progress> {
        self.draw(piece).map(|()| Progress::Cells)
    }

    fn blank(&mut self, line: &[u8]) -> Result<()> {
        self.start_row()?;
        self.draw(line)
    }

    fn finish(self: Box<Self>, _: &mut Draft) -> Result<(Cells, Placement)> {
        Ok((self.pen.finish()?, Placement::Picture(self.width, self.height)))
    }
}
