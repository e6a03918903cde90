//! The encodings that files come in: UTF-8, UTF-16 and Windows-1252.
//!
//! A library of encodings would bring the tables of all the others, which take a tenth of the one-file page.

use std::borrow::Cow;
use std::io::{self, BufRead, BufReader, Read};

/// The characters of the bytes 0x80 to 0x9f. Every other byte is its own code point.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

/// Bytes that have no byte-order mark, as UTF-8 if they can be, and else as Windows-1252.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let character = |&byte: &u8| match byte {
        0x80..=0x9f => WINDOWS_1252.chars().nth(usize::from(byte - 0x80)).expect("there are 32"),
        _ => byte.into(),
    };
    str::from_utf8(bytes).map_or_else(|_| bytes.iter().map(character).collect(), Cow::from)
}

/// A whole file: by its byte-order mark, or else as [`decode`] has it.
pub fn decode_file(bytes: &[u8]) -> Cow<'_, str> {
    let Some(mark) = Mark::of(bytes) else { return decode(bytes) };
    let mut text = Vec::new();
    mark.reader(&bytes[mark.bytes().len()..]).read_to_end(&mut text).expect("a slice can be read");
    String::from_utf8_lossy(&text).into_owned().into()
}

/// A byte-order mark.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Utf8,
    LittleEndian,
    BigEndian,
}

impl Mark {
    pub const MOST_BYTES: usize = 3;

    /// The one that a file starts with.
    pub fn of(start: &[u8]) -> Option<Self> {
        [Self::Utf8, Self::LittleEndian, Self::BigEndian]
            .into_iter()
            .find(|mark| start.starts_with(mark.bytes()))
    }

    pub fn bytes(self) -> &'static [u8] {
        match self {
            Self::Utf8 => b"\xef\xbb\xbf",
            Self::LittleEndian => b"\xff\xfe",
            Self::BigEndian => b"\xfe\xff",
        }
    }

    /// Reads what follows the mark, in UTF-8.
    pub fn reader<'a>(self, rest: impl Read + 'a) -> Box<dyn Read + 'a> {
        let unit = match self {
            Self::Utf8 => return Box::new(rest),
            Self::LittleEndian => u16::from_le_bytes,
            Self::BigEndian => u16::from_be_bytes,
        };
        Box::new(Utf16 { source: BufReader::new(rest), unit, held: Vec::new(), ready: Default::default() })
    }
}

struct Utf16<R> {
    source: BufReader<R>,
    unit: fn([u8; 2]) -> u16,
    /// The start of a character whose end is still to come.
    held: Vec<u8>,
    ready: io::Cursor<String>,
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.fill_buf()?.is_empty() {
            let more = self.source.fill_buf()?;
            if more.is_empty() {
                let is_cut_short = !std::mem::take(&mut self.held).is_empty();
                self.ready = io::Cursor::new(if is_cut_short { "\u{fffd}".into() } else { String::new() });
                break;
            }
            self.held.extend_from_slice(more);
            self.source.consume(self.source.buffer().len());
            let mut units = Vec::from_iter(self.held.as_chunks().0.iter().copied().map(self.unit));
            units.pop_if(|last| (0xd800..0xdc00).contains(last));
            self.held.drain(..2 * units.len());
            self.ready = io::Cursor::new(String::from_utf16_lossy(&units));
        }
        self.ready.read(buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_not_utf8_is_windows_1252() {
        assert_eq!([decode(b"\x80 \x93Zo\xeb\x94 \x9f"), decode("Zoë".as_bytes())], ["€ “Zoë” Ÿ", "Zoë"]);
    }

    #[test]
    fn utf16_may_be_parted_anywhere() {
        let wide = Vec::from_iter("a🚀ë".encode_utf16().flat_map(u16::to_be_bytes));
        for (first, second) in (0..=wide.len()).map(|middle| wide.split_at(middle)) {
            assert_eq!(io::read_to_string(Mark::BigEndian.reader(first.chain(second))).unwrap(), "a🚀ë");
        }
        assert_eq!(decode_file(b"\xff\xfea\0\x3d\xd8b\0c"), "a\u{fffd}b\u{fffd}");
    }
}
