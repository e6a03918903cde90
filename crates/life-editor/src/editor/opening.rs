//! Opening patterns. The face supplies the reading, and the editor guards the user's work.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use life_core::files::{Original, ReadOptions};
use life_core::library::Library;
use life_core::{Limits, Monitor, Pattern, Rule};

use super::{Editor, Opened};
use crate::event::Notice;
use crate::flags::worded;
use crate::model::document::FileRef;
use crate::model::snapshot::Snapshot;
use crate::work::tasks::TaskKind;

/// Where a file lies on the disk.
#[derive(Clone)]
pub struct Location {
    /// The pattern's rule is looked for here too.
    pub folder: PathBuf,
    /// The one spelling of its path, if it has one.
    pub path: Option<PathBuf>,
}

impl Editor {
    /// Opens a file in any format, or a `.rule` file. `open` and the reading run in a job, and again once a rule
    /// file that they lacked is opened. `name` is never taken for a path.
    pub fn open_file<R: Read>(
        &mut self,
        name: String,
        location: Option<Location>,
        open: impl FnOnce() -> io::Result<R> + Clone + Send + 'static,
    ) {
        self.forget_message();
        if Path::new(&name).extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rule")) {
            return self.open_rule_file(name, open, true);
        }
        self.in_turn(|editor| editor.open_pattern_file(name, location, open));
    }

    fn open_pattern_file<R: Read>(
        &mut self,
        name: String,
        location: Option<Location>,
        open: impl FnOnce() -> io::Result<R> + Clone + Send + 'static,
    ) {
        let again = (name.clone(), location.clone(), open.clone());
        let (mut options, mut rules) = (self.read_options(), self.rules.clone());
        let (folder, path) = location.map(|location| (location.folder, location.path)).unzip();
        rules.folders.splice(..0, folder);
        let source = FileRef { name: Some(name.clone()), path: path.flatten() };
        let load = move |monitor| {
            options.limits.monitor = monitor;
            let loaded = open().map_err(Into::into).and_then(|file| rules.read(file, options));
            let loaded = loaded.with_context(|| format!("cannot open {name}"))?;
            let original = loaded.original();
            Ok((
                with_default_name(loaded.pattern, Path::new(&name)),
                worded(&loaded.warnings),
                Some(original),
            ))
        };
        self.open_with_original(source, load);
        self.retry = Some(Box::new(move |editor| editor.open_pattern_file(again.0, again.1, again.2)));
    }

    pub(super) fn open_named(&mut self, name: String, library: Library) {
        let read = self.name_reader(library);
        self.open(FileRef::default(), move |monitor| {
            let loaded = read(&name, monitor)?;
            let pattern = if loaded.pattern.name().is_some() {
                loaded.pattern
            } else {
                loaded.pattern.with_name(&name)
            };
            Ok((pattern, worded(&loaded.warnings)))
        });
    }

    pub(super) fn open_empty(&mut self) {
        let empty = Pattern::default().with_rule(self.pattern().rule().clone());
        self.open(FileRef::default(), |_| Ok((empty, Vec::new())));
    }

    /// Opens the pattern that `load` returns with its warnings. `load` runs in a job. Unsaved edits are
    /// replaced only if it succeeds and the user agrees.
    pub(super) fn open(
        &mut self,
        source: FileRef,
        load: impl FnOnce(Monitor) -> Result<(Pattern, Vec<String>)> + Send + 'static,
    ) {
        self.open_with_original(source, |monitor| {
            load(monitor).map(|(pattern, warnings)| (pattern, warnings, None))
        });
    }

    fn open_with_original(
        &mut self,
        source: FileRef,
        load: impl FnOnce(Monitor) -> Result<(Pattern, Vec<String>, Option<Original>)> + Send + 'static,
    ) {
        let settings = self.settings.clone();
        let work = move |monitor| {
            let (pattern, warnings, original) = load(monitor)?;
            Ok((Opened { start: Snapshot::new(pattern, &settings), source, warnings }, original))
        };
        self.start_task(
            TaskKind::Change,
            "Opening",
            work,
            |editor, (opened, original): (Opened, Option<_>)| {
                original.into_iter().for_each(|original| editor.remember(opened.source.clone(), original));
                editor.proposed = Some((opened, Notice::new("Discard your unsaved edits?".into(), false)));
                // Choosing a rule for an empty universe is no work to lose, and the rule is offered back.
                if editor.floating.is_none() && editor.document.unsaved().all(|origin| origin.is_blank()) {
                    editor.answer(true);
                }
            },
        );
    }

    pub(super) fn answer(&mut self, agreed: bool) {
        let Some((Opened { start, source, warnings }, _)) = self.proposed.take().filter(|_| agreed) else {
            return;
        };
        self.pause();
        self.pointer.end_gesture();
        (self.floating, self.following, self.download) = (None, None, None);
        self.ages.take();
        let earlier = self.pattern().rule().clone();
        if *start.pattern.rule() != earlier {
            self.pointer.state = 1;
        }
        self.playback.speed = Default::default();
        self.document.replace(start, source);
        self.history_changed();
        self.stage(self.script());
        self.warn(&warnings);
        if earlier != Rule::default() {
            self.mention_rule(earlier);
        }
    }

    pub(super) fn read_options(&self) -> ReadOptions {
        Limits::memory(self.settings.limits.max_memory).into()
    }
}

/// Names a pattern after its file, unless it has a name.
pub fn with_default_name(pattern: Pattern, path: &Path) -> Pattern {
    match (pattern.name(), path.file_name()) {
        (None, Some(name)) => pattern.with_name(&name.to_string_lossy()),
        _ => pattern,
    }
}
