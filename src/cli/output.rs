//! Writing a pattern: where to, in which format, and whether gzipped.

use std::path::{Path, PathBuf};

use clap::ValueHint;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use life_core::files::{self, Format, Original, Warning, WriteOptions, check_write, extension, is_gzip};
use life_core::{ErrorKind, Limits, Monitor, Pattern, Rule};
use life_editor::flags::worded;

use super::failure::{Failure, Outcome};
use super::interrupt;
use super::messages::warn;
use super::progress::Progress;
use super::target::Target;

#[derive(clap::Args)]
#[group(skip)]
pub struct OutputArgs {
    /// Save to FILE (.rle, .mc, .cells, .lif, .txt, .csv or .pbm, perhaps with .gz), or - for standard output
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// The format to write, whatever the extension
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = format_parser())]
    to: Option<Format>,
}

pub fn format_parser() -> impl TypedValueParser<Value = Format> {
    let names =
        ["rle", "mc", "cells", "life105", "life106", "text", "apgcode", "pbm"].map(PossibleValue::new);
    PossibleValuesParser::new(names.into_iter().chain([PossibleValue::new("csv").alias("matrix")]))
        .try_map(|name| name.to_lowercase().parse::<Format>())
}

impl OutputArgs {
    /// The output, if either option asks for one.
    pub fn if_wanted(&self) -> Outcome<Option<Output>> {
        (self.output.is_some() || self.to.is_some()).then(|| self.or_stdout()).transpose()
    }

    pub fn or_stdout(&self) -> Outcome<Output> {
        Output::new(self.output.as_deref().unwrap_or(Path::new("-")), self.to)
    }
}

/// A checked target with its format.
pub struct Output {
    pub target: Target,
    pub format: Format,
    /// Whether only the extension gave the format.
    is_implied: bool,
    gzip: bool,
    /// For an apgcode, which is found by analysis.
    pub marks_are_cells: bool,
}

impl Output {
    /// Without a `format`, the extension decides, and a name with none gets RLE.
    pub fn new(path: &Path, format: Option<Format>) -> Outcome<Self> {
        let is_implied = format.is_none();
        let format = format
            .map_or_else(|| Format::for_path(path), Ok)
            .map_err(|error| unknown_extension(path, error))?;
        Ok(Self {
            target: Target::new(path)?,
            format,
            is_implied,
            gzip: is_gzip(path),
            marks_are_cells: false,
        })
    }

    /// Keeps the format of the file that it will replace, where the extension allows that.
    pub fn follow(&mut self, original: &Original) {
        if self.is_implied {
            self.format = original.format_for(self.format);
        }
    }

    /// Whether it is in `format`, and not gzipped.
    pub fn is_plain(&self, format: Format) -> bool {
        self.format == format && !self.gzip
    }

    /// Fails if the format cannot hold `rule`, or the states that a run under it may end with.
    pub fn check_rule(&self, rule: &Rule) -> Outcome {
        let (empty, states) = (Pattern::default().with_rule(rule.clone()), rule.states());
        self.check(&empty)?;
        if self.check(&empty.with_state(0, 0, (states - 1) as u8)?).is_err() {
            let flat = rule.without_marks().map(|bare| format!(", and --rule {bare} gives the live cells"));
            let (title, flat) = (self.format.title(), flat.unwrap_or_default());
            return Err(Failure::new(format_args!("{title} holds only two states, and {rule} has {states}"))
                .about(format_args!("cannot write {}", self.target))
                .with_hint(format_args!("a .rle or .mc file holds any number{flat}")));
        }
        Ok(())
    }

    fn check(&self, pattern: &Pattern) -> Outcome<Vec<Warning>> {
        check_write(pattern, WriteOptions { gzip: self.gzip, ..self.format.into() })
            .map_err(|error| self.explain(error).about(format_args!("cannot write {}", self.target)))
    }

    /// Says what of `pattern` the format cannot hold, and whether Golly could not open the file.
    pub fn warn_of_format(&self, pattern: &Pattern) -> Outcome {
        worded(&self.check(pattern)?).iter().for_each(warn);
        Ok(())
    }

    /// Saves `pattern`, and warns of whatever the format cannot hold.
    pub fn save(&self, pattern: &Pattern, max_memory: u64) -> Outcome {
        self.warn_of_format(pattern)?;
        let _progress = self.target.is_file().then(|| Progress::waiting("saving"));
        self.write(pattern, max_memory)
    }

    /// Saves `pattern` without a word.
    pub fn write(&self, pattern: &Pattern, max_memory: u64) -> Outcome {
        let Self { format, gzip, marks_are_cells, .. } = *self;
        // A signal stops the search for an apgcode, but not the saving of what it has interrupted.
        let monitor = if format == Format::Apgcode { interrupt::monitor() } else { Monitor::new() };
        let options = WriteOptions { format, gzip, marks_are_cells, limits: Limits { max_memory, monitor } };
        self.target.save(|sink| files::write(pattern, options, sink).map_err(|error| self.explain(error)))
    }

    fn explain(&self, error: life_core::Error) -> Failure {
        if error.kind() == ErrorKind::TooLarge && self.format != Format::Macrocell {
            return Failure::from(error).with_hint("a .mc file, or --to mc, holds a pattern of any size");
        }
        error.into()
    }
}

fn unknown_extension(path: &Path, error: life_core::Error) -> Failure {
    let hint = match extension(path).unwrap_or_default().as_str() {
        "png" | "gif" | "svg" | "jpg" | "jpeg" => "`life render` makes pictures".into(),
        _ => format!("use {}, or name a format with --to", Format::EXTENSIONS),
    };
    Failure::usage(error).about(path.display()).with_hint(hint)
}
