//! Giving a page the user's work to store, whenever it has changed.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Result, ensure};
use life_core::Int;

use super::protocol::ToPage;
use crate::command::PasteMode;
use crate::editor::Editor;
use crate::editor::keeping::Work;
use crate::model::portable::{Portable, pattern_to_text};
use crate::model::record::{Entry, FloatingEntry, Record, Standing, VERSION};
use crate::model::staging::Link;

/// Work that takes more memory than this is slow to write, and so waits until the user pauses.
const QUICK_BYTES: u64 = 256 << 10;
/// To write more would hold up the editor for seconds.
const MAX_BYTES: u64 = 8 << 20;
const PAUSE: Duration = Duration::from_millis(700);
/// A user who never pauses still has their work kept this often.
const MAX_WAIT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Keeper {
    /// The piece of work on screen, and whether to forget it if another replaces it now.
    piece: Option<(u64, bool)>,
    /// What the page has, or started the editor with.
    kept: Option<Summary>,
    has_sent_record: bool,
    waiting: Option<Waiting>,
    bookmark: Link,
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
    cells: Cells,
    generation: Int,
    file_name: Option<String>,
}

/// By their ids.
#[derive(Clone, PartialEq)]
struct Cells {
    origins: Vec<(u64, Standing)>,
    floating: Option<(u64, PasteMode)>,
}

impl Keeper {
    /// Has `send` send whatever is new. Returns when to call it again, if it is waiting.
    pub fn update(&mut self, editor: &Editor, send: impl Fn(Vec<u8>) -> bool) -> Option<Duration> {
        let work = editor.work()?;
        // Unsaved work is replaced only once the user has agreed to discard it.
        let is_dispensable = editor.is_unsaved() || work.origins.iter().all(|(origin, _)| origin.is_blank());
        let last = self.piece.replace((work.piece, is_dispensable));
        if last.is_none_or(|(piece, _)| piece != work.piece) {
            let drops_last = last.is_some_and(|(_, is_dispensable)| is_dispensable);
            send(ToPage::OtherWork { piece: work.piece, drops_last }.with(&[]));
            self.bookmark.clear();
        }
        if let Some(bookmark) = editor.bookmark().filter(|bookmark| *bookmark != self.bookmark) {
            send(ToPage::Bookmark { bookmark: &bookmark }.with(&[]));
            self.bookmark = bookmark;
        }
        self.update_record(editor, work, send)
    }

    fn update_record(
        &mut self,
        editor: &Editor,
        work: Work,
        send: impl Fn(Vec<u8>) -> bool,
    ) -> Option<Duration> {
        let origins = Vec::from_iter(work.origins.iter().map(|(origin, standing)| (origin.id, *standing)));
        let cells = Cells { origins, floating: work.floating.map(|floating| (floating.id, floating.mode)) };
        let summary =
            Summary { cells, generation: work.generation.clone(), file_name: work.file_name.clone() };
        let (kept, now) = (self.kept.get_or_insert_with(|| summary.clone()), editor.now());
        // A run needs a record once, and the bookmark then tells how far it has come.
        let is_only_running = work.is_moving && self.has_sent_record && kept.cells == summary.cells;
        if (*kept == summary || is_only_running) && self.waiting.is_none() {
            return None;
        }
        if work.bytes() > QUICK_BYTES {
            let waiting = self.waiting.get_or_insert_with(|| {
                send(ToPage::WorkWaiting { unsaved: editor.is_unsaved() }.with(&[]));
                Waiting { summary: summary.clone(), due: now + PAUSE, deadline: now + MAX_WAIT }
            });
            if waiting.summary.cells != summary.cells || !work.is_moving && waiting.summary != summary {
                (waiting.summary, waiting.due) = (summary.clone(), waiting.deadline.min(now + PAUSE));
            }
            if now < waiting.due {
                return Some(waiting.due);
            }
        }
        self.waiting = None;
        let (record, unsaved) = (self.record(&work), editor.is_unsaved());
        let error = record.as_ref().err().map(|error| format!("{error:#}"));
        if send(ToPage::Work { title: work.title, unsaved, error }.with(&record.unwrap_or_default())) {
            (self.kept, self.has_sent_record) = (Some(summary), true);
        }
        None
    }

    fn record(&mut self, work: &Work) -> Result<Vec<u8>> {
        ensure!(work.bytes() <= MAX_BYTES, "it takes over {} MiB", MAX_BYTES >> 20);
        let mut earlier = std::mem::take(&mut self.texts);
        for (origin, _) in &work.origins {
            let text = earlier.remove(&origin.id).map_or_else(|| pattern_to_text(&origin.pattern), Ok)?;
            self.texts.insert(origin.id, text);
        }
        let mut texts =
            Vec::from_iter(work.origins.iter().map(|(origin, _)| self.texts[&origin.id].as_str()));
        let entry =
            |(text, (_, standing)): (&&str, &(_, Standing))| Entry { bytes: text.len(), standing: *standing };
        let (floating, floating_text) = work.floating.map(FloatingEntry::new).transpose()?.unzip();
        let record = Record {
            version: VERSION,
            generation: Portable(work.generation.clone()),
            latest: Portable(work.latest.clone()),
            file_name: work.file_name.clone(),
            patterns: texts.iter().zip(&work.origins).map(entry).collect(),
            floating,
        };
        texts.extend(floating_text.as_deref());
        record.write(&texts)
    }
}
