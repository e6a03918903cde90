//! How long a pattern lives and what it leaves.

use std::collections::BTreeMap;
use std::fmt;

use super::lab::{Halt, Lab, if_affordable};
use super::objects::{Catalogue, Label};
use super::outcome::{self, History, Outcome};
use super::{AnalysisOptions, Limit};
use crate::error::Result;
use crate::int::Int;
use crate::pattern::Pattern;

/// What became of a pattern. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// How the run ended.
    pub ending: Ending,
    /// If the pattern settled, the first generation from which it consists only of periodic objects that
    /// never interact again. On a finite grid, the first generation of its cycle.
    pub lifespan: Option<Int>,
    /// The population at that generation.
    pub population: Option<Int>,
    /// Commonest first. A gun or puffer is `yl` and its period, and its output is not counted. Whatever
    /// could not be resolved is `zz_UNKNOWN`.
    pub objects: Vec<ObjectCount>,
}

/// How a [`Census`] ended.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It has a lifespan.
    Settles,
    /// A gun or puffer makes it grow for ever.
    Grows,
    /// The budget ran out.
    #[non_exhaustive]
    Unknown {
        /// The part that ran out.
        limit: Limit,
        /// The last generation that was examined.
        generation: Int,
        /// Whether the population was then well above anything seen in the first half of the run.
        growing: bool,
    },
}

/// The objects of one kind.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ObjectCount {
    /// Catagolue's code, such as `xs4_33`.
    pub apgcode: String,
    /// The common name, such as `block`.
    pub name: Option<&'static str>,
    /// How many there are.
    pub count: u64,
}

/// Runs `pattern` until it settles, and counts the objects that are left.
///
/// ```
/// let pattern = life_core::builtin("r-pentomino").unwrap().pattern();
/// let census = life_core::census(&pattern, &Default::default())?;
/// assert_eq!(census.lifespan, Some(1103.into()));
/// assert_eq!((census.objects[0].name, census.objects[0].count), (Some("block"), 8));
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn census(pattern: &Pattern, options: &AnalysisOptions) -> Result<Census> {
    let (lab, mut catalogue) = (Lab::new(pattern.rule(), options), Catalogue::default());
    let (outcome, history) = outcome::discover(&lab, &mut catalogue, pattern)?;
    Census::take(&lab, &mut catalogue, &outcome, &history)
}

impl Census {
    pub(super) fn take(
        lab: &Lab,
        catalogue: &mut Catalogue,
        outcome: &Outcome,
        history: &History,
    ) -> Result<Self> {
        let labels = if_affordable(outcome.labels(lab, catalogue, history))?;
        let objects = counted(labels.unwrap_or_else(|| vec![Label::unknown()]));
        let start = match outcome {
            Outcome::Cycle(cycle) => history.start_of_cycle(lab, cycle),
            Outcome::Ash(ash) => history.start_of_ash(lab, ash),
            Outcome::Growth(_) => {
                return Ok(Self { ending: Ending::Grows, lifespan: None, population: None, objects });
            }
            Outcome::Unknown(limit) => Err(Halt::Spent(*limit)),
        };
        match start {
            Ok(start) => {
                let (lifespan, population) = (Some(history.generation(&start)), Some(start.population()));
                Ok(Self { ending: Ending::Settles, lifespan, population, objects })
            }
            Err(Halt::Spent(limit)) => {
                let (generation, growing) = (history.generation(history.latest()), history.is_growing());
                let (ending, objects) =
                    (Ending::Unknown { limit, generation, growing }, counted(vec![Label::unknown()]));
                Ok(Self { ending, lifespan: None, population: None, objects })
            }
            Err(Halt::Failed(error)) => Err(error),
        }
    }
}

fn counted(labels: Vec<Label>) -> Vec<ObjectCount> {
    let mut counts = BTreeMap::new();
    labels.into_iter().for_each(|label| *counts.entry(label).or_insert(0) += 1);
    let count = |(Label { apgcode, name }, count)| ObjectCount { apgcode, name, count };
    let mut objects = Vec::from_iter(counts.into_iter().map(count));
    objects.sort_by_key(|object| std::cmp::Reverse(object.count));
    objects
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A sentence has room for this many kinds of object.
        const LISTED: usize = 12;
        match (&self.ending, &self.lifespan, &self.population) {
            (Ending::Unknown { limit, generation, growing }, ..) => {
                let state = if *growing { "still growing" } else { "not settled" };
                return write!(
                    f,
                    "unknown: {state} at generation {generation}, when the {limit} limit was reached"
                );
            }
            (_, Some(lifespan), _) if self.objects.is_empty() => {
                return write!(f, "is empty from generation {lifespan}");
            }
            (_, Some(lifespan), Some(cells)) => {
                write!(f, "settles at generation {lifespan}, population {cells}:")?
            }
            _ => write!(f, "grows for ever:")?,
        }
        for (index, object) in self.objects.iter().take(LISTED).enumerate() {
            let separator = if index == 0 { "" } else { "," };
            write!(f, "{separator} {} × {}", object.count, object.name.unwrap_or(&object.apgcode))?;
        }
        match self.objects.iter().skip(LISTED).map(|object| object.count).sum::<u64>() {
            0 => Ok(()),
            others => write!(f, " and {others} more"),
        }
    }
}
