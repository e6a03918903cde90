//! Where a run ends.

use life_core::{Ending, Int, Pattern, Settings};

use crate::cli::analysis::{BudgetArgs, CENSUS_TIME, budget_hint};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::parse;
use crate::cli::progress::Progress;

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct Goal {
    /// Advance by exactly N generations, as in 1000, 1e6 or 2^40
    #[arg(short, long, value_name = "N", value_parser = parse::count, allow_negative_numbers = true)]
    generations: Option<Int>,

    /// Advance to generation N, or until the pattern has settled
    #[arg(long, value_name = "N|stable", value_parser = until, allow_negative_numbers = true)]
    until: Option<Until>,
}

#[derive(Clone)]
enum Until {
    Generation(Int),
    Stable,
}

fn until(text: &str) -> Result<Until, String> {
    if text.eq_ignore_ascii_case("stable") {
        Ok(Until::Stable)
    } else {
        parse::count(text).map(Until::Generation)
    }
}

impl Goal {
    /// Whether [`generation`](Self::generation) looks at the pattern's cells.
    pub fn needs_cells(&self) -> bool {
        matches!(self.until, Some(Until::Stable))
    }

    /// The generation at which a run from `pattern` ends.
    pub fn generation(&self, pattern: &Pattern, budget: &BudgetArgs, settings: &Settings) -> Outcome<Int> {
        if budget.is_given() && !matches!(self.until, Some(Until::Stable)) {
            return Err(Failure::usage("--max-time and --max-generations go with --until stable"));
        }
        let start = pattern.generation();
        match &self.until {
            Some(Until::Generation(end)) if end < start => Err(Failure::new(format_args!(
                "generation {end} is past: the pattern is already at generation {start}"
            ))
            .with_hint("-g N advances by N generations from there")),
            Some(Until::Generation(end)) => Ok(end.clone()),
            Some(Until::Stable) => lifespan(pattern, budget, settings),
            None => Ok(start + self.generations.clone().unwrap_or_default()),
        }
    }
}

fn lifespan(pattern: &Pattern, budget: &BudgetArgs, settings: &Settings) -> Outcome<Int> {
    let _progress = Progress::of_simulation(settings.monitor.clone(), None);
    let census = life_core::census(pattern, &budget.options(CENSUS_TIME, settings.clone()))?;
    let failure = match (&census.lifespan, &census.ending) {
        (Some(lifespan), _) => return Ok(lifespan.clone()),
        (None, Ending::Grows) => Failure::new("the pattern never settles: it grows for ever"),
        (None, _) => Failure::new(format_args!("the pattern's lifespan is {census}")),
    };
    Err(failure.with_hint(budget_hint(&census).unwrap_or("-g N advances it by N generations")))
}
