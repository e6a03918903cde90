//! Counts the live cells of a tree, with a memo that stays small beside the tree.

use std::ops::Add;

use rustc_hash::FxHashMap;

use super::node::{EMPTY, Id, LEAF_LEVEL};
use super::nodes::Nodes;
use crate::int::Int;
use crate::pattern::descend;

/// The highest level at which every population fits a `u64`.
const SMALL_LEVEL: u32 = 31;
/// The memo takes every square until it has this many. After that it takes only those that cost `COSTLY`
/// steps, which are a small share of a large tree. Counting any other again costs less than that.
const FREE_ENTRIES: usize = 1 << 16;
const COSTLY: u64 = 32;

/// `count` gives the set bits in some words.
pub(super) fn population(nodes: Nodes, root: Id, level: u32, count: impl Fn(&[u64]) -> u64) -> Int {
    let mut small = Sum::new(nodes, LEAF_LEVEL, |id| count(&nodes.leaf(id).rows().0));
    let floor = level.min(SMALL_LEVEL);
    Sum::new(nodes, floor, |id| Int::from(small.within(id, floor))).within(root, level)
}

/// Adds up `of_floor` over the squares of level `floor`.
struct Sum<'a, T, F> {
    nodes: Nodes<'a>,
    floor: u32,
    of_floor: F,
    memo: FxHashMap<Id, T>,
    /// The squares visited, less those within squares that the memo has taken.
    steps: u64,
}

impl<'a, T: Clone + Default + Add<Output = T>, F: FnMut(Id) -> T> Sum<'a, T, F> {
    fn new(nodes: Nodes<'a>, floor: u32, of_floor: F) -> Self {
        Self { nodes, floor, of_floor, memo: FxHashMap::default(), steps: 0 }
    }

    fn within(&mut self, id: Id, level: u32) -> T {
        if id == EMPTY {
            return T::default();
        }
        self.steps += 1;
        if level == self.floor {
            return (self.of_floor)(id);
        }
        if let Some(known) = self.memo.get(&id) {
            return known.clone();
        }
        let (nodes, steps_before) = (self.nodes, self.steps);
        let children = nodes.children(id);
        for child in children {
            if level - 1 == LEAF_LEVEL { nodes.prefetch_leaf(child) } else { nodes.prefetch_branch(child) }
        }
        let add = |total, child| total + self.within(child, level - 1);
        let total = descend(level, || children.into_iter().fold(T::default(), add));
        if self.memo.len() < FREE_ENTRIES || self.steps - steps_before >= COSTLY {
            self.memo.insert(id, total.clone());
            self.steps = steps_before;
        }
        total
    }
}
