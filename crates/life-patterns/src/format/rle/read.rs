//! Reading RLE.

use life_model::cells::Cells;
use life_model::error::{Error, Result};
use life_model::int::Int;
use life_model::memory::Budget;
use life_model::rule::Rule;

use super::body::Body;
use super::find::before_end;
use super::header::Header;
use super::spelling::Spelling;
use crate::format::draft::{Draft, Placement};
use crate::format::input::characters::{after, decode, plain, trim};
use crate::format::kind::Format;
use crate::format::parser::{Parser, Progress, fields, is_integer};
use crate::format::remarks::{is_words_among_states as is_prose, split_tag};

pub(in crate::format) struct Reader {
    body: Body,
    position: Option<(Int, Int)>,
    width: Option<u64>,
    height: Option<u64>,
    has_body: bool,
    has_end: bool,
    spelling: Spelling,
}

impl Reader {
    pub fn new(budget: Budget) -> Self {
        Self {
            body: Body::new(budget),
            position: None,
            width: None,
            height: None,
            has_body: false,
            has_end: false,
            spelling: Spelling::Usual,
        }
    }

    /// The keys of a `#CXRLE` line.
    fn extended(&mut self, keys: &str, draft: &mut Draft) -> Result<()> {
        let spaced = keys.to_ascii_lowercase().replace('=', " = ");
        let words: Vec<_> = fields(spaced.as_bytes()).map(decode).collect();
        for (index, pair) in words.windows(2).enumerate().filter(|(_, pair)| pair[1] == "=") {
            let value = |place: usize| words.get(index + 2 + place).map_or("", |word| word);
            let coordinate = |place| {
                let unreadable =
                    |error: Error| Error::new(error.kind(), format!("Pos is unreadable: {error}"));
                value(place).parse::<Int>().map_err(unreadable)
            };
            match &*pair[0] {
                "pos" => self.position = Some((coordinate(0)?, coordinate(1)?)),
                "gen" => {
                    // Commas may group the digits.
                    let groups = (1..).map(value).take_while(|group| is_integer(group.as_bytes()));
                    draft
                        .set_generation(&groups.fold(value(0).to_owned(), |digits, group| digits + group))?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Takes the header, or the part of it that is on this line, and returns its length.
    fn header(&mut self, line: &[u8], draft: &mut Draft) -> Option<usize> {
        let header = Header::parse(line)?;
        (self.width, self.height) = (header.width.or(self.width), header.height.or(self.height));
        draft.set_rule(header.rule.unwrap_or_default());
        let rest = &line[header.length..];
        let is_remark =
            rest.starts_with(b"#") || rest.starts_with(b"(") || is_prose(rest) && !rest.contains(&b'$');
        if is_remark {
            draft.add_comment(&decode(rest));
        }
        Some(if is_remark { line.len() } else { header.length })
    }
}

fn is_rule(line: &[u8]) -> bool {
    line.contains(&b'/') || line.len() < 100 && decode(line).parse::<Rule>().is_ok()
}

impl Parser for Reader {
    fn is_prose(&self, line: &[u8]) -> bool {
        let is_header = || !self.has_body && Header::parse(line).is_some();
        // Words may follow the `!`, and one word that has either sign is runs with a fault.
        let is_runs = || !trim(line).contains(&b' ') && line.iter().any(|byte| b"$!".contains(byte));
        is_prose(line) && !is_header() && !is_runs() && is_prose(before_end(line))
    }

    fn comment(&mut self, line: &str, draft: &mut Draft) -> Result<()> {
        if let Some(keys) = after(line.as_bytes(), "#CXRLE") {
            return self.extended(&decode(&plain(keys)), draft);
        }
        let (tag, text) = split_tag(line);
        let is_position = || fields(text.as_bytes()).all(is_integer);
        match tag {
            // Golly does not move the pattern for these, and nor do we.
            b'P' | b'R' if is_position() => draft.lose("its #P or #R line"),
            b'r' | b'R' if draft.rule.is_stated() => {}
            b'r' => draft.set_rule(text),
            b'R' if is_rule(text.as_bytes()) => draft.set_rule(text),
            _ => draft.add_tagged(tag, text),
        }
        Ok(())
    }

    fn cells(&mut self, line: &[u8], draft: &mut Draft) -> Result<Progress> {
        let start = if self.has_body { None } else { self.header(line, draft) }.unwrap_or(0);
        Ok(match self.more_cells(&line[start..], draft)? {
            Progress::End(length) => Progress::End(start + length),
            progress => progress,
        })
    }

    fn more_cells(&mut self, piece: &[u8], draft: &mut Draft) -> Result<Progress> {
        if !self.has_body {
            if trim(piece).is_empty() {
                return Ok(Progress::Header);
            }
            self.has_body = true;
            if draft.rule.states() == 2 {
                self.spelling = Spelling::of(piece);
            }
            self.spelling.warning().into_iter().for_each(|warning| draft.assume(draft.line, warning));
        }
        let progress = self.body.decode(&self.spelling.translate(piece), draft)?;
        self.has_end = matches!(progress, Progress::End(_));
        Ok(progress)
    }

    fn finish(mut self: Box<Self>, draft: &mut Draft) -> Result<(Cells, Placement)> {
        draft.settle_rule()?;
        if self.spelling != Spelling::Usual && draft.rule.states() > 2 {
            return Err(Error::invalid(
                "the cells were taken for two states, but a rule with more follows them; name it in the header, by a name that no two-state rule has",
            ));
        }
        if !self.has_body && (self.width, self.height) != (Some(0), Some(0)) {
            return Err(
                Error::invalid("this is not a whole pattern: no cells follow the header").at_line(draft.line)
            );
        }
        if !self.has_end {
            self.body.end_unmarked().map_err(|error| error.at_line(draft.line))?;
            let rows = self.body.pen.row() + 1;
            if let Some(height) = self.height.filter(|&height| rows < height.into()) {
                let cause = format!(
                    "the cells stop in row {rows} of {height} with no !, so the file may be cut short"
                );
                draft.doubt(draft.line, cause, Format::Rle)?;
            }
        }
        let cells = self.body.pen.finish()?;
        Ok(match (self.position, self.width.or(self.height)) {
            (Some((x, y)), _) => (cells.translated(&x, &y), Placement::Absolute),
            (None, Some(_)) => (cells, Placement::Header(self.width.unwrap_or(0), self.height.unwrap_or(0))),
            (None, None) => (cells, Placement::Absolute),
        })
    }
}
