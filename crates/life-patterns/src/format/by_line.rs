//! Reading a format line by line: the loop that parts a pattern from the text around it, and from the next pattern.

use life_model::cells::Cells;
use life_model::error::{Error, Result};

use super::detect::{self, Layout};
use super::draft::{Draft, Placement};
use super::embedded::Embedded;
use super::input::characters::{decode, excerpt, plain, trim, trim_start};
use super::input::lines::{Line, Lines};
use super::input::{pasted, rule_file};
use super::kind::Format;
use super::parser::{Parser, Progress, not_a_pattern};
use super::remarks::{has_cells, is_border, sizes, split_tag};
use super::{apgcode, life10x, macrocell, mcell, plaintext, rle, table};

/// So many comment lines after a pattern wait to see whether they head another.
const MAX_HELD_LINES: usize = 1 << 10;

/// Stops at the next pattern, if there is one, and gives its layout too.
pub(super) fn read(
    mut layout: Layout,
    lines: &mut Lines,
    draft: &mut Draft,
) -> Result<(Cells, Placement, Option<Layout>)> {
    let header = layout.sheet.as_ref().and_then(|sheet| sheet.0.header);
    let parser: Box<dyn Parser> = match (layout.sheet.take(), layout.format) {
        (Some(sheet), _) => Box::new(table::Reader::new(sheet.0, sheet.1, draft)),
        (_, Format::Rle) => Box::new(rle::Reader::new(draft.budget)),
        (_, Format::Macrocell) => Box::new(macrocell::Reader::new(draft.budget)),
        (_, Format::Plaintext | Format::Text) => {
            Box::new(plaintext::Reader::new(layout.style.clone(), draft))
        }
        (_, Format::Life105 | Format::Life106) => Box::new(life10x::Reader::new(draft.budget)),
        (_, Format::Apgcode) => Box::new(apgcode::Reader::new(draft.budget)),
        (_, Format::MCell) => Box::new(mcell::Reader::new(draft)),
        (_, Format::Matrix | Format::Pbm | Format::Png) => unreachable!("these have a sheet, or no lines"),
    };
    let reader = Reader {
        layout,
        parser,
        draft,
        header,
        stage: Stage::Heading,
        stray: None,
        held: Vec::new(),
        next: None,
        is_in_cells: false,
        is_wrapped: false,
        are_cells_quoted: None,
        is_in_script: false,
        has_warned: false,
    };
    reader.read(lines)
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    /// No cell has been read yet.
    Heading,
    Cells,
    /// Words have followed cells that had no end mark. They end the pattern, unless more cells follow.
    Interrupted,
    Ended,
    /// An RLE's own rule file has begun.
    RuleFile,
}

struct Reader<'a> {
    layout: Layout,
    parser: Box<dyn Parser>,
    draft: &'a mut Draft,
    /// The line that labels a table's columns.
    header: Option<u64>,
    stage: Stage,
    /// The first line of words inside the pattern, with its number.
    stray: Option<(u64, Vec<u8>)>,
    /// The last comments, with their numbers, which belong to the next pattern if one follows.
    held: Vec<(u64, Vec<u8>)>,
    next: Option<Layout>,
    /// Whether the line in hand holds cells, in case it comes in pieces.
    is_in_cells: bool,
    /// Whether any line has been quoted or fenced, so that a rule file's lines will be too.
    is_wrapped: bool,
    are_cells_quoted: Option<bool>,
    is_in_script: bool,
    has_warned: bool,
}

