//! Rule files: a decision tree, with its levels merged into as few tables as will stay in cache.
//!
//! A stage reads several cells as the digits of one number, which is worked out for many cells at once in
//! vectors. Only the look-up itself is done a cell at a time. Most von Neumann rules need one stage, and
//! WireWorld two.

use std::marker::PhantomData;
use std::sync::Arc;

use super::cellwise::{CHUNK, advance_changing_rows};
use super::interface::{ByteLoops, Shape};
use super::window::{Window, chunk};
use crate::engine::kernel::vector::{Vector, VectorUser, with_vector};
use crate::error::Result;
use crate::rule::Tree;
use crate::settings::InstructionSet;

/// The most entries in a stage of several levels, so that its digits fit 16 bits. Few are ever read.
const MOST_ENTRIES: usize = 1 << 16;
/// The cells that go through each stage together, so that their look-ups overlap.
const BATCH: usize = 16 * CHUNK;

struct Stage {
    /// The cells that it reads, highest digit first.
    offsets: Vec<(i32, i32)>,
    /// At a node's start plus the number read: the start of a node of the next stage, or at last the state.
    entries: Vec<u32>,
}

struct Stages<V> {
    states: u16,
    stages: Vec<Stage>,
    vector: PhantomData<V>,
}

impl VectorUser for &Tree {
    type Output = Arc<dyn ByteLoops>;

    fn using<V: Vector>(self) -> Self::Output {
        Arc::new(Stages::<V> { states: self.states, stages: merge(self), vector: PhantomData })
    }
}

pub(super) fn new(set: InstructionSet, tree: &Tree) -> Result<Arc<dyn ByteLoops>> {
    with_vector(set, tree)
}

fn merge(tree: &Tree) -> Vec<Stage> {
    let (states, mut stages) = (usize::from(tree.states), Vec::<Stage>::new());
    for level in &tree.levels {
        match stages.last_mut() {
            Some(stage) if stage.entries.len() * states <= MOST_ENTRIES => {
                let nodes =
                    stage.entries.iter().map(|&node| &level.entries[node as usize * states..][..states]);
                stage.entries = Vec::from_iter(nodes).concat();
                stage.offsets.push(level.offset);
            }
            _ => stages.push(Stage { offsets: vec![level.offset], entries: level.entries.clone() }),
        }
    }
    for next in 1..stages.len() {
        let node_length = u32::from(tree.states).pow(stages[next].offsets.len() as u32);
        stages[next - 1].entries.iter_mut().for_each(|node| *node *= node_length);
    }
    stages
}

impl<V: Vector> Stages<V> {
    /// Fills `next`, which is whole chunks, with the next states of the cells from `start` on.
    #[inline(always)]
    fn step(&self, cells: &[u8], width: usize, start: usize, next: &mut [u8]) {
        let (mut numbers, mut nodes) = ([[0u16; CHUNK]; BATCH / CHUNK], [[0u32; CHUNK]; BATCH / CHUNK]);
        for (start, next) in (start..).step_by(BATCH).zip(next.chunks_mut(BATCH)) {
            let next = next.as_chunks_mut::<CHUNK>().0;
            let (numbers, nodes) = (&mut numbers[..next.len()], &mut nodes[..next.len()]);
            for (depth, stage) in self.stages.iter().enumerate() {
                for (start, numbers) in (start..).step_by(CHUNK).zip(&mut *numbers) {
                    *numbers = self.digits(stage, cells, width, start);
                }
                let entries = &stage.entries[..];
                for (nodes, numbers) in nodes.iter_mut().zip(&*numbers) {
                    for (node, &number) in nodes.iter_mut().zip(numbers) {
                        *node = entries[usize::from(number) + if depth == 0 { 0 } else { *node as usize }];
                    }
                }
            }
            next.iter_mut().zip(&*nodes).for_each(|(next, states)| *next = states.map(|state| state as u8));
        }
    }

    #[inline(always)]
    fn digits(&self, stage: &Stage, cells: &[u8], width: usize, start: usize) -> [u16; CHUNK] {
        let mut numbers = [0u16; CHUNK];
        for &(dx, dy) in &stage.offsets {
            let digits = chunk::<u8, CHUNK>(
                cells,
                start.wrapping_add_signed(dy as isize * width as isize + dx as isize),
            );
            for (number, &digit) in numbers.iter_mut().zip(digits) {
                *number = number.wrapping_mul(self.states).wrapping_add(digit.into());
            }
        }
        numbers
    }
}

#[rustfmt::skip]
impl<V: Vector> ByteLoops for Stages<V> {
    fn shape(&self) -> Shape {
        Shape::of_range_1([CHUNK, 1], 80 * self.stages.len())
    }

    fn advance(&self, window: &mut Window, generations: u32, _: bool) {
        let width = window.width;
        V::run(#[inline(always)] move || {
            advance_changing_rows(window, generations, #[inline(always)] |cells, start, next| {
                self.step(cells, width, start, next);
            });
        });
    }
}
