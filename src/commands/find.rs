//! `life find`.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use life_core::toolkit::Match;
use life_picture::numbers::grouped;

use crate::cli::analysis::{StudyArgs, json_line, note_limit, table};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::messages::note;
use crate::cli::progress::Progress;
use crate::cli::stdout::print;

pub const ABOUT: &str =
    "Find where an object stands, in any orientation and phase, with no other live cell touching it";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(after_help = "\
The budget is for finding NEEDLE's period.

Examples:
  life find eater scene.rle
  life run acorn -g 5206 -o - | life find glider - --json")]
pub struct Args {
    /// What to find, given as PATTERN is. It is taken under PATTERN's rule
    #[arg(value_hint = ValueHint::FilePath)]
    needle: PathBuf,

    #[command(flatten)]
    study: StudyArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        if self.needle == Path::new("-") && self.study.pattern.pattern == self.needle {
            return Err(Failure::usage("only one pattern can come from standard input"));
        }
        let haystack = self.study.pattern.load()?.pattern;
        let needle = self
            .study
            .pattern
            .options
            .under(haystack.rule().clone().with_grid_of("")?)
            .load(&self.needle)?
            .pattern;
        let mut options = self.study.options();
        let room = &mut options.settings.limits.max_memory;
        *room = room.saturating_sub(haystack.memory() + needle.memory());
        let progress = Progress::waiting("searching");
        let found = life_core::toolkit::find(&haystack, &needle, &options)?;
        drop(progress);
        print(if self.study.json { json_line(&found) } else { as_text(&found.matches) })?;
        note_limit(
            found.limit,
            Some("the needle's period was known, so only its first phase was looked for"),
        );
        if found.reaches_twisted_edge {
            note(
                "cells live at the edge of this twisted grid, and an object that lies across it is not found",
            );
        }
        Ok(())
    }
}

fn as_text(matches: &[Match]) -> String {
    let rows = matches.iter().map(|Match { bounds, transform, phase, .. }| {
        [bounds.x.to_string(), bounds.y.to_string(), transform.to_string(), phase.to_string()]
    });
    format!("matches  {}\n{}", grouped(matches.len()), table(["x", "y", "transform", "phase"], rows))
}
