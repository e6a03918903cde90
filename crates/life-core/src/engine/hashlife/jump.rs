//! The recursion at the heart of HashLife, on one thread or several.
//!
//! A square of level k knows its middle for up to 2^(k-2) generations. That result is made from those of
//! nine overlapping squares a level down, and then, for a full jump, of four more built from the nine.
//!
//! Threads need no queue. All start at the root, and mark each large square that they begin. A thread
//! passes over marked squares while there are others, and then goes into them to help.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::node::{CLAIMED, EMPTY, Id, Key, LEAF_LEVEL, NO_RESULT, Tag, hash_leaf};
use super::store::{Full, Reserve, Store};
use crate::Int;
use crate::engine::kernel::{Kernel, LeafRows};
use crate::pattern::{descend, set_bits};

/// Squares of this level are computed by the kernel.
const BASE_LEVEL: u32 = LEAF_LEVEL + 1;
/// Smaller squares are done too soon to be worth a claim.
const CLAIM_LEVEL: u32 = BASE_LEVEL + 1;
/// How many squares are computed between two looks at the clock.
const POLL_INTERVAL: u64 = 256;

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
    /// How many squares it has computed from smaller ones.
    pub computed: u64,
    /// How many times it has run the kernel.
    pub blocks: u64,
}

/// One thread's part in one jump.
pub(super) struct Jumper<'a> {
    pub store: &'a Store,
    pub kernel: &'a Kernel,
    pub jump: Jump,
    pub desk: Desk,
    /// Whether other threads are at work too.
    pub shares: bool,
    pub stopped: &'a AtomicBool,
    /// Says whether to stop. Called now and then.
    pub poll: &'a dyn Fn() -> bool,
}

