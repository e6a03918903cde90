//! What the first rows of a drawing show of it.

use crate::format::input::characters::{is_blank, is_dead_mark};
use crate::format::sample::Sample;

/// An all-blank drawing needs this many rows and columns, or it is just an empty file.
pub(in crate::format) const MIN_BLANK_SIDE: usize = 4;

#[derive(Clone, Default)]
pub(in crate::format) struct Style {
    /// Blanks are dead cells, and not indentation or spacing.
    pub blanks_are_cells: bool,
    /// Digits are repeat counts, as Golly reads them under a `!` comment.
    pub has_counts: bool,
    /// The dead cells have a mark, so that a second live mark cannot be meant for them.
    pub has_dead_mark: bool,
    /// It has a `!` comment and only `.` and `O`, as it is written.
    pub is_plaintext: bool,
    /// The length of the rows, if they all have one.
    pub width: Option<usize>,
    /// The numbers that stand above it.
    pub sizes: Vec<u64>,
}

impl Style {
    /// For rows under a `!` comment that have not been seen.
    pub fn plaintext() -> Self {
        Self { has_counts: true, has_dead_mark: true, is_plaintext: true, ..Self::default() }
    }

    /// `rows` are not empty. They are `signed` if a `!` comment stands above them.
    pub fn of(rows: &[&Sample], is_signed: bool, sizes: Vec<u64>) -> Self {
        let marks = || rows.iter().flat_map(|row| row.text.iter());
        let width = rows[0].text.len();
        let has_dead_mark = marks().any(|&c| is_dead_mark(c));
        // `O O O` has gaps, unless a size counts its marks.
        let count = |row: &Sample| row.text.iter().filter(|&&c| !is_blank(c)).count() as u64;
        let is_counted = sizes.contains(&count(rows[0])) && !sizes.iter().any(|&size| size >= width as u64);
        let is_full = is_counted && rows.iter().all(|row| count(row) == count(rows[0]));
        Self {
            blanks_are_cells: !((has_dead_mark || is_full) && are_blanks_layout(rows)),
            has_counts: is_signed,
            has_dead_mark: is_signed || has_dead_mark,
            width: rows.iter().all(|row| row.text.len() == width).then_some(width),
            is_plaintext: is_signed && marks().all(|c| b".O".contains(c)),
            sizes,
        }
    }
}

/// Whether blanks only indent all rows alike, or part every cell from the next.
fn are_blanks_layout(rows: &[&Sample]) -> bool {
    let indent = |row: &Sample| row.text.iter().take_while(|&&c| is_blank(c)).count();
    let is_packed = |row: &&Sample| !row.trimmed().iter().any(|&c| is_blank(c));
    let is_spaced = |row: &&Sample| row.trimmed().split(|&c| is_blank(c)).all(|part| part.len() < 2);
    rows.iter().all(|row| indent(row) == indent(rows[0]))
        && (rows.iter().all(is_packed) || rows.iter().all(is_spaced))
}
