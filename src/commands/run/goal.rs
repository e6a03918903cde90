//! Where a run ends.

use life_core::{Int, Pattern};

use crate::cli::{Failure, Outcome, parse};

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Goal {
    /// Advance by exactly N generations, as in 1000, 1e6 or 2^40
    #[arg(short, long, value_name = "N", value_parser = parse::count, allow_negative_numbers = true)]
    generations: Option<Int>,

    /// Advance to generation N
    #[arg(long, value_name = "N", value_parser = parse::count, allow_negative_numbers = true)]
    until: Option<Int>,
}

impl Goal {
    /// The generation at which a run from `pattern` ends.
    pub fn generation(&self, pattern: &Pattern) -> Outcome<Int> {
        let start = pattern.generation();
        match &self.until {
            Some(end) if end < start => Err(Failure::new(format_args!(
                "generation {end} is past: the pattern is already at generation {start}"
            ))
            .with_hint("-g N advances by N generations from there")),
            Some(end) => Ok(end.clone()),
            None => Ok(start + self.generations.clone().unwrap_or_default()),
        }
    }
}
