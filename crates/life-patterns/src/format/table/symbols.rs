//! Which of a matrix's two symbols is alive.

use std::collections::BTreeMap;
use std::fmt;

use crate::format::field::Field::{self, Mark, Number, Truth};
use crate::format::input::characters::{is_dead_mark, is_live_mark};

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
pub(in crate::format) struct Symbols {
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
            (None, Some(alive)) if field.is_symbol() && is_dead_beside(field, alive) => return Some(0),
            _ => {}
        }
        let is_dead = field == self.dead.unwrap_or(Field::Empty);
        (is_dead || self.alive == Some(field)).then_some((!is_dead).into())
    }

    /// Whether they mean the same in plaintext.
    pub fn are_plaintext(self) -> bool {
        let is = |field: Option<Field>, test: fn(u8) -> bool| {
            field.is_none_or(|field| matches!(field, Mark(mark) if test(mark)))
        };
        is(self.dead, is_dead_mark) && is(self.alive, is_live_mark)
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.all().map(|symbol| symbol.to_string())).join(" and "))
    }
}

/// The values, from the commonest down.
pub(in crate::format) fn commonest<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Vec<T> {
    let mut counts = BTreeMap::<T, usize>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    let mut values = Vec::from_iter(counts.keys().copied());
    values.sort_by_cached_key(|value| std::cmp::Reverse(counts[value]));
    values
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
