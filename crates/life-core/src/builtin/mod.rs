//! The classic patterns that come with the library.

mod catalogue;
mod entry;
#[cfg(test)]
mod tests;

pub use entry::Builtin;

/// Every built-in pattern, from still lifes to patterns that grow without end, and then a few for each other
/// family of rules.
pub fn builtins() -> &'static [Builtin] {
    catalogue::ALL
}

/// The built-in pattern of this name. Letter case and punctuation do not matter.
pub fn builtin(name: &str) -> Option<&'static Builtin> {
    let letters = |name: &str| name.to_lowercase().replace(['-', '_', ' ', '\''], "");
    let wanted = letters(name);
    builtins().iter().find(|entry| letters(entry.name) == wanted)
}
