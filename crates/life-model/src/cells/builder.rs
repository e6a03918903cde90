//! Collects cells, in any order, into a tree.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::algebra::Operation;
use super::planes::split as split_states;
use super::quad::{BRANCH_BYTES, Block, LEAF_BYTES, LEAF_LEVEL, Leaf, Quad};
use super::tree::Cells;
use super::walk::set_bits;
use crate::error::Result;
use crate::int::Int;
use crate::memory::Budget;
use crate::rect::Rect;

/// A leaf's entries in the tables that hold it until the tree is built.
const ENTRY_BYTES: u64 = 168;
/// A run at least this long becomes shared subtrees, not a leaf for every 64 cells.
const LONG_RUN: u64 = 1 << 20;

/// Coordinates must stay within ±2^120. Each call costs a hash lookup, so hot loops pass whole words.
/// A cell may be added twice only in the same state.
pub struct Builder {
    live: Layer,
    /// Each plane of the states, from when it is first needed.
    planes: Vec<Layer>,
    budget: Budget,
}

#[derive(Default)]
struct Layer {
    leaves: FxHashMap<(i128, i128), Arc<Leaf>>,
    long_runs: Cells,
}

impl Builder {
    /// The most that is charged for cells anywhere in a rectangle of this size.
    pub fn most_bytes(width: u64, height: u64) -> u64 {
        let blocks = width.div_ceil(64).saturating_mul(height.div_ceil(64));
        blocks.saturating_mul(LEAF_BYTES + ENTRY_BYTES + BRANCH_BYTES)
    }

    pub fn new(budget: Budget) -> Self {
        Self { live: Layer::default(), planes: Vec::new(), budget }
    }

    #[inline]
    pub fn add_cell(&mut self, x: i128, y: i128) -> Result<()> {
        self.add_word(x, y, 1)
    }

    /// Adds the cell (`x` + i, `y`) for each set bit i.
    #[inline]
    pub fn add_word(&mut self, x: i128, y: i128, word: u64) -> Result<()> {
        let spread = u128::from(word) << (x & 63);
        for (column, part) in [(x >> 6, spread as u64), ((x >> 6) + 1, (spread >> 64) as u64)] {
            if part != 0 {
                self.block(column, y >> 6)?[(y & 63) as usize] |= part;
            }
        }
        Ok(())
    }

    /// Adds `length` cells from (`x`, `y`) rightward.
    #[inline]
    pub fn add_run(&mut self, x: i128, y: i128, length: u64) -> Result<()> {
        if length >= LONG_RUN {
            let run = Cells::solid(&Rect::new(x, y, length, 1), &mut self.budget)?;
            self.live.long_runs = self.live.long_runs.combine(&run, Operation::Union, &mut self.budget)?;
            return Ok(());
        }
        (0..length).step_by(64).try_for_each(|done| {
            self.add_word(x + i128::from(done), y, u64::MAX >> (64 - (length - done).min(64)))
        })
    }

    /// The same in any state. State 0 adds nothing.
    #[inline]
    pub fn add_state_run(&mut self, x: i128, y: i128, length: u64, state: u8) -> Result<()> {
        let Some(bits) = state.checked_sub(1) else { return Ok(()) };
        self.add_run(x, y, length)?;
        set_bits(bits.into())
            .try_for_each(|bit| self.in_plane(bit as usize, |plane| plane.add_run(x, y, length)))
    }

    /// Puts a cell in a live `state`, whatever state an earlier call gave it.
    pub fn set_state(&mut self, x: i128, y: i128, state: u8) -> Result<()> {
        for plane in &mut self.planes {
            if let Some(leaf) = plane.leaves.get_mut(&(x >> 6, y >> 6)) {
                Arc::make_mut(leaf).rows[(y & 63) as usize] &= !(1 << (x & 63));
            }
        }
        self.add_state_run(x, y, 1, state)
    }

