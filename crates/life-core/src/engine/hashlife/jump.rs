//! The recursion at the heart of HashLife, on one thread or several.
//!
//! A square of level k knows its middle for up to 2^(k-2) generations. That result is made from those of
//! nine overlapping squares a level down, and then, for a full jump, of four more built from the nine.
//!
//! Nearly all of the time goes on cache misses. So the recursion takes squares in batches, and does each
//! stage for the whole batch before the next, which lets the misses overlap.

use std::panic::resume_unwind;

use super::node::{EMPTY, Id, Key, LEAF_LEVEL, Tag, hash_leaf};
use super::nodes::Nodes;
use super::store::{Full, Reserve};
use super::team::{Offer, Team};
use crate::Int;
use crate::engine::kernel::{Kernel, LeafRows};
use crate::pattern::descend;

/// Squares of this level are computed by the kernel.
const BASE_LEVEL: u32 = LEAF_LEVEL + 1;
/// The most squares that are computed together.
const BATCH: usize = 128;
/// The fewest squares of the base level that are worth dividing. Each two levels up halves it.
const WORTH_SHARING: usize = 16;
/// How many squares are computed between two looks at the clock.
const POLL_INTERVAL: usize = 256;

/// A length of 1 to 15 generations, or a higher power of two, and the parity of its start.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Jump {
    /// The length itself up to 16, and then one more for each doubling.
    code: u32,
    odd: bool,
}

impl Jump {
    pub fn short(generations: u32, odd: bool) -> Self {
        Self { code: generations, odd }
    }

    /// `exponent` is at least 4.
    pub fn long(exponent: u32, odd: bool) -> Self {
        Self { code: exponent + 12, odd }
    }

    /// The exponent of the least power of two, from 16 up, that is as long.
    pub fn exponent(self) -> u32 {
        self.code.max(16) - 12
    }

    pub fn generations(self) -> Int {
        if self.code < 16 { self.code.into() } else { Int::power_of_two(self.exponent()) }
    }

    /// Whether a square of `level` goes as far as it can.
    fn is_full_at(self, level: u32) -> bool {
        self.code >= level + 10
    }

    /// Full jumps have one tag at a level however long this jump is, so changing speed keeps them.
    #[inline(always)]
    fn tag(self, level: u32) -> Tag {
        self.code.min(level + 10) << 1 | Tag::from(self.odd)
    }
}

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
pub(super) struct Desk {
    pub reserve: Reserve,
    /// The squares that it was in the middle of when it stopped.
    pub in_progress: Vec<Id>,
    /// How many squares it has computed, and in how many batches.
    pub squares: usize,
    pub batches: usize,
    /// Lists to use again, so that the recursion does not allocate.
    spare_lists: Vec<Vec<Id>>,
    /// The branches to look up next.
    wanted: Vec<Key>,
}

/// One attempt at a jump.
pub(super) struct Attempt<'a> {
    pub nodes: Nodes<'a>,
    pub kernel: &'a Kernel,
    pub jump: Jump,
    /// Says whether to stop. Called now and then.
    pub poll: &'a (dyn Fn() -> bool + Sync),
}

impl Attempt<'_> {
    /// The middle of `root` after the jump, with a thread for each desk.
    pub fn run(&self, root: Id, level: u32, desks: &mut [Desk]) -> Result<Id, Stop> {
        let team = Team::new(desks.len());
        let work = |thread: usize, desk: &mut Desk| {
            // The desk moves to this thread's stack, so that no two share a cache line.
            let mut jumper =
                Jumper { attempt: self, nodes: self.nodes, team: &team, thread, desk: std::mem::take(desk) };
            let mut result = Vec::new();
            let outcome =
                if thread == 0 { jumper.results(&[root], level, &mut result) } else { jumper.help(level) };
            *desk = std::mem::take(&mut jumper.desk);
            outcome.map(|()| result[0])
        };
        let (own, others) = desks.split_first_mut().expect("there is at least one thread");
        let outcome = std::thread::scope(|scope| {
            // A thread that the system refuses is only a helper fewer.
            let spawn = |(thread, desk)| {
                std::thread::Builder::new().spawn_scoped(scope, move || work(thread, desk)).ok()
            };
            let helpers: Vec<_> = (1..).zip(others).filter_map(spawn).collect();
            let outcome = work(0, own);
            let outcomes =
                helpers.into_iter().map(|helper| helper.join().unwrap_or_else(|panic| resume_unwind(panic)));
            let is_full = outcomes.filter(|outcome| *outcome == Err(Stop::Full)).count() > 0;
            outcome.map_err(|stop| if is_full { Stop::Full } else { stop })
        });
        team.into_leftovers().for_each(|id| self.nodes.branch(id).release());
        outcome
    }
}

