//! What each format's reader does with a line.

use life_model::cells::Cells;
use life_model::error::{Error, Result};

use super::draft::{Draft, Placement};
use super::input::characters::{excerpt, shown};
use super::remarks::is_words;

/// What a line of cells turned out to hold.
pub(super) enum Progress {
    /// A header, and no cells yet.
    Header,
    Cells,
    /// The mark that ends the pattern, with the length of the line up to and including it.
    End(usize),
}

/// Comments arrive as they were written, less their indentation. Other lines arrive as plain ASCII.
pub(super) trait Parser {
    fn is_comment(&self, line: &[u8]) -> bool {
        line.starts_with(b"#")
    }

    /// Whether a comment, with its indentation, could as well be a row with one cell mistyped.
    fn could_be_row(&self, _comment: &[u8]) -> bool {
        false
    }

    fn is_prose(&self, line: &[u8]) -> bool {
        is_words(line)
    }

    /// Whether a line is cells just as it stands, so that nothing in it is quoting. It then arrives unchanged.
    fn is_verbatim(&self, _line: &[u8]) -> bool {
        false
    }

    fn comment(&mut self, line: &str, draft: &mut Draft) -> Result<()>;

    /// A line that is neither blank, a comment nor prose.
    fn cells(&mut self, line: &[u8], draft: &mut Draft) -> Result<Progress>;

    /// The next piece of a very long line of cells.
    fn more_cells(&mut self, _piece: &[u8], _draft: &mut Draft) -> Result<Progress> {
        Err(Error::invalid("the line is too long for this format"))
    }

    fn blank(&mut self, _line: &[u8], _draft: &mut Draft) -> Result<()> {
        Ok(())
    }

    fn finish(self: Box<Self>, draft: &mut Draft) -> Result<(Cells, Placement)>;
}

/// The words of a line, whether blanks, commas or semicolons part them.
pub(super) fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    line.split(|byte| matches!(byte, 0..=b' ' | b',' | b';')).filter(|field| !field.is_empty())
}

/// Whether the text is digits, with an optional sign.
pub(super) fn is_integer(text: &[u8]) -> bool {
    let digits = if let [b'-' | b'+', digits @ ..] = text { digits } else { text };
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

/// Appends a digit to a run's count.
pub(super) fn longer_count(count: u64, digit: u8) -> Result<u64> {
    if count == 0 && digit == b'0' {
        return Err(Error::invalid("a count starts with 0"));
    }
    let longer = count.checked_mul(10).and_then(|count| count.checked_add((digit - b'0').into()));
    longer.ok_or_else(|| Error::too_large("a count is over the limit of 2^64 - 1"))
}

/// The error for a character that has no meaning among a format's cells.
pub(super) fn unexpected(byte: u8, line: &[u8], expected: &str) -> Error {
    let line = excerpt(line);
    Error::invalid(format!("unexpected {:?} in {line}; {expected}", shown(byte)))
}

pub(super) fn not_a_pattern(text: &[u8], line: u64) -> Error {
    let text = excerpt(text);
    Error::invalid(format!("this is not a Life pattern: {text} is not recognised as any format"))
        .at_line(line)
}
