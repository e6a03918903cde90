//! `life patterns`.

use life_core::Limits;
use life_core::library::{Filter, Listing};

use crate::cli::analysis::json_line;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::library::{library, suggestion};
use crate::cli::progress::Progress;
use crate::cli::stdout::print;
use crate::cli::{interrupt, parse};

pub const ABOUT: &str = "List the patterns that have names";

/// A longer name pushes the rest of its own line along, and no other.
const WIDEST_NAME: usize = 32;

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None, after_help = "\
Folders of your own files can be listed in LIFE_PATTERN_PATH, as in PATH.

Examples:
  life patterns gosper
  life patterns --kind gun --period 30
  life patterns --speed 'c/4 diagonal' --json")]
pub struct Args {
    /// List only those that mention this word, and describe them
    word: Option<String>,

    /// still-life, oscillator, spaceship, gun, puffer, growth, methuselah, seed, circuit, reaction, fuse or other
    #[arg(long)]
    kind: Option<String>,

    /// List only those of this period
    #[arg(long, value_name = "N", value_parser = parse::small_positive_count::<u64>)]
    period: Option<u64>,

    /// List only those of this speed, as in c/2, 2c/5, 'c/4 diagonal' or oblique
    #[arg(long)]
    speed: Option<String>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        let filter = self.filter().map_err(Failure::usage)?;
        let progress = Progress::waiting("listing");
        let mut found = library().list(&Limits { monitor: interrupt::monitor(), ..Limits::default() })?;
        drop(progress);
        found.retain(|listing| filter.matches(listing));
        if self.json {
            return print(json_line(&found));
        }
        if found.is_empty() {
            return Err(match &self.word {
                Some(word) if self.kind.is_none() && self.period.is_none() && self.speed.is_none() => {
                    Failure::new(format_args!("no pattern mentions {word:?}")).with_hint(suggestion(word))
                }
                _ => Failure::new("no pattern meets those conditions"),
            });
        }
        let lengths = found.iter().map(|listing| listing.name.chars().count());
        let width = lengths.filter(|&length| length <= WIDEST_NAME).max().unwrap_or(0);
        print(found.iter().map(|listing| self.lines(listing, width)).collect::<String>())
    }

    fn filter(&self) -> life_core::Result<Filter> {
        let mut filter = Filter::default().with_word(self.word.as_deref().unwrap_or_default());
        if let Some(kind) = &self.kind {
            filter = filter.with_kind(kind)?;
        }
        if let Some(speed) = &self.speed {
            filter = filter.with_speed(speed)?;
        }
        Ok(self.period.into_iter().fold(filter, Filter::with_period))
    }

    fn lines(&self, listing: &Listing, width: usize) -> String {
        let Listing { name, behaviour, description, credit, aliases, file, .. } = listing;
        let path = file.as_ref().map(|path| path.to_string_lossy().replace(char::is_control, "\u{fffd}"));
        let mut lines = vec![format!("{name:width$}  {behaviour:28}  {}", path.as_ref().unwrap_or(credit))];
        if self.word.is_some() {
            let also = (!aliases.is_empty()).then(|| format!("Also called: {}", aliases.join("; ")));
            let details =
                [Some(description), also.as_ref()].into_iter().flatten().filter(|text| !text.is_empty());
            lines.extend(details.map(|text| format!("{:width$}  {text}", "")));
        }
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }
}
