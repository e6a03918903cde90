//! Frees nodes, keeping as many useful results as there is room for.

use super::capacity::Counts;
use super::node::{EMPTY, Id, Key, NO_RESULT, id_of, index, is_leaf};
use super::nodes::Nodes;
use super::policy::KEPT_SHARE;
use super::store::Store;
use crate::error::Result;
use crate::pattern::set_bits;

/// How much is kept besides the nodes that are needed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keep {
    Caches,
    Nothing,
}

/// Keeps `root`, and `in_progress` with their results, and renames them all. No reserve may be outstanding.
pub(super) fn collect(store: &mut Store, root: &mut Id, in_progress: &mut [Id], keep: Keep) -> Result<()> {
    let (before, nodes) = (store.capacity.counts(), store.nodes());
    let mut marks = Marks::new(before);
    marks.mark(nodes, *root);
    in_progress.iter().for_each(|&id| marks.mark_with_result(nodes, id));
    if keep == Keep::Caches {
        // The newest nodes are the likeliest to be met again.
        let mut newest = (1..before.branches).rev().map(|index| id_of(index, false)).peekable();
        while store.capacity.load(marks.counts) < KEPT_SHARE && newest.peek().is_some() {
            for id in newest.by_ref().take(64).filter(|&id| nodes.branch(id).key() != Key::EMPTY) {
                marks.mark_with_result(nodes, id);
            }
        }
    }
    marks.compact(nodes);
    *root = marks.renamed(*root);
    in_progress.iter_mut().for_each(|id| *id = marks.renamed(*id));
    store.truncate(marks.counts, keep == Keep::Nothing)
}

/// The surviving branches and leaves. A survivor's new index is the number of survivors before it.
struct Marks {
    /// For each kind, a bit a node, and beside each word the number of bits set before it.
    words: [Vec<(u64, u32)>; 2],
    counts: Counts,
    pending: Vec<Id>,
}

impl Marks {
    fn new(counts: Counts) -> Self {
        let mut words = [counts.branches, counts.leaves].map(|count| vec![(0, 0); count.div_ceil(64)]);
        // Index 0 of each kind stays the empty square.
        words.iter_mut().for_each(|words| words[0].0 = 1);
        Self { words, counts: Counts { branches: 1, leaves: 1 }, pending: Vec::new() }
    }

    fn contains(&self, id: Id) -> bool {
        self.words[usize::from(is_leaf(id))][index(id) / 64].0 >> (index(id) % 64) & 1 == 1
    }

    fn mark(&mut self, nodes: Nodes, id: Id) {
        self.add(nodes, id);
        while let Some(id) = self.pending.pop() {
            nodes.children(id).into_iter().for_each(|child| self.add(nodes, child));
        }
    }

    fn mark_with_result(&mut self, nodes: Nodes, id: Id) {
        self.mark(nodes, id);
        self.mark(nodes, nodes.branch(id).result().1);
    }

    fn add(&mut self, nodes: Nodes, id: Id) {
        if self.contains(id) {
            return;
        }
        self.words[usize::from(is_leaf(id))][index(id) / 64].0 |= 1 << (index(id) % 64);
        if is_leaf(id) {
            self.counts.leaves += 1;
        } else {
            self.counts.branches += 1;
            nodes.prefetch_branch(id);
            self.pending.push(id);
        }
    }

    fn renamed(&self, id: Id) -> Id {
        let (bits, before) = self.words[usize::from(is_leaf(id))][index(id) / 64];
        id_of((before + (bits & ((1 << (index(id) % 64)) - 1)).count_ones()) as usize, is_leaf(id))
    }

    fn survivors(&self, leaves: bool) -> impl Iterator<Item = Id> {
        let words = self.words[usize::from(leaves)].iter().enumerate();
        words.flat_map(move |(word, &(bits, _))| {
            set_bits(bits).map(move |bit| id_of(64 * word + bit as usize, leaves))
        })
    }

    /// Slides the survivors together, in order.
    fn compact(&mut self, nodes: Nodes) {
        for words in &mut self.words {
            let mut total = 0;
            for (bits, before) in words {
                *before = total;
                total += bits.count_ones();
            }
        }
        for id in self.survivors(true) {
            nodes.leaf(self.renamed(id)).write(&nodes.leaf(id).rows());
        }
        for id in self.survivors(false) {
            let (children, (tag, result)) = (nodes.children(id), nodes.branch(id).result());
            let (tag, result) =
                if self.contains(result) { (tag, self.renamed(result)) } else { (NO_RESULT, EMPTY) };
            let target = nodes.branch(self.renamed(id));
            target.write(Key::new(children.map(|child| self.renamed(child))));
            target.set_result(tag, result);
        }
    }
}
