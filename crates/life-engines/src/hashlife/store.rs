//! The arena and the table that nodes live in, and how those are enlarged.
//!
//! Branches fill one arena from the front and leaves from the back, in the order that they are made, so
//! that nodes used together lie together. A separate table finds a node by its contents.
//!
//! Reading a node needs no table. So a new table starts empty, and is filled in steps before the next node
//! is added: a run that stops meanwhile can be measured and saved at once.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

use life_kernel::LeafRows;
use life_model::memory::Reservation;

use super::memory::{Capacity, Counts, Pages, Refused, Reserve};
use super::nodes::{Key, Nodes, id_of};
use crate::workers::Workers;

/// A small run stays in this much of each end of the arena, and so never clears a huge page.
const SMALL_PAGE_BYTES: usize = 128 << 10;
/// The nodes that are listed, or the words that are copied, between two chances to stop.
const STEP: usize = 1 << 14;

/// The table.
pub(super) type Slots = Pages<AtomicU32>;

pub(super) struct Store {
    arena: Pages<AtomicU64>,
    /// If the arena was reserved whole, in address space that costs nothing.
    reservation: Option<Reservation>,
    /// The next arena and its size, while it is being cleared.
    next_arena: Option<(u64, Pages<AtomicU64>)>,
    table: Slots,
    /// The indices of the branches and of the leaves that the table does not list yet.
    unlisted: [Range<usize>; 2],
    pub capacity: Capacity,
}

fn new_arena(bytes: u64) -> Result<Pages<AtomicU64>, Refused> {
    Pages::uncleared((bytes as usize).div_ceil(8).max(32).next_multiple_of(16), SMALL_PAGE_BYTES)
}

impl Store {
    /// Where it costs nothing, the arena is reserved for all of `limit` at once, and never has to move.
    pub fn new(limit: u64) -> Result<Self, Refused> {
        let mut capacity = Capacity::new(limit);
        let whole = Reservation::take()
            .and_then(|reservation| Some((new_arena(capacity.limit()).ok()?, reservation)));
        let (whole, reservation) = whole.unzip();
        let mut arena = whole.map_or_else(|| new_arena(capacity.arena_for(0)), Ok)?;
        arena.clear(|| false);
        capacity.arena = size_of_val(&*arena) as u64;
        Ok(Self {
            arena,
            reservation,
            next_arena: None,
            table: Slots::new(capacity.slots, 0)?,
            unlisted: Default::default(),
            capacity,
        })
    }

    /// Nodes may be added only once [`list_nodes`](Self::list_nodes) has finished.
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

    /// Enlarges the table or the arena, whichever is full, and says whether memory allowed that. No reserve
    /// may be outstanding. If it `pauses` or `stops`, the store may still be full.
    pub fn grow(&mut self, pauses: impl Fn() -> bool, stops: impl Fn() -> bool) -> bool {
        loop {
            let grown = match (self.capacity.wanted_table(), self.capacity.wanted_arena()) {
                (Some(slots), _) => Slots::new(slots, 0).map(|table| self.replace_table(table)),
                (None, Some(bytes)) => self.move_arena(bytes, &pauses, &stops),
                (None, None) => return false,
            };
            if grown.is_ok() {
                return true;
            }
            self.capacity.note_refusal();
        }
    }

    /// The words of the arena between the branches and the leaves.
    fn unused(&self) -> Range<usize> {
        let counts = self.capacity.counts();
        3 * counts.branches..self.arena.len() - 16 * counts.leaves
    }

