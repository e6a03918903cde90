//! What an analysis may spend, and which cells it counts.

use std::fmt;
use std::time::Duration;

use life_engines::settings::Settings;
use life_model::limits::Limits;
use serde::{Deserialize, Serialize};

use crate::library::Library;

/// The [usual](MaxTime::Usual) time to say what a pattern is, or to find the period of what is looked for.
pub const IDENTIFY_TIME: Duration = Duration::from_secs(4);
/// The [usual](MaxTime::Usual) time for a census, which is wanted for its result and so gets longer.
pub const CENSUS_TIME: Duration = Duration::from_secs(15);
/// The [usual](MaxTime::Usual) time to check a period that is claimed, which is for patterns too large for any other way.
pub const PERIOD_TIME: Duration = Duration::from_secs(600);

/// The budget of [`identify`](crate::identify) and [`census`](crate::census). When it is spent, the answer
/// is "unknown". The default is the `life` program's.
#[derive(Clone, Debug)]
pub struct AnalysisOptions {
    /// How many generations to wait for the pattern to repeat. The default is 10^12.
    pub max_generations: u64,
    /// The population at which to give up. The default is no limit.
    pub max_population: u64,
    /// How long to look.
    pub max_time: MaxTime,
    /// The engine, the monitor that shows progress and cancels, and the memory limit for the pattern and all
    /// that is made from it together.
    pub settings: Settings,
    /// By default a History or Super pattern evolves under its own rule, so its walls act, but only its live cells are
    /// compared, counted and named. With this, marks and walls are cells like any other.
    pub marks_are_cells: bool,
    /// Where names come from. The default is the built-in patterns alone.
    pub library: Library,
}

impl From<Limits> for AnalysisOptions {
    fn from(limits: Limits) -> Self {
        Self { settings: limits.into(), ..Self::default() }
    }
}

impl Default for AnalysisOptions {
    fn default() -> Self {
        Self {
            max_generations: 1_000_000_000_000,
            max_population: u64::MAX,
            max_time: MaxTime::Usual,
            settings: Settings::default(),
            marks_are_cells: false,
            library: Library::default(),
        }
    }
}

/// How long an analysis may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MaxTime {
    /// [`CENSUS_TIME`] for a census, [`PERIOD_TIME`] to check a claimed period, and [`IDENTIFY_TIME`] for anything else.
    Usual,
    /// So long.
    Of(Duration),
    /// The answer then does not depend on the machine's speed.
    Unlimited,
}

impl MaxTime {
    /// The same, with `usual` as the usual time.
    pub fn or(self, usual: Duration) -> Self {
        if self == Self::Usual { Self::Of(usual) } else { self }
    }

    pub(crate) fn duration(self) -> Option<Duration> {
        match self {
            Self::Usual => Some(IDENTIFY_TIME),
            Self::Of(time) => Some(time),
            Self::Unlimited => None,
        }
    }
}

/// What an analysis can run out of. It displays and serializes as the word before "limit".
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Resource {
    /// [`AnalysisOptions::max_generations`].
    #[serde(rename = "generation")]
    Generations,
    /// [`AnalysisOptions::max_population`].
    Population,
    /// [`AnalysisOptions::max_time`].
    Time,
    /// [`Limits::max_memory`].
    Memory,
}

impl fmt::Display for Resource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Generations => "generation",
            Self::Population => "population",
            Self::Time => "time",
            Self::Memory => "memory",
        })
    }
}
