//! Rule files: a decision tree, read by [`shuffles`](super::shuffles) or in [`stages`](super::stages), whichever is
//! quicker.

use std::marker::PhantomData;
use std::ops::Range;
use std::sync::Arc;

use life_model::memory::Budget;
use life_model::rule::{Level, Tree};

use super::interface::{ByteLoops, CellRule};
use super::shuffles::Shuffles;
use super::skipping::Skipping;
use super::stages::Stages;
use super::window::beside;
use crate::vector::{Vector, VectorUser};

/// What a cell costs in each stage, as in [`WindowFit::cost`](super::WindowFit::cost).
const STAGE_COST: usize = 80;

enum Method {
    Shuffles(Shuffles),
    Stages(Stages),
}

struct TreeRule<V> {
    tree: Arc<Tree>,
    method: Method,
    vector: PhantomData<V>,
}

impl VectorUser for (&Arc<Tree>, Budget) {
    type Output = Arc<dyn ByteLoops>;

    fn using<V: Vector>(self) -> Self::Output {
        let (tree, budget) = self;
        // AVX-512 reads a page in one instruction, narrower vectors read it in quarters, and a word has no shuffle.
        let shuffle_cost = [STAGE_COST, 12, 6, 2][V::LANES.ilog2() as usize];
        let in_stages = STAGE_COST * Stages::count(tree);
        let (cost, method) =
            match Shuffles::new(tree).map(|shuffles| (shuffle_cost * shuffles.count(), shuffles)) {
                Some((cost, shuffles)) if cost < in_stages => (cost, Method::Shuffles(shuffles)),
                _ => (in_stages, Method::Stages(Stages::new(tree))),
            };
        let rule = Box::new(TreeRule::<V> { tree: tree.clone(), method, vector: PhantomData });
        let offsets = tree.levels.iter().map(|level| level.offset).collect();
        Skipping::<V>::kernel(rule, &tree.inert_states(), offsets, cost, budget)
    }
}

#[rustfmt::skip]
impl<V: Vector> CellRule for TreeRule<V> {
    fn step_range(&self, cells: &[u8], width: usize, range: Range<usize>, next: &mut [u8]) {
        V::run(#[inline(always)] move || match &self.method {
            Method::Shuffles(shuffles) => shuffles.step::<V>(cells, next, range, width),
            Method::Stages(stages) => stages.step(cells, next, range, width),
        });
    }

    /// The cells go down each level together, so that their look-ups overlap.
    fn step_each(&self, cells: &[u8], width: usize, indexes: &[u32], nodes: &mut [u32]) {
        let states = usize::from(self.tree.states);
        for &Level { offset, ref entries } in &self.tree.levels {
            let (entries, distance) = (&entries[..], beside(0, offset, width));
            for (node, &index) in nodes.iter_mut().zip(indexes) {
                *node = entries[*node as usize * states + usize::from(cells[distance.wrapping_add(index as usize)])];
            }
        }
    }
}