    /// Copies the nodes to an arena of another size, where their ids still hold. If it `stops` it does not, and if it
    /// `pauses` the next call goes on.
    fn move_arena(
        &mut self,
        bytes: u64,
        pauses: impl Fn() -> bool,
        stops: impl Fn() -> bool,
    ) -> Result<(), Refused> {
        let begun = self.next_arena.take().filter(|&(size, _)| size == bytes);
        let (mut arena, unused) =
            (begun.map_or_else(|| new_arena(bytes), |(_, arena)| Ok(arena))?, self.unused());
        if !arena.clear(pauses) {
            self.next_arena = Some((bytes, arena));
            return Ok(());
        }
        let (branches, leaves) = (&self.arena[..unused.start], &self.arena[unused.end..]);
        assert!(branches.len() + leaves.len() <= arena.len(), "the nodes would overwrite each other");
        for (source, start) in [(branches, 0), (leaves, arena.len() - leaves.len())] {
            for (source, target) in source.chunks(STEP).zip(arena[start..].chunks(STEP)) {
                if stops() {
                    return Ok(());
                }
                source
                    .iter()
                    .zip(target)
                    .for_each(|(source, target)| target.store(source.load(Relaxed), Relaxed));
            }
        }
        self.capacity.arena = size_of_val(&*arena) as u64;
        self.arena = arena;
        Ok(())
    }

    /// Forgets all nodes past the first `counts`, frees their memory, and starts on an empty `table`.
    pub fn truncate(&mut self, counts: Counts, table: Slots) {
        self.capacity.set_counts(counts);
        self.arena.release(self.unused());
        self.replace_table(table);
    }

    /// Where even an untouched arena counts as memory, trades it for a smaller one if the nodes are few.
    pub fn shrink_arena(&mut self) {
        self.next_arena = None;
        let bytes = self.capacity.arena_for(self.capacity.counts().bytes());
        if self.reservation.is_none() && bytes < self.capacity.arena / 2 {
            // The larger arena serves as well.
            self.move_arena(bytes, || false, || false).ok();
        }
    }

    fn replace_table(&mut self, table: Slots) {
        let counts = self.capacity.counts();
        (self.capacity.slots, self.table) = (table.len(), table);
        self.unlisted = [1..counts.branches, 1..counts.leaves];
    }

    /// Fills the table until it `stops`, which is asked after each step, and says whether it has finished.
    pub fn list_nodes(&mut self, stops: impl Fn() -> bool) -> bool {
        while let Some(kind) = self.unlisted.iter().position(|indices| !indices.is_empty()) {
            let Range { start, end } = self.unlisted[kind];
            list(self.nodes(), start..end.min(start + STEP), kind == 1);
            self.unlisted[kind].start = end.min(start + STEP);
            if stops() {
                return false;
            }
        }
        true
    }

    /// The same on so many `threads`, unless there is too little for them.
    pub fn list_nodes_with(
        &mut self,
        workers: &mut Workers,
        threads: usize,
        stops: impl Fn() -> bool + Sync,
    ) -> bool {
        for kind in [0, 1] {
            let Range { start, end } = self.unlisted[kind];
            if threads > 1 && end - start >= 4 * STEP {
                let (next, mut nodes) = (AtomicUsize::new(start), self.nodes());
                nodes.is_shared = true;
                workers.share(threads, |_| {
                    let firsts = std::iter::repeat_with(|| next.fetch_add(STEP, Relaxed));
                    for first in firsts.take_while(|&first| first < end) {
                        list(nodes, first..end.min(first + STEP), kind == 1);
                        if stops() {
                            break;
                        }
                    }
                });
                self.unlisted[kind].start = next.into_inner().min(end);
            }
        }
        self.list_nodes(stops)
    }
}

fn list(nodes: Nodes, indices: Range<usize>, leaves: bool) {
    /// How many insertions are in flight while their slots are fetched.
    const LAG: usize = 256;
    let mut waiting = Vec::with_capacity(LAG);
    for first in indices.clone().step_by(LAG) {
        for id in (first..indices.end.min(first + LAG)).map(|index| id_of(index, leaves)) {
            if let Some(hash) = nodes.hash(id) {
                nodes.prefetch_bucket_to_write(hash);
                waiting.push((id, hash));
            }
        }
        waiting.drain(..).for_each(|(id, hash)| nodes.relist(id, hash));
    }
}
