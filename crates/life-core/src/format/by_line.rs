//! Reading a format line by line: the loop that parts a pattern from the text around it.

use super::detect::{self, Layout};
use super::draft::{Draft, Placement};
use super::embedded::Embedded;
use super::input::characters::{decode, excerpt, plain, trim, trim_start};
use super::input::lines::{Line, Lines};
use super::input::{pasted, rule_file};
use super::kind::Format;
use super::parser::{Parser, Progress, split_tag};
use super::{apgcode, life10x, macrocell, mcell, plaintext, rle};
use crate::error::{Error, Result};
use crate::pattern::Cells;

pub(super) fn read(layout: Layout, lines: &mut Lines, draft: &mut Draft) -> Result<(Cells, Placement)> {
    Reader::new(layout, draft).read(lines)
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// No cell has been read yet.
    Heading,
    Cells,
    /// Prose has followed cells that had no end mark. It ends the pattern, unless more cells follow.
    Interrupted,
    Ended,
    /// An RLE's own rule file has begun.
    RuleFile,
    /// A second pattern has begun.
    Ignoring,
}

struct Reader<'a> {
    layout: Layout,
    parser: Box<dyn Parser>,
    draft: &'a mut Draft,
    stage: Stage,
    /// The first line of prose inside the pattern, with its number.
    stray: Option<(u64, String)>,
    /// Whether the line in hand holds cells, in case it comes in pieces.
    is_in_cells: bool,
    last_blank_line: u64,
    /// Whether any line has been quoted or fenced, so that a rule file's lines will be too.
    is_wrapped: bool,
}

impl<'a> Reader<'a> {
    fn new(layout: Layout, draft: &'a mut Draft) -> Self {
        let parser: Box<dyn Parser> = match layout.format {
            Format::Rle => Box::new(rle::Reader::new(draft.budget)),
            Format::Macrocell => Box::new(macrocell::Reader::new(draft.budget)),
            Format::Plaintext | Format::Text => Box::new(plaintext::Reader::new(layout.style, draft.budget)),
            Format::Life105 | Format::Life106 => {
                Box::new(life10x::Reader::new(layout.style.blanks_are_cells, draft.budget))
            }
            Format::Apgcode => Box::new(apgcode::Reader::new(draft.budget)),
            Format::MCell => Box::new(mcell::Reader::new(draft)),
            Format::Matrix | Format::Pbm | Format::Png => unreachable!("these have loops of their own"),
        };
        Self {
            layout,
            parser,
            draft,
            stage: Stage::Heading,
            stray: None,
            is_in_cells: false,
            last_blank_line: 0,
            is_wrapped: false,
        }
    }

    fn read(mut self, lines: &mut Lines) -> Result<(Cells, Placement)> {
        while let Some(line) = lines.next()? {
            self.draft.check_cancelled()?;
            self.draft.line = line.number;
            self.line(&line).map_err(|error| error.at_line(line.number))?;
        }
        if let Some((line, text)) = self.stray.take() {
            if self.stage == Stage::Heading {
                return Err(detect::not_a_pattern(&text).at_line(line));
            }
            self.draft.warn(format!("line {line}: {text} is not cells, and was taken as a comment"));
        }
        self.parser.finish(self.draft)
    }

    fn line(&mut self, line: &Line) -> Result<()> {
        match self.stage {
            Stage::Ignoring => return Ok(()),
            Stage::RuleFile => return self.rule_line(line),
            _ => {}
        }
        if line.is_continuation {
            return self.continuation(line.text);
        }
        self.is_in_cells = false;
        let unwrapped = pasted::unwrap(line.text);
        self.is_wrapped |= unwrapped.text.is_none_or(|text| text.len() < line.text.len());
        match unwrapped.text {
            Some(text) if matches!(self.stage, Stage::Heading | Stage::Cells) => self.inside(text)?,
            Some(text) => self.afterword(text)?,
            None => {}
        }
        if unwrapped.closes && self.stage == Stage::Cells {
            self.stage = Stage::Ended;
        }
        Ok(())
    }

