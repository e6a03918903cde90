//! What the characters of a picture mean.

/// An all-blank picture needs this many rows and columns, or it is just an empty file.
pub(super) const MIN_BLANK_SIDE: usize = 4;

/// How a picture uses the characters that can have two meanings.
#[derive(Clone, Copy, Default)]
pub(in crate::format) struct Style {
    /// Blanks are dead cells, and not indentation or spacing.
    pub blanks_are_cells: bool,
    /// `#` is a live cell, and not the start of a comment.
    pub hash_is_alive: bool,
    /// Digits are repeat counts, as Golly reads them under a `!` comment.
    pub has_counts: bool,
}

pub(in crate::format) fn is_live_mark(byte: u8) -> bool {
    matches!(byte, b'O' | b'*' | b'o' | b'X' | b'x' | b'@' | b'#')
}

pub(in crate::format) fn is_dead_mark(byte: u8) -> bool {
    matches!(byte, b'.' | b'-' | b'_' | b',')
}
