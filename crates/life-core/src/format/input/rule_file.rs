//! Where a rule file starts. Its tables, icons and prose are no evidence of any pattern's format.

use super::characters::{after, trim_start};
use super::line_ends::split_line;

/// Whether a line is `@RULE Name`.
pub(in crate::format) fn is_start(line: &[u8]) -> bool {
    after(trim_start(line), "@RULE").is_some_and(|rest| rest.first().is_none_or(u8::is_ascii_whitespace))
}

/// The text without a rule file that follows the `!` of a line of runs.
pub(in crate::format) fn above(text: &[u8]) -> &[u8] {
    let is_runs = |runs: &[u8]| {
        runs.iter()
            .all(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'o'..=b'z' | b'b' | b'.' | b'$' | b' '))
    };
    let (mut start, mut has_ended) = (0, false);
    // Few files have an `@` at all.
    let Some(last_sign) = memchr::memrchr(b'@', text) else { return text };
    while start <= last_sign {
        let (length, end) = split_line(&text[start..]);
        let line = &text[start..][..length];
        if has_ended && is_start(line) {
            return &text[..start];
        }
        has_ended |= line.trim_ascii().strip_suffix(b"!").is_some_and(is_runs);
        start += length + end;
    }
    text
}
