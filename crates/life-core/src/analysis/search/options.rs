//! What a search is told.

use super::soup::Symmetry;
use crate::error::Result;
use crate::rule::Rule;
use crate::settings::Settings;

/// How to [`search`](crate::search). Start from the default and assign to the fields that you want to change.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchOptions {
    /// The rule and grid. The default is B3/S23 on the unbounded plane.
    pub rule: Rule,
    /// The shape of the soups. The default is `C1`.
    pub symmetry: Symmetry,
    /// A soup counts as `zz_UNKNOWN` if it is not understood within about this many generations. The
    /// default is 100,000.
    pub max_generations: u64,
    /// Or if it grows beyond about this many cells. The default is 20,000.
    pub max_population: u64,
    /// Whether the memory limit is for all threads and the haul together. The default, `false`, gives all of it
    /// to each thread.
    ///
    /// A shared limit counts as at least 8 MiB, and allows a thread for every 32 MiB. A soup may take three
    /// quarters of it, however many threads there are. The search ends early if it finds so many kinds of
    /// object that their counts take an eighth.
    pub shares_memory: bool,
    /// The threads, the memory limit, and the monitor that counts soups and cancels.
    pub settings: Settings,
}

impl SearchOptions {
    pub(crate) fn check_rule(&self) -> Result<()> {
        self.rule.phases("a soup search").map(drop)
    }
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self {
            rule: Rule::default(),
            symmetry: Symmetry::default(),
            max_generations: 100_000,
            max_population: 20_000,
            shares_memory: false,
            settings: Settings::default(),
        }
    }
}
