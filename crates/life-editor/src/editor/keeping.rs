//! The user's work, for a face that keeps it between one run and the next.

use std::sync::Arc;

use anyhow::{Context, anyhow};
use life_core::{Int, parse_count};

use super::Editor;
use crate::model::floating::Floating;
use crate::model::record::{Contents, Record, Standing};
use crate::model::snapshot::Snapshot;
use crate::model::staging::{Link, Staging};
use crate::work::questions::{Lifespan, Question};
use crate::work::tasks::TaskKind;

/// What there is to keep.
pub(crate) struct Work<'a> {
    /// Differs for each pattern that is opened.
    pub piece: u64,
    pub origins: Vec<(Arc<Snapshot>, Standing)>,
    pub floating: Option<&'a Floating>,
    /// The generation on screen, or the one that stored work or a link is on its way to.
    pub generation: Int,
    pub latest: Int,
    pub file_name: Option<String>,
    pub title: Option<String>,
    /// Whether the generation is changing.
    pub is_moving: bool,
}

impl Work<'_> {
    pub fn bytes(&self) -> u64 {
        let floating = self.floating.iter().flat_map(|floating| floating.parts()).map(|part| part.memory());
        self.origins.iter().map(|(origin, _)| origin.bytes).chain(floating).sum()
    }
}

impl Editor {
    /// `None` in the middle of a change.
    pub(crate) fn work(&self) -> Option<Work<'_>> {
        let is_changing = self.pointer.is_drawing() || self.tasks.is_running(TaskKind::Change);
        let awaited = self.playback.destination().filter(|_| self.playback.on_arrival.is_some());
        (!is_changing).then(|| Work {
            piece: self.document.now.opened,
            origins: self.document.work().map(|(origin, standing)| (origin.clone(), standing)).collect(),
            floating: self.floating.as_ref(),
            generation: awaited.unwrap_or(self.shown().generation()).clone(),
            latest: self.document.now.latest.clone(),
            file_name: self.document.file_name().map(str::to_owned),
            title: self.title(),
            is_moving: self.playback.is_active(),
        })
    }

    /// All that changes too often to be stored with the cells: the keys of a link, the end of the timeline, and the corner
    /// of any floating cells. `None` while the editor is on its way to the last one.
    pub(crate) fn bookmark(&self) -> Option<Link> {
        let is_there = self.playback.on_arrival.is_none() && self.tasks.label() != Some(Lifespan::LABEL);
        let mut link = is_there.then(|| self.staging_in_words(true))?;
        let corner = self.floating.iter().flat_map(|it| [("left", &it.area.x), ("top", &it.area.y)]);
        let times = [("generation", self.shown().generation()), ("latest", &self.document.now.latest)];
        link.extend(corner.chain(times).map(|(key, number)| (key.into(), number.to_string())));
        Some(link)
    }

    /// Starts from a [`Record`] and a [`bookmark`](Self::bookmark), which may be empty. Then it tells the user any `news`.
    pub(crate) fn restore(&mut self, record: Vec<u8>, bookmark: Link, news: Option<String>) {
        let settings = self.settings.clone();
        let read = move |_| {
            let (record, Contents { origins, floating }) =
                Record::read(&record).context("cannot open your stored work")?;
            let origins =
                origins.into_iter().map(|(pattern, standing)| (Snapshot::new(pattern, &settings), standing));
            Ok((record, Vec::from_iter(origins), floating))
        };
        let finish =
            move |editor: &mut Self, (record, origins, mut floating): (Record, _, Option<Floating>)| {
                if editor.is_unsaved() {
                    return editor.complain(anyhow!("stored work cannot replace unsaved edits"));
                }
                let count = |key| bookmark.get(key).and_then(|text| parse_count(text).ok());
                editor.document.restore(
                    origins,
                    count("latest").unwrap_or(record.latest.0),
                    record.file_name,
                );
                editor.document.work().for_each(|(origin, _)| editor.rules.learn(origin.pattern.rule()));
                editor.history_changed();
                // Lifted cells belong to the generation that they were stored with.
                let is_lifted = floating.as_ref().is_some_and(|floating| floating.rest.is_some());
                editor.go_to(count("generation").filter(|_| !is_lifted).unwrap_or(record.generation.0));
                let corner =
                    ["left", "top"].map(|key| bookmark.get(key).and_then(|text| text.parse::<Int>().ok()));
                if let (Some(floating), [Some(left), Some(top)]) = (&mut floating, corner) {
                    floating.shift([left - &floating.area.x, top - &floating.area.y]);
                }
                editor.floating = floating;
                // A view that cannot be read must not keep the cells from opening.
                let mut staging = Staging::default();
                staging.read(&bookmark).ok();
                editor.stage(staging);
                if let Some(news) = news {
                    editor.say(news);
                }
            };
        self.in_turn(|editor| editor.start_task(TaskKind::Change, "Opening", read, finish));
    }
}
