//! One attempt at a jump: finding which squares lack a result, and which thread computes each.

use std::sync::{Mutex, PoisonError};

use super::capacity::{Full, Reserve};
use super::jump::Jump;
use super::node::{EMPTY, Id, Key};
use super::nodes::Nodes;
use super::policy::is_worth_dividing;
use super::team::{Offer, Team};
use crate::engine::kernel::{AnyKernel, LeafBatch, LeafRows, Window};
use crate::engine::workers::Workers;
use crate::monitor::Event;
use crate::pattern::descend;
use crate::settings::Settings;

/// The most squares that are computed together: enough for their cache misses to overlap.
const BATCH: usize = 128;

/// Enough for a tree of 64 levels. In a growing tree each list serves a busy level at some time and stays
/// that large, which is too much to keep for thousands.
const SPARE_LISTS: usize = 5 * 64;

/// The work ended before its result. All that it finished is cached.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    Full,
    /// The poll asked for it, or another thread has stopped or finished.
    Told,
}

impl From<Full> for Stop {
    fn from(_: Full) -> Self {
        Self::Full
    }
}

/// What a thread keeps from one attempt to the next.
#[derive(Clone, Default)]
pub(super) struct ThreadState {
    pub reserve: Reserve,
    /// The pages of branches and of leaves that it has last touched ahead.
    touched: [usize; 2],
    /// The squares that it was in the middle of when it stopped.
    pub in_progress: Vec<Id>,
    /// How many squares it has computed, and in how many batches.
    pub squares: usize,
    pub batches: usize,
    /// Lists to use again, so that the recursion does not allocate.
    pub spare_lists: Vec<Vec<Id>>,
    /// The branches to look up next.
    pub wanted: Vec<Key>,
    /// The kernel's input, and its output with the hashes.
    pub leaf_batch: Option<Box<LeafBatch>>,
    pub window: Window,
    pub middles: Vec<(LeafRows, u64)>,
}

impl ThreadState {
    /// Most of a deep tree's squares are empty or repeats, and listing them all could outweigh the tree.
    #[cold]
    pub fn note_unfinished(&mut self, ids: &[Id]) {
        let mut distinct = ids.to_vec();
        distinct.sort_unstable();
        distinct.dedup();
        self.in_progress.extend(distinct);
    }
}

/// One attempt at a jump.
pub(super) struct Attempt<'a> {
    pub nodes: Nodes<'a>,
    pub kernel: &'a AnyKernel,
    pub jump: Jump,
    pub settings: &'a Settings,
    /// Says whether to stop. Called now and then.
    pub poll: &'a (dyn Fn() -> bool + Sync),
}

impl Attempt<'_> {
    /// The middle of `root` after the jump, with a thread for each of `threads`.
    pub fn run(
        &self,
        root: Id,
        level: u32,
        threads: &mut [ThreadState],
        workers: &mut Workers,
    ) -> Result<Id, Stop> {
        let (team, mut nodes) = (Team::new(threads.len()), self.nodes);
        nodes.is_shared = threads.len() > 1;
        let parts = Vec::from_iter(threads.iter_mut().map(|state| Mutex::new((state, Err(Stop::Told)))));
        workers.share(parts.len(), |thread| {
            let (state, outcome) = &mut *parts[thread].lock().unwrap_or_else(PoisonError::into_inner);
            // The state moves to this thread's stack, so that no two share a cache line.
            let mut jumper =
                Jumper { attempt: self, nodes, team: &team, thread, state: std::mem::take(state) };
            let mut result = Vec::new();
            let done =
                if thread == 0 { jumper.results(&[root], level, &mut result) } else { jumper.help(level) };
            **state = std::mem::take(&mut jumper.state);
            state.spare_lists.truncate(SPARE_LISTS);
            *outcome = done.map(|()| result[0]);
        });
        team.into_leftovers().for_each(|id| self.nodes.branch(id).release());
        let outcomes = Vec::from_iter(
            parts.into_iter().map(|part| part.into_inner().unwrap_or_else(PoisonError::into_inner).1),
        );
        outcomes[0].map_err(|stop| if outcomes.contains(&Err(Stop::Full)) { Stop::Full } else { stop })
    }
}

