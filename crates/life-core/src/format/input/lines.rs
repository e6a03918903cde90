//! The lines of a stream, read through a window of fixed size.

use std::io::{self, Cursor, Read};

use super::encoding::{self, Source};
use super::line_ends::{LONGEST_END, split_line};
use super::{characters, gzip, pasted};
use crate::error::{Error, Result};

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
    source: Source<'a>,
    is_gzip: bool,
    is_exhausted: bool,
    buffer: Vec<u8>,
    /// The first byte of `buffer` that has not been handed out.
    start: usize,
    number: u64,
    is_mid_line: bool,
}

impl<'a> Lines<'a> {
    pub fn new(source: impl Read + 'a) -> Result<Self> {
        let (first, source) = peek(Box::new(source))?;
        let is_gzip = first.starts_with(gzip::MAGIC);
        let (first, source) =
            if is_gzip { peek(Box::new(gzip::Gunzip::new(source)))? } else { (first, source) };
        let source = encoding::as_utf8(&first, source);
        let buffer = Vec::with_capacity(WINDOW);
        let mut lines =
            Self { source, is_gzip, is_exhausted: false, buffer, start: 0, number: 0, is_mid_line: false };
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

    /// Reads a gzip stream to its end, where its checksum is.
    pub fn check_rest(&mut self) -> Result<()> {
        if self.is_gzip {
            io::copy(&mut self.source, &mut io::sink()).map_err(unwrapped)?;
        }
        Ok(())
    }

    fn refill(&mut self) -> Result<()> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let room = WINDOW - self.buffer.len();
        let outcome = self.source.by_ref().take(room as u64).read_to_end(&mut self.buffer);
        // A stream that has failed has nothing more to check.
        self.is_gzip &= outcome.is_ok();
        self.is_exhausted = outcome.map_err(unwrapped)? < room;
        // One byte after UTF-16, such as a line end or Ctrl-Z, comes out as a broken character.
        if self.is_exhausted && self.buffer.ends_with(BROKEN_CHARACTER) {
            self.buffer.truncate(self.buffer.len() - BROKEN_CHARACTER.len());
        }
        Ok(())
    }
}

/// The first four bytes, and a source that still starts with them.
fn peek(mut source: Source<'_>) -> Result<(Vec<u8>, Source<'_>)> {
    let mut first = Vec::new();
    source.by_ref().take(4).read_to_end(&mut first).map_err(unwrapped)?;
    Ok((first.clone(), Box::new(Cursor::new(first).chain(source))))
}

/// Recovers an error of ours that had to travel through `Read`.
fn unwrapped(error: io::Error) -> Error {
    error.downcast().unwrap_or_else(Error::from)
}
