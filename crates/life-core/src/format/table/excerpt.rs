//! The first rows of a file, in one syntax.

use super::row::Row;
use super::split::{Sink, Splitter, Syntax};
use crate::error::Result;
use crate::format::input::line_ends::split_lines;
use crate::format::input::lines::Line;

/// How much of a table is looked at: fields of a row, fields in all, and rows.
const MAX_ROW_FIELDS: usize = 1 << 10;
const MAX_FIELDS: usize = 1 << 16;
const MAX_ROWS: usize = 1 << 12;

pub(super) struct Excerpt {
    pub syntax: Syntax,
    pub unwraps: bool,
    pub rows: Vec<Row>,
    fields: usize,
    pub is_whole: bool,
}

impl Sink for Excerpt {
    fn row(&mut self, row: &Row) -> Result<()> {
        if self.is_full() {
            self.is_whole = false;
        } else {
            self.fields += row.fields.len();
            self.rows.push(row.clone());
        }
        Ok(())
    }
}

impl Excerpt {
    pub fn new(head: &[u8], is_whole: bool, syntax: Syntax, unwraps: bool) -> Self {
        let mut excerpt = Self { syntax, unwraps, rows: Vec::new(), fields: 0, is_whole: true };
        let mut splitter = Splitter::new(syntax, unwraps, MAX_ROW_FIELDS);
        // Only a sink can fail, and this one does not.
        for (number, text) in (1..).zip(split_lines(head)) {
            if excerpt.is_whole {
                _ = splitter.feed(&Line { text, number, is_continuation: false }, &mut excerpt);
            }
        }
        _ = splitter.finish(&mut excerpt);
        // The end of a partial head may have cut the last row.
        if !is_whole && excerpt.rows.len() > 1 && excerpt.rows.last().is_some_and(|last| !last.is_cut) {
            excerpt.rows.pop();
        }
        excerpt.is_whole &= is_whole;
        excerpt
    }

    fn is_full(&self) -> bool {
        self.rows.len() >= MAX_ROWS || self.fields >= MAX_FIELDS
    }
}
