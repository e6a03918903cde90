//! Two-state bodies that use other letters than `b` and `o`.

use std::borrow::Cow;

use super::find::before_end;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Spelling {
    Usual,
    /// `B` and `O`.
    Capitals,
    /// One other mark stands for every live cell. Beside `o`, such a mark is more likely to be damage.
    LiveMark(u8),
}

impl Spelling {
    /// Judged by the body's first line.
    pub fn of(line: &[u8]) -> Self {
        let marks = || before_end(line).iter().filter(|byte| !is_layout(**byte));
        if marks().any(|&mark| mark == b'O') && marks().all(|mark| b"BO".contains(mark)) {
            return Self::Capitals;
        }
        // Without any of these, the line is a row of a picture.
        let is_runs = line.iter().any(|byte| matches!(byte, b'0'..=b'9' | b'$' | b'!'));
        let mut live = marks().filter(|mark| !b"b.?".contains(mark));
        match live.next() {
            // The other capitals are the states of a rule that the file has failed to name.
            Some(&mark @ (b'a'..=b'n' | b'O' | b'X' | b'*'))
                if is_runs && live.all(|&other| other == mark) =>
            {
                Self::LiveMark(mark)
            }
            _ => Self::Usual,
        }
    }

    pub fn warning(self) -> Option<String> {
        match self {
            Self::Usual => None,
            Self::Capitals => Some("the capitals B and O were read as b and o".into()),
            Self::LiveMark(mark) => Some(format!("{} was read as o, a live cell", char::from(mark))),
        }
    }

    /// The line in the usual letters.
    pub fn translate(self, line: &[u8]) -> Cow<'_, [u8]> {
        match self {
            Self::Usual => line.into(),
            Self::Capitals => line.to_ascii_lowercase().into(),
            Self::LiveMark(mark) => line.iter().map(|&byte| if byte == mark { b'o' } else { byte }).collect(),
        }
    }
}

fn is_layout(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'$' | 0..=b' ')
}
