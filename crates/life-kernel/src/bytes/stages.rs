//! Rule files: a decision tree, with its levels merged into as few tables as will stay in cache.
//!
//! A stage reads several cells as the digits of one number, which is worked out for many cells at once in
//! vectors. Only the look-up itself is done a cell at a time. Most von Neumann rules need one stage.
//!
//! A tree as small as WireWorld's needs none, since a byte shuffle takes a whole vector down each level.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use bytemuck::{bytes_of, bytes_of_mut, pod_read_unaligned};
use life_model::error::Result;
use life_model::rule::{Level, Tree};

use super::changes::{NARROWEST, advance_changing_rows};
use super::interface::{ByteLoops, WindowFit};
use super::window::{ByteWindow, chunk};
use crate::InstructionSet;
use crate::vector::{Vector, VectorUser, with_byte_vector};

/// A stage of several levels has at most 2 to this power of entries, so that its digits fit 16 bits.
const MOST_BITS: u32 = 16;
/// The cells that go through each stage together, so that their look-ups overlap.
const BATCH: usize = 32;

pub(super) fn new(set: InstructionSet, tree: &Tree) -> Result<Arc<dyn ByteLoops>> {
    with_byte_vector(set, tree)
}

impl VectorUser for &Tree {
    type Output = Arc<dyn ByteLoops>;

    fn using<V: Vector>(self) -> Self::Output {
        match Shuffles::<V>::new(self) {
            Some(shuffles) => Arc::new(shuffles),
            None => Arc::new(Stages::<V>::new(self)),
        }
    }
}

/// The index of the cell at (dx, dy) from that at `index`.
#[inline(always)]
fn beside(index: usize, (dx, dy): (i32, i32), width: usize) -> usize {
    index.wrapping_add_signed(dy as isize * width as isize + dx as isize)
}

struct Stage<T> {
    /// The cells that it reads, highest digit first.
    offsets: Vec<(i32, i32)>,
    /// At a node's start plus the number read: the start of a node of the next stage, or at last the state.
    entries: Vec<T>,
}

struct Stages<V> {
    states: u16,
    last_inert: u8,
    earlier: Vec<Stage<u32>>,
    last: Stage<u8>,
    vector: PhantomData<V>,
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

impl<V: Vector> Stages<V> {
    fn new(tree: &Tree) -> Self {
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
        Self { states: tree.states, last_inert: tree.last_inert_state(), earlier, last, vector: PhantomData }
    }

    #[inline(always)]
    fn step(&self, cells: &[u8], next: &mut [u8], range: Range<usize>, width: usize) {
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

#[rustfmt::skip]
impl<V: Vector> ByteLoops for Stages<V> {
    fn profile(&self) -> WindowFit {
        WindowFit::of_range_1([NARROWEST, 1], 80 * (1 + self.earlier.len()))
    }

    fn advance(&self, window: &mut ByteWindow, generations: u32, _: bool) {
        let width = window.width;
        V::run(#[inline(always)] move || {
            advance_changing_rows(window, generations, self.last_inert, #[inline(always)] |cells, next, range| {
                self.step(cells, next, range, width);
            });
        });
    }
}

struct Shuffles<V> {
    last_inert: u8,
    /// For each level, the cell that it reads and its entries. They are as in a stage.
    levels: Vec<((i32, i32), [u8; 64])>,
    vector: PhantomData<V>,
}

impl<V: Vector> Shuffles<V> {
    /// `None` if a level is too large, or the vector is a plain word, which has no shuffle.
    fn new(tree: &Tree) -> Option<Self> {
        let table = |(depth, level): (usize, &Level)| {
            let (mut table, node_length) =
                ([0; 64], if depth + 1 < tree.levels.len() { tree.states.into() } else { 1 });
            let entries = table.get_mut(..level.entries.len()).filter(|_| V::LANES > 1)?;
            entries
                .iter_mut()
                .zip(&level.entries)
                .for_each(|(entry, node)| *entry = (node * node_length) as u8);
            Some((level.offset, table))
        };
        let levels = tree.levels.iter().enumerate().map(table).collect::<Option<_>>()?;
        Some(Self { last_inert: tree.last_inert_state(), levels, vector: PhantomData })
    }

    #[inline(always)]
    fn step(&self, cells: &[u8], next: &mut [u8], range: Range<usize>, width: usize) {
        for start in range.step_by(size_of::<V>()) {
            let mut nodes = V::splat(0);
            for (offset, table) in &self.levels {
                let states: V = pod_read_unaligned(&cells[beside(start, *offset, width)..][..size_of::<V>()]);
                let pairs = bytes_of_mut(&mut nodes).iter_mut().zip(bytes_of(&states));
                pairs.for_each(|(node, &state)| *node = node.wrapping_add(state));
                nodes = nodes.look_up(table);
            }
            next[start..start + size_of::<V>()].copy_from_slice(bytes_of(&nodes));
        }
    }
}

#[rustfmt::skip]
impl<V: Vector> ByteLoops for Shuffles<V> {
    fn profile(&self) -> WindowFit {
        WindowFit::of_range_1([NARROWEST, 1], 8 * self.levels.len())
    }

    fn advance(&self, window: &mut ByteWindow, generations: u32, _: bool) {
        let width = window.width;
        V::run(#[inline(always)] move || {
            advance_changing_rows(window, generations, self.last_inert, #[inline(always)] |cells, next, range| {
                self.step(cells, next, range, width);
            });
        });
    }
}