    /// Adds rows of states, all of one length, whose top-left cell is (`x`, `y`).
    pub fn add_states<'a>(&mut self, x: i128, y: i128, rows: impl Iterator<Item = &'a [u8]>) -> Result<()> {
        let (mut rows, mut y) = (rows.peekable(), y);
        while let Some(width) = rows.peek().map(|row| row.len()) {
            let band = Vec::from_iter(rows.by_ref().take(64));
            for left in (0..width).step_by(64) {
                let (mut block, columns) = ([[0; 64]; 64], left..width.min(left + 64));
                for (target, row) in block.iter_mut().zip(&band) {
                    target[..columns.len()].copy_from_slice(&row[columns.clone()]);
                }
                let x = x + left as i128;
                let mut layers = split_states(&block);
                layers.next().map_or(Ok(()), |live| self.add_rows(x, y, &live))?;
                for (bit, rows) in layers.enumerate() {
                    self.in_plane(bit, |plane| plane.add_rows(x, y, &rows))?;
                }
            }
            y += 64;
        }
        Ok(())
    }

    /// Lets `add` write to a plane, in place of the live cells.
    fn in_plane(&mut self, bit: usize, add: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        self.planes.resize_with(self.planes.len().max(bit + 1), Layer::default);
        std::mem::swap(&mut self.live, &mut self.planes[bit]);
        let outcome = add(self);
        std::mem::swap(&mut self.live, &mut self.planes[bit]);
        outcome
    }

    /// Adds up to 64 rows whose top-left cell is (`x`, `y`).
    pub fn add_rows(&mut self, x: i128, y: i128, rows: &[u64]) -> Result<()> {
        let (shift, top) = ((x & 63) as u32, (y & 63) as usize);
        let (upper, lower) = rows.split_at(rows.len().min(64 - top));
        for (down, first_row, rows) in [(0, top, upper), (1, 0, lower)] {
            for across in [0, 1] {
                let part = |row: &u64| (u128::from(*row) << shift >> (64 * across)) as u64;
                if rows.iter().any(|row| part(row) != 0) {
                    let block = self.block((x >> 6) + across, (y >> 6) + down)?;
                    block[first_row..].iter_mut().zip(rows).for_each(|(target, row)| *target |= part(row));
                }
            }
        }
        Ok(())
    }

    /// The block whose top-left cell is (64 × `column`, 64 × `row`), to write into.
    pub fn block(&mut self, column: i128, row: i128) -> Result<&mut Block> {
        let leaf = match self.live.leaves.entry((column, row)) {
            Entry::Occupied(entry) => entry.into_mut(),
            Entry::Vacant(entry) => {
                self.budget.charge(LEAF_BYTES + ENTRY_BYTES, "the pattern")?;
                entry.insert(Arc::new(Leaf { rows: [0; 64], population: 0 }))
            }
        };
        Ok(&mut Arc::make_mut(leaf).rows)
    }

    pub fn finish(self) -> Result<Cells> {
        let Self { live, planes, mut budget } = self;
        let live = live.finish(&mut budget)?;
        let aligned =
            |plane: Layer| plane.finish(&mut budget)?.window(&live.x, &live.y, live.level, &mut budget);
        Ok(live.with_planes(planes.into_iter().map(aligned).collect::<Result<_>>()?))
    }
}

impl Layer {
    fn finish(self, budget: &mut Budget) -> Result<Cells> {
        let Self { leaves, long_runs } = self;
        let left = leaves.keys().map(|&(column, _)| column).min().unwrap_or(0);
        let top = leaves.keys().map(|&(_, row)| row).min().unwrap_or(0);
        let mut placed: Vec<Placed> = Vec::with_capacity(leaves.len());
        for ((column, row), mut leaf) in leaves {
            let population = Leaf::count(&leaf.rows);
            Arc::make_mut(&mut leaf).population = population;
            if population > 0 {
                placed.push(([(column - left) as u128, (row - top) as u128], Quad::Leaf(leaf)));
            }
        }
        let depth = 128 - placed.iter().fold(0, |all, ([column, row], _)| all | column | row).leading_zeros();
        let root = assemble(&mut placed, depth, budget)?;
        let (x, y) = (Int::from(left) << LEAF_LEVEL, Int::from(top) << LEAF_LEVEL);
        let cells = Cells::new(root, LEAF_LEVEL + depth, x, y);
        if long_runs.is_empty() { Ok(cells) } else { cells.combine(&long_runs, Operation::Union, budget) }
    }
}

/// A leaf with its column and row among the leaves.
type Placed = ([u128; 2], Quad);

/// Builds the square, `depth` levels above the leaves, that holds all of `leaves`.
fn assemble(leaves: &mut [Placed], depth: u32, budget: &mut Budget) -> Result<Quad> {
    let Some(bit) = depth.checked_sub(1).filter(|_| !leaves.is_empty()) else {
        return Ok(leaves.first_mut().map(|(_, leaf)| std::mem::take(leaf)).unwrap_or_default());
    };
    budget.charge(BRANCH_BYTES, "the pattern")?;
    let (north, south) = split(leaves, 1, bit);
    let ((nw, ne), (sw, se)) = (split(north, 0, bit), split(south, 0, bit));
    let mut quarter = |leaves| assemble(leaves, bit, budget);
    Ok(Quad::branch([quarter(nw)?, quarter(ne)?, quarter(sw)?, quarter(se)?]))
}

/// Parts the leaves by one bit of one coordinate.
fn split(leaves: &mut [Placed], axis: usize, bit: u32) -> (&mut [Placed], &mut [Placed]) {
    let mut near = 0;
    for index in 0..leaves.len() {
        if leaves[index].0[axis] >> bit & 1 == 0 {
            leaves.swap(near, index);
            near += 1;
        }
    }
    leaves.split_at_mut(near)
}
