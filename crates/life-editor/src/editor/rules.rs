//! Changing the rule.

use std::path::PathBuf;

use anyhow::{Context, Result};
use life_core::Rule;

use super::Editor;
use crate::model::conversion::{Conversion, STATES_WERE_LOST, convert, name_and_grid};
use crate::work::tasks::TaskKind;

impl Editor {
    /// Sets the folders in which a rule's name is looked up. A page can have any rule file in them.
    pub fn find_rules_in(&mut self, folders: Vec<PathBuf>) {
        self.rules.folders = folders;
    }

    /// Keeps the contents of the files in those folders out of every error.
    pub(crate) fn stop_quoting_files(&mut self) {
        self.rules.quotes_files = false;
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

    /// Changes to the rule of a rule file, on the present grid. `read` runs in a job.
    pub(super) fn set_rule_from_file(&mut self, read: impl FnOnce() -> Result<String> + Send + 'static) {
        let limits = self.settings.limits.clone();
        self.change_rule(move |present| {
            Ok(Rule::from_file_text(&read()?, &limits)?
                .with_grid_of(name_and_grid(&present.to_string()).1)?)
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
