//! Opening and saving. The face supplies the reading and writing, and the editor guards the user's work.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use life_core::{Loaded, Monitor, Pattern, ReadOptions};

use super::Editor;
use crate::builtins::builtin;
use crate::event::{Event, Notice};
use crate::model::snapshot::Snapshot;
use crate::work::tasks::TaskKind;

const MAX_RULE_BYTES: u64 = 64 << 20;

impl Editor {
    /// Opens the pattern that `load` returns with its warnings. `load` runs in a job. Unsaved edits are
    /// replaced only if it succeeds and the user agrees.
    fn open(&mut self, load: impl FnOnce(Monitor) -> Result<(Pattern, Vec<String>)> + Send + 'static) {
        let work = move |monitor| load(monitor).map(|(pattern, notes)| (Snapshot::new(pattern), notes));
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

    /// Opens a file in any format, or changes the rule if it is a `.rule` file. `open` and the reading run
    /// in a job. `name` is never taken for a path.
    pub fn open_file<R: Read>(
        &mut self,
        name: String,
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
    ) {
        self.open_file_in(None, name, open);
    }

    /// Like [`open_file`](Self::open_file), and looks for the pattern's rule in its `folder` too.
    pub fn open_file_in<R: Read>(
        &mut self,
        folder: Option<PathBuf>,
        name: String,
        open: impl FnOnce() -> io::Result<R> + Send + 'static,
    ) {
        if Path::new(&name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rule")) {
            let read = move || rule_text(open()).with_context(|| format!("cannot open {name}"));
            return self.in_turn(|editor| editor.set_rule_from_file(read));
        }
        let (mut options, mut rules) = (self.read_options(), self.rules.clone());
        rules.options.folders.splice(..0, folder);
        self.open(move |monitor| {
            options.monitor = monitor;
            let loaded = open().map_err(Into::into).and_then(|file| rules.read(file, options));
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

    pub(super) fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.max_memory = self.settings.max_memory;
        options
    }

    pub(super) fn open_builtin(&mut self, name: String) {
        self.open(move |_| Ok((builtin(&name)?, Vec::new())));
    }

    pub(super) fn open_empty(&mut self) {
        let empty = Pattern::default().with_rule(self.pattern().rule().clone());
        self.open(|_| Ok((empty, Vec::new())));
    }

    pub(super) fn answer(&mut self, agreed: bool) {
        let Some((opened, _)) = self.proposed.take().filter(|_| agreed) else { return };
        self.pause();
        self.pointer.end_gesture();
        self.floating = None;
        if opened.pattern.rule() != self.pattern().rule() {
            self.pointer.state = 1;
        }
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

fn rule_text(file: io::Result<impl Read>) -> Result<String> {
    let mut bytes = Vec::new();
    let length = file?.take(MAX_RULE_BYTES + 1).read_to_end(&mut bytes)?;
    ensure!(length as u64 <= MAX_RULE_BYTES, "it is over {} MiB", MAX_RULE_BYTES >> 20);
    // This drops the byte-order mark of a wide encoding, and `life-core` drops its zeros.
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches(char::REPLACEMENT_CHARACTER).to_owned())
}
