//! One attempt at a jump: the recursion at the heart of HashLife.
//!
//! A square's result is made from those of nine overlapping squares a level down, and then, for a full jump, of four
//! more built from the nine. Each stage is done for a whole batch of squares before the next.
//!
//! It can be thousands of levels deep, so the functions that hold leaves are kept out of its stack frames.

use std::sync::{Mutex, PoisonError};

use life_kernel::{AnyKernel, ByteWindow, Kernel, LeafBatch, LeafRows};
use life_model::cells::descend;
use life_model::monitor::Event;

use super::leaves::{advance_bytes, middle_of_bytes};
use super::memory::{Full, Reserve};
use super::nodes::{EMPTY, Id, Key, Nodes, hash_leaf};
use super::policy::{Jump, is_worth_dividing};
use super::team::{Offer, Team};
use crate::settings::Settings;
use crate::workers::Workers;

/// The most squares that are computed together: enough for their cache misses to overlap.
const BATCH: usize = 128;

/// Enough for a tree of 64 levels. In a growing tree each list serves a busy level at some time and stays
/// that large, which is too much to keep for thousands.
const SPARE_LISTS: usize = 64;

/// How many squares are computed between two looks at the clock.
const POLL_INTERVAL: usize = 256;

/// A list of unfinished squares that is not worth sorting to shorten.
const FEW_UNFINISHED: usize = 1 << 14;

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
    /// Lists of parts and of claims to use again, so that the recursion does not allocate.
    spare_lists: Vec<Vec<Id>>,
    spare_claims: Vec<Vec<Id>>,
    /// The branches to look up next, with their hashes.
    wanted: Vec<(Key, u64)>,
    /// The squares that were just found to have no result.
    missing: Vec<Id>,
    /// The kernel's input, and its output with the hashes.
    leaf_batch: Option<Box<LeafBatch>>,
    window: ByteWindow,
    middles: Vec<(LeafRows, u64)>,
}

impl ThreadState {
    /// Most of a deep tree's squares are empty or repeats, and listing them all could outweigh the tree.
    #[cold]
    fn note_unfinished(&mut self, ids: &[Id]) {
        let mut listed = ids.to_vec();
        if self.in_progress.len() > FEW_UNFINISHED {
            listed.sort_unstable();
            listed.dedup();
        }
        self.in_progress.extend(listed);
    }
}

/// The first `count` items of a list that only grows, and whose contents do not matter.
#[inline(always)]
fn at_least<T: Clone>(list: &mut Vec<T>, count: usize, filler: T) -> &mut [T] {
    if list.len() < count {
        list.resize(count, filler);
    }
    &mut list[..count]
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
            let done = if thread == 0 { jumper.provide(&[root], level) } else { jumper.help(level) };
            **state = std::mem::take(&mut jumper.state);
            state.spare_lists.truncate(SPARE_LISTS);
            state.spare_claims.truncate(SPARE_LISTS);
            *outcome = done.map(|()| nodes.branch(root).result().1);
        });
        team.into_leftovers().for_each(|id| self.nodes.branch(id).release());
        let outcomes = Vec::from_iter(
            parts.into_iter().map(|part| part.into_inner().unwrap_or_else(PoisonError::into_inner).1),
        );
        outcomes[0].map_err(|stop| if outcomes.contains(&Err(Stop::Full)) { Stop::Full } else { stop })
    }
}

/// One thread's part in an attempt.
struct Jumper<'a> {
    attempt: &'a Attempt<'a>,
    nodes: Nodes<'a>,
    team: &'a Team,
    thread: usize,
    state: ThreadState,
}

/// However one thread ends, the others must not wait for it.
impl Drop for Jumper<'_> {
    fn drop(&mut self) {
        self.team.stop();
    }
}

