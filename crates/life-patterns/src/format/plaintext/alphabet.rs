//! Which state each character of a drawing stands for.

use life_model::error::{Error, ReadOption, Result};

use crate::format::input::characters::{is_blank, is_dead_mark, is_live_mark, plain};

/// The caller's symbols, or else the usual marks as they turn up.
pub(super) struct Alphabet {
    ascii: [Option<u8>; 128],
    /// Every character so far, with its state.
    known: Vec<(char, u8)>,
    /// Whether the caller named them all.
    pub is_given: bool,
    /// Whether `O`, `o` and `*` are one state.
    pub may_mix: bool,
}

/// Refuses `symbols` that cannot each stand for a state.
pub(in crate::format) fn check_symbols(symbols: &str) -> Result<()> {
    let count = symbols.chars().count();
    match symbols.char_indices().find(|&(at, c)| symbols[..at].contains(c)) {
        _ if !(2..=256).contains(&count) => {
            Err(fault("", " takes 2 to 256 characters, for states 0, 1, 2 and so on"))
        }
        Some((_, repeated)) => Err(fault("", &format!(" has {repeated:?} twice"))),
        None => Ok(()),
    }
}

impl Alphabet {
    pub fn new(symbols: Option<&str>, may_mix: bool) -> Self {
        let mut alphabet =
            Self { ascii: [None; 128], known: Vec::new(), is_given: symbols.is_some(), may_mix };
        symbols.unwrap_or_default().chars().zip(0..=u8::MAX).for_each(|(c, state)| alphabet.add(c, state));
        alphabet
    }

    fn add(&mut self, c: char, state: u8) {
        self.known.push((c, state));
        if let Some(entry) = self.ascii.get_mut(c as usize) {
            *entry = Some(state);
        }
    }

    #[inline]
    pub fn state(&self, c: char) -> Option<u8> {
        match self.ascii.get(c as usize) {
            Some(&state) => state,
            None => self.known.iter().find(|known| known.0 == c).map(|known| known.1),
        }
    }

    /// The state that a new character would have.
    pub fn usual_state(&self, c: char) -> Option<u8> {
        match *plain(c.encode_utf8(&mut [0; 4]).as_bytes()) {
            [mark] if !self.is_given && (is_live_mark(mark) || is_dead_mark(mark) || is_blank(mark)) => {
                Some(is_live_mark(mark).into())
            }
            _ => None,
        }
    }

    /// Takes up a new character, in a drawing for a rule of this many `states`.
    pub fn learn(&mut self, c: char, states: u16) -> Result<u8> {
        let Some(state) = self.usual_state(c) else {
            return Err(match self.is_given {
                true => fault(&format!("{c:?} is not one of the "), ""),
                false => fault(
                    &format!(
                        "{c:?} is no cell, since a row has . for a dead one and O or * for a live one; name other characters with "
                    ),
                    ", and start a comment with !",
                ),
            });
        };
        // A row of `#` among other marks could as well be a comment or a frame.
        let is_rival = |&&(other, known): &&(char, u8)| {
            known == state && (states > 2 || state == 1 && (!self.may_mix || [c, other].contains(&'#')))
        };
        if let Some((other, _)) = self.known.iter().find(is_rival) {
            return Err(fault(
                &format!(
                    "it is not clear which states {other:?} and {c:?} stand for; list the characters for states 0, 1 and so on with "
                ),
                "",
            ));
        }
        self.add(c, state);
        Ok(state)
    }
}

/// An error that names the option for symbols between these words.
fn fault(before: &str, after: &str) -> Error {
    Error::invalid(before).naming(ReadOption::Symbols, after)
}
