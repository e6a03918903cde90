//! `life convert`.

use std::mem::ManuallyDrop;
use std::path::PathBuf;

use clap::ValueHint;
use life_core::files::Format;

use crate::cli::failure::Outcome;
use crate::cli::output::{Output, format_parser};
use crate::cli::source::PatternArgs;

pub const ABOUT: &str = "Change a pattern's format";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
pub struct Args {
    #[command(flatten)]
    pattern: PatternArgs,

    /// A file (.rle, .mc, .cells, .lif, .txt, .csv or .pbm, perhaps with .gz), or - for standard output
    #[arg(value_hint = ValueHint::FilePath)]
    out: PathBuf,

    /// The format to write, whatever the extension
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_parser())]
    to: Option<Format>,
}

impl Args {
    pub fn run(self) -> Outcome {
        let mut output = Output::new(&self.out, self.to)?;
        let pattern = ManuallyDrop::new(self.pattern.load_before_saving([&mut output])?);
        output.save(&pattern, self.pattern.options.max_memory())
    }
}
