//! What an analysis may spend, and which cells it counts.

use std::fmt;
use std::time::Duration;

use life_engines::settings::Settings;
use life_model::limits::Limits;

/// The budget of [`identify`](crate::identify) and [`census`](crate::census). When it is spent, the answer
/// is "unknown". Start from the default and assign to the fields that you want to change.
#[derive(Clone, Debug)]
pub struct AnalysisOptions {
    /// How many generations to wait for the pattern to repeat. The default is 10^12.
    pub max_generations: u64,
    /// The population at which to give up. The default is no limit.
    pub max_population: u64,
    /// The default is five seconds. With `None` the answer does not depend on the machine's speed.
    pub max_time: Option<Duration>,
    /// The engine, the monitor that shows progress and cancels, and the memory limit for the pattern and all
    /// that is made from it together.
    pub settings: Settings,
    /// By default a History or Super pattern evolves under its own rule, so its walls act, but only its live cells are
    /// compared, counted and named. With this, marks and walls are cells like any other.
    pub marks_are_cells: bool,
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
            max_time: Some(Duration::from_secs(5)),
            settings: Settings::default(),
            marks_are_cells: false,
        }
    }
}

/// The part of a budget that ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Limit {
    /// [`AnalysisOptions::max_generations`].
    Generations,
    /// [`AnalysisOptions::max_population`].
    Population,
    /// [`AnalysisOptions::max_time`].
    Time,
    /// [`Settings::max_memory`].
    Memory,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Generations => "generation",
            Self::Population => "population",
            Self::Time => "time",
            Self::Memory => "memory",
        })
    }
}
