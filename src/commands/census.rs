//! `life census`.

use life_core::analysis::Ending;

use crate::cli::analysis::{StudyArgs, census_text, note_limit};
use crate::cli::failure::Outcome;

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
    study: StudyArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        let census = self.study.report(life_core::analysis::census, census_text)?;
        let is_known = !matches!(census.ending, Ending::Unknown { .. });
        note_limit(census.limit, is_known.then_some("the objects were counted"));
        Ok(())
    }
}
