//! The first lines of a file, as detection sees them.

use std::borrow::Cow;

use super::input::characters::trim;

/// A line of the file.
pub(super) struct Sample<'a> {
    pub number: u64,
    /// As it stands.
    pub raw: &'a [u8],
    /// In plain ASCII, without its wrapping.
    pub text: Cow<'a, [u8]>,
}

impl Sample<'_> {
    pub fn trimmed(&self) -> &[u8] {
        trim(&self.text)
    }

    /// Whether it is neither blank nor a comment, in a format that draws no cell as `#`.
    pub fn has_content(&self) -> bool {
        !matches!(self.trimmed(), [] | [b'#' | b'!', ..])
    }
}
