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
    let wanted = name_key(name);
    builtins().iter().find(|entry| name_key(entry.name) == wanted)
}

/// Equal for two spellings of one name.
pub(crate) fn name_key(name: &str) -> String {
    name.to_lowercase().replace(['-', '_', ' ', '\'', '’'], "")
}
