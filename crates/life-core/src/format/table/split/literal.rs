//! Rows in brackets, as JSON, NumPy, Python, C, MATLAB and their like write them.
//!
//! This is no parser for any of those. It follows brackets, strings and comments, takes all three kinds of
//! bracket alike, and sees through calls such as `array(…)` and `np.int64(1)`.

use super::delimited::packed;
use super::sink::Sink;
use crate::error::Result;
use crate::format::table::row::{Field, Row};

const MAX_WORD_BYTES: usize = 1000;
const MAX_DEPTH: usize = 100;

/// What makes a row.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::format::table) enum Rows {
    /// `[[0, 1], [1, 0]]`
    Brackets,
    /// `[0 1; 1 0]`, with line ends or semicolons between the rows.
    Lines,
    /// `["01", "10"]`
    Strings,
}

#[derive(Clone, Copy, PartialEq)]
enum Bracket {
    List,
    Call,
}

#[derive(Clone, Copy, PartialEq)]
enum Inside {
    Code,
    /// With its quotation mark. No string outlasts its line, so a stray one does little harm.
    String(u8),
    Escape(u8),
    LineComment,
    /// With the last byte.
    BlockComment(u8),
}

pub(super) struct Literal {
    rows: Rows,
    inside: Inside,
    open: Vec<Bracket>,
    /// Whether the innermost open list has no list in it so far.
    is_innermost: bool,
    /// Whether the innermost open list follows a name directly, as in `int[]`.
    follows_name: bool,
    word: Vec<u8>,
    last_word: Vec<u8>,
    is_line_blank: bool,
}

impl Literal {
    pub fn new(rows: Rows) -> Self {
        Self {
            rows,
            inside: Inside::Code,
            open: Vec::new(),
            is_innermost: false,
            follows_name: false,
            word: Vec::new(),
            last_word: Vec::new(),
            is_line_blank: true,
        }
    }

    pub fn scan(&mut self, text: &[u8], row: &mut Row, sink: &mut dyn Sink) -> Result<()> {
        self.is_line_blank &= text.trim_ascii().is_empty();
        for &byte in text {
            match (self.inside, byte) {
                (Inside::Code, _) => self.code(byte, row, sink)?,
                (Inside::String(quote), _) if byte == quote => self.end_string(row, sink)?,
                (Inside::String(quote), b'\\') => self.inside = Inside::Escape(quote),
                (Inside::String(quote) | Inside::Escape(quote), _) => {
                    self.inside = Inside::String(quote);
                    self.add_to_word(byte);
                    if let Some(field) = packed(byte).filter(|_| self.rows == Rows::Strings) {
                        row.push(field);
                    }
                }
                (Inside::LineComment, _) => break,
                (Inside::BlockComment(b'*'), b'/') => self.inside = Inside::Code,
                (Inside::BlockComment(_), _) => self.inside = Inside::BlockComment(byte),
            }
        }
        Ok(())
    }

    fn code(&mut self, byte: u8, row: &mut Row, sink: &mut dyn Sink) -> Result<()> {
        let follows_name = self.word.first().is_some_and(u8::is_ascii_alphabetic);
        match (&self.word[..], byte) {
            ([], b'"' | b'\'') => {
                self.inside = Inside::String(byte);
                if self.rows == Rows::Strings {
                    row.clear();
                }
            }
            ([], b'#' | b'%' | b'!') | ([b'/'], b'/') | ([b'-'], b'-') => {
                self.start_comment(Inside::LineComment)
            }
            ([b'/'], b'*') => self.start_comment(Inside::BlockComment(0)),
            (_, b'(') if follows_name => {
                self.word.clear();
                self.push(Bracket::Call);
            }
            (_, b'(' | b'[' | b'{') => {
                self.end_word(row, sink)?;
                self.open_list(row, sink)?;
                (self.follows_name, row.is_tuple) = (follows_name, byte == b'(');
            }
            (_, b')' | b']' | b'}') => {
                self.end_word(row, sink)?;
                self.close(row, sink)?;
            }
            (_, b':' | b'=') => {
                self.end_word(row, sink)?;
                let name = row.fields.pop();
                row.push(Field::Key(name.and_then(Field::axis)));
            }
            (_, b';') if self.rows == Rows::Lines => {
                self.end_word(row, sink)?;
                self.end_row_of_lines(row, sink)?;
            }
            (_, b',' | b';' | 0..=b' ') => self.end_word(row, sink)?,
            _ => self.add_to_word(byte),
        }
        Ok(())
    }

    fn start_comment(&mut self, comment: Inside) {
        self.word.clear();
        self.inside = comment;
    }

    fn add_to_word(&mut self, byte: u8) {
        if self.word.len() < MAX_WORD_BYTES {
            self.word.push(byte);
        }
    }

