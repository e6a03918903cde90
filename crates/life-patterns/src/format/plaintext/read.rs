//! Reading drawings.

use life_model::cells::Cells;
use life_model::error::Result;

use super::alphabet::Alphabet;
use super::style::Style;
use crate::format::draft::{Draft, Placement};
use crate::format::input::characters::{decode, plain, trim_start};
use crate::format::parser::{Parser, Progress, longer_count};
use crate::format::pen::Pen;
use crate::format::remarks::{is_comment, is_row, is_title, is_words};

pub(in crate::format) struct Reader {
    style: Style,
    alphabet: Alphabet,
    states: u16,
    pen: Pen,
    count: u64,
    width: u64,
    height: u64,
    /// The width and height without the blanks at the end.
    drawn: [u64; 2],
}

impl Reader {
    pub fn new(style: Style, draft: &Draft) -> Self {
        let alphabet = Alphabet::new(draft.symbols.as_deref(), style.has_dead_mark);
        let (pen, states) = (Pen::new(draft.budget), draft.rule.states());
        Self { style, alphabet, states, pen, count: 0, width: 0, height: 0, drawn: [0, 0] }
    }

    fn start_row(&mut self) -> Result<()> {
        self.height += 1;
        self.count = 0;
        self.pen.move_to(0, i128::from(self.height) - 1)
    }

    fn draw(&mut self, marks: &str, draft: &mut Draft) -> Result<()> {
        let (is_usual, has_counts) = (!self.alphabet.is_given, self.style.has_counts);
        for c in marks.chars() {
            let state = match (self.alphabet.state(c), c) {
                (Some(state), _) => state,
                (None, _) if (c <= ' ' || c.is_whitespace()) && !self.style.blanks_are_cells => continue,
                (None, '0'..='9') if is_usual && has_counts => {
                    self.count = longer_count(self.count, c as u8)?;
                    continue;
                }
                (None, '$') if is_usual && !has_counts => {
                    self.count = 10;
                    0
                }
                (None, _) => self.alphabet.learn(c, self.states)?,
            };
            let state = if state > 1 { draft.cell(state.into())? } else { state };
            self.pen.draw_state(state, std::mem::take(&mut self.count).max(1))?;
        }
        Ok(())
    }

    fn column(&self) -> u64 {
        self.pen.column().try_into().unwrap_or(u64::MAX)
    }
}

impl Parser for Reader {
    fn is_verbatim(&self, line: &[u8]) -> bool {
        let is_cell = |c| self.alphabet.state(c).or_else(|| self.alphabet.usual_state(c)).is_some();
        !trim_start(line).is_empty() && decode(line).chars().all(is_cell)
    }

    fn is_comment(&self, line: &[u8]) -> bool {
        is_comment(&plain(line))
    }

    fn is_prose(&self, line: &[u8]) -> bool {
        let strange = line.iter().filter(|&&c| self.alphabet.state(c.into()).is_none());
        is_title(line, self.states) && strange.count() > 1
    }

    /// A comment may hold a drawing too, so among rows of one length it has to have that length.
    fn could_be_row(&self, comment: &[u8]) -> bool {
        let is_cell = |&c: &u8| match self.style.is_plaintext {
            true => b".O".contains(&c),
            false => is_row(&[c]) || c == b'!' || self.alphabet.state(c.into()).is_some(),
        };
        let cells = &trim_start(comment)[1..];
        let has_width = self.style.width.is_none_or(|width| width == comment.len());
        let may_be_states = self.states > 2 && comment.starts_with(b"#") && !is_words(cells);
        may_be_states || cells.iter().all(is_cell) && has_width && (comment.len() > 1 || self.drawn[1] > 0)
    }

    fn comment(&mut self, line: &str, draft: &mut Draft) -> Result<()> {
        draft.add_marked(line);
        Ok(())
    }

    fn cells(&mut self, line: &[u8], draft: &mut Draft) -> Result<Progress> {
        self.start_row()?;
        self.more_cells(line, draft)
    }

    fn more_cells(&mut self, piece: &[u8], draft: &mut Draft) -> Result<Progress> {
        let text = decode(piece);
        let is_margin = |c| c <= ' ' && self.alphabet.state(c).is_none_or(|state| state == 0);
        let (marks, blanks) = text.split_at(text.trim_end_matches(is_margin).len());
        self.draw(marks, draft)?;
        if !marks.is_empty() {
            self.drawn = [self.drawn[0].max(self.column()), self.height];
        }
        self.pen.draw(false, if self.style.blanks_are_cells { blanks.len() as u64 } else { 0 })?;
        self.width = self.width.max(self.column());
        Ok(Progress::Cells)
    }

    fn blank(&mut self, line: &[u8], draft: &mut Draft) -> Result<()> {
        self.cells(line, draft).map(drop)
    }

    fn finish(self: Box<Self>, draft: &mut Draft) -> Result<(Cells, Placement)> {
        // The size is the board's, and a drawing may leave out its empty end.
        draft.check_size(self.drawn, &self.style.sizes, false)?;
        Ok((self.pen.finish()?, Placement::Picture(self.width, self.height)))
    }
}
