//! What the editor tells a face and its user.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use serde::{Deserialize, Serialize};

use crate::command::Description;
use crate::model::staging::Link;

/// Something for the face to act on.
#[derive(Debug)]
pub enum Event {
    /// Text for the system's clipboard.
    Copied(String),
    /// An answer to show.
    Report(Report),
    /// A save has succeeded.
    Saved {
        /// As given to [`Editor::save`](crate::Editor::save).
        name: String,
        /// Whether the file lacks some of the work.
        has_warnings: bool,
    },
    /// The name and comments, for the user to edit.
    Description(Description),
    /// A picture that a page has asked for.
    Picture {
        /// The name for its file.
        name: String,
        /// The file.
        contents: Vec<u8>,
    },
    /// The [picker](crate::Editor::picker) has changed.
    Picker,
    /// The user wants to open a file of this name, and has yet to say where it is.
    WantsFile(String),
    /// The user has opened a rule file, which a face may store.
    RuleFile {
        /// The name by which it would be missed.
        name: String,
        /// Its contents.
        text: String,
    },
    /// Something has failed for lack of the rule file of this name.
    LacksRuleFile(String),
    /// The link that a page has asked for.
    Link(Link),
    /// The answer to [`Editor::ask_outcome`](crate::Editor::ask_outcome).
    Outcome {
        /// As given there.
        id: u64,
        /// What went wrong, if anything did.
        error: Option<String>,
    },
}

/// An answer to a question about the pattern.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Report {
    /// What was asked, and of what.
    pub title: String,
    /// The text above the table.
    pub lines: Vec<String>,
    /// Facts, or the objects of a census.
    pub table: Vec<Row>,
    /// The words for what [`Action::Accept`](crate::Action::Accept) would do next.
    pub offer: Option<String>,
}

/// A row of a [`Report`].
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Row {
    /// What the fact is about, or the number of objects.
    pub label: String,
    /// The fact, or the object's name.
    pub value: String,
    /// Anything more.
    pub note: String,
    /// The x, y and state of each cell of a small pattern, whose top-left corner is (0, 0). It may be empty.
    pub picture: Vec<(i64, i64, u8)>,
}

impl Row {
    /// A row for each label that has a value.
    pub(crate) fn facts<const N: usize>(rows: [(&str, Option<String>); N]) -> Vec<Self> {
        let row = |(label, value): (&str, Option<_>)| {
            Some(Self { label: label.into(), value: value?, ..Self::default() })
        };
        rows.into_iter().filter_map(row).collect()
    }
}

impl Report {
    /// The title and the first line.
    pub fn summary(&self) -> String {
        format!("{}: {}", self.title, self.lines.first().map_or("", String::as_str))
    }
}

/// A message that stays until the user's next command.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Notice {
    /// Tells a repeated message from one that is still showing.
    pub id: u64,
    /// One line, with no control characters.
    pub text: String,
    /// Whether it tells of a failure.
    pub is_error: bool,
}

impl Notice {
    pub(crate) fn new(text: String, is_error: bool) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        // Errors may quote a file, and must not be able to command a terminal.
        let text = text.chars().take(1000).map(|c| if c.is_control() { ' ' } else { c }).collect();
        Self { id: MADE.fetch_add(1, Relaxed), text: sentence(text), is_error }
    }
}

/// Gives `text` a capital letter, unless it starts with something like a file's name.
pub fn sentence(mut text: String) -> String {
    if text
        .split(' ')
        .next()
        .is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'-'))
    {
        text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    }
    text
}
