//! The line `#P x y`, which starts a block.

use crate::format::input::characters::after;

/// The text after `#P`, unless that starts a word such as `#Pulsar`.
pub(in crate::format) fn block_position(line: &[u8]) -> Option<&[u8]> {
    after(line, "#P").filter(|rest| !rest.first().is_some_and(u8::is_ascii_alphabetic))
}

/// The numbers of a position, whatever punctuation parts them, as in `-1,2`, `[-1:2]` or `-1+2`.
pub(super) fn with_blanks(position: &[u8]) -> Vec<u8> {
    let spaced = |byte: &u8| match byte {
        b'-' | b'+' => vec![b' ', *byte],
        b'.' | b'#' => vec![*byte],
        _ if byte.is_ascii_punctuation() => vec![b' '],
        _ => vec![*byte],
    };
    position.iter().flat_map(spaced).collect()
}
