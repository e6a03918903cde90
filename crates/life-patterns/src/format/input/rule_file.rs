//! Where a rule file starts. Its tables, icons and prose are no evidence of any pattern's format.

use super::characters::{after, trim_start};

/// Whether a line is `@RULE Name`.
pub(in crate::format) fn is_start(line: &[u8]) -> bool {
    after(trim_start(line), "@RULE").is_some_and(|rest| rest.first().is_none_or(u8::is_ascii_whitespace))
}

/// The text without a rule file that follows it.
pub(in crate::format) fn above(text: &[u8]) -> &[u8] {
    let follows_cells = |at: usize| {
        let cells = text[..at].trim_ascii_end();
        cells.ends_with(b"!")
            && text[cells.len()..at].iter().any(|c| b"\r\n".contains(c))
            && is_start(&text[at..])
    };
    &text[..memchr::memchr_iter(b'@', text).find(|&at| follows_cells(at)).unwrap_or(text.len())]
}
