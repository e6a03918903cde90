//! A row of a table.

use life_model::cells::Cells;
use life_model::error::Result;

use crate::format::draft::{Draft, Placement};
use crate::format::field::Field;
use crate::format::input::characters::{decode, excerpt};

pub(super) struct Row<'a> {
    pub line: u64,
    /// As it is written.
    pub text: &'a [u8],
    pub fields: Vec<Field>,
}

impl Row<'_> {
    /// The fields that are not empty.
    pub fn filled(&self) -> impl DoubleEndedIterator<Item = Field> + Clone {
        self.fields.iter().copied().filter(|&field| field != Field::Empty)
    }

    pub fn count(&self) -> usize {
        self.filled().count()
    }

    pub fn excerpt(&self) -> String {
        excerpt(self.text)
    }
}

/// What makes cells of rows.
pub(super) trait RowReader {
    fn row(&mut self, row: &Row, draft: &mut Draft) -> Result<()>;

    /// Hears of a blank line or a comment.
    fn gap(&mut self, _is_blank: bool) {}

    fn finish(self: Box<Self>, draft: &mut Draft) -> Result<(Cells, Placement)>;
}

/// A column's name in lower case, without the quotation marks or the `#` that NumPy puts before a header.
pub(super) fn column_name(text: &[u8]) -> String {
    decode(text).trim_matches(|c: char| c.is_whitespace() || "#\"'".contains(c)).to_ascii_lowercase()
}
