//! Counts the live cells of a tree, in memory that stays small beside the tree.

use life_model::int::Int;
use rustc_hash::FxHashMap;

use super::node::{EMPTY, Id, is_leaf};
use super::nodes::Nodes;

/// The highest level at which every population fits a `u64`.
const SMALL_LEVEL: u32 = 31;
/// The memo takes every square until it has this many. After that it takes only those that cost `COSTLY`
/// steps, which are a small share of a large tree. Counting any other again costs less than that.
pub(super) const FREE_ENTRIES: usize = 1 << 16;
const COSTLY: u64 = 32;

/// `count` gives the set bits in some words.
pub(super) fn population(nodes: Nodes, root: Id, level: u32, count: impl Fn(&[u64]) -> u64) -> Int {
    // Above the small levels it counts how often each square occurs, which takes big integers for only one
    // level at a time.
    let mut occurrences = FxHashMap::from_iter([(root, Int::from(1))]);
    for _ in SMALL_LEVEL..level {
        for (id, times) in std::mem::take(&mut occurrences) {
            for child in nodes.children(id).into_iter().filter(|&child| child != EMPTY) {
                *occurrences.entry(child).or_default() += &times;
            }
        }
    }
    let mut counter = Counter { nodes, count, memo: FxHashMap::default(), steps: 0 };
    let cells = occurrences.into_iter().map(|(id, times)| times * counter.within(id));
    cells.fold(Int::ZERO, |total, cells| total + cells)
}

struct Counter<'a, F> {
    nodes: Nodes<'a>,
    count: F,
    memo: FxHashMap<Id, u64>,
    /// The squares visited, less those within squares that the memo has taken.
    steps: u64,
}

impl<F: Fn(&[u64]) -> u64> Counter<'_, F> {
    fn within(&mut self, id: Id) -> u64 {
        if id == EMPTY {
            return 0;
        }
        self.steps += 1;
        if is_leaf(id) {
            return (self.count)(&self.nodes.leaf(id).rows().0);
        }
        if let Some(&known) = self.memo.get(&id) {
            return known;
        }
        let (nodes, steps_before) = (self.nodes, self.steps);
        let children = nodes.children(id);
        for child in children {
            if is_leaf(child) { nodes.prefetch_leaf(child) } else { nodes.prefetch_branch(child) }
        }
        let total = children.into_iter().map(|child| self.within(child)).sum();
        if self.memo.len() < FREE_ENTRIES || self.steps - steps_before >= COSTLY {
            self.memo.insert(id, total);
            self.steps = steps_before;
        }
        total
    }
}
