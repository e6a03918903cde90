//! States above 1, as bit planes beside the tree of live cells.
//!
//! Plane i holds the cells in which bit i of the state less one is set. So each plane lies within the live
//! cells, whatever reads only those needs no change, and a two-state pattern has no planes at all.

use rustc_hash::FxHashMap;

use super::algebra::charge_node;
use super::bytes::{pack, unpack};
use super::quad::{Block, LEAF_LEVEL, Quad, descend};
use super::tree::Cells;
use crate::error::Result;
use crate::int::Int;
use crate::memory::Budget;

/// The planes that 256 states need.
pub(super) const MAX_PLANES: usize = 8;

/// 64 rows of 64 states.
pub type StateBlock = [[u8; 64]; 64];

pub type LayersKey = [usize; 1 + MAX_PLANES];

/// One square of a pattern, read in place: its live cells, and then the same square of each plane.
#[derive(Clone, Copy)]
pub struct Layers<'a>([&'a Quad; 1 + MAX_PLANES]);

impl<'a> Layers<'a> {
    pub fn new(live: &'a Quad, planes: &'a [Quad]) -> Self {
        let mut layers = [&Quad::Empty; _];
        layers.iter_mut().zip(std::iter::once(live).chain(planes)).for_each(|(layer, quad)| *layer = quad);
        Self(layers)
    }

    #[inline]
    pub fn live(self) -> &'a Quad {
        self.0[0]
    }

    /// Equal for squares that are made of the same nodes.
    #[inline]
    pub fn key(self) -> LayersKey {
        self.0.map(Quad::address)
    }

    /// A quarter of a square above the leaf level.
    #[inline]
    pub fn quarter(self, index: usize) -> Self {
        Self(self.0.map(|quad| &quad.children()[index]))
    }

    /// One state of a square of the leaf level.
    #[inline]
    pub fn state(self, x: u32, y: usize) -> u8 {
        let [live, planes @ ..] = self.0.map(|quad| (quad.rows()[y] >> x & 1) as u8);
        live + planes.into_iter().rev().fold(0, |bits, bit| bits << 1 | bit)
    }

    /// One row of a square of the leaf level.
    #[inline]
    pub fn row(self, y: usize) -> [u8; 64] {
        let mut states = unpack(self.live().rows()[y]);
        for (bit, plane) in self.0[1..].iter().enumerate().filter(|(_, plane)| plane.rows()[y] != 0) {
            states.iter_mut().zip(unpack(plane.rows()[y])).for_each(|(state, set)| *state += set << bit);
        }
        states
    }

    /// All rows of a square of the leaf level.
    pub fn states(self) -> StateBlock {
        std::array::from_fn(|y| self.row(y))
    }
}

/// A square with its planes, on its way to being part of [`Cells`]. Its last plane is not empty.
#[derive(Clone, Default)]
pub struct StateQuad {
    live: Quad,
    planes: Vec<Quad>,
}

impl StateQuad {
    pub fn leaf(states: &StateBlock, budget: &mut Budget) -> Result<Self> {
        let mut layers = split(states).map(Quad::leaf);
        Self { live: layers.next().unwrap_or_default(), planes: layers.collect() }.charged(LEAF_LEVEL, budget)
    }

    /// Builds a square of `level` from its quarters, as one step of a recursion.
    pub fn branch(
        level: u32,
        budget: &mut Budget,
        mut quarter: impl FnMut(usize, &mut Budget) -> Result<Self>,
    ) -> Result<Self> {
        let mut quarters: [Self; 4] = Default::default();
        for (index, slot) in quarters.iter_mut().enumerate() {
            *slot = descend(level, || quarter(index, budget))?;
        }
        let count = quarters.iter().map(|quarter| quarter.planes.len()).max().unwrap_or(0);
        let plane =
            |bit| quarters.each_ref().map(|quarter| quarter.planes.get(bit).cloned().unwrap_or_default());
        let planes = (0..count).map(plane).map(Quad::branch).collect();
        Self { live: Quad::branch(quarters.map(|quarter| quarter.live)), planes }.charged(level, budget)
    }

    fn charged(self, level: u32, budget: &mut Budget) -> Result<Self> {
        let mut nodes = std::iter::once(&self.live).chain(&self.planes).filter(|quad| !quad.is_empty());
        nodes.try_for_each(|_| charge_node(budget, level)).map(|()| self)
    }

