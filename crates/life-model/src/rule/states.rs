//! What a rule's states look like, what they are called, and what they become under another rule.

use super::definition::{Provenance, Rule};
use super::family::Family;
use super::legend::{Colour, gradient};
use super::marked::Marks;

const RED: Colour = [0xff, 0, 0];
const YELLOW: Colour = [0xff, 0xff, 0];

// These start at state 1. The colours are the ones that patterns are drawn in elsewhere.
const HISTORY_COLOURS: [u32; 6] = [0x00ff00, 0x000080, 0xd8ffd8, 0xff0000, 0xffff00, 0x606060];
const SUPER_COLOURS: [u32; 25] = [
    0x00ff00, 0x0000a0, 0xffd8ff, 0xff0000, 0xffff00, 0x606060, 0xff69b4, 0x800080, 0x00bfff, 0x004080,
    0x40e0d0, 0x008040, 0xffffff, 0xff6347, 0xfa8072, 0xdb7093, 0xffa500, 0xf5deb3, 0x00ffff, 0xc0c0c0,
    0xc0ff80, 0xffb6c1, 0x00ff7f, 0x010101, 0xff007f,
];
const INVESTIGATOR_COLOURS: [u32; 20] = [
    0x00ec5b, 0x00c0fe, 0xfe0000, 0xfefefe, 0x4b4b4b, 0xef29fe, 0x400080, 0xfee600, 0x968000, 0x82c800,
    0x007828, 0xfe8c00, 0x8c4600, 0x0000fe, 0xc0c0c0, 0x808080, 0xfe708c, 0xae00a8, 0x00987f, 0x00493b,
];

const HISTORY_NAMES: [&str; 7] =
    ["dead", "alive", "once alive", "marked alive", "marked dead", "alive from the start", "wall"];

impl Rule {
    /// The red, green and blue of a state. `None` leaves it to the caller's theme: so it is for state 0 and for
    /// rules of two states, unless a rule file gives a colour, and for a state that the rule lacks.
    ///
    /// ```
    /// let brians_brain: life_core::Rule = "/2/3".parse()?;
    /// assert_eq!([0, 1].map(|state| brians_brain.colour(state)), [None, Some([255, 0, 0])]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn colour(&self, state: u8) -> Option<[u8; 3]> {
        let states = self.states();
        match (&self.source, &self.family) {
            _ if u16::from(state) >= states => None,
            (Provenance::File(file), _) if let Some(colour) = file.legend.colours[usize::from(state)] => {
                Some(colour)
            }
            _ if state == 0 || states == 2 => None,
            (Provenance::LargerThanLife, _) => Some(gradient([YELLOW, RED], state, states)),
            (_, Family::Marked(marked)) => {
                let colours: &[u32] = match marked.marks {
                    Marks::History => &HISTORY_COLOURS,
                    Marks::Super => &SUPER_COLOURS,
                    Marks::Investigator => &INVESTIGATOR_COLOURS,
                };
                let [_, colour @ ..] = colours[usize::from(state) - 1].to_be_bytes();
                Some(colour)
            }
            _ => Some(gradient([RED, YELLOW], state, states)),
        }
    }

    /// What a state is called, if it is one of History's or a rule file names it. It has no control characters.
    pub fn state_name(&self, state: u8) -> Option<&str> {
        match &self.source {
            Provenance::File(file) => file.legend.names.get(usize::from(state))?.as_deref(),
            _ => HISTORY_NAMES.get(usize::from(state)).copied().filter(|_| self.marked().is_some()),
        }
    }

    /// What a state of this rule becomes when a pattern's rule is changed to `to`.
    ///
    /// A state that `to` has stays. Otherwise a mark of History or Super becomes 1 if it is odd, which is alive, and 0
    /// if it is even; and any other state becomes the last of `to`.
    pub fn converts(&self, state: u8, to: &Rule) -> u8 {
        let last = (to.states() - 1) as u8;
        if state > last && self.marked().is_some() { state % 2 } else { state.min(last) }
    }
}
