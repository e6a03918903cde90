//! Rows that are lines: CSV and its relatives, and rows such as `0110`.

use super::sink::Sink;
use crate::error::Result;
use crate::format::input::characters::is_blank;
use crate::format::table::row::{Field, Row};

/// No cell or number is longer.
const MAX_FIELD_BYTES: usize = 100;

pub(super) struct Delimited {
    /// Without one, each character is a field.
    separator: Option<u8>,
    field: Vec<u8>,
}

impl Delimited {
    pub fn new(separator: Option<u8>) -> Self {
        Self { separator, field: Vec::new() }
    }

    pub fn scan(&mut self, mut text: &[u8], row: &mut Row) {
        let is_line_start = row.text.is_empty();
        row.add_text(text);
        // Plaintext's comments hold no cells, whatever they say.
        if row.text.starts_with(b"!") {
            return row.push(Field::Other);
        }
        let Some(separator) = self.separator else {
            return text.iter().filter_map(|&byte| packed(byte)).for_each(|field| row.push(field));
        };
        if separator == b'|' && is_line_start {
            text = text.trim_ascii_start().strip_prefix(b"|").unwrap_or(text);
        }
        for &byte in text {
            if byte == separator || separator == b' ' && is_blank(byte) {
                self.end_field(row);
            } else if self.field.len() < MAX_FIELD_BYTES && !(self.field.is_empty() && is_blank(byte)) {
                self.field.push(byte);
            }
        }
    }

    fn end_field(&mut self, row: &mut Row) {
        let start = self.field.iter().take_while(|&&byte| is_padding(byte)).count();
        let end = self.field.iter().rposition(|&byte| !is_padding(byte)).map_or(start, |last| last + 1);
        // To an accountant, `(1)` is -1.
        let is_in_parentheses = self.field[..start].ends_with(b"(") && self.field[end..].starts_with(b")");
        if self.field.len() == MAX_FIELD_BYTES || is_in_parentheses {
            row.push(Field::Other);
        } else if start < end || self.separator != Some(b' ') {
            row.push(Field::parse(&self.field[start..end]));
        }
        self.field.clear();
    }

    pub fn end_line(&mut self, row: &mut Row, sink: &mut dyn Sink) -> Result<()> {
        if self.separator.is_some() && !row.text.starts_with(b"!") {
            self.end_field(row);
        }
        sink.row(row)?;
        row.clear();
        Ok(())
    }
}

/// A character as a field of its own. Brackets and quotation marks take up no column.
pub(super) fn packed(byte: u8) -> Option<Field> {
    match byte {
        0..=b' ' | b',' | b';' => Some(Field::Empty),
        _ => (!is_padding(byte)).then(|| Field::parse(&[byte])),
    }
}

/// What may stand around a field and is no part of it.
fn is_padding(byte: u8) -> bool {
    is_blank(byte)
        || matches!(byte, b'"' | b'\'' | b',' | b';' | b'|' | b'[' | b']' | b'(' | b')' | b'{' | b'}')
}
