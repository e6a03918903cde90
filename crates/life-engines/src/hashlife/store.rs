//! The arena and the table that nodes live in, and how those are enlarged and collected.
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
use life_model::cells::set_bits;
use life_model::memory::Reservation;

use super::memory::{Capacity, Counts, Pages, Refused, Reserve, granted};
use super::nodes::{EMPTY, Id, Key, NO_RESULT, Nodes, id_of, index, is_leaf};
use super::policy::KEPT_SHARE;
use crate::workers::Workers;

/// A small run stays in this much of each end of the arena, and so never clears a huge page.
const SMALL_PAGE_BYTES: usize = 128 << 10;
/// The nodes that are listed, or the words that are copied, between two chances to stop.
const STEP: usize = 1 << 14;

/// The table.
type Slots = Pages<AtomicU32>;

pub(super) struct Store {
    arena: Pages<AtomicU64>,
    /// If the arena was reserved whole, in address space that costs nothing.
    reservation: Option<Reservation>,
    table: Slots,
    /// The indices of the branches and of the leaves that the table does not list yet.
    unlisted: [Range<usize>; 2],
    pub capacity: Capacity,
}

fn new_arena(bytes: u64) -> Result<Pages<AtomicU64>, Refused> {
    Pages::new((bytes as usize).div_ceil(8).max(32).next_multiple_of(16), SMALL_PAGE_BYTES)
}