    fn inside(&mut self, text: &[u8]) -> Result<()> {
        let (unindented, line, start) = (trim_start(text), self.draft.line, self.layout.line);
        if unindented.is_empty() {
            self.last_blank_line = line;
            return if line < start { Ok(()) } else { self.parser.blank(&plain(text)) };
        }
        if self.parser.is_comment(unindented) {
            return self.parser.comment(&decode(unindented), self.draft);
        }
        if line < start {
            return self.aside(text);
        }
        if self.stage == Stage::Cells && self.starts_rule_file(unindented) {
            return self.afterword(text);
        }
        let ascii = plain(text);
        let ascii = &ascii[if line == start { self.layout.column.min(ascii.len()) } else { 0 }..];
        // Capitals are cells where the rule has more states.
        let is_set_apart =
            self.stage == Stage::Cells && self.last_blank_line + 1 == line && self.draft.rule.states() == 2;
        if self.parser.is_prose(ascii) || is_set_apart && pasted::is_afterthought(ascii) {
            if self.stage == Stage::Cells {
                (self.stage, self.stray) = (Stage::Interrupted, None);
            }
            self.stray.get_or_insert_with(|| (line, excerpt(text)));
            return self.aside(text);
        }
        let progress = self.parser.cells(ascii, self.draft)?;
        self.advance(progress, text, ascii)
    }

    fn continuation(&mut self, piece: &[u8]) -> Result<()> {
        if !self.is_in_cells {
            return self.aside(piece);
        }
        let ascii = plain(piece);
        let progress = self.parser.more_cells(&ascii, self.draft)?;
        self.advance(progress, piece, &ascii)
    }

    #[inline]
    fn advance(&mut self, progress: Progress, text: &[u8], ascii: &[u8]) -> Result<()> {
        self.is_in_cells = !matches!(progress, Progress::End(_));
        match progress {
            // Whatever came before a header was only a title.
            Progress::Header => self.stray = None,
            Progress::Cells => self.stage = Stage::Cells,
            Progress::End(length) => {
                self.stage = Stage::Ended;
                if ascii[length..].iter().any(u8::is_ascii_alphanumeric) {
                    let own_characters = text.splitn(2, |&byte| byte == b'!').nth(1);
                    self.afterword(trim(own_characters.unwrap_or(&ascii[length..])))?;
                }
            }
        }
        Ok(())
    }

    /// Text after the pattern is commentary, as far as the next pattern.
    fn afterword(&mut self, text: &[u8]) -> Result<()> {
        let unindented = trim_start(text);
        if unindented.is_empty() {
            return Ok(());
        }
        let ascii = plain(unindented);
        if self.starts_rule_file(unindented) {
            self.stage = Stage::RuleFile;
            self.draft.rule.embedded = Some(Embedded::new(unindented, self.draft.line));
        } else if detect::starts_pattern(&ascii) {
            self.stage = Stage::Ignoring;
            self.draft.warn_here("another pattern starts here; only the first was read");
        } else if self.stage == Stage::Interrupted
            && detect::has_cells(&ascii)
            && let Some((line, text)) = &self.stray
        {
            return Err(Error::invalid(format!("the cells are interrupted by {text}")).at_line(*line));
        } else if unindented.starts_with(b"#") {
            self.draft.add_comment(split_tag(&decode(unindented)).1);
        } else {
            self.aside(text)?;
        }
        Ok(())
    }

    fn starts_rule_file(&self, line: &[u8]) -> bool {
        self.layout.format == Format::Rle && rule_file::is_start(line) && self.draft.rule.embedded.is_none()
    }

    /// A rule file runs to the end of the file, or of the quotation that holds the pattern.
    fn rule_line(&mut self, line: &Line) -> Result<()> {
        let mut text = line.text;
        if self.is_wrapped && !line.is_continuation {
            let unwrapped = pasted::unwrap(text);
            text = unwrapped.text.unwrap_or_default();
            if unwrapped.closes {
                self.stage = Stage::Ended;
            }
        }
        let embedded = self.draft.rule.embedded.as_mut().expect("its first line has been read");
        embedded.add(text, line.is_continuation, self.draft.budget)
    }

    fn aside(&mut self, text: &[u8]) -> Result<()> {
        self.draft.add_comment(&decode(text));
        Ok(())
    }
}
