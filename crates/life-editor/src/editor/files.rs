//! Opening and saving. The face supplies the reading and writing, and the editor guards the user's work.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use life_core::{Loaded, Monitor, Pattern, ReadOptions};

use super::Editor;
use crate::builtins::builtin;
use crate::event::{Event, Notice};
use crate::model::snapshot::Snapshot;
use crate::work::tasks::TaskKind;

impl Editor {
    /// Opens the pattern that `load` returns with its warnings. `load` runs in a job, and is given
    /// a memory limit. Unsaved edits are replaced only if it succeeds and the user agrees.
    fn open(&mut self, load: impl FnOnce(u64, Monitor) -> Result<(Pattern, Vec<String>)> + Send + 'static) {
        let max_memory = self.settings.max_memory;
        let work =
            move |monitor| load(max_memory, monitor).map(|(pattern, notes)| (Snapshot::new(pattern), notes));
        self.in_turn(|editor| {
            editor.start_task(
                TaskKind::Change,
                "Opening",
                work,
                |editor, (opened, warnings): (Arc<Snapshot>, Vec<String>)| {
                    editor.proposed =
                        Some((opened, Notice::new("Discard your unsaved edits?".into(), false)));
                    if !editor.is_unsaved() {
                        editor.answer(true);
                    }
                    if !warnings.is_empty() {
                        editor.say(format!("Warning: {}", warnings.join("; ")));
                    }
                },
            );
        });
    }

    /// Opens a file in any format. `open` and the reading run in a job.
    pub fn open_file<R: Read>(
        &mut self,
        name: String,
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
    ) {
        self.open(move |max_memory, monitor| {
            let loaded = open().map_err(Into::into).and_then(|file| read(file, max_memory, monitor));
            let Loaded { pattern, warnings, .. } = loaded.with_context(|| format!("cannot open {name}"))?;
            Ok((with_default_name(pattern, Path::new(&name)), warnings))
        });
    }

    /// Saves the generation on screen. `store` runs in a job, and returns warnings about whatever
    /// the file could not hold.
    pub fn save(
        &mut self,
        name: String,
        store: impl FnOnce(&Pattern) -> Result<Vec<String>> + Send + 'static,
    ) {
        self.in_turn(move |editor| {
            let (pattern, revision) = (editor.pattern().clone(), editor.document.revision_on_screen());
            let finish = move |editor: &mut Self, mut losses: Vec<String>| {
                match revision {
                    Some(revision) => editor.document.mark_saved(revision),
                    None => losses.push("the edits at later generations are not in it".into()),
                }
                let warning = if losses.is_empty() { "" } else { ". Warning: " };
                editor.say(format!("Saved {name}{warning}{}", losses.join("; ")));
                editor.events.push(Event::Saved { name, has_warnings: !losses.is_empty() });
            };
            editor.start_task(TaskKind::Save, "Saving", move |_| store(&pattern), finish);
        });
    }

    /// Whether there are edits that no file holds.
    pub fn is_unsaved(&self) -> bool {
        self.document.is_unsaved()
    }

    /// Whether a save is under way.
    pub fn is_saving(&self) -> bool {
        self.tasks.is_running(TaskKind::Save)
    }

    /// The pattern as the last edit left it, if that is not saved.
    pub fn unsaved_work(&self) -> Option<&Pattern> {
        let state = &self.document.now;
        self.is_unsaved().then(|| &state.origin_of(&state.latest).pattern)
    }

    /// A file name for the pattern, without an extension.
    pub fn file_stem(&self) -> String {
        let name = self.pattern().name().unwrap_or("").split('.').next().unwrap_or("").to_lowercase();
        let words: Vec<_> =
            name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        if words.is_empty() { "pattern".into() } else { words.join("-").chars().take(60).collect() }
    }

    pub(super) fn open_builtin(&mut self, name: String) {
        self.open(move |_, _| Ok((builtin(&name)?, Vec::new())));
    }

    pub(super) fn open_empty(&mut self) {
        let empty = Pattern::default().with_rule(self.pattern().rule().clone());
        self.open(|_, _| Ok((empty, Vec::new())));
    }

    pub(super) fn answer(&mut self, agreed: bool) {
        let Some((opened, _)) = self.proposed.take().filter(|_| agreed) else { return };
        self.pause();
        self.pointer.end_gesture();
        self.floating = None;
        self.playback.speed = Default::default();
        self.document.replace(opened);
        self.populations = Default::default();
        self.history_changed();
        self.fit();
    }
}

/// Names a pattern after its file, unless it has a name.
pub fn with_default_name(pattern: Pattern, path: &Path) -> Pattern {
    match (pattern.name(), path.file_name()) {
        (None, Some(name)) => pattern.with_name(&name.to_string_lossy()),
        _ => pattern,
    }
}

pub(super) fn read(input: impl Read, max_memory: u64, monitor: Monitor) -> Result<Loaded> {
    let mut options = ReadOptions::default();
    options.max_memory = max_memory;
    options.monitor = monitor;
    Ok(life_core::read(input, &options)?)
}