impl Store {
    /// Where it costs nothing, the arena is reserved for all of `limit` at once, and never has to move.
    pub fn new(limit: u64) -> Result<Self, Refused> {
        let mut capacity = Capacity::new(limit);
        let whole = Reservation::take()
            .and_then(|reservation| Some((new_arena(capacity.limit()).ok()?, reservation)));
        let (whole, reservation) = whole.unzip();
        let arena = whole.map_or_else(|| new_arena(capacity.arena_for(0)), Ok)?;
        capacity.arena = size_of_val(&*arena) as u64;
        Ok(Self {
            arena,
            reservation,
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
    /// may be outstanding.
    pub fn grow(&mut self, stops: impl Fn() -> bool) -> bool {
        loop {
            let grown = match (self.capacity.wanted_table(), self.capacity.wanted_arena()) {
                (Some(slots), _) => Slots::new(slots, 0).map(|table| self.replace_table(table)),
                (None, Some(bytes)) => self.move_arena(bytes, &stops),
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

    /// Copies the nodes to an arena of another size, where their ids still hold. If told to stop it does not.
    fn move_arena(&mut self, bytes: u64, stops: impl Fn() -> bool) -> Result<(), Refused> {
        let (arena, unused) = (new_arena(bytes)?, self.unused());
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
    fn truncate(&mut self, counts: Counts, table: Slots) {
        self.capacity.set_counts(counts);
        self.arena.release(self.unused());
        self.replace_table(table);
    }

    /// Where even an untouched arena counts as memory, trades it for a smaller one if the nodes are few.
    pub fn shrink_arena(&mut self) {
        let bytes = self.capacity.arena_for(self.capacity.counts().bytes());
        if self.reservation.is_none() && bytes < self.capacity.arena / 2 {
            // The larger arena serves as well.
            self.move_arena(bytes, || false).ok();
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

/// The nodes that are considered between two looks at the load.
const LOAD_STEP: usize = 64;

/// How much is kept besides the nodes that are needed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    Caches,
    Nothing,
}

/// Frees nodes. It keeps `root`, and `in_progress` with their results, and renames them all. No reserve may be outstanding.
///
/// Marking changes nothing, and all memory is allocated before the first node moves. From then on ids are in flux, so
/// the move cannot be left half done. Once `stops` is true it ends soon, with nothing freed or nothing kept but `root`.
pub(super) fn collect(
    store: &mut Store,
    root: &mut Id,
    in_progress: &mut Vec<Id>,
    keep: Keep,
    stops: impl Fn() -> bool,
) -> Result<(), Refused> {
    let (capacity, nodes) = (&store.capacity, store.nodes());
    // It is asked again after a half-finished marking, and must not have changed its mind.
    let has_stopped = std::cell::Cell::new(false);
    let stops = || {
        has_stopped.set(has_stopped.get() || stops());
        has_stopped.get()
    };
    let (mut needed, mut kept) = (NodeSet::new(capacity.counts())?, NodeSet::new(capacity.counts())?);
    needed.mark(nodes, *root, &stops);
    kept.copy_from(&needed);
    let mark_with_result = |marks: &mut NodeSet, id: Id| {
        marks.mark(nodes, id, &stops);
        marks.mark(nodes, nodes.branch(id).result().1, &stops);
    };
    in_progress.iter().for_each(|&id| mark_with_result(&mut kept, id));
    if keep == Keep::Caches {
        // The newest nodes are the likeliest to be met again.
        let mut newest = (1..capacity.counts().branches).rev().map(|index| id_of(index, false)).peekable();
        while capacity.load(kept.counts) < KEPT_SHARE && newest.peek().is_some() && !stops() {
            for id in newest.by_ref().take(LOAD_STEP).filter(|&id| nodes.branch(id).key() != Key::EMPTY) {
                mark_with_result(&mut kept, id);
            }
        }
    }
    if stops() {
        return Ok(());
    }
    let table =
        Slots::new(if keep == Keep::Caches { capacity.slots } else { capacity.least_table(kept.counts) }, 0)?;

    compact(nodes, &mut kept, |id| !stops() || needed.contains(id));
    *root = kept.renamed(*root);
    in_progress.iter_mut().for_each(|id| *id = kept.renamed(*id));
    if has_stopped.get() {
        // The nodes that did not move have left gaps of rubbish, which a second pass closes.
        in_progress.clear();
        kept.clear();
        kept.mark(nodes, *root, &|| false);
        compact(nodes, &mut kept, |_| true);
        *root = kept.renamed(*root);
    }
    store.truncate(kept.counts, table);
    Ok(())
}

/// Slides the marked nodes together, in order, apart from those that are not `wanted`.
fn compact(nodes: Nodes, marks: &mut NodeSet, wanted: impl Fn(Id) -> bool) {
    marks.number();
    let survivors = |leaves| marks.survivors(leaves).filter(|&id| wanted(id));
    for id in survivors(true) {
        nodes.leaf(marks.renamed(id)).write(&nodes.leaf(id).rows());
    }
    for id in survivors(false) {
        let (children, (tag, result)) = (nodes.children(id), nodes.branch(id).result());
        let (tag, result) =
            if marks.contains(result) { (tag, marks.renamed(result)) } else { (NO_RESULT, EMPTY) };
        let target = nodes.branch(marks.renamed(id));
        target.write(Key::new(children.map(|child| marks.renamed(child))));
        target.set_result(tag, result);
    }
}

/// The branches that are marked between two chances to stop.
const MARKING_STEP: usize = 1 << 12;

/// A set of nodes that is closed under taking children. When they are packed together, each one's new index is the
/// number of those before it.
pub(super) struct NodeSet {
    /// For each kind, a bit a node, and beside each word the number of bits set before it.
    words: [Vec<[u64; 2]>; 2],
    pub counts: Counts,
    pending: Vec<Id>,
}

impl NodeSet {
    /// Only the empty square, in a store of so many nodes.
    pub fn new(store: Counts) -> Result<Self, Refused> {
        let [branches, leaves] = [store.branches, store.leaves].map(|count| count.div_ceil(64));
        let words =
            [granted(bytemuck::try_zeroed_vec(branches))?, granted(bytemuck::try_zeroed_vec(leaves))?];
        let mut marks = Self { words, counts: Counts::ONLY_EMPTY, pending: Vec::new() };
        marks.words.iter_mut().for_each(|words| words[0] = [1, 0]);
        Ok(marks)
    }

    /// `other` is for a store of the same size.
    pub fn copy_from(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(words, other)| words.copy_from_slice(other));
        self.counts = other.counts;
    }

    pub fn clear(&mut self) {
        for words in &mut self.words {
            words.fill([0, 0]);
            words[0] = [1, 0];
        }
        self.counts = Counts::ONLY_EMPTY;
    }

    pub fn contains(&self, id: Id) -> bool {
        self.words[usize::from(is_leaf(id))][index(id) / 64][0] >> (index(id) % 64) & 1 == 1
    }

    /// NodeSet a square and all within it. If it `stops` first, the marks are of no use.
    pub fn mark(&mut self, nodes: Nodes, id: Id, stops: &impl Fn() -> bool) {
        self.add(nodes, id);
        let mut steps = 0;
        while let Some(id) = self.pending.pop() {
            nodes.children(id).into_iter().for_each(|child| self.add(nodes, child));
            steps += 1;
            if steps % MARKING_STEP == 0 && stops() {
                self.pending.clear();
            }
        }
    }

    fn add(&mut self, nodes: Nodes, id: Id) {
        if self.contains(id) {
            return;
        }
        self.words[usize::from(is_leaf(id))][index(id) / 64][0] |= 1 << (index(id) % 64);
        if is_leaf(id) {
            self.counts.leaves += 1;
        } else {
            self.counts.branches += 1;
            nodes.prefetch_branch(id);
            self.pending.push(id);
        }
    }

    /// The marked leaves or branches, in order.
    pub fn survivors(&self, leaves: bool) -> impl Iterator<Item = Id> {
        let words = self.words[usize::from(leaves)].iter().enumerate();
        words.flat_map(move |(word, &[bits, _])| {
            set_bits(bits).map(move |bit| id_of(64 * word + bit as usize, leaves))
        })
    }

    /// Works out the new names, once all is marked.
    pub fn number(&mut self) {
        for words in &mut self.words {
            let mut total = 0;
            for [bits, before] in words {
                *before = total;
                total += u64::from(bits.count_ones());
            }
        }
    }

    pub fn renamed(&self, id: Id) -> Id {
        let [bits, before] = self.words[usize::from(is_leaf(id))][index(id) / 64];
        id_of(before as usize + (bits & ((1 << (index(id) % 64)) - 1)).count_ones() as usize, is_leaf(id))
    }
}