    fn end_word(&mut self, row: &mut Row, sink: &mut dyn Sink) -> Result<()> {
        if self.word.is_empty() { Ok(()) } else { self.end_field(row, sink) }
    }

    fn end_string(&mut self, row: &mut Row, sink: &mut dyn Sink) -> Result<()> {
        self.inside = Inside::Code;
        if self.rows != Rows::Strings {
            return self.end_field(row, sink);
        }
        row.add_text(&std::mem::take(&mut self.word));
        if self.is_innermost { emit(row, false, sink) } else { Ok(()) }
    }

    fn end_field(&mut self, row: &mut Row, sink: &mut dyn Sink) -> Result<()> {
        if matches!(row.fields.last(), Some(Field::Key(_))) && !self.open.is_empty() {
            sink.entry(&self.last_word, &self.word)?;
        }
        row.push(Field::parse(&self.word));
        row.add_text(&self.word);
        row.add_text(b" ");
        std::mem::swap(&mut self.word, &mut self.last_word);
        self.word.clear();
        Ok(())
    }

    fn push(&mut self, bracket: Bracket) {
        if self.open.len() < MAX_DEPTH {
            self.open.push(bracket);
        }
    }

    fn open_list(&mut self, row: &mut Row, sink: &mut dyn Sink) -> Result<()> {
        if matches!(row.fields.last(), Some(Field::Key(_))) && !self.open.is_empty() {
            sink.entry(&self.last_word, b"")?;
        }
        // The first row in a bracket starts a list, and so does one that has a name.
        if self.rows != Rows::Brackets || self.is_innermost || has_key(row) {
            row.list += 1;
        } else {
            self.between_rows(row, sink)?;
        }
        row.clear();
        self.push(Bracket::List);
        self.is_innermost = true;
        Ok(())
    }

    fn close(&mut self, row: &mut Row, sink: &mut dyn Sink) -> Result<()> {
        match (self.open.pop(), self.rows) {
            // An argument after the cells, as in `array([0, 1], dtype=int8)`.
            (Some(Bracket::Call), _) if !self.is_innermost && has_key(row) => {}
            (None | Some(Bracket::Call), _) => return Ok(()),
            (_, Rows::Brackets) if self.is_innermost => {
                if !(self.follows_name && row.fields.is_empty()) {
                    emit(row, false, sink)?;
                }
            }
            (_, Rows::Lines) => {
                self.end_row_of_lines(row, sink)?;
                row.list += 1;
            }
            (_, Rows::Brackets | Rows::Strings) => {
                self.between_rows(row, sink)?;
                row.list += 1;
            }
        }
        row.clear();
        self.is_innermost = false;
        Ok(())
    }

    /// Passes on what stands outside the rows' brackets. Inside a list, words such as `vec!` are syntax.
    fn between_rows(&self, row: &mut Row, sink: &mut dyn Sink) -> Result<()> {
        let matters = |field: Field| field != Field::Other || self.open.is_empty();
        if !has_key(row) && row.filled().any(matters) { emit(row, true, sink) } else { Ok(()) }
    }

    fn end_row_of_lines(&self, row: &mut Row, sink: &mut dyn Sink) -> Result<()> {
        if self.is_innermost && !row.fields.is_empty() { emit(row, false, sink) } else { Ok(()) }
    }

    pub fn end_line(&mut self, row: &mut Row, sink: &mut dyn Sink) -> Result<()> {
        if !matches!(self.inside, Inside::BlockComment(_)) {
            self.inside = Inside::Code;
        }
        self.end_word(row, sink)?;
        let is_blank = std::mem::replace(&mut self.is_line_blank, true);
        match self.rows {
            // MATLAB's sign that the row goes on.
            Rows::Lines if row.fields.pop_if(|last| *last == Field::Ellipsis).is_some() => Ok(()),
            Rows::Lines => self.end_row_of_lines(row, sink),
            Rows::Brackets if is_blank && self.open.is_empty() && row.fields.is_empty() => {
                emit(row, true, sink)
            }
            Rows::Brackets if self.open.is_empty() => self.between_rows(row, sink),
            _ => Ok(()),
        }
    }

    /// Returns the list that is still open, if there is one.
    pub fn finish(&self, row: &mut Row, sink: &mut dyn Sink) -> Result<Option<u64>> {
        if self.is_innermost && !row.fields.is_empty() {
            emit(row, false, sink)?;
        }
        Ok(self.open.contains(&Bracket::List).then_some(row.list))
    }
}

fn has_key(row: &Row) -> bool {
    row.fields.iter().any(|field| matches!(field, Field::Key(_)))
}

fn emit(row: &mut Row, is_loose: bool, sink: &mut dyn Sink) -> Result<()> {
    row.is_loose = is_loose;
    sink.row(row)?;
    row.clear();
    Ok(())
}
