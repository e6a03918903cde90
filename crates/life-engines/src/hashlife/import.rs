//! Copies a pattern's tree into a store.

use life_kernel::LeafRows;
use life_model::cells::{Cells, LEAF_LEVEL, Layers, LayersKey, Quad, StateBlock, descend};
use rustc_hash::FxHashMap;

use super::capacity::{Full, Reserve};
use super::leaves::{Leaves, cut_bits, cut_bytes, quarter_start};
use super::node::{EMPTY, Id, hash_leaf};
use super::nodes::Nodes;
use super::store::Store;

pub(super) fn import(
    cells: &Cells,
    leaves: Leaves,
    store: &mut Store,
    reserve: &mut Reserve,
) -> Result<Id, Full> {
    let mut import = Import { store, reserve };
    match leaves {
        Leaves::Bits => import.bits(&cells.root, cells.level, &mut FxHashMap::default()),
        Leaves::Bytes => import.bytes(&cells.layers(), cells.level, &mut FxHashMap::default()),
    }
}

struct Import<'a> {
    store: &'a mut Store,
    reserve: &'a mut Reserve,
}

impl Import<'_> {
    fn bits(&mut self, quad: &Quad, level: u32, memo: &mut FxHashMap<usize, Id>) -> Result<Id, Full> {
        if quad.is_empty() {
            return Ok(EMPTY);
        }
        if let Some(&known) = quad.is_shared().then(|| memo.get(&quad.address())).flatten() {
            return Ok(known);
        }
        let id = self.branch(level, |this, index| match level {
            LEAF_LEVEL => this.leaf(&cut_bits(quad.rows(), index)),
            _ => this.bits(&quad.children()[index], level - 1, memo),
        })?;
        if quad.is_shared() {
            memo.insert(quad.address(), id);
        }
        Ok(id)
    }

    fn bytes(
        &mut self,
        square: &Layers,
        level: u32,
        memo: &mut FxHashMap<LayersKey, Id>,
    ) -> Result<Id, Full> {
        if square.live().is_empty() {
            return Ok(EMPTY);
        }
        if let Some(&known) = square.live().is_shared().then(|| memo.get(&square.key())).flatten() {
            return Ok(known);
        }
        let id = match level {
            LEAF_LEVEL => self.block(square)?,
            _ => self.branch(level, |this, index| this.bytes(&square.quarter(index), level - 1, memo))?,
        };
        if square.live().is_shared() {
            memo.insert(square.key(), id);
        }
        Ok(id)
    }

    /// Apart, so that its states stay out of the recursion's frames.
    #[inline(never)]
    fn block(&mut self, square: &Layers) -> Result<Id, Full> {
        self.part(&square.states(), 0, LEAF_LEVEL)
    }

    /// The square of `level` that starts at byte `start` of a block.
    fn part(&mut self, block: &StateBlock, start: usize, level: u32) -> Result<Id, Full> {
        if level == Leaves::Bytes.level() {
            return self.leaf(&cut_bytes(block.as_flattened(), start, block.len()));
        }
        self.branch(level, |this, index| this.part(block, start + quarter_start(index, level), level - 1))
    }

    fn leaf(&mut self, rows: &LeafRows) -> Result<Id, Full> {
        self.growing(|nodes, reserve| nodes.intern_leaf(rows, hash_leaf(rows), reserve))
    }

    fn branch(
        &mut self,
        level: u32,
        mut quarter: impl FnMut(&mut Self, usize) -> Result<Id, Full>,
    ) -> Result<Id, Full> {
        let mut children = [EMPTY; 4];
        for (index, child) in children.iter_mut().enumerate() {
            *child = descend(level, || quarter(self, index))?;
        }
        self.growing(|nodes, reserve| nodes.join(children, reserve))
    }

    /// Nothing is garbage yet, so growing is the only way to make room.
    fn growing(&mut self, add: impl Fn(Nodes, &mut Reserve) -> Result<Id, Full>) -> Result<Id, Full> {
        loop {
            if let Ok(id) = add(self.store.nodes(), self.reserve) {
                return Ok(id);
            }
            self.store.cancel(self.reserve);
            if !(self.store.grow(|| false) && self.store.list_nodes(|| false)) {
                return Err(Full);
            }
        }
    }
}