impl Reader<'_> {
    fn read(mut self, lines: &mut Lines) -> Result<(Cells, Placement, Option<Layout>)> {
        while let Some(line) = lines.next()? {
            self.draft.check_cancelled()?;
            self.draft.line = line.number;
            self.line(&line).map_err(|error| error.at_line(line.number))?;
            if self.next.is_some() {
                lines.put_back(std::mem::take(&mut self.held));
                break;
            }
        }
        self.release()?;
        match self.stray {
            Some((line, text)) if self.stage == Stage::Heading => Err(not_a_pattern(&text, line)),
            _ => self.parser.finish(self.draft).map(|(cells, placement)| (cells, placement, self.next)),
        }
    }

    fn line(&mut self, line: &Line) -> Result<()> {
        if self.stage == Stage::RuleFile {
            return self.rule_line(line);
        }
        if line.is_continuation {
            return self.continuation(line.text);
        }
        self.is_in_cells = false;
        let is_inside = matches!(self.stage, Stage::Heading | Stage::Cells);
        if is_inside
            && line.number >= self.layout.line
            && self.parser.is_verbatim(line.text)
            && !self.is_border(line.text)
        {
            return self.cells(line.text, line.text, false);
        }
        let unwrapped = pasted::unwrap(line.text);
        self.is_wrapped |= unwrapped.text.is_none_or(|text| text.len() < line.text.len());
        match unwrapped.text {
            Some(text) if self.is_border(text) => {}
            Some(text) if is_inside => self.inside(text, unwrapped.is_quoted)?,
            Some(text) => self.afterword(text)?,
            None => {}
        }
        if unwrapped.closes && matches!(self.stage, Stage::Cells | Stage::Interrupted) {
            self.stage = Stage::Ended;
        }
        Ok(())
    }

    fn is_border(&self, text: &[u8]) -> bool {
        self.layout.has_borders && is_border(text)
    }

    fn inside(&mut self, text: &[u8], is_quoted: bool) -> Result<()> {
        let (unindented, line, start) = (trim_start(text), self.draft.line, self.layout.line);
        if unindented.is_empty() {
            return if line < start { Ok(()) } else { self.parser.blank(&plain(text), self.draft) };
        }
        let has_begun = self.stage == Stage::Cells;
        if self.parser.is_comment(unindented) {
            if self.parser.could_be_row(&plain(text)) {
                let doubt = format!("{} could be a row or a comment", excerpt(text));
                // A comment like this is written above the rows, and must read back.
                if has_begun || !self.layout.style.is_plaintext {
                    return Err(Error::invalid(doubt + "; add a word to a comment"));
                }
                self.draft.assume(self.draft.line, doubt + ", and was kept as a comment");
            }
            let is_next = has_begun && self.starts_next(unindented);
            return if is_next { Ok(()) } else { self.parser.comment(&decode(unindented), self.draft) };
        }
        if line < start {
            return self.above(text);
        }
        if has_begun && self.starts_rule_file(unindented) {
            return self.afterword(text);
        }
        let ascii = plain(text);
        let ascii = &ascii[if line == start { self.layout.column.min(ascii.len()) } else { 0 }..];
        if !self.parser.is_prose(ascii) {
            return self.cells(text, ascii, is_quoted);
        }
        if has_begun {
            (self.stage, self.stray) = (Stage::Interrupted, None);
        }
        self.stray.get_or_insert_with(|| (line, text.into()));
        if !(has_begun && self.starts_next(unindented)) {
            self.draft.add_comment(&decode(text));
        }
        Ok(())
    }

    /// A line that detection has passed over. A table's labels and a size are no comments.
    fn above(&mut self, text: &[u8]) -> Result<()> {
        let ascii = plain(text);
        if self.layout.is_signed {
            self.aside(text)?;
        } else if self.header == Some(self.draft.line) {
            self.draft.lose("its header");
        } else if sizes(&ascii).is_none() {
            self.draft.add_marked(decode(text).trim_end_matches([',', ';', '\t']));
        }
        Ok(())
    }

    fn cells(&mut self, text: &[u8], ascii: &[u8], is_quoted: bool) -> Result<()> {
        // In a drawing, a lone `>` is a mistyped cell.
        if !self.layout.is_signed && *self.are_cells_quoted.get_or_insert(is_quoted) != is_quoted {
            return Err(Error::invalid("this row is not quoted as the first is"));
        }
        let progress = self.parser.cells(ascii, self.draft)?;
        self.advance(progress, text, ascii)
    }

    fn continuation(&mut self, piece: &[u8]) -> Result<()> {
        if !self.is_in_cells {
            self.release()?;
            self.draft.add_comment(&decode(piece));
            return Ok(());
        }
        let ascii = if self.parser.is_verbatim(piece) { piece.into() } else { plain(piece) };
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
        // A LifeViewer script may hold patterns of its own.
        let has = |sign: &[u8]| memchr::memmem::find(text, sign).is_some();
        self.is_in_script = has(b"[[") && !has(b"]]") || self.is_in_script && !has(b"]]");
        if unindented.is_empty() || !self.is_in_script && self.starts_next(unindented) {
            return Ok(());
        }
        let is_comment = self.parser.is_comment(unindented);
        if is_comment && unindented.starts_with(b"#") {
            return self.hold(unindented);
        }
        self.release()?;
        if self.starts_rule_file(unindented) {
            self.stage = Stage::RuleFile;
            self.draft.rule.embedded = Some(Embedded::new(unindented, self.draft.line));
            return Ok(());
        }
        match &self.stray {
            Some((line, words))
                if self.stage == Stage::Interrupted && !is_comment && !self.parser.is_prose(&plain(text)) =>
            {
                Err(Error::invalid(format!("the cells are interrupted by {}", excerpt(words))).at_line(*line))
            }
            _ => self.aside(text),
        }
    }

    /// Keeps a line outside the pattern as a comment. Only a header or a signature can vouch that cells there are that.
    fn aside(&mut self, text: &[u8]) -> Result<()> {
        if has_cells(&plain(text)) {
            let line = excerpt(text);
            if !self.layout.is_signed {
                return Err(Error::invalid(format!(
                    "{line} looks like more cells, but the pattern has ended"
                )));
            } else if !std::mem::replace(&mut self.has_warned, true) {
                self.draft.assume(
                    self.draft.line,
                    format!("{line} stands outside the pattern, and was kept as a comment"),
                );
            }
        }
        self.draft.add_comment(&decode(text));
        Ok(())
    }

    fn starts_next(&mut self, line: &[u8]) -> bool {
        // Bare runs after RLE that has not ended are more of it.
        let is_more = |next: &Layout| {
            self.stage == Stage::Interrupted
                && [self.layout.format, next.format] == [Format::Rle; 2]
                && !next.is_signed
        };
        self.next = detect::next_pattern(trim(&plain(line)), self.draft.line).filter(|next| !is_more(next));
        self.held.extend(self.next.is_some().then(|| (self.draft.line, line.into())));
        self.next.is_some()
    }

    fn hold(&mut self, line: &[u8]) -> Result<()> {
        self.held.push((self.draft.line, line.into()));
        let is_full = self.held.len() >= MAX_HELD_LINES || line.len() >= MAX_HELD_LINES;
        if is_full { self.release() } else { Ok(()) }
    }

    /// Gives this pattern the comments that no other has followed.
    fn release(&mut self) -> Result<()> {
        for (_, line) in std::mem::take(&mut self.held) {
            match &mut self.draft.rule.embedded {
                Some(embedded) if self.stage == Stage::RuleFile => {
                    embedded.add(&line, false, self.draft.budget)?
                }
                _ => self.draft.add_comment(split_tag(&decode(&line)).1),
            }
        }
        Ok(())
    }

    fn starts_rule_file(&self, line: &[u8]) -> bool {
        self.layout.format == Format::Rle && rule_file::is_start(line) && self.draft.rule.embedded.is_none()
    }

    /// A rule file runs to the end of the file, or of the quotation that holds the pattern. It may have patterns in it
    /// as examples, so only where many are expected does one end it, and only after its transitions.
    fn rule_line(&mut self, line: &Line) -> Result<()> {
        let (mut text, mut closes) = (line.text, false);
        if self.is_wrapped && !line.is_continuation {
            let unwrapped = pasted::unwrap(text);
            (text, closes) = (unwrapped.text.unwrap_or_default(), unwrapped.closes);
        }
        let may_end = self.draft.expects_many && !line.is_continuation;
        if may_end && self.draft.rule.embedded.as_ref().is_some_and(Embedded::defines_rule) {
            if self.starts_next(text) {
                return Ok(());
            } else if matches!(text, [b'#', b'A'..=b'Z' | b'r', ..]) {
                return self.hold(text);
            }
        }
        self.release()?;
        if closes {
            self.stage = Stage::Ended;
        }
        let embedded = self.draft.rule.embedded.as_mut().expect("its first line has been read");
        embedded.add(text, line.is_continuation, self.draft.budget)
    }
}
