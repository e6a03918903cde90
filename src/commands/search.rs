//! `life search`.

use std::time::Instant;

use life_core::{Haul, InstructionSet, Rule, SearchOptions, Symmetry};
use life_picture::numbers::grouped;
use serde_json::{Value, json};

use crate::cli::analysis::{object_json, table, title};
use crate::cli::cluster::ranks;
use crate::cli::failure::{Failure, Outcome, RAISE_MEMORY};
use crate::cli::messages::note;
use crate::cli::progress::Progress;
use crate::cli::rule::{self, RuleArgs};
use crate::cli::stdout::print;
use crate::cli::{interrupt, parse};

/// The table shows a soup for an object that was found at most this often.
const RARE: u64 = 100;

/// Take the census of many random soups, as apgsearch does. Nothing is sent anywhere
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life search --root demo --soups 100,000
  life soup --id demo7 | life play -         watch one of those soups")]
pub struct Args {
    /// The soups are TEXT0, TEXT1 and so on, each made from the SHA-256 of that id
    #[arg(long, value_name = "TEXT", default_value = "life", value_parser = plain_text)]
    root: String,

    /// How many soups
    #[arg(long, value_name = "N", default_value = "100,000", value_parser = parse::small_count::<u64>)]
    soups: u64,

    /// The number of the first soup
    #[arg(long, value_name = "N", default_value = "0", value_parser = parse::small_count::<u64>)]
    first: u64,

    /// The soups' shape, by Catagolue's name: C1, 8x32, C2_4, D4_+1, D8_1 and so on
    #[arg(long, value_name = "NAME", default_value = "C1")]
    symmetry: Symmetry,

    /// A rule of two states and range 1, with any grid, as in B36/S23, HighLife or B3/S23:T64,64
    #[arg(short, long, default_value = "B3/S23", help_heading = "Rule")]
    rule: String,

    #[command(flatten)]
    rules: RuleArgs,

    /// The most threads to use; the result never depends on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse::small_positive_count::<usize>)]
    threads: Option<usize>,

    /// The widest vector instructions to use [default: the best that the processor has]
    #[arg(long, value_name = "SET", ignore_case = true, value_parser = parse::instruction_set())]
    simd: Option<InstructionSet>,

    /// Count a soup as zz_UNKNOWN if it is not understood within about N generations [default: 100,000]
    #[arg(long, value_name = "N", value_parser = parse::small_positive_count::<u64>)]
    max_generations: Option<u64>,

    /// Count a soup as zz_UNKNOWN if it grows beyond about N cells [default: 20,000]
    #[arg(long, value_name = "N", value_parser = parse::small_positive_count::<u64>)]
    max_population: Option<u64>,

    /// The most memory for all threads together, as in 512M or 8G [default: half of what there is]
    #[arg(long, value_name = "SIZE", value_parser = parse::size)]
    max_memory: Option<u64>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn plain_text(text: &str) -> Result<String, &'static str> {
    if text.contains(char::is_control) { Err("it must not hold control characters") } else { Ok(text.into()) }
}

