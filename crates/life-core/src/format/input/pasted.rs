//! What forums, mail, chat and source code put around a pattern.

use memchr::memmem;

use super::characters::{after, decode, trim, trim_end, trim_start};
use super::line_ends::split_lines;
use super::rule_file;

const FENCES: [&str; 4] = ["```", "~~~", "\"\"\"", "'''"];
const OPENING_QUOTES: [&str; 7] = ["\"", "'", "`", "“", "‘", "„", "«"];
const CLOSING_QUOTES: [&str; 7] = ["\"", "'", "`", "”", "’", "“", "»"];

/// A line without its wrapping.
pub(in crate::format) struct Unwrapped<'a> {
    /// `None` if there was nothing but markup, which is not even a blank row.
    pub text: Option<&'a [u8]>,
    /// Whether a fence or a closing tag follows, which ends a pattern that has begun.
    pub closes: bool,
}

/// Removes mail quoting, fences, tags and quotation marks. The inside of a comment is left alone.
#[inline]
pub(in crate::format) fn unwrap(line: &[u8]) -> Unwrapped<'_> {
    let is_bare = |byte: &u8| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$' | b'.' | b'*' | b'O');
    if line.first().is_none_or(is_bare) && line.last().is_none_or(is_bare) {
        return Unwrapped { text: Some(line), closes: false };
    }
    unwrap_slowly(unquoted(line))
}

fn unwrap_slowly(line: &[u8]) -> Unwrapped<'_> {
    if let Some(rest) = strip_any(trim(line), &FENCES)
        && rest.iter().all(|&byte| byte.is_ascii_alphanumeric() || b"`~ ".contains(&byte))
    {
        return Unwrapped { text: None, closes: true };
    }
    let (mut text, mut closes) = (line, false);
    while let Some(rest) = after_opening(trim_start(text), &mut closes) {
        text = rest;
    }
    let is_bare_comment = text.len() == line.len() && matches!(trim_start(text), [b'#' | b'!', ..]);
    while !is_bare_comment && let Some(rest) = before_closing(trim_end(text), &mut closes) {
        text = rest;
    }
    let is_markup = text.len() < line.len() && trim(text).is_empty();
    Unwrapped { text: (!is_markup).then_some(text), closes }
}

/// The line without the `> > ` of a reply, the `// ` of source code or the sides of a box.
fn unquoted(mut line: &[u8]) -> &[u8] {
    if let boxed @ [b'|', .., b'|'] = trim(line) {
        line = &boxed[..boxed.len() - 1];
    }
    while let Some(rest) = strip_any(trim_start(line), &[">", "&gt;", "|", "//!", "///", "//"]) {
        line = rest.strip_prefix(b" ").unwrap_or(rest);
    }
    line
}

fn after_opening<'a>(text: &'a [u8], closes: &mut bool) -> Option<&'a [u8]> {
    if let Some(length) = tag_length(text) {
        *closes |= is_closing_tag(text);
        return Some(&text[length..]);
    }
    after(text, "Code: Select all")
        .or_else(|| strip_any(text, &FENCES))
        .or_else(|| strip_any(text, &OPENING_QUOTES))
}

fn before_closing<'a>(text: &'a [u8], closes: &mut bool) -> Option<&'a [u8]> {
    if let [.., b']' | b'>'] = text {
        let start = memchr::memrchr2(b'[', b'<', text)?;
        tag_length(&text[start..]).filter(|length| start + length == text.len())?;
        *closes |= is_closing_tag(&text[start..]);
        return Some(&text[..start]);
    }
    let strip =
        |text: &'a [u8], marks: &[&str]| marks.iter().find_map(|mark| text.strip_suffix(mark.as_bytes()));
    if let Some(rest) = strip(text, &FENCES) {
        *closes = true;
        return Some(rest);
    }
    let unpunctuated = strip(text, &[",", ";", " +"]).unwrap_or(text);
    strip(unpunctuated, &CLOSING_QUOTES).or_else(|| strip(text, &["\\n", "\\"]))
}

fn strip_any<'a>(text: &'a [u8], prefixes: &[&str]) -> Option<&'a [u8]> {
    prefixes.iter().find_map(|prefix| text.strip_prefix(prefix.as_bytes()))
}

/// The length of the HTML or BBCode tag that starts the text.
fn tag_length(text: &[u8]) -> Option<usize> {
    let (end, name) = match text {
        [b'<', name @ ..] => (b'>', name),
        [b'[', name @ ..] if after(name, "M2").is_none() => (b']', name),
        _ => return None,
    };
    name.strip_prefix(b"/").unwrap_or(name).first().filter(|first| first.is_ascii_alphabetic())?;
    Some(memchr::memchr(end, text)? + 1)
}

