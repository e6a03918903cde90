//! The memory that nodes live in, and how much of it is used.
//!
//! Branches fill one arena from the front and leaves from the back, in the order that they are made, so
//! that nodes used together lie together. A separate table finds a node by its contents.
//!
//! Threads add nodes without locks. When there is no room they all unwind, and the engine enlarges the
//! table or collects with the store to itself.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Mutex, PoisonError};

use super::node::{Key, id_of};
use super::nodes::Nodes;
use super::pages::Pages;
use crate::engine::kernel::LeafRows;
use crate::error::{Error, Result};

pub(super) const BRANCH_BYTES: u64 = 24;
pub(super) const LEAF_BYTES: u64 = 128;
const MIN_TABLE_BITS: u32 = 12;
/// An id has one bit more than an index, and must fit a slot.
const MAX_TABLE_BITS: u32 = 31;
/// A small run stays in this much of each end of the arena, and so never clears a huge page.
const SMALL_PAGE_BYTES: usize = 128 << 10;
/// The nodes that a thread reserves at a time.
const BATCH: usize = 128;

/// There is no room for another node.
pub(super) struct Full;

/// How many indices of each kind have been handed out.
#[derive(Clone, Copy)]
pub(super) struct Counts {
    pub branches: usize,
    pub leaves: usize,
}

impl Counts {
    pub fn bytes(self) -> u64 {
        self.branches as u64 * BRANCH_BYTES + self.leaves as u64 * LEAF_BYTES
    }

    pub fn total(self) -> usize {
        self.branches + self.leaves
    }
}

/// Indices that one thread has reserved and not yet used.
#[derive(Clone, Default)]
pub(super) struct Reserve {
    pub branches: Range<usize>,
    pub leaves: Range<usize>,
}

pub(super) struct Store {
    arena: Pages<AtomicU64>,
    table: Pages<AtomicU32>,
    counts: Mutex<Counts>,
    /// The most bytes for the arena and the table together.
    limit: u64,
}

impl Store {
    pub fn new(limit: u64) -> Result<Self> {
        // Only address space is taken, but the system may ration even that.
        let mut limit = limit.min(LEAF_BYTES << MAX_TABLE_BITS).min(isize::MAX as u64 / 2);
        let arena = loop {
            match Pages::new((limit as usize / 8).max(32).next_multiple_of(16), SMALL_PAGE_BYTES) {
                Ok(arena) => break arena,
                Err(_) if limit > 1 << 20 => limit /= 2,
                Err(error) => return Err(Error::from(error)),
            }
        };
        let counts = Mutex::new(Counts { branches: 1, leaves: 1 });
        Ok(Self { arena, table: Pages::new(1 << MIN_TABLE_BITS, 0)?, counts, limit })
    }

    pub fn counts(&self) -> Counts {
        *self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn bytes(&self) -> u64 {
        self.counts().bytes() + size_of_val(&*self.table) as u64
    }

    /// The share of the room that so many nodes take: above 1 they do not fit.
    pub fn load(&self, counts: Counts) -> f64 {
        let slots = self.table.len();
        // A table that could still grow is kept sparse, for short probes.
        let most = if self.larger_table(counts).is_some() { slots / 2 } else { slots / 4 * 3 };
        let room = self.limit.saturating_sub(4 * slots as u64).max(1);
        (counts.total() as f64 / most as f64).max(counts.bytes() as f64 / room as f64)
    }

    /// Whether the nodes take at most `share` of the room, after each thread has made its reservations.
    pub fn has_room(&self, share: f64, threads: usize) -> bool {
        let Counts { branches, leaves } = self.counts();
        self.load(Counts { branches: branches + 2 * BATCH * threads, leaves: leaves + BATCH * threads })
            <= share
    }

    /// The size of the next table, if it would leave room for more nodes than the present one can list.
    fn larger_table(&self, counts: Counts) -> Option<usize> {
        let slots = self.table.len();
        let node_bytes = counts.bytes() / counts.total() as u64;
        let pays = |factor: usize| {
            let larger = (slots * factor) as u64;
            larger.ilog2() <= MAX_TABLE_BITS && 4 * larger + larger / 2 * node_bytes <= self.limit
        };
        // Small tables grow faster, to be rebuilt less often.
        [4, 2]
            .into_iter()
            .find(|&factor| (factor == 2 || slots < 1 << 22) && pays(factor))
            .map(|factor| slots * factor)
    }

    pub fn nodes(&self) -> Nodes<'_> {
        Nodes::new(self, self.arena.as_chunks().0, self.arena.as_chunks().0, self.table.as_chunks().0)
    }

    #[cold]
    pub fn reserve(&self, leaf: bool) -> Result<Range<usize>, Full> {
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        let mut more = *counts;
        let count = if leaf { &mut more.leaves } else { &mut more.branches };
        let batch = *count..*count + BATCH;
        *count += BATCH;
        if self.load(more) > 1.0 {
            return Err(Full);
        }
        *counts = more;
        Ok(batch)
    }

    /// Takes back a thread's unused indices. They are left empty, which no listed node is.
    pub fn cancel(&mut self, reserve: &mut Reserve) {
        let Reserve { branches, leaves } = std::mem::take(reserve);
        branches.for_each(|index| self.nodes().branch(id_of(index, false)).write(Key::EMPTY));
        leaves.for_each(|index| self.nodes().leaf(id_of(index, true)).write(&LeafRows::EMPTY));
    }

    /// Enlarges the table, if that is what is full and memory allows. No reserve may be outstanding.
    pub fn grow(&mut self) -> Result<bool> {
        let counts = self.counts();
        let is_crowded = counts.total() + BATCH > self.table.len() / 2;
        match self.larger_table(counts).filter(|_| is_crowded) {
            Some(slots) => self.rebuild_table(slots).map(|()| true),
            None => Ok(false),
        }
    }

    /// Forgets all nodes past the first `counts`, and frees their memory. The table shrinks too if asked.
    pub fn truncate(&mut self, counts: Counts, shrink_table: bool) -> Result<()> {
        self.counts = Mutex::new(counts);
        self.arena.release(3 * counts.branches..self.arena.len() - 16 * counts.leaves);
        let needed = (2 * counts.total()).next_power_of_two().clamp(1 << MIN_TABLE_BITS, self.table.len());
        self.rebuild_table(if shrink_table { needed } else { self.table.len() })
    }

    fn rebuild_table(&mut self, slots: usize) -> Result<()> {
        /// How many insertions are in flight while their slots are fetched.
        const LAG: usize = 256;
        self.table = Pages::new(slots, 0)?;
        let (nodes, counts) = (self.nodes(), self.counts());
        let mut waiting = Vec::with_capacity(LAG);
        for (leaves, count) in [(false, counts.branches), (true, counts.leaves)] {
            for first in (1..count).step_by(LAG) {
                for id in (first..count.min(first + LAG)).map(|index| id_of(index, leaves)) {
                    if let Some(hash) = nodes.hash(id) {
                        nodes.prefetch_bucket(hash);
                        waiting.push((id, hash));
                    }
                }
                waiting.drain(..).for_each(|(id, hash)| nodes.relist(id, hash));
            }
        }
        Ok(())
    }
}