impl Jumper<'_> {
    /// The middle of the square `id`, which is above the base level, after the jump.
    pub fn result(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        self.branch_results([id], level).map(|[result]| result)
    }

    fn compute(&mut self, id: Id, level: u32) -> Result<Id, Stop> {
        self.desk.computed += 1;
        if self.stopped.load(Relaxed) || self.desk.computed.is_multiple_of(POLL_INTERVAL) && (self.poll)() {
            return Err(Stop::Told);
        }
        let (branch, claims) = (self.store.branch(id), self.shares && level >= CLAIM_LEVEL);
        if claims {
            branch.set_result(CLAIMED, EMPTY);
        }
        let outcome = self.combine(branch.key().children(), level);
        match outcome {
            Ok(result) => branch.set_result(self.jump.tag(level), result),
            Err(_) if claims && branch.result().0 == CLAIMED => branch.set_result(NO_RESULT, EMPTY),
            Err(_) => {}
        }
        outcome
    }

    #[inline(always)]
    fn combine(&mut self, [nw, ne, sw, se]: [Id; 4], level: u32) -> Result<Id, Stop> {
        let store = self.store;
        let (a, b, c, d) = (store.children(nw), store.children(ne), store.children(sw), store.children(se));
        let [north, west, centre, east, south] = self.join_all([
            [a[1], b[0], a[3], b[2]],
            [a[2], a[3], c[0], c[1]],
            [a[3], b[2], c[1], d[0]],
            [b[2], b[3], d[0], d[1]],
            [c[1], d[0], c[3], d[2]],
        ])?;
        let nine = [nw, north, ne, west, centre, east, sw, south, se];
        let result = self.results(nine, level - 1).and_then(|halfway| self.finish(halfway, level));
        result.inspect_err(|_| self.desk.in_progress.extend(nine))
    }

    /// The result of a square of `level`, from those of its nine parts.
    #[inline(always)]
    fn finish(&mut self, r: [Id; 9], level: u32) -> Result<Id, Stop> {
        let fours = [
            [r[0], r[1], r[3], r[4]],
            [r[1], r[2], r[4], r[5]],
            [r[3], r[4], r[6], r[7]],
            [r[4], r[5], r[7], r[8]],
        ];
        if !self.jump.is_full_at(level) {
            let middles = self.middles(fours, level - 2)?;
            return Ok(self.join_all([middles])?[0]);
        }
        let four = self.join_all(fours)?;
        let result = self.results(four, level - 1).and_then(|quarters| Ok(self.join_all([quarters])?[0]));
        result.inspect_err(|_| self.desk.in_progress.extend(four))
    }

    /// The middle of each group of four squares of `level`, with no time passing.
    fn middles(&mut self, fours: [[Id; 4]; 4], level: u32) -> Result<[Id; 4], Full> {
        let store = self.store;
        if level > LEAF_LEVEL {
            return self.join_all(
                fours.map(|four| std::array::from_fn(|index| store.children(four[index])[3 - index])),
            );
        }
        let mut middles = [EMPTY; 4];
        for (middle, four) in middles.iter_mut().zip(fours).filter(|(_, four)| *four != [EMPTY; 4]) {
            let rows = self.run_kernel(four, 0);
            *middle = store.intern_leaf(&rows, hash_leaf(&rows), &mut self.desk.reserve)?;
        }
        Ok(middles)
    }

    /// Looks up several branches at once, so that their cache misses overlap.
    #[inline(always)]
    fn join_all<const N: usize>(&mut self, children: [[Id; 4]; N]) -> Result<[Id; N], Full> {
        let mut hashes = [0; N];
        for index in 0..N {
            hashes[index] = Key::new(children[index]).hash();
            self.store.prefetch_slot(hashes[index]);
        }
        if N > 1 {
            hashes.iter().for_each(|&hash| self.store.prefetch_match(hash));
        }
        let mut ids = [EMPTY; N];
        for index in 0..N {
            ids[index] =
                self.store.intern_branch(Key::new(children[index]), hashes[index], &mut self.desk.reserve)?;
        }
        Ok(ids)
    }

    #[inline(always)]
    fn results<const N: usize>(&mut self, ids: [Id; N], level: u32) -> Result<[Id; N], Stop> {
        if level == BASE_LEVEL { Ok(self.base_results(ids)?) } else { self.branch_results(ids, level) }
    }

    /// The results that are cached, and a bit for each one that is not.
    #[inline(always)]
    fn cached<const N: usize>(&self, ids: [Id; N], tag: Tag) -> ([Id; N], u64) {
        let (mut results, mut missing) = ([EMPTY; N], 0);
        for index in 0..N {
            let (found, result) = self.store.branch(ids[index]).result();
            results[index] = result;
            missing |= u64::from((found != tag) & (ids[index] != EMPTY)) << index;
        }
        (results, missing)
    }

    #[inline(always)]
    fn branch_results<const N: usize>(&mut self, ids: [Id; N], level: u32) -> Result<[Id; N], Stop> {
        let (store, tag) = (self.store, self.jump.tag(level));
        let (mut results, mut missing) = self.cached(ids, tag);
        for index in set_bits(missing) {
            store.children(ids[index as usize]).into_iter().for_each(|child| store.prefetch_branch(child));
        }
        let mut helps = false;
        while missing != 0 {
            for index in set_bits(missing) {
                let id = ids[index as usize];
                results[index as usize] = match store.branch(id).result() {
                    (found, result) if found == tag => result,
                    (CLAIMED, _) if !helps => continue,
                    _ => descend(level, || self.compute(id, level))?,
                };
                missing ^= 1 << index;
            }
            helps = true;
        }
        Ok(results)
    }

    /// Runs the kernel for all that need it before looking any leaf up, to hide the misses.
    #[inline(always)]
    fn base_results<const N: usize>(&mut self, ids: [Id; N]) -> Result<[Id; N], Full> {
        let (store, tag) = (self.store, self.jump.tag(BASE_LEVEL));
        let (mut results, missing) = self.cached(ids, tag);
        if missing == 0 {
            return Ok(results);
        }
        for index in set_bits(missing) {
            store.children(ids[index as usize]).into_iter().for_each(|child| store.prefetch_leaf(child));
        }
        let mut waiting: Option<(usize, LeafRows, u64)> = None;
        for next in set_bits(missing).map(|index| Some(index as usize)).chain([None]) {
            let computed = next.map(|index| {
                let rows = self.run_kernel(store.children(ids[index]), self.jump.code.min(16));
                let hash = hash_leaf(&rows);
                store.prefetch_slot(hash);
                (index, rows, hash)
            });
            if let Some((index, rows, hash)) = &waiting {
                results[*index] = store.intern_leaf(rows, *hash, &mut self.desk.reserve)?;
                store.branch(ids[*index]).set_result(tag, results[*index]);
            }
            waiting = computed;
        }
        Ok(results)
    }

    #[inline(always)]
    fn run_kernel(&mut self, [nw, ne, sw, se]: [Id; 4], generations: u32) -> LeafRows {
        self.desk.blocks += 1;
        let rows = |id| self.store.leaf(id).rows();
        self.kernel.leaf([&rows(nw), &rows(ne), &rows(sw), &rows(se)], generations, self.jump.odd)
    }
}
