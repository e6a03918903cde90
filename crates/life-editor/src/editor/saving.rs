//! Saving. The face supplies the writing, and [`Document`](crate::model::document::Document) says what counts.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use life_core::Pattern;
use life_core::files::{Format, Original, WriteOptions, check_write, is_gzip};
use life_picture::numbers::readable;

use super::Editor;
use crate::event::Event;
use crate::file_names::stem;
use crate::flags::worded;
use crate::model::document::{FileRef, Receipt};
use crate::model::offer::Offer;
use crate::work::tasks::TaskKind;

/// What became of a file.
pub enum Delivery {
    /// It is on the disk, at this one spelling of its path.
    Stored(PathBuf),
    /// A browser has it, and tells nobody whether it stores it.
    Handed,
}

impl Editor {
    /// Saves the generation on screen, in the format that `name` asks for. `write` runs in a job.
    pub fn save(
        &mut self,
        name: String,
        write: impl FnOnce(&Pattern, Format) -> Result<Delivery> + Send + 'static,
    ) {
        self.forget_message();
        let format = match self.format_for(&name) {
            Ok(format) => format,
            Err(error) => return self.complain(anyhow!("{error}; use {}", Format::EXTENSIONS)),
        };
        self.in_turn(move |editor| {
            if editor.refuses_while_floating() {
                return;
            }
            let (pattern, receipt) = (editor.pattern().clone(), editor.document.receipt());
            let loses_words = editor.has_own_words() && !format.holds_words();
            let options = WriteOptions { gzip: is_gzip(Path::new(&name)), ..format.into() };
            let failure = format!("cannot save {name}");
            let work =
                move |_| Ok((check_write(&pattern, options).context(failure)?, write(&pattern, format)?));
            editor.start_task(
                TaskKind::Save,
                "Saving",
                work,
                move |editor, (warnings, delivery): (Vec<_>, _)| {
                    let mut warnings = worded(&warnings);
                    warnings.extend(
                        loses_words.then(|| format!("{} cannot hold the name and comments", format.title())),
                    );
                    // Those two lose nothing, and their warnings are about other programs.
                    let is_whole = warnings.is_empty() || matches!(format, Format::Rle | Format::Macrocell);
                    editor.delivered(
                        name,
                        delivery,
                        if is_whole { receipt } else { receipt.void() },
                        &warnings,
                    );
                },
            );
        });
    }

    /// Notes what a file held when it was opened.
    pub fn remember(&mut self, source: FileRef, original: Original) {
        self.originals.retain(|(known, _)| (&known.name, &known.path) != (&source.name, &source.path));
        self.originals.push((source, original));
    }

    /// What saving as `name` would destroy in the file at `path`, if that was opened here. A face that can
    /// replace files must ask the user first.
    pub fn losses_of_saving(&self, name: &str, path: &Path) -> Vec<String> {
        let original = self.originals.iter().rfind(|(source, _)| source.path.as_deref() == Some(path));
        let original = original.zip(self.format_for(name).ok());
        original
            .map(|((_, original), format)| original.losses(self.pattern().rule(), format))
            .unwrap_or_default()
    }

    fn format_for(&self, name: &str) -> life_core::Result<Format> {
        let implied = Format::for_path(Path::new(name))?;
        let original = self.originals.iter().rfind(|(source, _)| source.name.as_deref() == Some(name));
        Ok(original.map_or(implied, |(_, original)| original.format_for(implied)))
    }

    fn delivered(&mut self, name: String, delivery: Delivery, receipt: Receipt, warnings: &[String]) {
        let source = |path| FileRef { name: Some(name.clone()), path };
        match delivery {
            Delivery::Stored(path) => {
                for (_, original) in
                    self.originals.iter_mut().filter(|(known, _)| known.path.as_ref() == Some(&path))
                {
                    original.forget_contents();
                }
                self.document.store(receipt, source(Some(path)));
                self.say(format!("Saved {name}"));
            }
            Delivery::Handed => {
                self.document.store(receipt.void(), source(None));
                self.download = self.document.needs(receipt).then(|| (name.clone(), receipt));
                if self.download.is_none() {
                    self.say(format!("Sent {name} to the browser"));
                }
            }
        }
        self.warn(warnings);
        if self.download.is_none() {
            self.mention_unsaved();
        }
        self.events.push(Event::Saved { name, has_warnings: !warnings.is_empty() || self.is_unsaved() });
    }

    pub(super) fn downloaded(&mut self, is_stored: bool) {
        let Some((name, receipt)) = self.download.take() else { return };
        if is_stored {
            self.document.store(receipt, FileRef::default());
            self.say(format!("Saved {name}"));
            self.mention_unsaved();
        } else {
            self.say("Your edits are still unsaved. Allow this page to download, or copy them as RLE.");
        }
    }

    /// Says which edits a save has left out, and offers the way to the first.
    fn mention_unsaved(&mut self) {
        let unsaved = Vec::from_iter(self.document.unsaved().cloned());
        let Some(first) = unsaved.first() else { return };
        let more = if unsaved.len() > 1 { format!(" and {} more", unsaved.len() - 1) } else { String::new() };
        self.say_also(&format!(
            "Your work at generation {}{more} is still unsaved.",
            readable(first.generation())
        ));
        if self.document.now.history.origin_of(first.generation()).id != first.id {
            self.say_also("Reset set it aside, and Undo brings it back.");
            self.offer = Some(Offer::Recall);
        } else if first.generation() != self.shown().generation() {
            self.offer = Some(Offer::Generation(first.generation().clone()));
        }
    }

    /// Whether there are comments, or a name that is not just the file's.
    fn has_own_words(&self) -> bool {
        let is_default = |name: &str| self.file().is_some_and(|file| Path::new(file).ends_with(name));
        !self.pattern().comments().is_empty() || self.pattern().name().is_some_and(|name| !is_default(name))
    }

    /// Whether there are edits that no file can bring back. Floating cells are such an edit.
    pub fn is_unsaved(&self) -> bool {
        self.floating.is_some() || self.document.unsaved().next().is_some()
    }

    /// Whether a save is under way.
    pub fn is_saving(&self) -> bool {
        self.tasks.is_running(TaskKind::Save)
    }

    /// The pattern as each unsaved edit left it, by rising generation, and then as placing any floating cells would.
    pub fn unsaved_work(&self) -> Vec<Pattern> {
        let floating = self.floating.iter().map(|it| self.as_seen()().unwrap_or_else(|_| it.cells.clone()));
        self.document.unsaved().map(|origin| origin.pattern.clone()).chain(floating).collect()
    }

    /// The name of the file that this pattern was last opened from or saved to.
    pub fn file(&self) -> Option<&str> {
        self.document.file_name()
    }

    /// The name to propose for saving: that of the file last opened or saved, or else one for the pattern.
    pub fn file_name(&self) -> String {
        match self.file().map(Path::new) {
            Some(name) if Format::for_path(name).is_ok() => name.display().to_string(),
            Some(name) => format!("{}.rle", stem(&name.to_string_lossy())),
            None => format!("{}.rle", self.file_stem()),
        }
    }

    /// The pattern's name, as part of a file's.
    pub(crate) fn file_stem(&self) -> String {
        let name = stem(self.pattern().name().unwrap_or("")).to_lowercase();
        let words: Vec<_> =
            name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
        if words.is_empty() { "pattern".into() } else { words.join("-").chars().take(60).collect() }
    }
}
