//! The patterns of standard input, which all have one rule.

use std::io::Read;

use life_core::files::{Loaded, ReadOptions, read_all};
use life_core::{Pattern, Rule};
use life_editor::flags::worded;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::messages::warn;

/// Yields the patterns up to the first failure.
pub struct Patterns<'a> {
    loaded: Box<dyn Iterator<Item = life_core::Result<Loaded>> + 'a>,
    /// The rule of the search, once it is known.
    rule: Option<Rule>,
    pub count: u64,
    pub failure: Option<Failure>,
}

impl<'a> Patterns<'a> {
    /// If the options have no rule, the first pattern's is taken, and a later one may name no other.
    pub fn new(input: impl Read + 'a, options: ReadOptions) -> Self {
        Self { loaded: Box::new(read_all(input, &options)), rule: options.rule, count: 0, failure: None }
    }

    fn read(&mut self) -> Outcome<Option<Pattern>> {
        let Some(Loaded { pattern, has_rule, warnings, .. }) = self.loaded.next().transpose()? else {
            return Ok(None);
        };
        let rule = self.rule.get_or_insert_with(|| pattern.rule().clone());
        if has_rule && pattern.rule() != rule {
            let message = format!("its rule is {}, but the first pattern's is {rule}", pattern.rule());
            return Err(Failure::new(message).with_hint("give --rule to run them all under one"));
        }
        worded(&warnings).iter().for_each(|warning| warn(format_args!("pattern {}: {warning}", self.count)));
        Ok(Some(pattern.with_rule(rule.clone())))
    }
}

impl Iterator for Patterns<'_> {
    type Item = Pattern;

    fn next(&mut self) -> Option<Pattern> {
        if self.failure.is_some() {
            return None;
        }
        let pattern = self.read().unwrap_or_else(|failure| {
            self.failure = Some(failure.about(format_args!("pattern {} of standard input", self.count)));
            None
        });
        self.count += u64::from(pattern.is_some());
        pattern
    }
}
