//! The memory that nodes live in.
//!
//! Branches fill one arena from the front and leaves from the back, in the order that they are made, so
//! that nodes used together lie together. A separate table finds a node by its contents.
//!
//! Threads add nodes without locks. When there is no room they all unwind, and the engine enlarges the
//! table or collects with the store to itself.

use std::sync::atomic::{AtomicU32, AtomicU64};

use super::capacity::{Capacity, Counts, Reserve};
use super::node::{Key, id_of};
use super::nodes::Nodes;
use super::pages::Pages;
use crate::engine::kernel::LeafRows;
use crate::error::{Error, Result};

/// A small run stays in this much of each end of the arena, and so never clears a huge page.
const SMALL_PAGE_BYTES: usize = 128 << 10;
pub(super) struct Store {
    arena: Pages<AtomicU64>,
    table: Pages<AtomicU32>,
    pub capacity: Capacity,
}

impl Store {
    pub fn new(limit: u64) -> Result<Self> {
        // Only address space is taken, but the system may ration even that.
        let mut capacity = Capacity::new(limit);
        let arena = loop {
            match Pages::new((capacity.limit as usize / 8).max(32).next_multiple_of(16), SMALL_PAGE_BYTES) {
                Ok(arena) => break arena,
                Err(_) if capacity.limit > 1 << 20 => capacity.limit /= 2,
                Err(error) => return Err(Error::from(error)),
            }
        };
        Ok(Self { arena, table: Pages::new(capacity.slots, 0)?, capacity })
    }

    pub fn nodes(&self) -> Nodes<'_> {
        Nodes::new(
            &self.capacity,
            self.arena.as_chunks().0,
            self.arena.as_chunks().0,
            self.table.as_chunks().0,
        )
    }

    /// Takes back a thread's unused indices. They are left empty, which no listed node is.
    pub fn cancel(&mut self, reserve: &mut Reserve) {
        let Reserve { branches, leaves } = std::mem::take(reserve);
        branches.for_each(|index| self.nodes().branch(id_of(index, false)).write(Key::EMPTY));
        leaves.for_each(|index| self.nodes().leaf(id_of(index, true)).write(&LeafRows::EMPTY));
    }

    /// Enlarges the table, if that is what is full and memory allows. No reserve may be outstanding.
    pub fn grow(&mut self) -> Result<bool> {
        match self.capacity.wanted_table() {
            Some(slots) => self.rebuild_table(slots).map(|()| true),
            None => Ok(false),
        }
    }

    /// Forgets all nodes past the first `counts`, and frees their memory. The table shrinks too if asked.
    pub fn truncate(&mut self, counts: Counts, shrink_table: bool) -> Result<()> {
        self.capacity.set_counts(counts);
        self.arena.release(3 * counts.branches..self.arena.len() - 16 * counts.leaves);
        self.rebuild_table(if shrink_table { self.capacity.least_table(counts) } else { self.capacity.slots })
    }

    fn rebuild_table(&mut self, slots: usize) -> Result<()> {
        /// How many insertions are in flight while their slots are fetched.
        const LAG: usize = 256;
        (self.table, self.capacity.slots) = (Pages::new(slots, 0)?, slots);
        let (nodes, counts) = (self.nodes(), self.capacity.counts());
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
