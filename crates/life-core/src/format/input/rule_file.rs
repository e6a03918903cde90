//! Where a rule file starts. Its tables, icons and prose are no evidence of any pattern's format.

use memchr::memmem;

use super::characters::trim_start;

/// Whether a line is `@RULE Name`.
pub(in crate::format) fn is_start(line: &[u8]) -> bool {
    trim_start(line)
        .strip_prefix(b"@RULE")
        .is_some_and(|rest| rest.first().is_none_or(u8::is_ascii_whitespace))
}

/// The text without a rule file that follows an RLE's `!`.
pub(in crate::format) fn above(text: &[u8]) -> &[u8] {
    let follows_cells = |&start: &usize| {
        let before = &text[..start];
        let line = before.rsplit(|byte| b"\r\n".contains(byte)).next().unwrap_or_default();
        line.iter().all(|byte| b" \t>".contains(byte)) && before.contains(&b'!')
    };
    &text[..memmem::find(text, b"@RULE").filter(follows_cells).unwrap_or(text.len())]
}
