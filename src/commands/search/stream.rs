//! RLE patterns that follow each other in one stream.

use std::io::{BufRead, Read};

use life_core::{Format, Pattern, ReadOptions, Rule};

use crate::cli::failure::{Failure, Outcome};
use crate::cli::messages::warn;
use crate::cli::source::cannot_read;

/// A stream with no `!` in so many bytes is something else, or holds a pattern for `life census`.
const MAX_PATTERN_BYTES: usize = 16 << 20;

/// Yields the patterns up to the first failure.
pub struct Patterns<R> {
    input: R,
    options: ReadOptions,
    /// The rule of the search, once it is known.
    rule: Option<Rule>,
    /// What followed the last pattern's `!` on its line.
    rest: Vec<u8>,
    pub count: u64,
    pub failure: Option<Failure>,
}

impl<R: BufRead> Patterns<R> {
    /// If the options have no rule, the first pattern's is taken, and a later one may name no other.
    pub fn new(input: R, mut options: ReadOptions) -> Self {
        options.format = Some(Format::Rle);
        Self { input, rule: options.rule.clone(), options, rest: Vec::new(), count: 0, failure: None }
    }

    /// The text up to the next `!` that is not in a comment, unless only comments are left.
    fn next_text(&mut self) -> Outcome<Option<Vec<u8>>> {
        let (mut text, mut has_content) = (Vec::new(), false);
        loop {
            let mut line = std::mem::take(&mut self.rest);
            if line.is_empty() {
                let mut input = self.input.by_ref().take((MAX_PATTERN_BYTES + 1 - text.len()) as u64);
                if input.read_until(b'\n', &mut line).map_err(|error| cannot_read("standard input", error))?
                    == 0
                {
                    return Ok(has_content.then_some(text));
                }
            }
            let words = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            let is_content = !words.is_empty() && !words.starts_with(b"#");
            has_content |= is_content;
            if let Some(end) = line.iter().position(|&byte| byte == b'!').filter(|_| is_content) {
                self.rest = line.split_off(end + 1);
                return Ok(Some([text, line].concat()));
            }
            text.append(&mut line);
            if text.len() > MAX_PATTERN_BYTES {
                return Err(Failure::new(format_args!("it has no ! in {} MiB", MAX_PATTERN_BYTES >> 20)));
            }
        }
    }

    fn read(&mut self) -> Outcome<Option<Pattern>> {
        let Some(text) = self.next_text()? else { return Ok(None) };
        let mut loaded = life_core::read(&text[..], &self.options)?;
        let rule = self.rule.get_or_insert_with(|| loaded.pattern.rule().clone());
        if loaded.pattern.rule() != rule {
            if loaded.has_rule {
                let message =
                    format!("its rule is {}, but the first pattern's is {rule}", loaded.pattern.rule());
                return Err(Failure::new(message).with_hint("give --rule to run them all under one"));
            }
            let mut options = self.options.clone();
            options.rule = Some(rule.clone());
            loaded = life_core::read(&text[..], &options)?;
        }
        loaded.warnings.iter().for_each(|warning| warn(format_args!("pattern {}: {warning}", self.count)));
        Ok(Some(loaded.pattern))
    }
}

impl<R: BufRead> Iterator for Patterns<R> {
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
