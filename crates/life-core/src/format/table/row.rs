//! A row of a table, and what its fields can be.

use std::fmt;

use crate::format::input::characters::{decode, excerpt, shown};
use crate::format::parser::is_sheet_error;

const TRUE_WORDS: [&str; 9] = ["true", "np.true_", "alive", "live", "on", "yes", "wahr", "vrai", "verdadero"];
const FALSE_WORDS: [&str; 8] = ["false", "np.false_", "dead", "off", "no", "falsch", "faux", "falso"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Axis {
    X,
    Y,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    Empty,
    /// A whole number, however it is spelled: `1`, `1.`, `1,0` or `1.000e+00`.
    Number(i64),
    Truth(bool),
    /// A character other than a digit.
    Mark(u8),
    /// `row` or `column`.
    Axis(Axis),
    /// A name before `:` or `=`, with the axis that it names.
    Key(Option<Axis>),
    /// The dots that stand for what a printout left out.
    Ellipsis,
    Other,
}

impl Field {
    pub fn parse(text: &[u8]) -> Self {
        let is_among = |words: &[&str]| words.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(text));
        match text {
            [] | [b' '] => Self::Empty,
            [digit @ b'0'..=b'9'] => Self::Number((digit - b'0').into()),
            // These belong to RLE, plaintext and quoting.
            [b'$' | b'!' | b'\\' | b'>'] => Self::Other,
            [mark] => Self::Mark(*mark),
            b".." | b"..." => Self::Ellipsis,
            // `001` is three cells.
            [b'0', b'0'..=b'9', ..] => Self::Other,
            [b'0'..=b'9' | b'-' | b'+', ..] => whole_number(&decode(text)).map_or(Self::Other, Self::Number),
            _ if is_among(&TRUE_WORDS) => Self::Truth(true),
            _ if is_among(&FALSE_WORDS) => Self::Truth(false),
            _ if is_among(&["col", "column"]) => Self::Axis(Axis::X),
            _ if is_among(&["row"]) => Self::Axis(Axis::Y),
            _ => Self::Other,
        }
    }

    /// Whether it could stand for a cell.
    pub fn is_symbol(self) -> bool {
        matches!(self, Self::Number(_) | Self::Truth(_) | Self::Mark(_))
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Number(_))
    }

    /// Whether it is a state of some rule.
    pub fn is_state(self) -> bool {
        matches!(self, Self::Number(0..=255))
    }

    pub fn axis(self) -> Option<Axis> {
        match self {
            Self::Mark(b'x' | b'X') => Some(Axis::X),
            Self::Mark(b'y' | b'Y') => Some(Axis::Y),
            Self::Axis(axis) => Some(axis),
            _ => None,
        }
    }
}

fn whole_number(text: &str) -> Option<i64> {
    // Beyond this, a float may have been rounded to its neighbour.
    let exact = |number: &f64| number.fract() == 0.0 && number.abs() < 2f64.powi(53);
    text.parse().ok().or_else(|| Some(text.replace(',', ".").parse().ok().filter(exact)? as i64))
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Truth(truth) => write!(f, "{truth}"),
            Self::Mark(mark) => write!(f, "{:?}", shown(*mark)),
            _ => f.write_str("a word"),
        }
    }
}

#[derive(Clone, Default)]
pub(super) struct Row {
    pub fields: Vec<Field>,
    /// The line where it ends.
    pub line: u64,
    /// Rows of one list belong together. A literal may hold several lists.
    pub list: u64,
    /// Whether it stands between the bracketed rows of a literal, in no brackets of its own.
    pub is_loose: bool,
    /// Whether it is in round brackets.
    pub is_tuple: bool,
    /// How it starts, for messages and for telling a comment or a size line.
    pub text: Vec<u8>,
    /// Whether fields past `max_fields` were dropped.
    pub is_cut: bool,
    max_fields: usize,
}

impl Row {
    const MAX_TEXT: usize = 200;

    pub fn new(max_fields: usize) -> Self {
        Self { max_fields, ..Self::default() }
    }

    /// This row with other fields.
    pub fn with_fields(&self, fields: &[Field]) -> Self {
        Self { fields: fields.into(), text: self.text.clone(), ..*self }
    }

    pub fn push(&mut self, field: Field) {
        self.is_cut = self.fields.len() >= self.max_fields;
        if !self.is_cut {
            self.fields.push(field);
        }
    }

    pub fn add_text(&mut self, text: &[u8]) {
        self.text.extend(&text[..text.len().min(Self::MAX_TEXT - self.text.len())]);
    }

    pub fn clear(&mut self) {
        self.fields.clear();
        self.text.clear();
        self.is_cut = false;
    }

    /// The fields that are not empty.
    pub fn filled(&self) -> impl Iterator<Item = Field> + Clone {
        self.fields.iter().copied().filter(|&field| field != Field::Empty)
    }

    pub fn count(&self) -> usize {
        self.filled().count()
    }

    pub fn is_blank(&self) -> bool {
        self.filled().next().is_none()
    }

    pub fn is_comment(&self) -> bool {
        let text = self.text.trim_ascii_start();
        matches!(text, [b'#' | b'!' | b'%', ..]) && !is_sheet_error(text)
    }

    /// Whether it is a line such as `+---+---+`, which only rules the table.
    pub fn is_border(&self) -> bool {
        self.text.iter().all(|byte| b"-+=|: \t".contains(byte)) && self.fields.contains(&Field::Other)
    }

    /// The numbers of a line that has nothing else, as `20 30`, `20,30` or `20x30` has.
    pub fn sizes(&self) -> Option<Vec<u64>> {
        let words = self.text.split(|byte| b" \t,;xX\"".contains(byte)).filter(|word| !word.is_empty());
        let size = |word: &[u8]| decode(word).parse().ok().filter(|_| word[0] != b'0');
        words.map(size).collect::<Option<Vec<_>>>().filter(|sizes| !sizes.is_empty())
    }

    pub fn excerpt(&self) -> String {
        excerpt(&self.text)
    }
}
