//! UTF-16 and UTF-32, which Notepad and PowerShell save, as UTF-8.

use std::io::{self, Cursor, Read};

pub(super) type Source<'a> = Box<dyn Read + 'a>;

/// Converts a source if its `first` bytes are a wide byte-order mark, or wide ASCII.
pub(super) fn as_utf8<'a>(first: &[u8], source: Source<'a>) -> Source<'a> {
    let (width, is_big_endian) = match first {
        [0xff, 0xfe, 0, 0] | [1..0x80, 0, 0, 0] => (4, false),
        [0, 0, 0xfe, 0xff] | [0, 0, 0, 1..0x80] => (4, true),
        [0xff, 0xfe, ..] | [1..0x80, 0, 1..0x80, 0] => (2, false),
        [0xfe, 0xff, ..] | [0, 1..0x80, 0, 1..0x80] => (2, true),
        _ => return source,
    };
    Box::new(Wide { source, width, is_big_endian, high_surrogate: None, ready: Cursor::default() })
}

/// The text after its byte-order marks. Editors add a second one, or save the first as three letters.
pub(super) fn without_marks(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = ["\u{feff}", "ï»¿"].iter().find_map(|mark| text.strip_prefix(mark.as_bytes())) {
        text = rest;
    }
    text
}

struct Wide<'a> {
    source: Source<'a>,
    /// The bytes in a code unit.
    width: usize,
    is_big_endian: bool,
    /// The first half of a character, whose second half may be in the next batch.
    high_surrogate: Option<u32>,
    ready: Cursor<String>,
}

impl Wide<'_> {
    fn decode_batch(&mut self) -> io::Result<String> {
        let (mut bytes, mut text) = (Vec::new(), String::new());
        self.source.by_ref().take(1 << 16).read_to_end(&mut bytes)?;
        for unit in bytes.chunks_exact(self.width) {
            let join = |value: u32, byte: &u8| value << 8 | u32::from(*byte);
            let unit =
                if self.is_big_endian { unit.iter().fold(0, join) } else { unit.iter().rfold(0, join) };
            let code = match (self.high_surrogate.take(), unit) {
                (_, 0xd800..0xdc00) => {
                    self.high_surrogate = Some(unit);
                    continue;
                }
                (Some(high), 0xdc00..0xe000) => 0x10000 + ((high & 0x3ff) << 10 | unit & 0x3ff),
                _ => unit,
            };
            text.push(char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER));
        }
        Ok(text)
    }
}

impl Read for Wide<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.position() == self.ready.get_ref().len() as u64 {
            self.ready = Cursor::new(self.decode_batch()?);
        }
        self.ready.read(buffer)
    }
}
