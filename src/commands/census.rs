//! `life census`.

use life_core::analysis::Ending;

use crate::cli::analysis::{BudgetArgs, CENSUS_TIME, census_json, census_text, note_limit};
use crate::cli::failure::Outcome;
use crate::cli::progress::Progress;
use crate::cli::source::PatternArgs;
use crate::cli::stdout::print;

pub const ABOUT: &str =
    "Run a pattern until it settles, then give its lifespan and count the objects that are left";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(after_help = "\
Examples:
  life census acorn
  life census soup:100x100 --rule B3/S23:T100,100")]
pub struct Args {
    #[command(flatten)]
    pattern: PatternArgs,

    /// Print JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    budget: BudgetArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        let pattern = self.pattern.load()?.pattern;
        let options =
            self.budget.options(CENSUS_TIME, &self.pattern.options, self.pattern.options.settings());
        let progress = Progress::of_simulation(options.settings.limits.monitor.clone(), None);
        let census = life_core::analysis::census(&pattern, &options)?;
        drop(progress);
        print(if self.json { format!("{}\n", census_json(&census)) } else { census_text(&census) })?;
        let is_known = !matches!(census.ending, Ending::Unknown { .. });
        note_limit(census.limit, is_known.then_some("the objects were counted"));
        Ok(())
    }
}
