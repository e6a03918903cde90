//! Super and Investigator, a cell at a time by their definitions.

use std::ops::Range;
use std::sync::Arc;

use life_model::memory::Budget;
use life_model::rule::Marked;

use super::interface::{ByteLoops, CellRule};
use super::skipping::Skipping;
use super::window::chunk;
use crate::vector::{Vector, VectorUser};

impl VectorUser for (Marked, Budget) {
    type Output = Arc<dyn ByteLoops>;

    fn using<V: Vector>(self) -> Self::Output {
        let (marked, budget) = self;
        let offsets = (0..9).map(|place| (place % 3 - 1, place / 3 - 1)).collect();
        Skipping::<V>::kernel(Box::new(marked), &[0], offsets, 400, budget)
    }
}

fn next_state(marked: &Marked, cells: &[u8], index: usize, width: usize) -> u8 {
    let rows = [index - width, index, index + width].map(|middle| *chunk::<u8, 3>(cells, middle - 1));
    if rows == [[0; 3]; 3] { 0 } else { marked.next_state(bytemuck::cast(rows)) }
}

impl CellRule for Marked {
    fn step_range(&self, cells: &[u8], width: usize, range: Range<usize>, next: &mut [u8]) {
        for (index, next) in (range.start..).zip(&mut next[range]) {
            *next = next_state(self, cells, index, width);
        }
    }

    fn step_each(&self, cells: &[u8], width: usize, indexes: &[u32], states: &mut [u32]) {
        for (state, &index) in states.iter_mut().zip(indexes) {
            *state = next_state(self, cells, index as usize, width).into();
        }
    }
}
