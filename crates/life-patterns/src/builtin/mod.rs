//! The classic patterns that come with the library.

mod catalogue;
mod entry;

pub use entry::{Behaviour, Builtin};

/// Every built-in pattern, from still lifes to patterns that grow without end, and then a few for each other
/// family of rules.
pub fn builtins() -> &'static [Builtin] {
    catalogue::ALL
}

/// The built-in pattern of this name. Letter case and punctuation do not matter.
pub fn builtin(name: &str) -> Option<&'static Builtin> {
    builtins().iter().find(|entry| is_same_name(entry.name, name))
}

/// It stops at the first difference, since what is tried as a name may be a whole file.
pub fn is_same_name(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|c| !['-', '_', ' ', '\'', '’'].contains(c)).flat_map(char::to_lowercase)
    }
    letters(one).eq(letters(other))
}
