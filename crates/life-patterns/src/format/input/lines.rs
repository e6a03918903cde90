//! The lines of a stream, read through a window of fixed size.

use std::io::Read;

use life_model::error::Result;

use super::line_ends::{LONGEST_END, split_line};
use super::stream::{Stream, unwrapped};
use super::{characters, pasted};

/// How much is held at once. Detection sees this much, and a longer line comes in pieces.
const WINDOW: usize = 1 << 20;

/// A line without its end, or a piece of a long one.
pub(in crate::format) struct Line<'a> {
    pub text: &'a [u8],
    /// Counted from 1.
    pub number: u64,
    /// Whether this goes on from the last piece.
    pub is_continuation: bool,
}

pub(in crate::format) struct Lines<'a> {
    source: Stream<'a>,
    is_exhausted: bool,
    buffer: Vec<u8>,
    /// The first byte of `buffer` that has not been handed out.
    start: usize,
    number: u64,
    is_mid_line: bool,
    /// Lines that were put back, the last first, and the one of them that is handed out.
    returned: Vec<(u64, Vec<u8>)>,
    lent: Vec<u8>,
}

impl<'a> Lines<'a> {
    pub fn new(source: Stream<'a>) -> Result<Self> {
        let buffer = Vec::with_capacity(WINDOW);
        let mut lines = Self {
            source,
            is_exhausted: false,
            buffer,
            start: 0,
            number: 0,
            is_mid_line: false,
            returned: Vec::new(),
            lent: Vec::new(),
        };
        lines.refill()?;
        if lines.is_exhausted
            && let Some(restored) = pasted::restore_lines(lines.head())
        {
            lines.buffer = restored;
        }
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

    pub fn stream(&mut self) -> &mut Stream<'a> {
        &mut self.source
    }

    /// Makes these lines, with their numbers, the next.
    pub fn put_back(&mut self, lines: Vec<(u64, Vec<u8>)>) {
        self.returned.extend(lines.into_iter().rev());
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Line<'_>>> {
        if let Some((number, text)) = self.returned.pop() {
            self.lent = text;
            return Ok(Some(Line { text: &self.lent, number, is_continuation: false }));
        }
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
        Ok(())
    }
}
