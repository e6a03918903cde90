//! What `identify`, `census`, `search`, `find` and `run --until stable` share: the budget, and tables of objects.

use std::time::Duration;

use life_core::Settings;
use life_core::analysis::{AnalysisOptions, Census, Ending, Limit, ObjectCount};
use life_picture::numbers::grouped;
use serde_json::{Value, json};

use super::failure::RAISE_MEMORY;
use super::messages::note;
use super::parse;
use super::source::LoadOptions;

pub const IDENTIFY_TIME: Duration = Duration::from_secs(4);
/// A census is wanted for its result, so it gets longer than the library's default.
pub const CENSUS_TIME: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
#[group(skip)]
#[command(next_help_heading = "Budget (when it is spent, the answer is unknown)")]
pub struct BudgetArgs {
    /// How long to look, as in 30s or 10m [default: 4s to identify, 15s to find a lifespan]
    #[arg(long, value_name = "TIME", value_parser = parse::duration)]
    max_time: Option<Duration>,

    /// How many generations to wait for the pattern to repeat [default: 10^12]
    #[arg(long, value_name = "N", value_parser = parse::small_positive_count::<u64>)]
    max_generations: Option<u64>,
}

impl BudgetArgs {
    pub fn is_given(&self) -> bool {
        self.max_time.is_some() || self.max_generations.is_some()
    }

    pub fn options(&self, default_time: Duration, load: &LoadOptions, settings: Settings) -> AnalysisOptions {
        let mut options = AnalysisOptions::default();
        options.max_time = Some(self.max_time.unwrap_or(default_time));
        options.max_generations = self.max_generations.unwrap_or(options.max_generations);
        (options.settings, options.marks_are_cells) = (settings, load.marks_are_cells());
        options
    }
}

/// How to get further, once `limit` has been reached.
pub fn budget_hint(limit: Limit) -> Option<&'static str> {
    match limit {
        Limit::Time => Some("look for longer with --max-time TIME"),
        Limit::Generations => Some("look further with --max-generations N"),
        Limit::Memory => Some(RAISE_MEMORY),
        _ => None,
    }
}

/// Says how to get further, if a limit was reached. `missing` is what that cost an answer that is not unknown.
pub fn note_limit(limit: Option<Limit>, missing: Option<&str>) {
    match (limit.zip(limit.and_then(budget_hint)), missing) {
        (Some((limit, hint)), Some(missing)) => {
            note(format_args!("the {limit} limit was reached before {missing}; {hint}"))
        }
        (Some((_, hint)), None) => note(hint),
        (None, _) => {}
    }
}

pub fn census_json(census: &Census) -> Value {
    json!({
        "lifespan": census.lifespan.as_ref().map(ToString::to_string),
        "population": census.population.as_ref().map(ToString::to_string),
        "objects": objects_json(&census.objects),
        "ending": census.ending.to_string(),
        "limit": census.limit.map(|limit| limit.to_string()),
    })
}

pub fn objects_json(objects: &[ObjectCount]) -> Value {
    objects.iter().map(|object| object_json(&object.apgcode, object.name, object.count)).collect()
}

pub fn object_json(apgcode: &str, name: Option<&str>, count: u64) -> Value {
    json!({ "apgcode": apgcode, "name": name, "count": count })
}

/// The lifespan, population and objects, for people.
pub fn census_text(census: &Census) -> String {
    let summary = match (&census.ending, &census.lifespan, &census.population) {
        (Ending::Grows, ..) => "lifespan    none: it grows for ever\n".to_owned(),
        (_, Some(lifespan), Some(cells)) => {
            format!("lifespan    {}\npopulation  {}\n", grouped(lifespan), grouped(cells))
        }
        _ => return format!("lifespan    {census}\n"),
    };
    if let Some(limit) = census.limit {
        return format!("{summary}objects     not counted: the {limit} limit was reached\n");
    }
    let rows = census
        .objects
        .iter()
        .map(|object| [grouped(object.count), title(&object.apgcode, object.name), object.apgcode.clone()]);
    summary + &table(["count", "object", "apgcode"], rows)
}

/// An object's name, or else what its apgcode says of it.
pub fn title(apgcode: &str, name: Option<&str>) -> String {
    let prefix =
        apgcode.trim_start_matches("ov_").trim_start_matches('x').split('_').next().unwrap_or_default();
    let (kind, number) = prefix.split_at(prefix.find(|c: char| c.is_ascii_digit()).unwrap_or(prefix.len()));
    match (name, kind) {
        (Some(name), _) => name.to_owned(),
        (None, "s") => format!("{number}-cell still life"),
        (None, "p") => format!("period-{number} oscillator"),
        (None, "q") => format!("period-{number} spaceship"),
        (None, "yl") => format!("period-{number} gun or puffer"),
        (None, _) => "unresolved".to_owned(),
    }
}

/// A blank line, then columns under headings, the first aligned right. Nothing if there are no rows.
pub fn table<const N: usize>(headings: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    /// A longer entry pushes the rest of its own row along, and no other.
    const WIDEST: usize = 32;
    let rows = Vec::from_iter([headings.map(String::from)].into_iter().chain(rows));
    if rows.len() == 1 {
        return String::new();
    }
    let lengths = |column: usize| rows.iter().map(move |row| row[column].chars().count());
    let widths: [usize; N] =
        std::array::from_fn(|column| lengths(column).filter(|&n| n <= WIDEST).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        let rest: String =
            row.iter().zip(widths).skip(1).map(|(text, width)| format!("  {text:width$}")).collect();
        format!("{:>width$}{}\n", row[0], rest.trim_end(), width = widths[0])
    };
    ["\n".to_owned()].into_iter().chain(rows.iter().map(line)).collect()
}
