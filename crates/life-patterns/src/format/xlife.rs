//! Xlife's files, which are Life 1.05 until they build a pattern out of parts.

use life_model::error::{Error, Result};

use super::input::characters::excerpt;
use super::parser::is_integer;

/// Refuses `#I NAME`, which includes a part, and `#B NAME`, which defines one. Offsets may follow the name.
/// Read as comments, they would drop or misplace cells.
pub(super) fn refuse_parts(line: &[u8]) -> Result<()> {
    let mut words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    let what = match words.next() {
        Some(b"#I") => "#I, which includes another pattern",
        Some(b"#B") => "#B, which defines a block for #I to include",
        _ => return Ok(()),
    };
    if words.next().is_none() || !words.all(is_integer) {
        return Ok(());
    }
    Err(Error::unsupported(format!(
        "{} is Xlife's {what}, and is not supported; save the whole pattern from Xlife",
        excerpt(line)
    )))
}
