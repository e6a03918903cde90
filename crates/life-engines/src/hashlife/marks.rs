//! A set of nodes that is closed under taking children, and the names that they get when packed together.

use life_model::cells::set_bits;

use super::allocation::{Refused, granted};
use super::capacity::Counts;
use super::node::{Id, id_of, index, is_leaf};
use super::nodes::Nodes;

/// The branches that are marked between two chances to stop.
const STEP: usize = 1 << 12;

/// A survivor's new index is the number of survivors before it.
pub(super) struct Marks {
    /// For each kind, a bit a node, and beside each word the number of bits set before it.
    words: [Vec<[u64; 2]>; 2],
    pub counts: Counts,
    pending: Vec<Id>,
}

impl Marks {
    /// Only the empty square, in a store of so many nodes.
    pub fn new(store: Counts) -> Result<Self, Refused> {
        let [branches, leaves] = [store.branches, store.leaves].map(|count| count.div_ceil(64));
        let words =
            [granted(bytemuck::try_zeroed_vec(branches))?, granted(bytemuck::try_zeroed_vec(leaves))?];
        let mut marks = Self { words, counts: Counts { branches: 1, leaves: 1 }, pending: Vec::new() };
        // Index 0 of each kind stays the empty square.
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
        self.counts = Counts { branches: 1, leaves: 1 };
    }

    pub fn contains(&self, id: Id) -> bool {
        self.words[usize::from(is_leaf(id))][index(id) / 64][0] >> (index(id) % 64) & 1 == 1
    }

    /// Marks a square and all within it. If it `stops` first, the marks are of no use.
    pub fn mark(&mut self, nodes: Nodes, id: Id, stops: &impl Fn() -> bool) {
        self.add(nodes, id);
        let mut steps = 0;
        while let Some(id) = self.pending.pop() {
            nodes.children(id).into_iter().for_each(|child| self.add(nodes, child));
            steps += 1;
            if steps % STEP == 0 && stops() {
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
