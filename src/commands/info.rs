//! `life info`.

use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::path::Path;

use life_core::Pattern;

use crate::cli::failure::Outcome;
use crate::cli::source::{PatternArgs, Source};
use crate::cli::summary::Summary;
use crate::cli::target::Target;

pub const ABOUT: &str =
    "Show a pattern's format, name, comments, rule, states, generation, population and bounds";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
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
        let Source { pattern, format, .. } = &*source;
        // Comments may run to megabytes, so they are not copied.
        let write = if self.json { write_json } else { write_text };
        Target::new(Path::new("-"))?.save(|out| Ok(write(out, pattern, format)?))
    }
}

fn write_json(out: &mut dyn Write, pattern: &Pattern, format: &str) -> io::Result<()> {
    let mut json = Summary::of_pattern(pattern).json();
    json["format"] = format.into();
    json["name"] = pattern.name().into();
    write!(out, r#"{},"comments":"#, json.to_string().strip_suffix('}').expect("it is an object"))?;
    serde_json::to_writer(&mut *out, pattern.comments())?;
    writeln!(out, "}}")
}

fn write_text(out: &mut dyn Write, pattern: &Pattern, format: &str) -> io::Result<()> {
    if let Some(name) = pattern.name() {
        writeln!(out, "name        {name}")?;
    }
    write!(out, "format      {format}\n{}", Summary::of_pattern(pattern))?;
    if !pattern.comments().is_empty() {
        writeln!(out)?;
    }
    pattern.comments().iter().try_for_each(|line| writeln!(out, "{line}"))
}
