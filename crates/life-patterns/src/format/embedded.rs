//! A rule file inside a pattern file.
//!
//! In RLE it follows the cells, as in Golly 5 and LifeViewer. Macrocell has no convention for it, and Golly takes
//! every line for a node unless it starts with `#`, so there each line of the rule follows `#@`.

use std::io::{self, Write};

use life_model::error::Result;
use life_model::limits::Limits;
use life_model::memory::Budget;
use life_model::rule::Rule;

use super::input::characters::{after, decode, plain, trim_start};
use super::output::short_pieces;

/// What starts a line of the rule in macrocell, and what starts the next piece of a line that is too long for Golly.
pub(super) const LINE_TAG: &str = "#@ ";
pub(super) const PIECE_TAG: &str = "#@+";

pub(super) struct Embedded {
    /// From its `@RULE` line on.
    text: String,
    /// Where that is in the pattern file.
    pub line: u64,
    has_transitions: bool,
}

impl Embedded {
    pub fn new(first_line: &[u8], line: u64) -> Self {
        Self { text: decode(trim_start(first_line)).into_owned(), line, has_transitions: false }
    }

    /// Adds a line, or the next piece of the last one.
    pub fn add(&mut self, text: &[u8], is_continuation: bool, budget: Budget) -> Result<()> {
        // The string doubles as it grows, and the rule keeps a copy.
        budget.check(3 * (self.text.len() + text.len()) as u64, "the embedded rule")?;
        self.text.extend((!is_continuation).then_some('\n'));
        self.text += &decode(text);
        self.has_transitions |=
            ["@TABLE", "@TREE"].iter().any(|keyword| after(trim_start(text), keyword).is_some());
        Ok(())
    }

    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.lines()
    }

    pub fn name(&self) -> &str {
        self.lines().next().and_then(|line| line.split_whitespace().nth(1)).unwrap_or_default()
    }

    /// Whether a pattern that names this rule means this file. As in a file's name, `_` stands for a slash. An
    /// RLE header is read as plain ASCII, so that is what is compared.
    pub fn is_named(&self, name: &str) -> bool {
        let key = |name: &str| plain(name.trim().replace(['/', '\\'], "_").as_bytes()).into_owned();
        key(name) == key(self.name())
    }

    /// Whether it has transitions, and not only colours or prose.
    pub fn defines_rule(&self) -> bool {
        self.has_transitions
    }

    /// Whether saving under `rule` would write this text again.
    pub fn is_text_of(&self, rule: &Rule) -> bool {
        let words = |text| {
            str::split(text, |c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty())
        };
        rule.file_text().is_some_and(|text| words(text).eq(words(&self.text)))
    }

    pub fn rule(&self, limits: &Limits) -> Result<Rule> {
        Rule::from_file_text(&self.text, limits).map_err(|error| error.within(self.line))
    }
}

/// Writes the rule's file, if it has one, to follow an RLE's `!`.
pub(super) fn write_plain(rule: &Rule, out: &mut impl Write) -> io::Result<()> {
    lines_of(rule).try_for_each(|line| writeln!(out, "{line}"))
}

/// The same among a macrocell file's comments.
pub(super) fn write_tagged(rule: &Rule, out: &mut impl Write) -> io::Result<()> {
    for line in lines_of(rule) {
        for (index, piece) in short_pieces(line).enumerate() {
            writeln!(out, "{}{piece}", if index == 0 { LINE_TAG } else { PIECE_TAG })?;
        }
    }
    Ok(())
}

/// They have no control characters, and the first is `@RULE Name`.
fn lines_of(rule: &Rule) -> impl Iterator<Item = &str> {
    rule.file_text().unwrap_or_default().lines()
}
