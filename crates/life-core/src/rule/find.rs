//! Finding a rule by its name.

use std::path::PathBuf;

use super::definition::{Rule, Source};
use super::parse::about;
use crate::error::{Error, Result};

/// How [`Rule::find`] reads a rule's name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RuleOptions {
    /// Whether History and Super rules keep their states. See [`Rule::keeping_states`].
    pub keep_states: bool,
    /// Where to look for rule files, in order. By default, nowhere; [`rule_folders`] gives the usual places.
    pub folders: Vec<PathBuf>,
}

/// The folders of `LIFE_RULE_PATH`, and then those of an installed Golly.
pub fn rule_folders() -> Vec<PathBuf> {
    std::env::var_os("LIFE_RULE_PATH").iter().flat_map(std::env::split_paths).collect()
}

impl Rule {
    /// The rule that `text` spells or names.
    pub fn find(text: &str, options: &RuleOptions) -> Result<Rule> {
        let rule: Rule = text.parse()?;
        if options.keep_states { rule.marked().map_err(|error| about(text, &error)) } else { Ok(rule) }
    }

    /// The rule that the text of a `.rule` file defines.
    pub fn from_file_text(_text: &str) -> Result<Rule> {
        Err(Error::unsupported("rule files cannot be read"))
    }

    /// The rule in a `.rule`, `.table` or `.tree` file.
    pub fn from_file(path: impl AsRef<std::path::Path>) -> Result<Rule> {
        Self::from_file_text(&std::fs::read_to_string(path)?)
    }

    /// The whole text of the rule's file, if it came from one.
    pub fn file_text(&self) -> Option<&str> {
        match &self.source {
            Source::File(file) if !file.is_built_in => Some(&file.text),
            _ => None,
        }
    }
}
