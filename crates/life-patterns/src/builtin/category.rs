//! The headings of the library.

use std::fmt;

/// What a pattern is listed under. It displays as the word that `life patterns --kind` takes.
///
/// The first five are the kinds that analysis finds. The rest part the patterns that it says settle, or cannot tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it")]
pub enum Category {
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    Puffer,
    /// It grows in some other way than a gun or a puffer does.
    Growth,
    Methuselah,
    /// A small, common shape that soon settles or dies.
    Seed,
    /// A conduit, converter, reflector or eater, mostly with its input.
    Circuit,
    Reaction,
    /// A piece of a fuse, wick or agar.
    Fuse,
    Other,
}

const NAMES: [(Category, &str, &str); 12] = [
    (Category::StillLife, "still-life", "Still lifes"),
    (Category::Oscillator, "oscillator", "Oscillators"),
    (Category::Spaceship, "spaceship", "Spaceships"),
    (Category::Gun, "gun", "Guns"),
    (Category::Puffer, "puffer", "Puffers"),
    (Category::Growth, "growth", "Other growth"),
    (Category::Methuselah, "methuselah", "Methuselahs"),
    (Category::Seed, "seed", "Seeds and sparks"),
    (Category::Circuit, "circuit", "Circuits"),
    (Category::Reaction, "reaction", "Reactions"),
    (Category::Fuse, "fuse", "Fuses and agars"),
    (Category::Other, "other", "Others"),
];

impl Category {
    /// Every category, in the library's order.
    pub fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().map(|names| names.0)
    }

    /// Its heading in a list, such as `Still lifes`.
    pub fn heading(self) -> &'static str {
        NAMES[self as usize].2
    }

    /// The one that displays as `word`.
    pub fn named(word: &str) -> Option<Self> {
        NAMES.iter().find(|names| names.1 == word).map(|names| names.0)
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}
