//! What a search ends with.

use std::fmt;

use life_analysis::Resource;
use life_patterns::pattern::Pattern;
use serde::ser::{Error, Serialize, SerializeMap, Serializer};

/// The outcome of a search. It serializes as `life solve --json` prints it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// Whether the question is settled, and how.
    pub verdict: Verdict,
    /// By rising population. While the verdict is unknown, they are the best so far.
    pub solutions: Vec<Solution>,
    /// The limit that ended the search.
    pub limit: Option<Resource>,
    /// The longest front of a ship or an oscillator, while the verdict is unknown and there is no solution.
    pub partial: Option<Pattern>,
    /// What was looked for and where, in words that can follow "no".
    pub problem: String,
}

/// It displays as `found`, `none` or `unknown`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The solutions are what was asked for: one, the smallest or all.
    Found,
    /// It is proved that the problem has no solution.
    None,
    /// The search is not over.
    Unknown,
}

/// A pattern that an ordinary engine has shown to meet the problem.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// In its place.
    pub pattern: Pattern,
    /// What people call it, if it is known.
    pub name: Option<&'static str>,
    /// That of a periodic pattern.
    pub apgcode: Option<String>,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Found => "found",
            Self::None => "none",
            Self::Unknown => "unknown",
        })
    }
}

struct Rle<'a>(&'a Pattern);

impl Serialize for Rle<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0.to_rle().map_err(S::Error::custom)?)
    }
}

impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut record, solutions) = (serializer.serialize_map(Some(7))?, self.solutions.iter());
        record.serialize_entry("result", &self.verdict.to_string())?;
        record.serialize_entry(
            "solutions",
            &Vec::from_iter(solutions.clone().map(|each| Rle(&each.pattern))),
        )?;
        record.serialize_entry("limit", &self.limit)?;
        record.serialize_entry("names", &Vec::from_iter(solutions.clone().map(|each| each.name)))?;
        record.serialize_entry("apgcodes", &Vec::from_iter(solutions.map(|each| &each.apgcode)))?;
        record.serialize_entry("partial", &self.partial.as_ref().map(Rle))?;
        record.serialize_entry("problem", &self.problem)?;
        record.end()
    }
}
