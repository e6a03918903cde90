//! The syntaxes, behind one way to feed them.

use super::delimited::Delimited;
use super::literal::{Literal, Rows};
use super::sink::Sink;
use crate::error::Result;
use crate::format::input::characters::plain;
use crate::format::input::lines::Line;
use crate::format::input::pasted::unwrap;
use crate::format::table::row::Row;

#[derive(Clone, Copy, PartialEq)]
pub(in crate::format::table) enum Syntax {
    /// Brackets, as in JSON or source code.
    Literal(Rows),
    /// A line for each row, and this between its fields. A blank stands for any run of blanks.
    Separated(u8),
    /// A line for each row, and a character for each field.
    Packed,
}

enum Scanner {
    Literal(Literal),
    Delimited(Delimited),
}

pub(in crate::format::table) struct Splitter {
    scanner: Scanner,
    row: Row,
    /// Whether lines lose the quoting that pasting added. That would damage some tables, such as one
    /// with the row `[true, false]`, which looks like a forum's tag.
    unwraps: bool,
    is_in_line: bool,
}

impl Splitter {
    pub fn new(syntax: Syntax, unwraps: bool, max_fields: usize) -> Self {
        let scanner = match syntax {
            Syntax::Literal(rows) => Scanner::Literal(Literal::new(rows)),
            Syntax::Separated(separator) => Scanner::Delimited(Delimited::new(Some(separator))),
            Syntax::Packed => Scanner::Delimited(Delimited::new(None)),
        };
        Self { scanner, row: Row::new(max_fields), unwraps, is_in_line: false }
    }

    /// A line's last row reaches the sink only when the next line starts, since it may come in pieces.
    pub fn feed(&mut self, line: &Line, sink: &mut dyn Sink) -> Result<()> {
        let mut text = Some(line.text);
        if !line.is_continuation {
            self.end_line(sink)?;
            self.row.line = line.number;
            text = if self.unwraps { unwrap(line.text).text } else { text };
        }
        let Some(text) = text.map(plain) else { return Ok(()) };
        self.is_in_line = true;
        match &mut self.scanner {
            Scanner::Literal(scanner) => scanner.scan(&text, &mut self.row, sink)?,
            Scanner::Delimited(scanner) => scanner.scan(&text, &mut self.row),
        }
        Ok(())
    }

    fn end_line(&mut self, sink: &mut dyn Sink) -> Result<()> {
        match &mut self.scanner {
            _ if !std::mem::take(&mut self.is_in_line) => Ok(()),
            Scanner::Literal(scanner) => scanner.end_line(&mut self.row, sink),
            Scanner::Delimited(scanner) => scanner.end_line(&mut self.row, sink),
        }
    }

    /// Returns the list whose bracket is still open, if there is one.
    pub fn finish(mut self, sink: &mut dyn Sink) -> Result<Option<u64>> {
        self.end_line(sink)?;
        match &mut self.scanner {
            Scanner::Literal(scanner) => scanner.finish(&mut self.row, sink),
            Scanner::Delimited(_) => Ok(None),
        }
    }
}