impl Jumper<'_> {
    fn list(&mut self) -> Vec<Id> {
        let mut list = self.state.spare_claims.pop().unwrap_or_default();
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
            if self.attempt.settings.stress {
                self.attempt.settings.limits.monitor.note(Event::HelperWorked);
            }
            self.compute_claimed(offer.squares, offer.level)?;
        }
    }

    /// Sees to it that all of `ids`, which are squares of `level` and may repeat, have results.
    #[inline(always)]
    fn provide(&mut self, ids: &[Id], level: u32) -> Result<(), Stop> {
        let (nodes, tag) = (self.nodes, self.attempt.jump.tag(level));
        let (missing, mut count) = (at_least(&mut self.state.missing, ids.len(), EMPTY), 0);
        for &id in ids {
            missing[count] = id;
            count += usize::from((nodes.branch(id).result().0 != tag) & (id != EMPTY));
        }
        if count > 0 {
            let mut claimed = self.list();
            let missing = self.state.missing[..count].iter().copied();
            if nodes.is_shared {
                missing.clone().for_each(|id| nodes.branch(id).prefetch_result());
            }
            claimed.extend(missing.filter(|&id| nodes.branch(id).claim(tag, nodes.is_shared)));
            descend(level, || {
                self.compute_claimed(claimed, level).and_then(|()| self.await_others(ids, level))
            })
            .inspect_err(|_| self.state.note_unfinished(ids))?;
        }
        Ok(())
    }

    /// Waits for those of `ids` that other threads have claimed, and takes offers meanwhile.
    fn await_others(&mut self, ids: &[Id], level: u32) -> Result<(), Stop> {
        if self.team.is_solo() {
            return Ok(());
        }
        let (nodes, tag) = (self.nodes, self.attempt.jump.tag(level));
        for &id in ids {
            let is_done = || (nodes.branch(id).result().0 == tag) | (id == EMPTY);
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
        self.state.spare_claims.push(squares);
        outcome
    }

    /// Caches the results of a batch of squares of `level`.
    fn compute(&mut self, batch: &[Id], level: u32) -> Result<(), Stop> {
        self.state.squares += batch.len();
        self.state.batches += 1;
        let polls = self.state.squares % POLL_INTERVAL < batch.len();
        if self.team.is_stopped() || polls && (self.attempt.poll)() {
            return Err(Stop::Told);
        }
        if level == self.attempt.jump.base_level() {
            return Ok(self.compute_blocks(batch)?);
        }
        let mut list = self.state.spare_lists.pop().unwrap_or_default();
        let (parts, rest) = at_least(&mut list, 14 * batch.len(), EMPTY).split_at_mut(9 * batch.len());
        self.split_in_nine(batch, parts.as_chunks_mut().0, rest)?;
        let fourths = &mut rest[..4 * batch.len()];
        self.provide(parts, level - 1)?;
        self.finish(batch, level, parts, fourths).inspect_err(|_| self.state.note_unfinished(parts))?;
        self.state.spare_lists.push(list);
        Ok(())
    }

    /// Lists each square's nine overlapping parts, row by row, so that threads which divide the list share few cells.
    /// `crosses` is room for the five of each that straddle its quarters.
    #[inline(never)]
    fn split_in_nine(&mut self, batch: &[Id], parts: &mut [[Id; 9]], crosses: &mut [Id]) -> Result<(), Full> {
        let nodes = self.nodes;
        for (&id, parts) in batch.iter().zip(&mut *parts) {
            let quarters = nodes.children(id);
            [parts[0], parts[2], parts[6], parts[8]] = quarters;
            quarters.into_iter().for_each(|quarter| nodes.prefetch_branch(quarter));
        }
        let straddling = parts.iter().map(
            #[inline(always)]
            |&[nw, _, ne, _, _, _, sw, _, se]| {
                let (a, b, c, d) =
                    (nodes.children(nw), nodes.children(ne), nodes.children(sw), nodes.children(se));
                [
                    [a[1], b[0], a[3], b[2]],
                    [a[2], a[3], c[0], c[1]],
                    [a[3], b[2], c[1], d[0]],
                    [b[2], b[3], d[0], d[1]],
                    [c[1], d[0], c[3], d[2]],
                ]
            },
        );
        self.join_all(straddling, crosses)?;
        for (parts, &crosses) in parts.iter_mut().zip(crosses.as_chunks().0) {
            [parts[1], parts[3], parts[4], parts[5], parts[7]] = crosses;
        }
        Ok(())
    }

    /// Caches the batch's results, once its `parts` have theirs.
    fn finish(&mut self, batch: &[Id], level: u32, parts: &[Id], fourths: &mut [Id]) -> Result<(), Stop> {
        let (nodes, jump) = (self.nodes, self.attempt.jump);
        if !jump.is_full_at(level) {
            // A shorter jump is over already.
            self.middles(level - 2, parts, fourths)?;
            return Ok(self.set_results(batch, level, fourths, |middle| middle)?);
        }
        self.join_fourths(parts, fourths)?;
        self.provide(fourths, level - 1)?;
        Ok(self
            .set_results(batch, level, fourths, |fourth| nodes.branch(fourth).result().1)
            .inspect_err(|_| self.state.note_unfinished(fourths))?)
    }

    #[inline(never)]
    fn join_fourths(&mut self, parts: &[Id], fourths: &mut [Id]) -> Result<(), Full> {
        self.join_all(overlapping_fours(self.nodes, parts), fourths)
    }

    /// Gives each square of the batch a result, whose quarters come from four of `sources`.
    #[inline(never)]
    fn set_results(
        &mut self,
        batch: &[Id],
        level: u32,
        sources: &[Id],
        quarter: impl Fn(Id) -> Id,
    ) -> Result<(), Full> {
        let (nodes, tag, mut results) = (self.nodes, self.attempt.jump.tag(level), [EMPTY; BATCH]);
        let quarters = sources
            .as_chunks()
            .0
            .iter()
            .map(|&[nw, ne, sw, se]| [[quarter(nw), quarter(ne), quarter(sw), quarter(se)]]);
        self.join_all(quarters, &mut results[..batch.len()])?;
        batch.iter().zip(&results).for_each(|(&id, &result)| nodes.branch(id).set_result(tag, result));
        Ok(())
    }

    /// Fills `middles` with that of each overlapping four of the results of `parts`. Those are of `level`.
    #[inline(never)]
    fn middles(&mut self, level: u32, parts: &[Id], middles: &mut [Id]) -> Result<(), Full> {
        let nodes = self.nodes;
        if level >= self.attempt.jump.base_level() {
            parts.iter().for_each(|&id| nodes.prefetch_branch(nodes.branch(id).result().1));
            let middle = |[nw, ne, sw, se]: [Id; 4]| {
                [nodes.children(nw)[3], nodes.children(ne)[2], nodes.children(sw)[1], nodes.children(se)[0]]
            };
            let fours = overlapping_fours(nodes, parts)
                .map(|[a, b, c, d]| [middle(a), middle(b), middle(c), middle(d)]);
            return self.join_all(fours, middles);
        }
        for (leaves, middle) in overlapping_fours(nodes, parts).flatten().zip(middles) {
            let rows = match self.attempt.kernel {
                AnyKernel::Bits(kernel) => run_kernel(kernel, nodes, leaves, 0, false),
                AnyKernel::Bytes(_) => middle_of_bytes(&leaves.map(|id| nodes.leaf(id).rows())),
            };
            *middle = nodes.intern_leaf(&rows, hash_leaf(&rows), &mut self.state.reserve)?;
        }
        Ok(())
    }

    /// Fills `ids` with the branches that have these children, which come `N` at a time.
    #[inline(always)]
    fn join_all<const N: usize>(
        &mut self,
        groups: impl Iterator<Item = [[Id; 4]; N]>,
        ids: &mut [Id],
    ) -> Result<(), Full> {
        let (nodes, ThreadState { wanted, reserve, .. }) = (self.nodes, &mut self.state);
        let wanted = at_least(wanted, ids.len(), (Key::EMPTY, 0));
        for (group, wanted) in groups.zip(wanted.as_chunks_mut::<N>().0) {
            for index in 0..N {
                let key = Key::new(group[index]);
                wanted[index] = (key, key.hash());
                nodes.prefetch_bucket(key.hash());
            }
        }
        self.nodes.intern_branches(wanted, ids, reserve)
    }

    /// Leaves are looked up only after the kernel has run for the whole batch, which hides the cache misses.
    #[inline(never)]
    fn compute_blocks(&mut self, batch: &[Id]) -> Result<(), Full> {
        let (nodes, &Attempt { kernel, jump, .. }) = (self.nodes, self.attempt);
        for &id in batch {
            nodes.children(id).into_iter().for_each(|child| nodes.prefetch_leaf(child));
        }
        let mut middles = std::mem::take(&mut self.state.middles);
        let keep = |rows: LeafRows| {
            let hash = hash_leaf(&rows);
            nodes.prefetch_bucket(hash);
            middles.push((rows, hash));
        };
        match kernel {
            AnyKernel::Bits(kernel) => {
                advance_bits(kernel, &mut self.state.leaf_batch, nodes, batch, jump, keep);
            }
            AnyKernel::Bytes(kernel) => {
                let blocks = batch.iter().map(|&id| nodes.children(id).map(|leaf| nodes.leaf(leaf).words()));
                advance_bytes(
                    kernel,
                    &mut self.state.window,
                    blocks,
                    jump.base_generations(),
                    jump.odd,
                    keep,
                );
            }
        }
        for (&id, (rows, hash)) in batch.iter().zip(&middles) {
            let result = nodes.intern_leaf(rows, *hash, &mut self.state.reserve)?;
            nodes.branch(id).set_result(jump.tag(jump.base_level()), result);
        }
        middles.clear();
        self.state.middles = middles;
        Ok(())
    }
}

