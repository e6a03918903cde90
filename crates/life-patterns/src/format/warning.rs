//! What reading or writing lost, or had to assume.

use std::fmt;

use life_model::error::ReadOption;
use life_model::int::Int;
use life_model::memory::format_bytes;
use life_model::rule::Rule;

use super::kind::Format;

/// Something that the user should hear of, although the file was read or written. It displays as a sentence.
///
/// Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant explains its fields")]
pub enum Warning {
    /// Another pattern starts at `line`, and only the first was read.
    OtherPatterns { line: u64 },
    /// A PBM file has further images, and only the first was read.
    OtherImages,
    /// A PNG file is an animation, and only its first picture was read.
    Animation,
    /// The comments from `line` on were dropped, being over `limit` bytes.
    CommentsDropped { line: u64, limit: u64 },
    /// Cells that are written `?`, first at `line`, were read as dead.
    UnknownCells { line: u64 },
    /// So many `cells` were dropped, being outside the grid of `rule`.
    OutsideGrid { cells: Int, rule: Rule },
    /// The marks of a History or Super pattern were dropped, since `rule` has two states.
    MarksDropped { rule: Rule },
    /// Walls were among those marks, so the live cells may evolve differently.
    WallsDropped,
    /// The file sets no rule, so it has `rule`, although a comment mentions another.
    RuleInComment { mentioned: Rule, rule: Rule },
    /// The prefix of an apgcode makes a `claim`, such as `a still life`, which is false under `rule`.
    WrongPrefix { claim: String, rule: Rule },
    /// Two columns of numbers were read as cells, and could be coordinates.
    CouldBeCoordinates,
    /// Something unusual was taken in its likeliest sense, which `reading` describes. Nothing was dropped.
    Assumed { line: Option<u64>, reading: String },
    /// The cells may be wrong. Only naming the format has kept this `cause` from being an error.
    Doubt { cause: String },

    /// `format` cannot hold these parts of the pattern.
    NotHeld { format: Format, parts: Vec<Unheld> },
    /// A matrix is so narrow that it could be read back as coordinates.
    NarrowMatrix,
    /// Nothing is lost, but Golly or other programs may fail to read the file, for this `cause`.
    OtherPrograms { cause: String },
}

/// A part of a pattern that some formats cannot hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unheld {
    /// This rule, whatever its grid.
    Rule(Rule),
    /// The grid of this rule.
    Grid(Rule),
    /// This generation.
    Generation(Int),
    /// The file that defines this rule.
    RuleFile(Rule),
}

pub(super) const CELLS_OR_COORDINATES: &str = "two columns of small numbers could be cells or coordinates";

impl Warning {
    /// The sentence, with each option that it points to as `spell` names it.
    pub fn worded(&self, spell: impl Fn(ReadOption) -> String) -> String {
        match self {
            Self::OtherPatterns { line } => {
                format!("line {line}: another pattern starts here; only the first was read")
            }
            Self::OtherImages => "another image follows; only the first was read".into(),
            Self::Animation => "the image is an animation; only its first picture was read".into(),
            Self::CommentsDropped { line, limit } => format!(
                "line {line}: comments from here on are over the limit of {} and were dropped",
                format_bytes(*limit)
            ),
            Self::UnknownCells { line } => {
                format!("line {line}: unknown cells, written ?, were read as dead")
            }
            Self::OutsideGrid { cells, rule } => {
                let cells_were = if *cells == 1 { "cell was" } else { "cells were" };
                format!("{cells} {cells_were} outside the grid of {rule} and dropped")
            }
            Self::MarksDropped { rule } => {
                format!("the pattern's marks were dropped, and its live cells loaded under {rule}")
            }
            Self::WallsDropped => {
                "the pattern had walls (state 6), which kill their neighbours, so it may evolve differently"
                    .into()
            }
            Self::RuleInComment { mentioned, rule } => {
                format!("a comment mentions {mentioned}, but the file sets no rule, so it is {rule}")
            }
            Self::WrongPrefix { claim, rule } => format!(
                "the apgcode stands for {claim}, which its cells are not under {rule}; a code holds no rule, so give its own with {}",
                spell(ReadOption::Rule)
            ),
            Self::CouldBeCoordinates => format!(
                "{CELLS_OR_COORDINATES}, and were read as cells, as they are written; for coordinates, use {}",
                spell(Format::Life106.as_option())
            ),
            Self::Assumed { line: Some(line), reading } => format!("line {line}: {reading}"),
            Self::Assumed { line: None, reading: words }
            | Self::Doubt { cause: words }
            | Self::OtherPrograms { cause: words } => words.clone(),
            Self::NotHeld { format, parts } => {
                let parts = Vec::from_iter(parts.iter().map(Unheld::to_string)).join(" or ");
                format!("{} cannot hold {parts}; RLE and macrocell can", format.title())
            }
            Self::NarrowMatrix => {
                format!("a matrix so narrow may be read back only with {}", spell(Format::Matrix.as_option()))
            }
        }
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(|option| option.to_string()))
    }
}

impl fmt::Display for Unheld {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(rule) => write!(f, "the rule {}", rule.name()),
            Self::Grid(rule) => write!(f, "the grid {}", rule.grid()),
            Self::Generation(generation) => write!(f, "the generation {generation}"),
            Self::RuleFile(rule) => write!(f, "the file that defines {}", rule.name()),
        }
    }
}
