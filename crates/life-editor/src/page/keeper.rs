//! Giving a page the user's work to store, whenever it has changed.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Result, ensure};
use life_core::Int;

use super::protocol::ToPage;
use crate::editor::Editor;
use crate::editor::keeping::Work;
use crate::model::portable::{Portable, pattern_to_text};
use crate::model::record::{Entry, Record, Standing, VERSION};

/// Work that takes more memory than this is slow to write, and so waits until the user pauses.
const QUICK_BYTES: u64 = 256 << 10;
/// To write more would hold up the editor for seconds.
const MAX_BYTES: u64 = 8 << 20;
const PAUSE: Duration = Duration::from_millis(700);
/// A user who never pauses still has their work kept this often.
const MAX_WAIT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Keeper {
    /// What the page has.
    kept: Option<Summary>,
    waiting: Option<Waiting>,
    /// The text of each origin that the page has, by id.
    texts: HashMap<u64, String>,
}

/// Work that is waiting for a pause.
struct Waiting {
    summary: Summary,
    due: Duration,
    deadline: Duration,
}

#[derive(Clone, PartialEq)]
struct Summary {
    origins: Vec<(u64, Standing)>,
    generation: Int,
    file_name: Option<String>,
}

impl Keeper {
    /// Has `send` send whatever is new. Returns when to call it again, if it is waiting.
    pub fn update(&mut self, editor: &Editor, send: impl Fn(Vec<u8>) -> bool) -> Option<Duration> {
        let (work, now) = (editor.work()?, editor.now());
        let origins = Vec::from_iter(work.origins.iter().map(|(origin, standing)| (origin.id, *standing)));
        let mut summary =
            Summary { origins, generation: work.shown.clone(), file_name: work.file_name.clone() };
        // The page knows what it started the editor with.
        let kept = self
            .kept
            .get_or_insert_with(|| Summary { generation: work.destination.clone(), ..summary.clone() });
        if work.is_moving && kept.origins == summary.origins {
            // A run is not stored at every frame, nor a jump that may never end.
            summary.generation = kept.generation.clone();
        }
        if *kept == summary && self.waiting.is_none() {
            return None;
        }
        if work.bytes() > QUICK_BYTES {
            let waiting = self.waiting.get_or_insert_with(|| {
                send(ToPage::WorkWaiting { unsaved: editor.is_unsaved() }.with(&[]));
                Waiting { summary: summary.clone(), due: now + PAUSE, deadline: now + MAX_WAIT }
            });
            if waiting.summary.origins != summary.origins || !work.is_moving && waiting.summary != summary {
                (waiting.summary, waiting.due) = (summary.clone(), waiting.deadline.min(now + PAUSE));
            }
            if now < waiting.due {
                return Some(waiting.due);
            }
        }
        self.waiting = None;
        let (record, unsaved) = (self.record(&work, &summary.generation), editor.is_unsaved());
        let error = record.as_ref().err().map(|error| format!("{error:#}"));
        if send(ToPage::Work { title: work.title, unsaved, error }.with(&record.unwrap_or_default())) {
            self.kept = Some(summary);
        }
        None
    }

    fn record(&mut self, work: &Work, generation: &Int) -> Result<Vec<u8>> {
        ensure!(work.bytes() <= MAX_BYTES, "it takes over {} MiB", MAX_BYTES >> 20);
        let mut earlier = std::mem::take(&mut self.texts);
        for (origin, _) in &work.origins {
            let text = earlier.remove(&origin.id).map_or_else(|| pattern_to_text(&origin.pattern), Ok)?;
            self.texts.insert(origin.id, text);
        }
        let texts = Vec::from_iter(work.origins.iter().map(|(origin, _)| self.texts[&origin.id].as_str()));
        let entry =
            |(text, (_, standing)): (&&str, &(_, Standing))| Entry { bytes: text.len(), standing: *standing };
        let record = Record {
            version: VERSION,
            generation: Portable(generation.clone()),
            latest: Portable(work.latest.clone()),
            file_name: work.file_name.clone(),
            patterns: texts.iter().zip(&work.origins).map(entry).collect(),
        };
        record.write(&texts)
    }
}
