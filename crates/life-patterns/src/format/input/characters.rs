//! Characters: comments keep theirs, and cells are reduced to the ASCII that was first typed.

use std::borrow::Cow;

use encoding_rs::WINDOWS_1252;

/// Stands in [`plain`] text for a sign that no format uses.
const FOREIGN_SYMBOL: u8 = 0x7f;

/// A line as text. Older archives, LifeWiki's among them, have comments in Latin-1.
pub(in crate::format) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    str::from_utf8(bytes).map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from)
}

pub(in crate::format) fn is_live_mark(byte: u8) -> bool {
    matches!(byte, b'O' | b'*' | b'o' | b'X' | b'x' | b'@' | b'#')
}

pub(in crate::format) fn is_dead_mark(byte: u8) -> bool {
    matches!(byte, b'.' | b'-' | b'_' | b',')
}

/// Undoes what word processors, web pages and input methods do to ASCII.
#[inline]
pub(in crate::format) fn plain(bytes: &[u8]) -> Cow<'_, [u8]> {
    if bytes.is_ascii() {
        return bytes.into();
    }
    let mut ascii = Vec::with_capacity(bytes.len());
    for c in decode(bytes).chars() {
        match c {
            _ if c.is_ascii() => ascii.push(c as u8),
            _ if is_invisible(c) => {}
            _ if c.is_whitespace() => ascii.push(b' '),
            '…' => ascii.extend(b"..."),
            '\u{2010}'..='\u{2015}' | '\u{2212}' => ascii.push(b'-'),
            '\u{2018}'..='\u{201f}' | '«' | '»' => ascii.push(b'"'),
            '\u{ff01}'..='\u{ff5e}' => ascii.push((c as u32 - 0xfee0) as u8),
            '×' => ascii.push(b'x'),
            '█' | '■' | '●' | '•' | '⬛' | '∗' => ascii.push(b'*'),
            '░' | '□' | '○' | '·' | '⬜' => ascii.push(b'.'),
            // The letters from `c` to `n` belong in words, and no format spells a cell with them.
            _ if c.is_alphabetic() => ascii.push(b'c' + (c as u32 % 12) as u8),
            _ => ascii.push(FOREIGN_SYMBOL),
        }
    }
    ascii.into()
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\u{feff}')
}

/// Control characters count, because of the Ctrl-Z or NULs that pad old files.
#[inline]
pub(in crate::format) fn is_blank(byte: u8) -> bool {
    byte <= b' '
}

/// The text without its indentation, in any kind of space.
#[inline]
pub(in crate::format) fn trim_start(mut text: &[u8]) -> &[u8] {
    loop {
        text = match text {
            [0..=b' ' | 0xa0 | 0xad, rest @ ..] => rest,
            [0x80..=0xff, ..] => match first_character(text) {
                Some(c) if c.is_whitespace() || is_invisible(c) => &text[c.len_utf8()..],
                _ => return text,
            },
            _ => return text,
        }
    }
}

fn first_character(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

#[inline]
pub(in crate::format) fn trim_end(text: &[u8]) -> &[u8] {
    &text[..text.iter().rposition(|&byte| !is_blank(byte)).map_or(0, |last| last + 1)]
}

pub(in crate::format) fn trim(text: &[u8]) -> &[u8] {
    trim_end(trim_start(text))
}

/// The text after `prefix`, which may be in either case.
pub(in crate::format) fn after<'a>(text: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix.as_bytes()).then_some(rest)
}

/// The last place up to `index` that is not inside a UTF-8 character.
pub(super) fn boundary_before(text: &[u8], index: usize) -> usize {
    (index - 3..=index).rfind(|&at| text[at] & 0xc0 != 0x80).unwrap_or(index)
}

/// A byte of [`plain`] text, for a message.
pub(in crate::format) fn shown(byte: u8) -> char {
    if byte == FOREIGN_SYMBOL { char::REPLACEMENT_CHARACTER } else { byte.into() }
}

/// The start of a line, quoted for a message, and harmless to a terminal.
pub(in crate::format) fn excerpt(text: &[u8]) -> String {
    let text = trim(text);
    let start = decode(&text[..text.len().min(40)]).replace(char::from(FOREIGN_SYMBOL), "\u{fffd}");
    format!("{start:?}{}", if text.len() > 40 { "..." } else { "" })
}
