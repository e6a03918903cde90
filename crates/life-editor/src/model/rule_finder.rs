//! Where rules and patterns are found by name, and how much is told of their files.

use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, anyhow};
use life_core::files::{Loaded, ReadOptions};
use life_core::library::Library;
use life_core::{Limits, Rule};

use super::conversion::name_and_grid;
use crate::flags::flag;

/// The error for a rule whose file was not found.
#[derive(Debug)]
pub struct MissingRule {
    pub file_name: String,
    message: String,
}

impl fmt::Display for MissingRule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for MissingRule {}

impl MissingRule {
    /// If `message` ends in either of the ways that the library has of saying so.
    fn told_by(message: &str) -> Option<Self> {
        if let Some((start, file)) = message.rsplit_once("there is no folder to search for ") {
            return Some(Self {
                file_name: file.into(),
                message: format!("{start}its file, {file}, has not been opened"),
            });
        }
        let file = message.split_once(" with a table or tree is in ")?.0.rsplit(' ').next()?;
        Some(Self { file_name: file.into(), message: message.into() })
    }
}

#[derive(Clone)]
pub struct RuleFinder {
    pub folders: Vec<PathBuf>,
    /// Each job looks at its folders [afresh](Library::afresh), since an editor may stay open for long.
    pub library: Library,
    /// The rules of files that the user has opened, oldest first. They come before those of the folders.
    pub opened: Vec<Rule>,
    pub limits: Limits,
    /// Whether errors may quote a file from the folders. One that fails to be a rule could be anything.
    pub quotes_files: bool,
}

impl RuleFinder {
    /// It has no folders.
    pub fn new(max_memory: u64) -> Self {
        Self {
            folders: Vec::new(),
            library: Library::default(),
            opened: Vec::new(),
            limits: Limits::memory(max_memory),
            quotes_files: true,
        }
    }

    /// Remembers a rule that has a file. The oldest make room once they take an eighth of the memory.
    pub fn learn(&mut self, rule: &Rule) {
        if rule.file_text().is_some() {
            self.opened.retain(|known| known.name() != rule.name());
            self.opened.push(rule.clone());
        }
        while self.opened.len() > 1
            && self.opened.iter().map(Rule::memory).sum::<u64>() > self.limits.max_memory / 8
        {
            self.opened.remove(0);
        }
    }

    pub fn find(&self, text: &str) -> Result<Rule> {
        let (name, grid) = name_and_grid(text);
        if let Some(rule) = self.opened.iter().find(|rule| rule.name().eq_ignore_ascii_case(name.trim())) {
            return Ok(rule.clone().with_grid_of(grid)?);
        }
        Rule::find(text, &self.folders, &self.limits).map_err(|error| self.told(error))
    }

    /// Reads a pattern, and finds the rule that it names.
    pub fn read(&self, input: impl std::io::Read, options: ReadOptions) -> Result<Loaded> {
        life_core::files::read(input, &self.with_rules(options)).map_err(|error| self.told(error))
    }

    /// As [`read`](Self::read), for a name, an apgcode or a pattern's text.
    pub fn resolve(&self, words: &str, options: ReadOptions) -> Option<Result<Loaded>> {
        Some(
            self.library
                .afresh()
                .resolve(words, &self.with_rules(options))?
                .map_err(|error| self.told(error)),
        )
    }

    /// The end of a sentence that proposes the names nearest to `name`, or nothing.
    pub fn guess(&self, name: &str) -> String {
        let names = self.library.afresh().suggestions(name, &self.limits);
        if names.is_empty() { String::new() } else { format!("; did you mean {}?", names.join(" or ")) }
    }

    fn with_rules(&self, mut options: ReadOptions) -> ReadOptions {
        (options.rule_folders, options.known_rules) = (self.folders.clone(), self.opened.clone());
        options
    }

    /// An error from a file in the folders gives its path, a colon, perhaps a line, and then the cause.
    fn told(&self, error: life_core::Error) -> anyhow::Error {
        let message = error.worded(flag);
        if let Some(missing) = MissingRule::told_by(&message) {
            return missing.into();
        }
        let after = |ending: &str| Some(message.find(ending)? + ending.len());
        let cut = [".rule: ", ".table: ", ".tree: "].into_iter().filter_map(after).min();
        let Some((place, cause)) = cut.filter(|_| !self.quotes_files).map(|cut| message.split_at(cut)) else {
            // One that names no option keeps its type, by which a lack of memory is known.
            return if message == error.to_string() { error.into() } else { anyhow!(message) };
        };
        let line = cause.strip_prefix("line ").and_then(|rest| rest.split(':').next()?.parse::<u64>().ok());
        let line = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        anyhow!("{place}{line}it cannot be used. Open the file itself to see why.")
    }
}
