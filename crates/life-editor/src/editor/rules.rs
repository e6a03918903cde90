//! Changing the rule, and opening rule files.

use std::io::{self, Read};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use encoding_rs::WINDOWS_1252;
use life_core::Rule;

use super::Editor;
use crate::event::Event;
use crate::model::conversion::{Conversion, STATES_WERE_LOST, convert, name_and_grid};
use crate::work::tasks::TaskKind;

const MAX_RULE_BYTES: u64 = 64 << 20;

impl Editor {
    /// Sets the folders in which a rule's name is looked up. A page can have any rule file in them.
    pub fn find_rules_in(&mut self, folders: Vec<PathBuf>) {
        self.rules.folders = folders;
    }

    /// The present rule is not looked up again, since it may have come inside its pattern.
    pub(super) fn set_rule(&mut self, text: String) {
        let rules = self.rules.clone();
        self.change_rule(move |present| {
            let (name, grid) = name_and_grid(&text);
            if name.trim() == name_and_grid(&present.to_string()).0 {
                return Ok(present.clone().with_grid_of(grid)?);
            }
            rules.find(text.trim())
        });
    }

    /// As [`take_rule_file`](Self::take_rule_file). `open` runs in a job.
    pub(crate) fn open_rule_file<R: Read>(
        &mut self,
        name: String,
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
        is_alone: bool,
    ) {
        self.forget_message();
        let most = MAX_RULE_BYTES.min(self.settings.limits.max_memory / 4);
        let read = move || rule_text(open(), most).with_context(|| format!("cannot open {name}"));
        self.in_turn(move |editor| editor.take_rule_file(read, is_alone));
    }

    /// Remembers the rule of a rule file. If that `is_alone`, it opens the pattern that has lacked it, or else changes to
    /// it on the present grid. `read` runs in a job.
    pub(super) fn take_rule_file(
        &mut self,
        read: impl FnOnce() -> Result<String> + Send + 'static,
        is_alone: bool,
    ) {
        let limits = self.settings.limits.clone();
        let work = move |_| Rule::from_file_text(&read()?, &limits).context("cannot read the rule file");
        self.start_task(TaskKind::Change, "Reading the rule", work, move |editor, rule: Rule| {
            editor.rules.learn(&rule);
            let file_name = format!("{}.rule", rule.name().replace(['/', '\\'], "_"));
            let text = rule.file_text().map(Into::into);
            editor.events.extend(text.map(|text| Event::RuleFile { name: file_name.clone(), text }));
            match editor.awaited.take_if(|(awaited, _)| *awaited == file_name) {
                _ if !is_alone => {}
                Some((_, retry)) => retry(editor),
                None => editor
                    .change_rule(|present| Ok(rule.with_grid_of(name_and_grid(&present.to_string()).1)?)),
            }
        });
    }

    /// A pattern that would lose cells on the new grid is centred on it.
    pub(super) fn change_rule(&mut self, find: impl FnOnce(&Rule) -> Result<Rule> + Send + 'static) {
        if self.refuses_while_lifted() {
            return;
        }
        let before = self.pattern().clone();
        let work = move |_| {
            let rule = find(before.rule()).context("cannot change the rule")?;
            let Conversion { pattern, loses_states } = convert(&before, &rule)?;
            let fits = pattern.cropped_to_grid()?.population() == pattern.population();
            Ok(Conversion { pattern: if fits { pattern } else { pattern.centred() }, loses_states })
        };
        const LABEL: &str = "Changing the rule";
        self.start_task(TaskKind::Change, LABEL, work, |editor, Conversion { pattern, loses_states }| {
            let grid_changes = pattern.rule().grid_size() != editor.pattern().rule().grid_size();
            let finish = move |editor: &mut Self, ()| {
                if grid_changes {
                    editor.document.now.select(None);
                    editor.fit();
                }
                if loses_states {
                    editor.say_also(&format!("{STATES_WERE_LOST} Undo brings them back."));
                }
            };
            editor.edit_then(LABEL, |_| Ok((pattern, ())), finish);
        });
    }
}

fn rule_text(file: io::Result<impl Read>, most_bytes: u64) -> Result<String> {
    let mut bytes = Vec::new();
    let length = file?.take(most_bytes + 1).read_to_end(&mut bytes)?;
    ensure!(length as u64 <= most_bytes, "it is over {} MiB", most_bytes >> 20);
    // As for a rule file that is found by name. A byte-order mark overrules the encoding that is named here.
    Ok(String::from_utf8(bytes).unwrap_or_else(|error| WINDOWS_1252.decode(error.as_bytes()).0.into_owned()))
}

/// The text of a rule file, and the RLE that follows it. One above the file's last section is only an example.
pub(super) fn split_after_rule(text: &str) -> Option<(&str, &str)> {
    let last_section = text.rfind("\n@").or(text.rfind("\r@"))?;
    let (mut start, mut comments) = (last_section, None);
    for line in text[last_section..].split_inclusive(['\n', '\r']) {
        if line.strip_prefix('x').is_some_and(|rest| rest.trim_start().starts_with('=')) {
            return Some(text.split_at(comments.unwrap_or(start)));
        } else if ["#N", "#C", "#O"].iter().any(|mark| line.starts_with(mark)) {
            comments.get_or_insert(start);
        } else if !line.trim().is_empty() {
            comments = None;
        }
        start += line.len();
    }
    None
}
