//! The runs of an RLE body.

use std::hint::select_unpredictable;

use life_model::error::{Error, Result};
use life_model::memory::Budget;

use crate::format::draft::Draft;
use crate::format::input::characters::trim;
use crate::format::parser::{Progress, longer_count, unexpected};
use crate::format::pen::Pen;
use crate::format::warning::Warning;

/// A body that is being decoded. A count or a two-letter state may be split between lines.
pub(super) struct Body {
    pub pen: Pen,
    /// 0 when no digit has been read.
    count: u64,
    /// One of `p` to `y`: a live cell, unless a capital follows and makes it a high state.
    prefix: Option<u8>,
    /// Whether the cells are spelled `.` and `A`, as they are with more than two states.
    has_capitals: bool,
    has_unknown_cells: bool,
}

impl Body {
    pub fn new(budget: Budget) -> Self {
        Self { pen: Pen::new(budget), count: 0, prefix: None, has_capitals: false, has_unknown_cells: false }
    }

    pub fn decode(&mut self, line: &[u8], draft: &mut Draft) -> Result<Progress> {
        let mut at = 0;
        loop {
            at += match (self.prefix, self.has_capitals) {
                (None, false) => self.short_runs::<b'b', b'o'>(&line[at..]),
                (None, true) => self.short_runs::<b'.', b'A'>(&line[at..]),
                (Some(_), _) => 0,
            };
            let Some(&byte) = line.get(at) else { return Ok(Progress::Cells) };
            at += 1;
            if matches!(byte, b'!' | b'#') {
                self.end_prefix()?;
                return Ok(if byte == b'!' { Progress::End(at) } else { Progress::Cells });
            }
            // The number of a line in a listing would pass for a count.
            if byte <= b' ' && self.count > 0 && self.prefix.is_none() && !trim(&line[at..]).is_empty() {
                return Err(Error::invalid(format!("the count {} is followed by a blank", self.count)));
            }
            self.symbol(byte, &line[at.saturating_sub(20)..], draft)?;
        }
    }

    /// Decodes digits and states 0 and 1 while they stay within the pen's word, and returns how many it took.
    /// In a soup nothing predicts which comes next, so it does not branch on that.
    #[inline]
    fn short_runs<const DEAD: u8, const ALIVE: u8>(&mut self, text: &[u8]) -> usize {
        let (mut word, mut used, mut count) = (self.pen.word, self.pen.used, self.count);
        if count >= 64 {
            return 0;
        }
        let mut taken = 0;
        for &byte in text {
            let digit = u64::from(byte.wrapping_sub(b'0'));
            let (is_digit, is_alive) = (digit < 10, byte == ALIVE);
            let next_count = select_unpredictable(is_digit, count * 10 + digit, 0);
            let length = select_unpredictable(is_digit, 0, count.max(1));
            let is_run = (is_alive | (byte == DEAD)) & (used + length < 64);
            if !select_unpredictable(is_digit, next_count.wrapping_sub(1) < 63, is_run) {
                break;
            }
            word |= select_unpredictable(is_alive, ((1 << length) - 1) << used, 0);
            (used, count, taken) = (used + length, next_count, taken + 1);
        }
        (self.pen.word, self.pen.used, self.count) = (word, used, count);
        taken
    }

    fn symbol(&mut self, byte: u8, context: &[u8], draft: &mut Draft) -> Result<()> {
        match byte {
            // A backslash continues a line of source code, or escapes `$` in a shell or Markdown.
            0..=b' ' | b'\\' => return Ok(()),
            b'A'..=b'X' => {
                self.has_capitals = true;
                let high = self.prefix.take().map_or(0, |prefix| u64::from(prefix - b'p') + 1);
                let state = draft.cell(24 * high + u64::from(byte - b'A') + 1)?;
                return self.pen.draw_state(state, std::mem::take(&mut self.count).max(1));
            }
            _ => self.end_prefix()?,
        }
        match byte {
            b'0'..=b'9' => self.count = longer_count(self.count, byte)?,
            b'b' | b'.' => self.run(false)?,
            b'o' | b'z' => self.run(true)?,
            // Search programs write this for a cell that they have not decided.
            b'?' => {
                if !std::mem::replace(&mut self.has_unknown_cells, true) {
                    draft.warn(Warning::UnknownCells { line: draft.line });
                    draft.lose("its unknown cells");
                }
                self.run(false)?;
            }
            b'p'..=b'y' => self.prefix = Some(byte),
            b'$' => {
                draft.check_cancelled()?;
                self.pen.go_down(std::mem::take(&mut self.count).max(1))?;
            }
            _ => {
                return Err(unexpected(
                    byte,
                    context,
                    "RLE has counts, b for dead, o for alive, A to X for states, $ and !",
                ));
            }
        }
        Ok(())
    }

    fn run(&mut self, alive: bool) -> Result<()> {
        self.pen.draw(alive, std::mem::take(&mut self.count).max(1))
    }

    fn end_prefix(&mut self) -> Result<()> {
        if self.prefix.take().is_some() { self.run(true) } else { Ok(()) }
    }

    /// Ends a body that has no `!`.
    pub fn end_unmarked(&mut self) -> Result<()> {
        self.end_prefix()?;
        match self.count {
            0 => Ok(()),
            count => {
                Err(Error::invalid(format!("the cells end in the count {count}, so they are cut short")))
            }
        }
    }
}
