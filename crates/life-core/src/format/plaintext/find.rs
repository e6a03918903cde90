//! Tells a picture from text that merely has a line of dots or stars in it.

use super::marks::{MIN_BLANK_SIDE, Style, is_dead_mark, is_live_mark};
use crate::format::input::characters::{is_blank, trim_end};
use crate::format::input::pasted::is_prose;
use crate::format::kind::Format;
use crate::format::sample::Sample;

/// With more other lines than this, a picture must have dots to be believed.
const FEW_LINES: usize = 4;

/// A picture that was found.
pub(in crate::format) struct Picture {
    pub format: Format,
    /// Where it starts.
    pub line: u64,
    pub style: Style,
}

fn is_row(line: &[u8]) -> bool {
    let is_mark =
        |&byte: &u8| is_live_mark(byte) || is_dead_mark(byte) || is_blank(byte) || b"$\\".contains(&byte);
    !line.is_empty() && line.iter().all(is_mark)
}

/// A row with a fault in it must not pass for a title.
fn is_mostly_row(line: &[u8]) -> bool {
    !is_prose(line) && 2 * line.iter().filter(|byte| b".*O".contains(byte)).count() > line.len()
}

pub(in crate::format) fn has_live_cells(line: &[u8]) -> bool {
    is_row(line) && line.iter().any(|&byte| is_live_mark(byte) && byte != b'#')
}

/// Whether a row with live cells stands above this line.
pub(in crate::format) fn precedes(samples: &[Sample], line: u64) -> bool {
    samples.iter().take_while(|sample| sample.number < line).any(|sample| has_live_cells(sample.trimmed()))
}

pub(in crate::format) fn find(samples: &[Sample]) -> Option<Picture> {
    let hash_is_alive = !samples.iter().any(|sample| has_live_cells(sample.trimmed()));
    let is_drawn = |sample: &Sample| {
        let line = sample.trimmed();
        let is_hashes = hash_is_alive && is_row(line) && line.len() > 1;
        if sample.is_comment() { is_hashes } else { is_row(line) || is_mostly_row(line) }
    };
    let is_other =
        |sample: &Sample| !is_drawn(sample) && !sample.is_comment() && !sample.trimmed().is_empty();
    let others = samples.iter().filter(|sample| is_other(sample)).count();
    let Some(first) = samples.iter().find(|sample| !sample.trimmed().is_empty()) else {
        return blank_board(samples);
    };

    // Titles part the file into stretches, and the first that is convincing is the picture.
    samples.split(is_other).find_map(|stretch| {
        let rows: Vec<_> =
            stretch.iter().filter(|sample| is_drawn(sample)).map(|sample| &*sample.text).collect();
        let comment = stretch
            .iter()
            .find(|sample| !sample.trimmed().is_empty())
            .filter(|sample| is_bang_comment(sample));
        let is_signed = comment.is_some_and(|comment| !rows.is_empty() || comment.number == first.number);
        if !is_signed && !is_convincing(&rows, others) {
            return None;
        }
        let style = Style { blanks_are_cells: blanks_are_cells(&rows), hash_is_alive, has_counts: is_signed };
        let uses_only = |marks: &[u8]| {
            rows.iter().all(|row| row.iter().all(|byte| marks.contains(byte) || is_blank(*byte)))
        };
        let is_plaintext = is_signed
            || uses_only(b".O")
                && !uses_only(b".")
                && !(style.blanks_are_cells && rows.iter().any(|row| trim_end(row).contains(&b' ')));
        let is_top = |sample: &&Sample| {
            // Above a picture in dots, a line of dashes underlines the title.
            let is_underline =
                !style.blanks_are_cells && sample.trimmed().iter().all(|byte| b"-_".contains(byte));
            is_drawn(sample) && !is_underline
                || style.blanks_are_cells && !sample.text.is_empty() && !sample.is_comment()
        };
        let top = comment.filter(|_| is_signed).or_else(|| stretch.iter().find(is_top))?;
        Some(Picture {
            format: if is_plaintext { Format::Plaintext } else { Format::Text },
            line: top.number,
            style,
        })
    })
}

/// A row of `*` with `!` for its dead cells is no comment.
fn is_bang_comment(sample: &Sample) -> bool {
    let line = sample.trimmed();
    line.starts_with(b"!") && (line.len() == 1 || line.iter().any(|byte| !b"!*".contains(byte)))
}

fn is_convincing(rows: &[&[u8]], other_lines: usize) -> bool {
    let has =
        |test: &dyn Fn(u8) -> bool| rows.iter().filter(|row| row.iter().any(|&byte| test(byte))).count();
    let (live_rows, has_dots) = (has(&is_live_mark), has(&|byte| byte == b'.') > 0);
    let live_marks = b"O*oXx@#".iter().filter(|&&mark| has(&|byte| byte == mark) > 0).count();
    match other_lines {
        _ if !has_dots && live_marks != 1 => false,
        // Rows of hashes are more often a banner.
        _ if has(&|byte| byte == b'#') > 0 && live_rows < 2 && !has_dots => false,
        0 => true,
        1..=FEW_LINES => {
            live_rows >= 2
                || live_rows == 1 && (has_dots || other_lines == 1 && has(&|byte| byte == b'O') > 0)
        }
        _ => live_rows >= 2 && has_dots,
    }
}

/// Where dots are the dead cells, equal indentation and a blank between all cells are only layout.
fn blanks_are_cells(rows: &[&[u8]]) -> bool {
    let indent = |row: &[u8]| row.iter().take_while(|&&byte| is_blank(byte)).count();
    let words = |row: &'_ [u8]| {
        row.split(|&byte| is_blank(byte)).filter(|word| !word.is_empty()).map(<[u8]>::len).collect::<Vec<_>>()
    };
    let is_layout = rows.iter().all(|row| indent(row) == indent(rows[0]))
        && (rows.iter().all(|row| words(row).len() == 1)
            || rows.iter().flat_map(|row| words(row)).all(|length| length == 1));
    !(is_layout && rows.iter().any(|row| row.contains(&b'.')))
}

/// A board with no live cell, written as rows of blanks.
fn blank_board(samples: &[Sample]) -> Option<Picture> {
    let first = samples.first()?;
    let is_board = samples.len().min(first.text.len()) >= MIN_BLANK_SIDE
        && samples.iter().all(|sample| sample.text == first.text);
    let style = Style { blanks_are_cells: true, ..Style::default() };
    (is_board && first.text.iter().all(|&byte| byte == b' ')).then_some(Picture {
        format: Format::Text,
        line: first.number,
        style,
    })
}
