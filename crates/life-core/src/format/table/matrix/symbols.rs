//! Which of a matrix's two symbols is alive.

use crate::format::plaintext::{is_dead_mark, is_live_mark};
use crate::format::table::row::Field::{self, Mark, Number, Truth};

/// Pairs of a dead and a live symbol that are clear only together.
const PAIRS: [(Field, Field); 9] = [
    (Number(-1), Number(1)),
    (Mark(b'b'), Mark(b'o')),
    (Mark(b'f'), Mark(b't')),
    (Mark(b'n'), Mark(b'y')),
    (Mark(b'd'), Mark(b'a')),
    (Mark(b'd'), Mark(b'l')),
    (Mark(b'o'), Mark(b'*')),
    (Mark(b'o'), Mark(b'@')),
    (Mark(b'o'), Number(1)),
];

/// A matrix with no symbol for the dead has empty fields for them.
#[derive(Clone, Copy)]
pub(in crate::format::table) struct Symbols {
    pub dead: Option<Field>,
    pub alive: Option<Field>,
    /// If not, `dead` and `alive` are in no order.
    pub is_clear: bool,
    /// Whether each number is a state, with `dead` and `alive` as the first two.
    pub are_states: bool,
}

impl Symbols {
    pub fn new(first: Field, second: Option<Field>) -> Self {
        let (dead, alive, is_clear) = match second {
            None if is_void(first) || first == Number(0) => (Some(first), None, true),
            None => (None, Some(first), is_solid(first)),
            Some(second) if is_dead_beside(second, first) => (Some(second), Some(first), true),
            Some(second) => (Some(first), Some(second), is_dead_beside(first, second)),
        };
        Self { dead, alive, is_clear, are_states: false }
    }

    pub fn states(has_empty_cells: bool) -> Self {
        let dead = (!has_empty_cells).then_some(Number(0));
        Self { dead, alive: Some(Number(1)), is_clear: true, are_states: true }
    }

    pub fn all(self) -> impl Iterator<Item = Field> + Clone {
        self.dead.into_iter().chain(self.alive)
    }

    pub fn contains(self, field: Field) -> bool {
        [self.dead, self.alive].contains(&Some(field)) || self.are_states && field.is_state()
    }

    /// A cell's state. The second symbol may first appear far into a file, and is taken up then.
    pub fn state(&mut self, field: Field) -> Option<u8> {
        if self.are_states
            && let Number(state) = field
        {
            return state.try_into().ok();
        }
        match (self.dead, self.alive) {
            (Some(dead), None) if field.is_symbol() && is_dead_beside(dead, field) => {
                self.alive = Some(field)
            }
            (None, Some(alive)) if field.is_symbol() && is_dead_beside(field, alive) => {
                self.dead = Some(field)
            }
            _ => {}
        }
        (field == Field::Empty || self.contains(field)).then_some((self.alive == Some(field)).into())
    }

    /// Whether they are 0 and 1, or false and true, which little but a matrix is made of.
    pub fn are_bits(self) -> bool {
        self.all().all(|field| matches!(field, Number(0 | 1) | Truth(_)))
    }

    /// Whether they mean the same in plaintext.
    pub fn are_plaintext(self) -> bool {
        let is = |field: Option<Field>, test: fn(u8) -> bool| {
            field.is_none_or(|field| matches!(field, Mark(mark) if test(mark)))
        };
        is(self.dead, is_dead_mark) && is(self.alive, is_live_mark)
    }
}

fn is_void(field: Field) -> bool {
    matches!(field, Truth(false)) || matches!(field, Mark(mark) if is_dead_mark(mark))
}

fn is_solid(field: Field) -> bool {
    matches!(field, Truth(true) | Number(1) | Mark(b'+')) || matches!(field, Mark(mark) if is_live_mark(mark))
}

fn is_dead_beside(dead: Field, alive: Field) -> bool {
    let lower = |field| if let Mark(mark) = field { Mark(mark.to_ascii_lowercase()) } else { field };
    let is_empty_looking = is_void(dead) || dead == Number(0);
    dead != alive && is_empty_looking && !is_void(alive) || PAIRS.contains(&(lower(dead), lower(alive)))
}
