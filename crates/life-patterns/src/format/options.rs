//! What a caller can ask of reading.

use std::path::PathBuf;

use life_model::limits::Limits;
use life_model::rule::Rule;

use super::kind::Format;

/// How [`read`](super::read) works.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// Replaces the file's rule and grid, as if the file had named it. If that changes the grid, a
    /// pattern that would lose cells where it stands is centred instead. A state that it lacks is an
    /// error, but for the marks of History and Super, which a rule of two states drops.
    pub rule: Option<Rule>,
    /// Where to look, in order, for a rule file that the pattern names. A rule that the file itself defines comes first.
    pub rule_folders: Vec<PathBuf>,
    /// Rules that the pattern may name, which come before those of the folders.
    pub known_rules: Vec<Rule>,
    /// Reads the input as this format, where its content would leave a doubt or suggest another.
    /// [`Format::Life106`] takes any list of coordinates.
    pub format: Option<Format>,
    /// The characters of a drawing, for states 0, 1, 2 and so on: `" @~#"` for WireWorld.
    pub symbols: Option<String>,
    /// The memory is for the pattern while it is built, and for its rule.
    pub limits: Limits,
}

impl From<Limits> for ReadOptions {
    fn from(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
}