/// One thread's part in an attempt.
pub(super) struct Jumper<'a> {
    pub attempt: &'a Attempt<'a>,
    pub nodes: Nodes<'a>,
    pub team: &'a Team,
    thread: usize,
    pub state: ThreadState,
}

/// However one thread ends, the others must not wait for it.
impl Drop for Jumper<'_> {
    fn drop(&mut self) {
        self.team.stop();
    }
}

impl Jumper<'_> {
    pub fn list(&mut self) -> Vec<Id> {
        let mut list = self.state.spare_lists.pop().unwrap_or_default();
        list.clear();
        list
    }

    /// A thread with nothing to do first has the system clear the next pages, which others would else wait for.
    fn wait(&mut self, level: u32, is_over: impl Fn() -> bool) -> Option<Offer> {
        self.nodes.touch_ahead(&self.state.reserve, &mut self.state.touched);
        self.team.wait(self.thread, level, is_over)
    }

    /// Takes offers until the team stops.
    fn help(&mut self, level: u32) -> Result<(), Stop> {
        loop {
            let offer = self.wait(level, || false).ok_or(Stop::Told)?;
            self.attempt.settings.monitor.note(Event::HelperWorked);
            self.compute_claimed(offer.squares, offer.level)?;
        }
    }

    /// Fills `results` with the result of each of `ids`, which are squares of `level`.
    pub fn results(&mut self, ids: &[Id], level: u32, results: &mut Vec<Id>) -> Result<(), Stop> {
        let (nodes, tag) = (self.nodes, self.attempt.jump.tag(level));
        // The positions in `ids` that have no result yet.
        let mut missing = self.list();
        missing.resize(ids.len(), 0);
        results.resize(ids.len(), EMPTY);
        let mut count = 0;
        for (position, (&id, result)) in ids.iter().zip(&mut *results).enumerate() {
            let found;
            (found, *result) = nodes.branch(id).result();
            missing[count] = position as u32;
            count += usize::from((found != tag) & (id != EMPTY));
        }
        missing.truncate(count);
        if count > 0 {
            let missing = missing.iter().map(|&position| position as usize);
            descend(level, || self.provide(missing.clone().map(|position| ids[position]), level))
                .inspect_err(|_| self.state.note_unfinished(ids))?;
            missing.for_each(|position| results[position] = nodes.branch(ids[position]).result().1);
        }
        self.state.spare_lists.push(missing);
        Ok(())
    }

    /// Sees to it that all of `ids`, among which there may be repeats, have results.
    fn provide(&mut self, ids: impl Iterator<Item = Id> + Clone, level: u32) -> Result<(), Stop> {
        let (nodes, tag) = (self.nodes, self.attempt.jump.tag(level));
        let mut claimed = self.list();
        ids.clone().for_each(|id| nodes.branch(id).prefetch_result());
        claimed.extend(ids.clone().filter(|&id| nodes.branch(id).claim(tag, nodes.is_shared)));
        self.compute_claimed(claimed, level)?;
        if self.team.is_solo() {
            return Ok(());
        }
        for id in ids {
            let is_done = || nodes.branch(id).result().0 == tag;
            while !is_done() {
                match self.wait(level, is_done) {
                    Some(offer) => self.compute_claimed(offer.squares, offer.level)?,
                    None if self.team.is_stopped() => return Err(Stop::Told),
                    None => {}
                }
            }
        }
        Ok(())
    }

    /// Computes the squares in batches, or leaves some of them on offer.
    fn compute_claimed(&mut self, mut squares: Vec<Id>, level: u32) -> Result<(), Stop> {
        if !self.team.is_solo() {
            let height = level - self.attempt.jump.base_level();
            let takers = if is_worth_dividing(squares.len(), height) { self.team.takers(level) } else { 0 };
            let parts = squares.len().div_ceil(BATCH).max(1 + takers).min(squares.len());
            for part in (1..parts).rev() {
                let mut offered = self.list();
                offered.extend(squares.drain(squares.len() * part / (part + 1)..));
                self.team.offer(Offer { level, squares: offered });
            }
        }
        let outcome = squares.chunks(BATCH).try_for_each(|batch| self.compute(batch, level));
        if outcome.is_err() {
            squares.iter().for_each(|&id| self.nodes.branch(id).release());
        }
        self.state.spare_lists.push(squares);
        outcome
    }
}
