//! What a field of a table can be.

use std::fmt;

use super::input::characters::{decode, shown, trim};

const TRUE_WORDS: [&str; 9] = ["true", "np.true_", "alive", "live", "on", "yes", "wahr", "vrai", "verdadero"];
const FALSE_WORDS: [&str; 8] = ["false", "np.false_", "dead", "off", "no", "falsch", "faux", "falso"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Field {
    Empty,
    /// A whole number, however it is spelled: `1`, `1.`, `1,0` or `1.000e+00`.
    Number(i64),
    Truth(bool),
    /// A character other than a digit.
    Mark(u8),
    /// The dots that stand for what a printout left out.
    Ellipsis,
    Other,
}

impl Field {
    /// Takes plain ASCII.
    pub fn parse(text: &[u8]) -> Self {
        let text = trim(text);
        let is_among = |words: &[&str]| words.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(text));
        match text {
            [] => Self::Empty,
            [digit @ b'0'..=b'9'] => Self::Number((digit - b'0').into()),
            [mark] => Self::Mark(*mark),
            [b'"', inside @ .., b'"'] | [b'\'', inside @ .., b'\''] if !inside.contains(&text[0]) => {
                Self::parse(inside)
            }
            b"..." => Self::Ellipsis,
            // `001` is three cells.
            [b'0', b'0'..=b'9', ..] => Self::Other,
            [b'0'..=b'9' | b'-' | b'+', ..] => whole_number(&decode(text)).map_or(Self::Other, Self::Number),
            _ if is_among(&TRUE_WORDS) => Self::Truth(true),
            _ if is_among(&FALSE_WORDS) => Self::Truth(false),
            _ => Self::Other,
        }
    }

    /// Whether it could stand for a cell.
    pub fn is_symbol(self) -> bool {
        matches!(self, Self::Number(_) | Self::Truth(_) | Self::Mark(_))
    }

    pub fn number(self) -> Option<i64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

fn whole_number(text: &str) -> Option<i64> {
    // Beyond this, a float may have been rounded to its neighbour.
    let exact = |number: &f64| number.fract() == 0.0 && number.abs() < 2f64.powi(53);
    // A comma before three digits more likely groups thousands.
    let is_grouped = text.rsplit_once(',').is_some_and(|(_, digits)| digits.len() == 3);
    let decimal = || text.replace(',', ".").parse().ok().filter(|_| !is_grouped);
    text.parse().ok().or_else(|| Some(decimal().filter(exact)? as i64))
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => write!(f, "{number}"),
            Self::Truth(truth) => write!(f, "{truth}"),
            Self::Mark(mark) => write!(f, "{:?}", shown(*mark)),
            Self::Empty => f.write_str("empty"),
            Self::Ellipsis | Self::Other => f.write_str("no cell"),
        }
    }
}
