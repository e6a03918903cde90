//! The user's work, for a face that keeps it between one run and the next.

use std::sync::Arc;

use anyhow::{Context, anyhow};
use life_core::Int;

use super::Editor;
use crate::model::record::{Record, Standing};
use crate::model::snapshot::Snapshot;
use crate::work::tasks::TaskKind;

/// What there is to keep.
pub(crate) struct Work {
    pub origins: Vec<(Arc<Snapshot>, Standing)>,
    /// The generation on screen, or the one that the user is waiting for.
    pub destination: Int,
    pub shown: Int,
    pub latest: Int,
    pub file_name: Option<String>,
    pub title: Option<String>,
    /// Whether the generation is changing.
    pub is_moving: bool,
}

impl Work {
    pub fn bytes(&self) -> u64 {
        self.origins.iter().map(|(origin, _)| origin.bytes).sum()
    }
}

impl Editor {
    /// `None` in the middle of a change.
    pub(crate) fn work(&self) -> Option<Work> {
        let (shown, is_changing) =
            (self.shown().generation(), self.pointer.is_drawing() || self.tasks.is_running(TaskKind::Change));
        (!is_changing).then(|| Work {
            origins: self.document.work().map(|(origin, standing)| (origin.clone(), standing)).collect(),
            destination: self.playback.destination().unwrap_or(shown).clone(),
            shown: shown.clone(),
            latest: self.document.now.latest.clone(),
            file_name: self.document.file_name().map(str::to_owned),
            title: self.title(),
            is_moving: self.playback.is_active(),
        })
    }

    /// Starts from a [`Record`]. Then it tells the user any `news`.
    pub(crate) fn restore(&mut self, record: Vec<u8>, news: Option<String>) {
        let settings = self.settings.clone();
        let read = move |_| {
            let (record, patterns) = Record::read(&record).context("cannot open your stored work")?;
            let origins =
                patterns.into_iter().map(|(pattern, standing)| (Snapshot::new(pattern, &settings), standing));
            Ok((record, Vec::from_iter(origins)))
        };
        let finish = |editor: &mut Self, (record, origins): (Record, _)| {
            if editor.is_unsaved() {
                return editor.complain(anyhow!("stored work cannot replace unsaved edits"));
            }
            editor.document.restore(origins, record.latest.0, record.file_name);
            editor.history_changed();
            editor.fit();
            editor.go_to(record.generation.0);
            editor.start_on_arrival(false);
            if let Some(news) = news {
                editor.say(news);
            }
        };
        self.in_turn(|editor| editor.start_task(TaskKind::Change, "Opening", read, finish));
    }
}
