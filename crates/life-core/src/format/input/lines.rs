//! The lines of a stream, read through a window of fixed size.

use std::io::Read;

use super::line_ends::{LONGEST_END, split_line};
use super::stream::unwrapped;
use super::{characters, encoding, pasted};
use crate::error::Result;

/// How much is held at once. Detection sees this much, and a longer line comes in pieces.
const WINDOW: usize = 1 << 20;
const BROKEN_CHARACTER: &[u8] = "\u{fffd}".as_bytes();

/// A line without its end, or a piece of a long one.
pub(in crate::format) struct Line<'a> {
    pub text: &'a [u8],
    /// Counted from 1.
    pub number: u64,
    /// Whether this goes on from the last piece.
    pub is_continuation: bool,
}

pub(in crate::format) struct Lines<'a> {
    source: &'a mut dyn Read,
    is_exhausted: bool,
    buffer: Vec<u8>,
    /// The first byte of `buffer` that has not been handed out.
    start: usize,
    number: u64,
    is_mid_line: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: &'a mut dyn Read) -> Result<Self> {
        let buffer = Vec::with_capacity(WINDOW);
        let mut lines = Self { source, is_exhausted: false, buffer, start: 0, number: 0, is_mid_line: false };
        lines.refill()?;
        if lines.is_exhausted
            && let Some(restored) = pasted::restore_lines(lines.head())
        {
            lines.buffer = restored;
        }
        lines.start = lines.buffer.len() - encoding::without_marks(&lines.buffer).len();
        Ok(lines)
    }

    /// The text that has been read and not yet handed out.
    pub fn head(&self) -> &[u8] {
        &self.buffer[self.start..]
    }

    /// Whether [`head`](Self::head) reaches the end of the file.
    pub fn is_exhausted(&self) -> bool {
        self.is_exhausted
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        let (length, end) = loop {
            let head = self.head();
            match split_line(head) {
                (0, 0) if self.is_exhausted => return Ok(None),
                (length, end) if self.is_exhausted || length + LONGEST_END <= head.len() => {
                    break (length, end);
                }
                _ if head.len() < WINDOW => self.refill()?,
                _ => break (characters::boundary_before(head, WINDOW - LONGEST_END), 0),
            }
        };
        let is_continuation = std::mem::replace(&mut self.is_mid_line, end == 0);
        self.number += u64::from(!is_continuation);
        let text = &self.buffer[self.start..][..length];
        self.start += length + end;
        Ok(Some(Line { text, number: self.number, is_continuation }))
    }

    fn refill(&mut self) -> Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let room = WINDOW - self.buffer.len();
        let outcome = (&mut self.source).take(room as u64).read_to_end(&mut self.buffer);
        self.is_exhausted = outcome.map_err(unwrapped)? < room;
        // One byte after UTF-16, such as a line end or Ctrl-Z, comes out as a broken character.
        if self.is_exhausted && self.buffer.ends_with(BROKEN_CHARACTER) {
            self.buffer.truncate(self.buffer.len() - BROKEN_CHARACTER.len());
        }
        Ok(())
    }
}
