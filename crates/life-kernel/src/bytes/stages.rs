//! Rule files whose trees are large: a decision tree, with its levels merged into as few tables as will stay in cache.
//!
//! A stage reads several cells as the digits of one number, which is worked out for many cells at once in
//! vectors. Only the look-up itself is done a cell at a time. Most von Neumann rules need one stage.

use std::ops::Range;

use life_model::rule::{Level, Tree};

use super::window::{beside, chunk};

/// A stage of several levels has at most 2 to this power of entries, so that its digits fit 16 bits.
const MOST_BITS: u32 = 16;
/// The cells that go through each stage together, so that their look-ups overlap.
const BATCH: usize = 32;

struct Stage<T> {
    /// The cells that it reads, highest digit first.
    offsets: Vec<(i32, i32)>,
    /// At a node's start plus the number read: the start of a node of the next stage, or at last the state.
    entries: Vec<T>,
}

pub(super) struct Stages {
    states: u16,
    earlier: Vec<Stage<u32>>,
    last: Stage<u8>,
}

/// The levels in runs, each as long as keeps it to 2^`bits` entries.
fn runs(tree: &Tree, bits: u32) -> Vec<&[Level]> {
    let (mut rest, mut runs) = (&tree.levels[..], Vec::new());
    while let Some(first) = rest.first() {
        let more = ((1 << bits) / first.entries.len()).checked_ilog(tree.states.into()).unwrap_or(0);
        runs.extend(rest.split_off(..rest.len().min(1 + more as usize)));
    }
    runs
}

impl Stages {
    pub fn count(tree: &Tree) -> usize {
        runs(tree, MOST_BITS).len()
    }

    pub fn new(tree: &Tree) -> Self {
        let states = usize::from(tree.states);
        let merged = |levels: &[Level]| {
            let descend = |nodes: Vec<u32>, level: &Level| {
                Vec::from_iter(nodes.iter().map(|&node| &level.entries[node as usize * states..][..states]))
                    .concat()
            };
            let entries = levels[1..].iter().fold(levels[0].entries.clone(), descend);
            Stage { offsets: levels.iter().map(|level| level.offset).collect(), entries }
        };
        // The fewest stages, and among those the smallest.
        let runs = (0..=MOST_BITS).map(|bits| runs(tree, bits)).min_by_key(Vec::len).unwrap_or_default();
        let mut earlier = Vec::from_iter(runs.into_iter().map(merged));
        for next in 1..earlier.len() {
            let node_length = u32::from(tree.states).pow(earlier[next].offsets.len() as u32);
            earlier[next - 1].entries.iter_mut().for_each(|node| *node *= node_length);
        }
        let Stage { offsets, entries } = earlier.pop().expect("a tree has a level");
        let last = Stage { offsets, entries: entries.into_iter().map(|state| state as u8).collect() };
        Self { states: tree.states, earlier, last }
    }

    #[inline(always)]
    pub fn step(&self, cells: &[u8], next: &mut [u8], range: Range<usize>, width: usize) {
        for start in range.step_by(BATCH) {
            let (next, mut nodes) = (&mut next[start..start + BATCH], [0u32; BATCH]);
            for stage in &self.earlier {
                self.add_digits(&mut nodes, &stage.offsets, cells, start, width);
                nodes.iter_mut().for_each(|node| *node = stage.entries[*node as usize]);
            }
            self.add_digits(&mut nodes, &self.last.offsets, cells, start, width);
            let states = &self.last.entries[..];
            next.iter_mut().zip(&nodes).for_each(|(next, &node)| *next = states[node as usize]);
        }
    }

    #[inline(always)]
    fn add_digits(
        &self,
        nodes: &mut [u32; BATCH],
        offsets: &[(i32, i32)],
        cells: &[u8],
        start: usize,
        width: usize,
    ) {
        let (mut numbers, base) = ([0u16; BATCH], self.states);
        for &offset in offsets {
            for (number, &digit) in
                numbers.iter_mut().zip(chunk::<u8, BATCH>(cells, beside(start, offset, width)))
            {
                *number = number.wrapping_mul(base).wrapping_add(digit.into());
            }
        }
        nodes.iter_mut().zip(&numbers).for_each(|(node, &number)| *node = node.wrapping_add(number.into()));
    }
}
