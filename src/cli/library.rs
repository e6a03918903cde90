//! The patterns that have names: the built-in ones, and those of `LIFE_PATTERN_PATH`.

use std::sync::LazyLock;

use life_core::Limits;
use life_core::library::Library;

use super::interrupt;

/// One for the whole command, so that its folders are looked at once at most.
pub fn library() -> &'static Library {
    static LIBRARY: LazyLock<Library> = LazyLock::new(Library::from_env);
    &LIBRARY
}

/// The words that propose the names nearest to `name`, if any is near.
pub fn guess(name: &str) -> Option<String> {
    let names = library().suggestions(name, &Limits { monitor: interrupt::monitor(), ..Limits::default() });
    (!names.is_empty()).then(|| format!("did you mean {}?", names.join(" or ")))
}

/// A hint for a name that is not known.
pub fn suggestion(name: &str) -> String {
    format!("{}`life patterns` lists the names", guess(name).map(|guess| guess + " ").unwrap_or_default())
}
