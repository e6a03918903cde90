//! Finding out what one of a user's files holds, whatever that is, in bounded time and memory.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;
use std::{fs, io};

use life_model::error::{Error, ErrorKind, Result};
use life_model::limits::Limits;
use life_model::rule::rule_folders;
use life_patterns::builtin::Facts;
use life_patterns::format::{Loaded, ReadOptions, is_gzip, read};
use life_patterns::pattern::Pattern;

use super::folders::locked;
use super::key::MOST_CELLS;
use super::scan::{Found, format_of};
use super::survey::survey;
use crate::identify::Kind;
use crate::lab::population;
use crate::options::{AnalysisOptions, MaxTime};

/// A larger file is not opened, and is known only by its own name.
const MOST_BYTES: u64 = 8 << 20;
const LONGEST_NAME: usize = 100;

// The budget for one file. It is not the caller's, since what is found is kept for every later one.
pub(super) const MEMORY: u64 = 32 << 20;
const GENERATIONS: u64 = 1 << 13;
const TIME: Duration = Duration::from_millis(250);

#[derive(Clone, Debug, Default)]
pub(super) struct Contents {
    /// The name within the file, or nothing.
    pub name: String,
    pub rule: String,
    pub facts: Option<Facts>,
}

pub(super) struct Examiner {
    needs_facts: bool,
    /// How many times the budget each file gets. A few files can have more than thousands can.
    patience: u32,
    /// By the rule, generation and hash of the cells. A collection often has each pattern in several formats.
    surveyed: Mutex<HashMap<(String, String, u64), Facts>>,
}

impl Examiner {
    pub fn new(needs_facts: bool, files: usize) -> Self {
        Self { needs_facts, patience: (500 / files.max(1)).clamp(1, 8) as u32, surveyed: Mutex::default() }
    }

    /// `None` if it is no pattern.
    pub fn examine(&self, file: &Found) -> Option<Contents> {
        let pattern =
            match (file.bytes <= MOST_BYTES).then(|| open(&file.path, &Limits::memory(MEMORY).into())) {
                Some(Ok(loaded)) => Some(loaded.pattern).filter(|pattern| !pattern.is_empty())?,
                Some(Err(error)) if !matches!(error.kind(), ErrorKind::OutOfMemory | ErrorKind::TooLarge) => {
                    return None;
                }
                _ => return Some(Contents { facts: Some(unknown()), ..Contents::default() }),
            };
        // Many files give their own name, with its extension, which is no title.
        let name = pattern.name().filter(|name| format_of(Path::new(name)).is_none()).unwrap_or_default();
        let facts = self.needs_facts.then(|| self.facts(&pattern).unwrap_or_else(unknown));
        Some(Contents { name: harmless(name), rule: harmless(&pattern.rule().to_string()), facts })
    }

    fn facts(&self, pattern: &Pattern) -> Option<Facts> {
        let cells = Some(population(pattern)).filter(|&cells| cells <= MOST_CELLS)?;
        // A rule's file may differ from another of its name, and a grid makes the place matter.
        let is_plain = pattern.rule().file_text().is_none() && pattern.rule().grid().is_unbounded();
        let twin =
            (pattern.rule().to_string(), pattern.generation().to_string(), pattern.centred().cell_hash());
        if let Some(facts) = locked(&self.surveyed).get(&twin).filter(|_| is_plain) {
            return Some(facts.clone());
        }
        let mut options = AnalysisOptions {
            max_generations: GENERATIONS * u64::from(self.patience),
            max_population: 2 * cells + 10_000 * u64::from(self.patience),
            max_time: MaxTime::Of(TIME * self.patience),
            ..Limits::memory(MEMORY).into()
        };
        options.settings.threads = 1;
        let facts = survey(pattern, &options).ok()?;
        locked(&self.surveyed).insert(twin, facts.clone());
        Some(facts)
    }
}

fn unknown() -> Facts {
    Facts { kind: Kind::Unknown.to_string(), ..Facts::default() }
}

/// Reads a file, whose rule may lie beside it.
pub(super) fn open(path: &Path, options: &ReadOptions) -> Result<Loaded> {
    let mut options = options.clone();
    options.rule_folders.extend(rule_folders(Some(path)));
    let file = if path.is_file() { fs::File::open(path) } else { Err(io::ErrorKind::NotFound.into()) };
    file.map_err(Error::from).and_then(|file| read(file, &options)).map_err(|error| error.in_file(path))
}

/// A file's own name, without its extension.
pub(super) fn stem(path: &Path) -> String {
    let unpacked = if is_gzip(path) { path.with_extension("") } else { path.into() };
    harmless(&unpacked.file_stem().unwrap_or_default().to_string_lossy())
}

/// Short, and with nothing that commands a terminal or ends a column.
fn harmless(name: &str) -> String {
    let short = String::from_iter(name.chars().take(LONGEST_NAME));
    Pattern::default().with_name(&short).name().unwrap_or_default().into()
}
