//! Plaintext and other pictures: a line for each row, and a character for each cell.

mod find;
mod marks;
mod read;
mod write;

pub(super) use find::{Picture, find, has_live_cells, precedes};
pub(super) use marks::{Style, is_dead_mark, is_live_mark};
pub(super) use read::Reader;
pub(super) use write::{write_plaintext, write_text};