    /// This square as cells, with its top-left corner at (`x`, `y`).
    pub fn at(self, level: u32, x: Int, y: Int) -> Cells {
        Cells { root: self.live, planes: self.planes, level, x, y }
    }
}

/// The live cells of a block, and then each plane that its states need.
pub(super) fn split(states: &StateBlock) -> impl Iterator<Item = Block> {
    let bits = states.as_flattened().iter().fold(0, |bits, state| bits | state.saturating_sub(1));
    let plane = |bit| states.map(|row| pack(&row.map(|state| state.saturating_sub(1) >> bit & 1)));
    let live = states.map(|row| pack(&row.map(|state| state.min(1))));
    std::iter::once(live).chain((0..u8::BITS - bits.leading_zeros()).map(plane))
}

impl Cells {
    pub fn layers(&self) -> Layers<'_> {
        Layers::new(&self.root, &self.planes)
    }

    /// The leaf that holds the cell (`x`, `y`).
    pub(super) fn layers_at(&self, x: &Int, y: &Int) -> Layers<'_> {
        let (column, row) = ((x - &self.x) >> LEAF_LEVEL, (y - &self.y) >> LEAF_LEVEL);
        Layers(self.layers().0.map(|root| match root {
            Quad::Empty => root,
            _ => root.square(self.level - LEAF_LEVEL, &column, &row),
        }))
    }

    pub fn state(&self, x: &Int, y: &Int) -> u8 {
        let (column, row) = ((x - &self.x).low_bits(LEAF_LEVEL), (y - &self.y).low_bits(LEAF_LEVEL));
        self.layers_at(x, y).state(column, row as usize)
    }

    /// The live cells, all in `state`.
    pub fn all_in(&self, state: u8) -> Self {
        let Some(bits) = state.checked_sub(1) else { return Self::default() };
        let plane = |bit: usize| if bits >> bit & 1 == 1 { self.root.clone() } else { Quad::Empty };
        self.with_planes((0..MAX_PLANES).map(plane).collect())
    }

    /// The same live cells, with other planes in the same frame.
    pub(super) fn with_planes(&self, mut planes: Vec<Quad>) -> Self {
        while planes.pop_if(|plane| plane.is_empty()).is_some() {}
        Self { planes, ..self.frame_of(self.root.clone()) }
    }

    /// The highest state of any cell, in time that follows the distinct squares.
    pub fn highest_state(&self) -> u8 {
        if self.planes.is_empty() {
            return (!self.is_empty()).into();
        }
        let mut squares = vec![self.layers()];
        for _ in LEAF_LEVEL..self.level {
            let quarters = squares.iter().flat_map(|square| (0..4).map(|index| square.quarter(index)));
            // The highest state has a cell in the last plane.
            squares = quarters.filter(|quarter| !quarter.0[self.planes.len()].is_empty()).collect();
            squares.sort_unstable_by_key(|square| square.key());
            squares.dedup_by_key(|square| square.key());
        }
        let highest = |square: Layers| square.states().as_flattened().iter().fold(0, |a, &b| b.max(a));
        squares.into_iter().map(highest).max().unwrap_or(0)
    }

    /// Each state replaced by its entry in `table`, whose first is 0.
    pub fn with_states_mapped(&self, table: &[u8; 256], budget: &mut Budget) -> Result<Self> {
        let root = map(self.layers(), self.level, table, &mut FxHashMap::default(), budget)?;
        Ok(root.at(self.level, self.x.clone(), self.y.clone()))
    }
}

fn map(
    square: Layers,
    level: u32,
    table: &[u8; 256],
    memo: &mut FxHashMap<LayersKey, StateQuad>,
    budget: &mut Budget,
) -> Result<StateQuad> {
    /// Apart, so that its block stays out of the recursion's frames.
    #[inline(never)]
    fn leaf(square: Layers, table: &[u8; 256], budget: &mut Budget) -> Result<StateQuad> {
        StateQuad::leaf(&square.states().map(|row| row.map(|state| table[usize::from(state)])), budget)
    }

    if square.live().is_empty() {
        return Ok(StateQuad::default());
    }
    if let Some(known) = memo.get(&square.key()) {
        return Ok(known.clone());
    }
    let mapped = match level {
        LEAF_LEVEL => leaf(square, table, budget)?,
        _ => StateQuad::branch(level, budget, |index, budget| {
            map(square.quarter(index), level - 1, table, memo, budget)
        })?,
    };
    memo.insert(square.key(), mapped.clone());
    Ok(mapped)
}