fn is_closing_tag(tag: &[u8]) -> bool {
    ["/code", "/pre", "/textarea", "/quote"].iter().any(|name| after(&tag[1..], name).is_some())
}

/// Gives back the line ends that a string literal, a web page or a mail program took from a whole file.
pub(super) fn restore_lines(text: &[u8]) -> Option<Vec<u8>> {
    let is_one_line = memchr::memchr2(b'\n', b'\r', trim(text)).is_none();
    // A comment may hold anything, so it is no evidence, unless every line is alike.
    let has = |sign: &str| {
        let is_in = |text: &[u8]| memmem::find(text, sign.as_bytes()).is_some();
        let is_comment = |line: &[u8]| matches!(trim_start(line), [b'#' | b'!', ..]);
        let mut lines = split_lines(trim(rule_file::above(text)));
        is_in(text) && (lines.clone().all(is_in) || lines.any(|line| !is_comment(line) && is_in(line)))
    };
    let replacements: &[(&str, &str)] = if is_one_line && has("\\n") {
        return longest_string(&decode(text));
    } else if has("<br") || has("&nbsp;") {
        &[
            ("\r", ""),
            ("<br />", "<br>"),
            ("<br/>", "<br>"),
            ("<br>\n", "\n"),
            ("<br>", "\n"),
            ("&nbsp;", " "),
        ]
    } else if has("x =3D") || has("x=3D") {
        &[("\r", ""), ("=\n", ""), ("=20", " "), ("=3D", "=")]
    } else if has("\u{2028}") || has("\u{2029}") || has("\u{85}") {
        &[("\u{2028}", "\n"), ("\u{2029}", "\n"), ("\u{85}", "\n")]
    } else if is_one_line && matches!(trim(text), [b'#', .., b'!']) {
        &[(" #", "\n#"), (" x =", "\nx ="), (" x=", "\nx=")]
    } else {
        return without_line_numbers(text);
    };
    Some(
        replacements.iter().fold(decode(text).into_owned(), |text, (from, to)| text.replace(from, to)).into(),
    )
}

/// The contents of the longest string in a line of JSON or source code.
fn longest_string(line: &str) -> Option<Vec<u8>> {
    let line = line.replace("\\\"", "'");
    let string = line.split('"').filter(|part| part.contains("\\n")).max_by_key(|part| part.len())?;
    Some(string.replace("\\r", "").replace("\\n", "\n").replace("\\/", "/").into())
}

/// A listing whose lines are numbered 1, 2, 3, which RLE would take for counts.
fn without_line_numbers(text: &[u8]) -> Option<Vec<u8>> {
    let unnumbered = |(number, line): (u64, _)| match after(trim_start(line), &number.to_string())? {
        [b':' | b'|', b' ', rest @ ..] | [b' ' | b'\t', rest @ ..] | rest @ [] => Some(rest),
        _ => None,
    };
    let lines: Vec<_> = (1..).zip(split_lines(trim_end(text))).map(unnumbered).collect::<Option<_>>()?;
    // A bare list of coordinates may count upward too.
    (lines.len() > 1 && text.iter().any(|byte| b"!#$.".contains(byte))).then(|| lines.join(&b'\n'))
}

/// Whether a line that is set apart from the cells above it is words, in any case and after any number.
pub(in crate::format) fn is_afterthought(line: &[u8]) -> bool {
    let is_word = |pair: &[u8]| {
        pair.iter().all(u8::is_ascii_alphabetic) && pair.iter().any(|letter| !b"boxyzOX".contains(letter))
    };
    let is_signature = trim(line) == b"--";
    is_signature
        || line.windows(2).any(is_word)
            && !line.contains(&b'$')
            && !matches!(trim_start(line), [b'.' | b'#', ..])
}

/// Whether a line of [`plain`](super::characters::plain) text is words, rather than cells with a fault.
#[inline]
pub(in crate::format) fn is_prose(line: &[u8]) -> bool {
    // No format spells a cell with these, and few words do without them.
    let is_telling = |byte: u8| (byte == b'a') | (byte.wrapping_sub(b'c') <= b'n' - b'c');
    if !line.iter().fold(false, |found, &byte| found | is_telling(byte)) {
        return false;
    }
    let is_word = |letters: &[u8]| {
        letters.iter().all(u8::is_ascii_alphabetic) && letters.iter().any(|&byte| is_telling(byte))
    };
    let is_run = |pair: &[u8]| matches!(pair, [b'0'..=b'9', b'b' | b'o' | b'$'] | [b'b' | b'o', b'$']);
    !matches!(trim_start(line), [b'0'..=b'9' | b'.', ..] | [b'-', b'0'..=b'9', ..])
        && line.windows(2).any(is_word)
        && (line.contains(&b' ') || !line.windows(2).any(is_run))
}
