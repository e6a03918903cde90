//! Freeing nodes: those to keep are marked, and then slid together.
//!
//! Marking changes nothing, so it can wait for a later call, as long as the store stays as it is. All memory is allocated
//! before the first node moves. From then on ids are in flux, so the move cannot be left half done.

use std::ops::Range;

use life_model::cells::set_bits;

use super::memory::{Counts, Refused, granted};
use super::nodes::{EMPTY, Id, Key, NO_RESULT, Nodes, id_of, index, is_leaf};
use super::policy::KEPT_SHARE;
use super::store::{Slots, Store};

/// The nodes that are considered between two looks at the load.
const LOAD_STEP: usize = 64;

/// How much is kept besides the nodes that are needed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    Caches,
    Nothing,
}

/// It keeps the root, and the squares in progress with their results. No reserve may be outstanding.
pub(super) struct Collection {
    keep: Keep,
    /// What the root holds.
    needed: NodeSet,
    pub kept: NodeSet,
    /// Once `needed` is whole, the indices of the branches that may yet be kept for their results.
    unseen: Option<Range<usize>>,
}

impl Collection {
    pub fn new(store: &Store, root: Id, keep: Keep) -> Result<Self, Refused> {
        let counts = store.capacity.counts();
        let (mut needed, kept) = (NodeSet::new(counts)?, NodeSet::new(counts)?);
        needed.add(store.nodes(), root);
        Ok(Self { keep, needed, kept, unseen: None })
    }

    /// Marks until it `pauses`, which is asked after each step, and says whether it has finished.
    pub fn mark(&mut self, store: &Store, in_progress: &[Id], pauses: impl Fn() -> bool) -> bool {
        let (capacity, nodes, kept) = (&store.capacity, store.nodes(), &mut self.kept);
        if !self.needed.close(nodes, &pauses) {
            return false;
        }
        let unseen = self.unseen.get_or_insert_with(|| {
            kept.copy_from(&self.needed);
            in_progress.iter().for_each(|&id| kept.add_with_result(nodes, id));
            if self.keep == Keep::Caches { 1..capacity.counts().branches } else { 0..0 }
        });
        while kept.close(nodes, &pauses) {
            if Range::is_empty(unseen) || capacity.load(kept.counts) >= KEPT_SHARE {
                return true;
            }
            // The newest nodes are the likeliest to be met again.
            let newest = unseen.rev().take(LOAD_STEP).map(|index| id_of(index, false));
            for id in newest.filter(|&id| nodes.branch(id).key() != Key::EMPTY) {
                kept.add_with_result(nodes, id);
            }
        }
        false
    }

    /// Frees all that is not marked, and renames the rest. Once `stops` is true it ends soon, with nothing kept but `root`.
    pub fn finish(
        self,
        store: &mut Store,
        root: &mut Id,
        in_progress: &mut Vec<Id>,
        stops: impl Fn() -> bool,
    ) -> Result<(), Refused> {
        let (Self { keep, needed, mut kept, .. }, capacity, nodes) = (self, &store.capacity, store.nodes());
        let slots = if keep == Keep::Caches { capacity.slots } else { capacity.least_table(kept.counts) };
        let (table, has_stopped) = (Slots::new(slots, 0)?, std::cell::Cell::new(false));
        compact(nodes, &mut kept, |id| {
            has_stopped.set(has_stopped.get() || stops());
            !has_stopped.get() || needed.contains(id)
        });
        *root = kept.renamed(*root);
        in_progress.iter_mut().for_each(|id| *id = kept.renamed(*id));
        if has_stopped.get() {
            // The nodes that did not move have left gaps of rubbish, which a second pass closes.
            in_progress.clear();
            kept.clear();
            kept.mark(nodes, *root);
            compact(nodes, &mut kept, |_| true);
            *root = kept.renamed(*root);
        }
        store.truncate(kept.counts, table);
        Ok(())
    }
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

/// The branches that are marked between two chances to pause.
const MARKING_STEP: usize = 1 << 12;

/// A set of nodes that is closed under taking children. When they are packed together, each one's new index is the
/// number of those before it.
pub(super) struct NodeSet {
    /// For each kind, a bit a node, and beside each word the number of bits set before it.
    words: [Vec<[u64; 2]>; 2],
    pub counts: Counts,
    /// The branches whose children are still to be added, and how many have been there.
    pending: Vec<Id>,
    steps: usize,
}

impl NodeSet {
    /// Only the empty square, in a store of so many nodes.
    pub fn new(store: Counts) -> Result<Self, Refused> {
        let [branches, leaves] = [store.branches, store.leaves].map(|count| count.div_ceil(64));
        let words =
            [granted(bytemuck::try_zeroed_vec(branches))?, granted(bytemuck::try_zeroed_vec(leaves))?];
        let mut marks = Self { words, counts: Counts::ONLY_EMPTY, pending: Vec::new(), steps: 0 };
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

    /// Adds a square and all within it.
    pub fn mark(&mut self, nodes: Nodes, id: Id) {
        self.add(nodes, id);
        self.close(nodes, &|| false);
    }

    /// Adds all within the squares that were added, until it `pauses`, and says whether it has finished.
    fn close(&mut self, nodes: Nodes, pauses: &impl Fn() -> bool) -> bool {
        while let Some(id) = self.pending.pop() {
            nodes.children(id).into_iter().for_each(|child| self.add(nodes, child));
            self.steps += 1;
            if self.steps.is_multiple_of(MARKING_STEP) && pauses() {
                return false;
            }
        }
        true
    }

    fn add_with_result(&mut self, nodes: Nodes, id: Id) {
        self.add(nodes, id);
        self.add(nodes, nodes.branch(id).result().1);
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
