//! The patterns that come with the library.

mod category;
mod entry;
mod facts;

use std::sync::LazyLock;

pub use category::Category;
pub use entry::Builtin;
pub use facts::Facts;

/// A heading, the listed entries, a second heading and the unlisted ones.
pub const CATALOGUE: &str = include_str!("catalogue.tsv");

/// Every entry, and how many of them are listed. Only the ends of lines are looked for, so that start-up stays quick.
static ENTRIES: LazyLock<(Vec<Builtin>, usize)> = LazyLock::new(|| {
    let (mut entries, mut listed) = (Vec::new(), 0);
    for row in CATALOGUE.lines() {
        if row.starts_with('#') {
            listed = entries.len();
        } else {
            entries.push(Builtin { row });
        }
    }
    (entries, listed)
});

/// Every built-in pattern: Life's by [category](Category), the best known of each first, and then a few for each other
/// family of rules.
pub fn builtins() -> &'static [Builtin] {
    &ENTRIES.0[..ENTRIES.1]
}

/// The [`builtins`], and then those of them that another name gives in another orientation.
pub fn every_builtin() -> &'static [Builtin] {
    &ENTRIES.0
}

/// The built-in pattern that has this name or [alias](Builtin::aliases). Letter case, spaces and the marks `-_',()` do
/// not matter.
pub fn builtin(name: &str) -> Option<&'static Builtin> {
    let is_it = |known| is_same_name(known, name);
    let entries = || every_builtin().iter();
    entries().find(|entry| is_it(entry.name())).or_else(|| entries().find(|entry| entry.aliases().any(is_it)))
}

/// It stops at the first difference, since what is tried as a name may be a whole file.
pub fn is_same_name(one: &str, other: &str) -> bool {
    letters(one).eq(letters(other))
}

/// What counts in a name. Dots and slashes do, so that a path to a missing file is not taken for one.
pub fn letters(name: &str) -> impl Iterator<Item = char> {
    name.chars()
        .filter(|c| !matches!(c, '-' | '_' | ' ' | '\'' | '’' | ',' | '(' | ')'))
        .flat_map(char::to_lowercase)
}
