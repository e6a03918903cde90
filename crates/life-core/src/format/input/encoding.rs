//! UTF-16 and UTF-32, which Notepad and PowerShell save, as UTF-8.

use std::io::{self, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

pub(super) type Source<'a> = Box<dyn Read + 'a>;

/// Converts a source if its `first` four bytes are a wide byte-order mark, or wide ASCII. Any other passes
/// through untouched.
pub(super) fn as_utf8<'a>(first: &[u8], source: Source<'a>) -> Source<'a> {
    let utf32 = |source, unit| Box::new(Utf32 { source, unit, ready: Cursor::default() });
    let unmarked = match first {
        [0xff, 0xfe, 0, 0] | [1..0x80, 0, 0, 0] => return utf32(source, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff] | [0, 0, 0, 1..0x80] => return utf32(source, u32::from_be_bytes),
        [1..0x80, 0, 1..0x80, 0] => Some(UTF_16LE),
        [0, 1..0x80, 0, 1..0x80] => Some(UTF_16BE),
        _ => None,
    };
    Box::new(DecodeReaderBytesBuilder::new().encoding(unmarked).utf8_passthru(true).build(source))
}

/// The text after its byte-order marks. Editors add a second one, or save the first as three letters.
pub(super) fn without_marks(mut text: &[u8]) -> &[u8] {
    while let Some(rest) = ["\u{feff}", "ï»¿"].iter().find_map(|mark| text.strip_prefix(mark.as_bytes())) {
        text = rest;
    }
    text
}

/// The one encoding that the library lacks.
struct Utf32<'a> {
    source: Source<'a>,
    unit: fn([u8; 4]) -> u32,
    ready: Cursor<String>,
}

impl Read for Utf32<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.ready.position() == self.ready.get_ref().len() as u64 {
            let mut bytes = Vec::new();
            self.source.by_ref().take(1 << 16).read_to_end(&mut bytes)?;
            let character = |&unit| char::from_u32((self.unit)(unit)).unwrap_or(char::REPLACEMENT_CHARACTER);
            self.ready = Cursor::new(bytes.as_chunks().0.iter().map(character).collect());
        }
        self.ready.read(buffer)
    }
}