impl Args {
    pub fn run(self) -> Outcome {
        let end = self.first.checked_add(self.soups);
        let end = end.ok_or_else(|| Failure::usage("--first and --soups must add up to less than 2^64"))?;
        let options = self.options()?;
        let (_hold, start) = (interrupt::hold(), Instant::now());
        let (monitor, total) = (options.settings.monitor.clone(), self.soups);
        let progress = Progress::start(move || {
            let done = monitor.soups();
            let words = format!("{} of {}, {}", grouped(done), grouped(total), rate(done, start));
            (Some(done as f64 / total as f64), words)
        });
        let haul = ranks::search(&self.root, self.first..end, &options)?;
        drop(progress);
        print(if self.json {
            format!("{}\n", self.as_json(&haul, &options.rule))
        } else {
            self.as_text(&haul, &options.rule)
        })?;
        if !self.json {
            let done = haul.soups.end - haul.soups.start;
            note(format_args!("took {:.2} s, {}", start.elapsed().as_secs_f64(), rate(done, start)));
        }
        if haul.soups_out_of_memory > 0 {
            note(format_args!(
                "{} of the soups reached the memory limit; raise it with --max-memory SIZE",
                grouped(haul.soups_out_of_memory)
            ));
        }
        let next = haul.soups.end;
        let stopped = format!("stopped before soup {}{next}", self.root);
        let failure = match options.settings.monitor.is_cancelled() {
            _ if next == end => return Ok(()),
            true => Failure::interrupted(stopped),
            false => Failure::new(format_args!(
                "{stopped}: the counts of more kinds of object would not fit in memory"
            ))
            .with_hint(RAISE_MEMORY),
        };
        Err(failure
            .with_hint(format_args!("to continue, search again with --first {next} --soups {}", end - next)))
    }

    fn options(&self) -> Outcome<SearchOptions> {
        let mut options = SearchOptions::default();
        options.rule = rule::find(&self.rule, &self.rules.options(None))?;
        options.symmetry = self.symmetry;
        options.max_generations = self.max_generations.unwrap_or(options.max_generations);
        options.max_population = self.max_population.unwrap_or(options.max_population);
        options.shares_memory = true;
        options.settings.max_memory = self.max_memory.unwrap_or(options.settings.max_memory);
        options.settings.threads = self.threads.unwrap_or(options.settings.threads);
        options.settings.instruction_set = self.simd.unwrap_or(options.settings.instruction_set);
        options.settings.monitor = interrupt::monitor();
        Ok(options)
    }

    fn as_json(&self, haul: &Haul, rule: &Rule) -> Value {
        let objects = haul.objects.iter().map(|find| {
            let mut object = object_json(&find.apgcode, find.name, find.count);
            object["samples"] = find.samples.clone().into();
            object
        });
        let longest = haul
            .longest_lived
            .iter()
            .map(|soup| json!({ "id": soup.id, "lifespan": soup.lifespan.to_string() }));
        json!({
            "soups": haul.soups.end - haul.soups.start,
            "root": self.root,
            "first": haul.soups.start.to_string(),
            "rule": rule.to_string(),
            "objects": Vec::from_iter(objects),
            "longest_lived": Vec::from_iter(longest),
            "symmetry": self.symmetry.to_string(),
        })
    }

    fn as_text(&self, haul: &Haul, rule: &Rule) -> String {
        let (root, soups) = (&self.root, &haul.soups);
        let ids = if soups.is_empty() {
            String::new()
        } else {
            format!(" ({root}{} to {root}{})", soups.start, soups.end - 1)
        };
        let symmetry = if self.symmetry == Symmetry::default() {
            String::new()
        } else {
            format!(" in {}", self.symmetry)
        };
        let objects = haul.objects.iter().map(|find| {
            let is_notable = find.count <= RARE || !find.apgcode.starts_with('x');
            let sample = find.samples.first().filter(|_| is_notable).cloned().unwrap_or_default();
            [grouped(find.count), title(&find.apgcode, find.name), sample, find.apgcode.clone()]
        });
        let longest = haul.longest_lived.iter().map(|soup| [grouped(soup.lifespan), soup.id.clone()]);
        format!(
            "rule     {rule}\nsoups    {}{symmetry}{ids}\nobjects  {}\n{}{}",
            grouped(soups.end - soups.start),
            grouped(haul.objects.iter().map(|find| find.count).sum::<u64>()),
            table(["count", "object", "first in", "apgcode"], objects),
            table(["lifespan", "longest-lived soup"], longest),
        )
    }
}

fn rate(soups: u64, start: Instant) -> String {
    format!("{} soups a second", grouped((soups as f64 / start.elapsed().as_secs_f64()) as u64))
}