/// One thread's part in an attempt.
struct Jumper<'a> {
    attempt: &'a Attempt<'a>,
    nodes: Nodes<'a>,
    team: &'a Team,
    thread: usize,
    desk: Desk,
}

/// However one thread ends, the others must not wait for it.
impl Drop for Jumper<'_> {
    fn drop(&mut self) {
        self.team.stop();
    }
}

impl Jumper<'_> {
    fn list(&mut self) -> Vec<Id> {
        let mut list = self.desk.spare_lists.pop().unwrap_or_default();
        list.clear();
        list
    }

    /// Takes offers until the team stops.
    fn help(&mut self, level: u32) -> Result<(), Stop> {
        loop {
            let offer = self.team.wait(self.thread, level, || false).ok_or(Stop::Told)?;
            self.compute_claimed(offer.squares, offer.level)?;
        }
    }

    /// Fills `results` with the result of each of `ids`, which are squares of `level`.
    fn results(&mut self, ids: &[Id], level: u32, results: &mut Vec<Id>) -> Result<(), Stop> {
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
                .inspect_err(|_| self.desk.in_progress.extend(ids))?;
            missing.for_each(|position| results[position] = nodes.branch(ids[position]).result().1);
        }
        self.desk.spare_lists.push(missing);
        Ok(())
    }

    /// Sees to it that all of `ids`, among which there may be repeats, have results.
    fn provide(&mut self, ids: impl Iterator<Item = Id> + Clone, level: u32) -> Result<(), Stop> {
        let (nodes, tag) = (self.nodes, self.attempt.jump.tag(level));
        let mut claimed = self.list();
        ids.clone().for_each(|id| nodes.branch(id).prefetch_result());
        claimed.extend(ids.clone().filter(|&id| nodes.branch(id).claim(tag)));
        self.compute_claimed(claimed, level)?;
        if self.team.is_solo() {
            return Ok(());
        }
        for id in ids {
            let is_done = || nodes.branch(id).result().0 == tag;
            while !is_done() {
                match self.team.wait(self.thread, level, is_done) {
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
            let worth_sharing = squares.len() >= (WORTH_SHARING >> ((level - BASE_LEVEL) / 2).min(8)).max(2);
            let takers = if worth_sharing { self.team.takers(level) } else { 0 };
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
        self.desk.spare_lists.push(squares);
        outcome
    }

    /// Caches the results of a batch of squares of `level`.
    fn compute(&mut self, batch: &[Id], level: u32) -> Result<(), Stop> {
        self.desk.squares += batch.len();
        self.desk.batches += 1;
        let polls = self.desk.squares % POLL_INTERVAL < batch.len();
        if self.team.is_stopped() || polls && (self.attempt.poll)() {
            return Err(Stop::Told);
        }
        if level == BASE_LEVEL {
            return Ok(self.compute_blocks(batch)?);
        }
        let (mut parts, mut futures) = (self.list(), self.list());
        self.split_in_nine(batch, &mut parts)?;
        self.results(&parts, level - 1, &mut futures)?;
        self.finish(batch, level, &mut futures).inspect_err(|_| self.desk.in_progress.extend(&parts))?;
        self.desk.spare_lists.extend([futures, parts]);
        Ok(())
    }

    /// Lists each square's nine overlapping parts: its four quarters, then the five that straddle them.
    fn split_in_nine(&mut self, batch: &[Id], parts: &mut Vec<Id>) -> Result<(), Full> {
        let nodes = self.nodes;
        parts.extend(batch.iter().flat_map(|&id| nodes.children(id)));
        parts.iter().for_each(|&quarter| nodes.prefetch_branch(quarter));
        for (&[nw, ne, sw, se], wanted) in parts.as_chunks().0.iter().zip(self.want(batch.len())) {
            let (a, b, c, d) =
                (nodes.children(nw), nodes.children(ne), nodes.children(sw), nodes.children(se));
            *wanted = [
                Key::new([a[1], b[0], a[3], b[2]]),
                Key::new([a[2], a[3], c[0], c[1]]),
                Key::new([a[3], b[2], c[1], d[0]]),
                Key::new([b[2], b[3], d[0], d[1]]),
                Key::new([c[1], d[0], c[3], d[2]]),
            ];
        }
        self.join_wanted(parts)
    }

    /// Caches the batch's results, given in `futures` those of the parts that `split_in_nine` listed.
    fn finish(&mut self, batch: &[Id], level: u32, futures: &mut Vec<Id>) -> Result<(), Stop> {
        let (nodes, jump) = (self.nodes, self.attempt.jump);
        let (quarters, crosses) = futures.split_at(4 * batch.len());
        let nines = quarters.as_chunks().0.iter().zip(crosses.as_chunks().0);
        for ((&[nw, ne, sw, se], &[north, west, centre, east, south]), wanted) in
            nines.zip(self.want(batch.len()))
        {
            *wanted = [
                Key::new([nw, north, west, centre]),
                Key::new([north, ne, centre, east]),
                Key::new([west, centre, sw, south]),
                Key::new([centre, east, south, se]),
            ];
        }
        let mut fourths = self.list();
        if jump.is_full_at(level) {
            self.join_wanted(&mut fourths)?;
            self.results(&fourths, level - 1, futures)?;
        } else {
            // A shorter jump is over already.
            self.middles_of_wanted(level - 2, futures)?;
        }
        for (&quarters, wanted) in futures.as_chunks().0.iter().zip(self.want(batch.len())) {
            *wanted = [Key::new(quarters)];
        }
        futures.clear();
        self.join_wanted(futures).inspect_err(|_| self.desk.in_progress.extend(&fourths))?;
        batch
            .iter()
            .zip(futures)
            .for_each(|(&id, result)| nodes.branch(id).set_result(jump.tag(level), *result));
        self.desk.spare_lists.push(fourths);
        Ok(())
    }

    /// Replaces `squares`, which are of `level`, with the middles of the wanted groups of them.
    fn middles_of_wanted(&mut self, level: u32, squares: &mut Vec<Id>) -> Result<(), Full> {
        let nodes = self.nodes;
        if level > LEAF_LEVEL {
            squares.drain(..).for_each(|id| nodes.prefetch_branch(id));
            for key in &mut self.desk.wanted {
                *key =
                    Key::new(std::array::from_fn(|index| nodes.children(key.children()[index])[3 - index]));
            }
            return self.join_wanted(squares);
        }
        squares.clear();
        for index in 0..self.desk.wanted.len() {
            let rows = self.run_kernel(self.desk.wanted[index].children(), 0);
            squares.push(nodes.intern_leaf(&rows, hash_leaf(&rows), &mut self.desk.reserve)?);
        }
        Ok(())
    }

    /// Room to write `count` groups of branches to look up.
    fn want<const N: usize>(&mut self, count: usize) -> &mut [[Key; N]] {
        self.desk.wanted.resize(N * count, Key::EMPTY);
        self.desk.wanted.as_chunks_mut().0
    }

    /// Appends the wanted branches to `ids`. Each pass starts the cache misses of the next.
    fn join_wanted(&mut self, ids: &mut Vec<Id>) -> Result<(), Full> {
        let (nodes, Desk { wanted, reserve, .. }) = (self.nodes, &mut self.desk);
        wanted.iter().for_each(|key| nodes.prefetch_bucket(key.hash()));
        let start = ids.len();
        ids.extend(wanted.iter().map(move |key| nodes.guess_branch(key.hash())));
        for (&key, id) in wanted.iter().zip(&mut ids[start..]) {
            if nodes.branch(*id).key() != key {
                *id = self.nodes.intern_branch(key, reserve)?;
            }
        }
        Ok(())
    }

    /// Each leaf is looked up only after the kernel has run for the next, which hides the cache miss.
    fn compute_blocks(&mut self, batch: &[Id]) -> Result<(), Full> {
        let (nodes, jump) = (self.nodes, self.attempt.jump);
        for &id in batch {
            nodes.children(id).into_iter().for_each(|child| nodes.prefetch_leaf(child));
        }
        let mut waiting: Option<(Id, LeafRows, u64)> = None;
        for next in batch.iter().map(Some).chain([None]) {
            let computed = next.map(|&id| {
                let rows = self.run_kernel(nodes.children(id), jump.code.min(16));
                let hash = hash_leaf(&rows);
                nodes.prefetch_bucket(hash);
                (id, rows, hash)
            });
            if let Some((id, rows, hash)) = &waiting {
                let result = nodes.intern_leaf(rows, *hash, &mut self.desk.reserve)?;
                nodes.branch(*id).set_result(jump.tag(BASE_LEVEL), result);
            }
            waiting = computed;
        }
        Ok(())
    }

    #[inline(always)]
    fn run_kernel(&self, [nw, ne, sw, se]: [Id; 4], generations: u32) -> LeafRows {
        let rows = |id| self.nodes.leaf(id).rows();
        self.attempt.kernel.leaf(
            [&rows(nw), &rows(ne), &rows(sw), &rows(se)],
            generations,
            self.attempt.jump.odd,
        )
    }
}
