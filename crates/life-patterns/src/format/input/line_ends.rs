//! Where lines end.

/// The longest line end is CR CR LF, which converting to Windows line ends twice leaves behind.
pub(super) const LONGEST_END: usize = 3;

/// The lengths of the first line and of its end.
#[inline]
pub(super) fn split_line(text: &[u8]) -> (usize, usize) {
    let length = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
    let end = match text[length..] {
        [] => 0,
        [b'\r', b'\n', ..] => 2,
        [b'\r', b'\r', b'\n', ..] => 3,
        _ => 1,
    };
    (length, end)
}

/// The lines of text that is already in memory, as `Lines` would give them.
pub(in crate::format) fn split_lines(mut text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        let (length, end) = split_line(text);
        let line = (!text.is_empty()).then(|| &text[..length]);
        text = &text[length + end..];
        line
    })
}
