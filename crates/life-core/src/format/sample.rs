//! The first lines of a file, as detection sees them.

use std::borrow::Cow;

use super::input::characters::trim;

/// A line in plain ASCII, without its wrapping.
pub(super) struct Sample<'a> {
    pub number: u64,
    pub text: Cow<'a, [u8]>,
}

impl Sample<'_> {
    pub fn trimmed(&self) -> &[u8] {
        trim(&self.text)
    }

    pub fn is_comment(&self) -> bool {
        matches!(self.trimmed(), [b'#' | b'!', ..])
    }

    /// Whether it is a comment such as `#C text`.
    pub fn is_tagged(&self) -> bool {
        matches!(self.trimmed(), [b'#', b'A'..=b'Z' | b'a'..=b'z', ..])
    }

    pub fn has_content(&self) -> bool {
        !self.trimmed().is_empty() && !self.is_comment()
    }
}
