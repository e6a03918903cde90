//! Plaintext and other drawings: a line for each row, and a character for each cell.

mod alphabet;
mod read;
mod style;
mod write;

pub(super) use alphabet::check_symbols;
pub(super) use read::Reader;
pub(super) use style::{MIN_BLANK_SIDE, Style};
pub(super) use write::{write_plaintext, write_text};
