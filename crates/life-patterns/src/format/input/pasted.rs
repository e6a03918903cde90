//! What forums, mail, chat and source code put around a pattern.

use super::characters::{after, decode, trim, trim_end, trim_start};

const FENCES: [&str; 3] = ["```", "\"\"\"", "'''"];
const QUOTES: [(&str, &str); 4] = [("\"", "\""), ("'", "'"), ("`", "`"), ("“", "”")];

/// A line without its wrapping.
pub(in crate::format) struct Unwrapped<'a> {
    /// `None` if there was nothing but markup, which is not even a blank row.
    pub text: Option<&'a [u8]>,
    /// Whether a fence or a closing tag follows, which ends a pattern that has begun.
    pub closes: bool,
    /// Whether it started with the `>` of a reply or the `//` of source code.
    pub is_quoted: bool,
}

/// Removes mail quoting, fences, tags, the sides of a box and quotation marks.
#[inline]
pub(in crate::format) fn unwrap(line: &[u8]) -> Unwrapped<'_> {
    let is_bare = |byte: &u8| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$' | b'.' | b'*' | b'O');
    if line.first().is_none_or(is_bare) && line.last().is_none_or(is_bare) {
        return Unwrapped { text: Some(line), closes: false, is_quoted: false };
    }
    let unwrapped = without_markup(line, &[">", "//!", "///", "//"]);
    Unwrapped { text: unwrapped.text.map(unquoted), ..unwrapped }
}

/// Removes fences, tags, and any of these `prefixes`. The inside of a comment is left alone.
pub(in crate::format) fn without_markup<'a>(mut line: &'a [u8], prefixes: &[&str]) -> Unwrapped<'a> {
    let (mut is_quoted, mut closes) = (false, false);
    while let Some(rest) = strip_any(trim_start(line), prefixes) {
        (line, is_quoted) = (rest.strip_prefix(b" ").unwrap_or(rest), true);
    }
    // A fence may name a language.
    let is_language = |name: &[u8]| name.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'`');
    if strip_any(trim(line), &FENCES).is_some_and(is_language) {
        return Unwrapped { text: None, closes: true, is_quoted };
    }
    let mut text = line;
    while let Some(rest) = after_opening(trim_start(text), &mut closes) {
        text = rest;
    }
    let is_bare_comment = text.len() == line.len() && matches!(trim_start(text), [b'#' | b'!', ..]);
    while !is_bare_comment && let Some(rest) = before_closing(trim_end(text), &mut closes) {
        text = rest;
    }
    let is_markup = text.len() < line.len() && trim(text).is_empty();
    Unwrapped { text: (!is_markup).then_some(text), closes, is_quoted }
}

/// The inside of `|…|`, or of a string that is all of its line but for a comma.
fn unquoted(line: &[u8]) -> &[u8] {
    let whole = trim(line);
    if let [b'|', inside @ .., b'|'] = whole {
        return inside;
    }
    let whole = whole.strip_suffix(b",").unwrap_or(whole);
    let inside = |&(open, close): &(&str, &str)| {
        let inside = whole.strip_prefix(open.as_bytes())?.strip_suffix(close.as_bytes())?;
        // With line ends in it, it is JSON.
        [close, "\\n"]
            .iter()
            .all(|sign| memchr::memmem::find(inside, sign.as_bytes()).is_none())
            .then_some(inside)
    };
    QUOTES.iter().find_map(inside).unwrap_or(line)
}

fn after_opening<'a>(text: &'a [u8], closes: &mut bool) -> Option<&'a [u8]> {
    if let Some(length) = tag_length(text) {
        *closes |= is_closing_tag(text);
        return Some(&text[length..]);
    }
    after(text, "Code: Select all").or_else(|| strip_any(text, &FENCES))
}

fn before_closing<'a>(text: &'a [u8], closes: &mut bool) -> Option<&'a [u8]> {
    if let [.., b']' | b'>'] = text {
        let start = memchr::memrchr2(b'[', b'<', text)?;
        tag_length(&text[start..]).filter(|length| start + length == text.len())?;
        *closes |= is_closing_tag(&text[start..]);
        return Some(&text[..start]);
    }
    let rest = FENCES.iter().find_map(|fence| text.strip_suffix(fence.as_bytes()))?;
    *closes = true;
    Some(rest)
}

fn strip_any<'a>(text: &'a [u8], prefixes: &[&str]) -> Option<&'a [u8]> {
    prefixes.iter().find_map(|prefix| text.strip_prefix(prefix.as_bytes()))
}

/// The length of the HTML tag, or the forum's `[code]` or `[quote]`, that starts the text.
fn tag_length(text: &[u8]) -> Option<usize> {
    let name = text.get(1..)?;
    let name = name.strip_prefix(b"/").unwrap_or(name);
    let end = match text[0] {
        b'<' if name.first()?.is_ascii_alphabetic() => b'>',
        b'[' if after(name, "code").or(after(name, "quote")).is_some() => b']',
        _ => return None,
    };
    Some(memchr::memchr(end, text)? + 1)
}

fn is_closing_tag(tag: &[u8]) -> bool {
    ["/code", "/pre", "/textarea", "/quote"].iter().any(|name| after(&tag[1..], name).is_some())
}

/// Undoes what happens to a whole file: a chat joins its lines, or a spreadsheet puts it in quotation marks.
pub(super) fn restore_lines(text: &[u8]) -> Option<Vec<u8>> {
    let is_one_line = memchr::memchr2(b'\n', b'\r', trim(text)).is_none();
    match trim(text) {
        [b'#', .., b'!'] if is_one_line => {
            Some(decode(text).replace(" #", "\n#").replace(" x =", "\nx =").replace(" x=", "\nx=").into())
        }
        [b'"', inside @ .., b'"'] if !is_one_line && !inside.contains(&b'"') => Some(inside.into()),
        _ => None,
    }
}