/// For each square, the four overlapping groups of four among the results of its nine `parts`.
#[inline(always)]
fn overlapping_fours(nodes: Nodes, parts: &[Id]) -> impl Iterator<Item = [[Id; 4]; 4]> {
    let result = move |id| nodes.branch(id).result().1;
    parts.as_chunks().0.iter().map(
        #[inline(always)]
        move |&[nw, n, ne, w, centre, e, sw, s, se]| {
            let (n, w, centre, e, s) = (result(n), result(w), result(centre), result(e), result(s));
            [
                [result(nw), n, w, centre],
                [n, result(ne), centre, e],
                [w, centre, result(sw), s],
                [centre, e, s, result(se)],
            ]
        },
    )
}

/// Passes `keep` the result of each of a batch of squares whose leaves are bits.
#[inline(always)]
fn advance_bits(
    kernel: &Kernel,
    leaf_batch: &mut Option<Box<LeafBatch>>,
    nodes: Nodes,
    batch: &[Id],
    jump: Jump,
    mut keep: impl FnMut(LeafRows),
) {
    // A batch of leaves pays only if three quarters of its lanes are used.
    let spare = batch.len() % kernel.lanes();
    let spare = if 4 * spare < 3 * kernel.lanes() { spare } else { 0 };
    let (bundled, single) = batch.split_at(if kernel.skips_empty_rows() { 0 } else { batch.len() - spare });
    for blocks in bundled.chunks(LeafBatch::BLOCKS) {
        let leaf_batch = leaf_batch.get_or_insert_default();
        for (block, &id) in blocks.iter().enumerate() {
            for (quarter, leaf) in nodes.children(id).into_iter().enumerate() {
                leaf_batch.set_quarter(block, quarter, nodes.leaf(leaf).words());
            }
        }
        kernel.leaf_batch(leaf_batch, blocks.len(), jump.base_generations(), jump.odd);
        (0..blocks.len()).for_each(|block| keep(leaf_batch.middle(block)));
    }
    single.iter().for_each(|&id| {
        keep(run_kernel(kernel, nodes, nodes.children(id), jump.base_generations(), jump.odd))
    });
}

#[inline(always)]
fn run_kernel(
    kernel: &Kernel,
    nodes: Nodes,
    [nw, ne, sw, se]: [Id; 4],
    generations: u32,
    odd: bool,
) -> LeafRows {
    let rows = |id| nodes.leaf(id).rows();
    kernel.leaf([&rows(nw), &rows(ne), &rows(sw), &rows(se)], generations, odd)
}
