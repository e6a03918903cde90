//! `life info`.

use std::mem::ManuallyDrop;

use crate::cli::failure::Outcome;
use crate::cli::source::{PatternArgs, Source};
use crate::cli::stdout::print;
use crate::cli::summary::Summary;

/// Show a pattern's format, name, comments, rule, generation, population and bounds
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pattern: PatternArgs,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        // The system takes a large pattern back faster than it could be dropped.
        let source = ManuallyDrop::new(self.pattern.load()?);
        let Source { pattern, format } = &*source;
        let summary = Summary::of_pattern(pattern);
        if self.json {
            let mut json = summary.json();
            json["format"] = format.as_str().into();
            json["name"] = pattern.name().into();
            json["comments"] = pattern.comments().into();
            return print(format_args!("{json}\n"));
        }
        let name = pattern.name().map(|name| format!("name        {name}\n")).unwrap_or_default();
        let gap = if pattern.comments().is_empty() { "" } else { "\n" };
        let comments: String = pattern.comments().iter().flat_map(|line| [line, "\n"]).collect();
        print(format_args!("{name}format      {format}\n{summary}{gap}{comments}"))
    }
}
