//! The user's work: a history of generations with edits along the way, and its undo and redo stacks.

use std::collections::HashSet;
use std::sync::Arc;

use life_core::{Int, Rect};

use super::snapshot::Snapshot;

const MAX_UNDOS: usize = 1000;
const MAX_ORIGINS: usize = 256;

/// Everything that undo brings back.
#[derive(Clone)]
pub struct State {
    /// The generation on screen.
    pub shown: Arc<Snapshot>,
    pub selection: Option<Rect>,
    /// The furthest generation seen since the last edit.
    pub latest: Int,
    /// The pattern as opened and as left by each later edit, by rising generation. Never empty. Any
    /// generation evolves from the last of these that is not after it, so going back loses no edit.
    origins: Vec<Arc<Snapshot>>,
    /// Names the last edit.
    revision: u64,
}

impl State {
    fn new(start: Arc<Snapshot>) -> Self {
        let (latest, revision) = (start.generation().clone(), start.id);
        Self { origins: vec![start.clone()], shown: start, selection: None, latest, revision }
    }

    pub fn first_generation(&self) -> &Int {
        self.origins[0].generation()
    }

    /// The id of the pattern that the history starts from.
    pub fn first_origin(&self) -> u64 {
        self.origins[0].id
    }

    /// The generations after the first at which edits were made.
    pub fn edited_generations(&self) -> impl Iterator<Item = &Int> {
        self.origins[1..].iter().map(|origin| origin.generation())
    }

    pub fn has_edits_ahead(&self) -> bool {
        self.edited_generations().any(|generation| generation > self.shown.generation())
    }

    /// The pattern that `generation` evolves from.
    pub fn origin_of(&self, generation: &Int) -> &Arc<Snapshot> {
        &self.origins[self.origins.partition_point(|origin| origin.generation() <= generation).max(1) - 1]
    }

    fn snapshots(&self) -> impl Iterator<Item = &Arc<Snapshot>> {
        self.origins.iter().chain([&self.shown])
    }
}

pub struct Document {
    pub now: State,
    undos: Vec<State>,
    redos: Vec<State>,
    /// Whether the last change was a move in time. A series of those is undone as one.
    travelling: bool,
    /// The revisions that were opened or saved, and so can be had again.
    stored: HashSet<u64>,
    max_bytes: u64,
}

impl Document {
    pub fn new(start: Arc<Snapshot>, max_bytes: u64) -> Self {
        let (stored, now) = (HashSet::from([start.id]), State::new(start));
        Self { now, undos: Vec::new(), redos: Vec::new(), travelling: false, stored, max_bytes }
    }

    pub fn is_unsaved(&self) -> bool {
        !self.stored.contains(&self.now.revision)
    }

    /// What saving the generation on screen would store. It would leave out edits at later generations.
    pub fn revision_on_screen(&self) -> Option<u64> {
        (!self.now.has_edits_ahead()).then_some(self.now.revision)
    }

    pub fn mark_saved(&mut self, revision: u64) {
        self.stored.insert(revision);
    }

    pub fn can_undo(&self) -> bool {
        !self.undos.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redos.is_empty()
    }

    /// Makes the present state the one that the next undo returns to.
    pub fn checkpoint(&mut self) {
        self.undos.push(self.now.clone());
        self.redos.clear();
        self.travelling = false;
        let (mut seen, mut bytes) = (HashSet::new(), 0);
        let fits = |state: &&State| {
            bytes +=
                state.snapshots().filter(|each| seen.insert(each.id)).map(|each| each.bytes).sum::<u64>();
            bytes <= self.max_bytes
        };
        let kept = self.undos.iter().rev().take(MAX_UNDOS).take_while(fits).count().max(1);
        self.undos.drain(..self.undos.len() - kept);
    }

    /// Replaces the generation on screen, and with it everything that came after.
    pub fn edit(&mut self, edited: Arc<Snapshot>) {
        let origins = &mut self.now.origins;
        origins.retain(|origin| origin.generation() < edited.generation());
        origins.push(edited.clone());
        let bytes = |origins: &[Arc<Snapshot>]| origins.iter().map(|origin| origin.bytes).sum::<u64>();
        while origins.len() > MAX_ORIGINS || origins.len() > 1 && bytes(origins) > self.max_bytes / 2 {
            origins.remove(0);
        }
        self.now.latest = edited.generation().clone();
        self.now.revision = edited.id;
        self.now.shown = edited;
        self.travelling = false;
    }

    /// Starts a new history.
    pub fn replace(&mut self, start: Arc<Snapshot>) {
        self.checkpoint();
        self.stored.insert(start.id);
        self.now = State::new(start);
    }

    /// Shows another generation of this history.
    pub fn travel(&mut self, reached: Arc<Snapshot>) {
        if !self.travelling {
            self.checkpoint();
            self.travelling = true;
        }
        self.now.latest = reached.generation().max(&self.now.latest).clone();
        self.now.shown = reached;
    }

    /// Returns to the first generation, and takes the later edits out of the history.
    pub fn reset(&mut self) {
        self.checkpoint();
        self.now.origins.truncate(1);
        self.now.shown = self.now.origins[0].clone();
    }

    /// Returns whether there was anything to undo.
    pub fn undo(&mut self) -> bool {
        self.travelling = false;
        self.undos.pop().map(|state| self.redos.push(std::mem::replace(&mut self.now, state))).is_some()
    }

    /// Returns whether there was anything to redo.
    pub fn redo(&mut self) -> bool {
        self.travelling = false;
        self.redos.pop().map(|state| self.undos.push(std::mem::replace(&mut self.now, state))).is_some()
    }
}
