//! Plaintext and other pictures: a line for each row, and a character for each cell.

mod find;
mod read;
mod write;

pub(super) use find::{find, has_live_cells, precedes};
pub(super) use read::Reader;
pub(super) use write::{write_plaintext, write_text};

/// How a picture uses the characters that can have two meanings.
#[derive(Clone, Copy, Default)]
pub(super) struct Style {
    /// Blanks are dead cells, and not indentation or spacing.
    blanks_are_cells: bool,
    /// `#` is a live cell, and not the start of a comment.
    hash_is_alive: bool,
    /// Digits are repeat counts, as Golly reads them under a `!` comment.
    has_counts: bool,
}

fn is_live_mark(byte: u8) -> bool {
    matches!(byte, b'O' | b'*' | b'o' | b'X' | b'x' | b'@' | b'#')
}

fn is_dead_mark(byte: u8) -> bool {
    matches!(byte, b'.' | b'-' | b'_' | b',')
}
