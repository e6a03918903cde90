//! Copies a tree out of the store, as a pattern's cells.

use life_model::cells::{
    Cells, LEAF_LEVEL, Quad, StateBlock, StateQuad, charge_node, node_bytes, try_branch,
};
use life_model::error::Result;
use life_model::memory::Budget;
use rustc_hash::FxHashMap;

use super::allocation::Refused;
use super::leaves::{Leaves, join_bits, paste_bytes, quarter_start};
use super::marks::Marks;
use super::node::{EMPTY, Id, is_leaf};
use super::nodes::Nodes;
use super::store::Store;
use super::tree::Tree;

impl Tree {
    pub fn export(&self, nodes: Nodes, leaves: Leaves, mut budget: Budget) -> Result<Cells> {
        let Self { root, level, x, y } = self.clone();
        Ok(match leaves {
            Leaves::Bits => {
                Cells::new(bits(nodes, root, level, &mut FxHashMap::default(), &mut budget)?, level, x, y)
            }
            Leaves::Bytes => {
                bytes(nodes, root, level, &mut FxHashMap::default(), &mut budget)?.at(level, x, y)
            }
        })
    }

    /// The bytes that [`export`](Self::export) would charge for one layer, and those of the tree's own nodes.
    pub fn sizes(&self, store: &Store, leaves: Leaves) -> Result<[u64; 2], Refused> {
        let (nodes, mut marks) = (store.nodes(), Marks::new(store.capacity.counts())?);
        marks.mark(nodes, self.root, &|| false);
        // Only whether a square is below, at or above the level of a pattern's leaves matters.
        let level = |mut id: Id| {
            let mut level = leaves.level();
            while !is_leaf(id) && level <= LEAF_LEVEL {
                (id, level) = (nodes.children(id).into_iter().max().unwrap_or(EMPTY), level + 1);
            }
            level
        };
        let copied = marks.survivors(false).map(level).filter(|&level| level >= LEAF_LEVEL);
        Ok([copied.map(node_bytes).sum(), marks.counts.bytes()])
    }
}

fn bits(
    nodes: Nodes,
    id: Id,
    level: u32,
    memo: &mut FxHashMap<Id, Quad>,
    budget: &mut Budget,
) -> Result<Quad> {
    if id == EMPTY {
        return Ok(Quad::Empty);
    }
    if let Some(known) = memo.get(&id) {
        return Ok(known.clone());
    }
    charge_node(budget, level)?;
    let children = nodes.children(id);
    let quad = match level {
        LEAF_LEVEL => Quad::leaf(join_bits(&children.map(|child| nodes.leaf(child).rows()))),
        _ => try_branch(level, |index| bits(nodes, children[index], level - 1, memo, budget))?,
    };
    memo.insert(id, quad.clone());
    Ok(quad)
}

fn bytes(
    nodes: Nodes,
    id: Id,
    level: u32,
    memo: &mut FxHashMap<Id, StateQuad>,
    budget: &mut Budget,
) -> Result<StateQuad> {
    /// Apart, so that its states stay out of the recursion's frames.
    #[inline(never)]
    fn block(nodes: Nodes, id: Id, budget: &mut Budget) -> Result<StateQuad> {
        let mut block = [[0; 64]; 64];
        paste(nodes, id, &mut block, 0, LEAF_LEVEL);
        StateQuad::leaf(&block, budget)
    }

    if id == EMPTY {
        return Ok(StateQuad::default());
    }
    if let Some(known) = memo.get(&id) {
        return Ok(known.clone());
    }
    let children = nodes.children(id);
    let quad = match level {
        LEAF_LEVEL => block(nodes, id, budget)?,
        _ => StateQuad::branch(level, budget, |index, budget| {
            bytes(nodes, children[index], level - 1, memo, budget)
        })?,
    };
    memo.insert(id, quad.clone());
    Ok(quad)
}

/// Writes a square of `level` into a block, from byte `start` on.
fn paste(nodes: Nodes, id: Id, block: &mut StateBlock, start: usize, level: u32) {
    if is_leaf(id) {
        let width = block.len();
        paste_bytes(nodes.leaf(id).words(), block.as_flattened_mut(), start, width);
    } else if id != EMPTY {
        for (index, child) in nodes.children(id).into_iter().enumerate() {
            paste(nodes, child, block, start + quarter_start(index, level), level - 1);
        }
    }
}
