//! The current generation as a tree in the store: framing it, measuring it and copying it in and out.

use rustc_hash::FxHashMap;

use super::allocation::Refused;
use super::capacity::{Full, Reserve};
use super::marks::Marks;
use super::node::{EMPTY, Id, Key, LEAF_LEVEL, hash_leaf, is_leaf};
use super::nodes::Nodes;
use super::store::Store;
use crate::engine::kernel::{LeafRows, Rows};
use crate::error::Result;
use crate::int::Int;
use crate::memory::Budget;
use crate::pattern::{
    self, Block, Cells, Quad, Square, charge_node, descend, node_bytes, shadows, tree_bounds, try_branch,
};
use crate::rect::Rect;

const LOW_HALF: u64 = u32::MAX as u64;

#[derive(Clone)]
pub(super) struct Tree {
    pub root: Id,
    /// Above the leaf level.
    pub level: u32,
    /// The root's top-left cell.
    pub x: Int,
    pub y: Int,
}

fn join(nodes: Nodes, children: [Id; 4], reserve: &mut Reserve) -> Result<Id, Full> {
    nodes.intern_branch(Key::new(children), reserve)
}

impl Tree {
    /// The square half as wide with the same centre, whose contents are `root`.
    pub fn middle(&self, root: Id) -> Self {
        let inset = Int::power_of_two(self.level - 2);
        Self { root, level: self.level - 1, x: &self.x + &inset, y: &self.y + &inset }
    }

    /// Whether the square half as wide with the same centre has the contents `id`.
    pub fn has_middle(&self, id: Id, nodes: Nodes) -> bool {
        let quarters = nodes.children(self.root);
        nodes.children(id) == std::array::from_fn(|index| nodes.children(quarters[index])[3 - index])
    }

    /// The same cells, in the middle quarter of a square that can jump 2^`exponent` generations.
    pub fn padded(&self, exponent: u32, nodes: Nodes, reserve: &mut Reserve) -> Result<Self, Full> {
        let mut tree = self.clone();
        // The centre never moves, so squares keep their alignment from jump to jump.
        while tree.level > (exponent + 1).max(LEAF_LEVEL + 1) {
            let quarters = nodes.children(tree.root).map(|child| nodes.children(child));
            if (0..16).any(|index| index / 4 != 3 - index % 4 && quarters[index / 4][index % 4] != EMPTY) {
                break;
            }
            tree =
                tree.middle(join(nodes, std::array::from_fn(|index| quarters[index][3 - index]), reserve)?);
        }
        for _ in tree.level..tree.level.max(exponent + 1) + 2 {
            let mut children = nodes.children(tree.root);
            for (index, child) in children.iter_mut().enumerate() {
                let mut corner = [EMPTY; 4];
                corner[3 - index] = *child;
                *child = join(nodes, corner, reserve)?;
            }
            let outset = Int::power_of_two(tree.level - 1);
            tree = Self {
                root: join(nodes, children, reserve)?,
                level: tree.level + 1,
                x: tree.x - &outset,
                y: tree.y - &outset,
            };
        }
        Ok(tree)
    }

    pub fn bounds(&self, nodes: Nodes) -> Option<Rect> {
        (self.root != EMPTY).then(|| tree_bounds((nodes, self.root), self.level, &self.x, &self.y))
    }

    /// The bytes that [`export`](Self::export) would charge, and those of the tree's own nodes.
    pub fn sizes(&self, store: &Store) -> Result<[u64; 2], Refused> {
        let (nodes, mut marks) = (store.nodes(), Marks::new(store.capacity.counts())?);
        marks.mark(nodes, self.root, &|| false);
        let level = |id| pattern::LEAF_LEVEL + u32::from(!nodes.children(id).into_iter().any(is_leaf));
        Ok([marks.survivors(false).map(|id| node_bytes(level(id))).sum(), marks.counts.bytes()])
    }

    pub fn export(&self, nodes: Nodes, mut budget: Budget) -> Result<Cells> {
        let root = export(nodes, self.root, self.level, &mut FxHashMap::default(), &mut budget)?;
        Ok(Cells::new(root, self.level, self.x.clone(), self.y.clone()))
    }
}

impl Square for (Nodes<'_>, Id) {
    const LEAF_LEVEL: u32 = LEAF_LEVEL;

    fn key(self) -> usize {
        self.1 as usize
    }

    fn quarter(self, index: usize) -> Self {
        (self.0, self.0.children(self.1)[index])
    }

    fn shadows(self) -> [u64; 2] {
        let rows = self.0.leaf(self.1).rows();
        shadows((0..32).map(|y| leaf_row(&rows, y)))
    }
}

fn leaf_row(rows: &LeafRows, y: usize) -> u64 {
    rows.0[y % 16] >> (y / 16 * 32) & LOW_HALF
}

fn export(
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
    let quad = if level == pattern::LEAF_LEVEL {
        let leaves = children.map(|child| nodes.leaf(child).rows());
        Quad::leaf(std::array::from_fn(|y| {
            leaf_row(&leaves[y / 32 * 2], y % 32) | leaf_row(&leaves[y / 32 * 2 + 1], y % 32) << 32
        }))
    } else {
        try_branch(level, |index| export(nodes, children[index], level - 1, memo, budget))?
    };
    memo.insert(id, quad.clone());
    Ok(quad)
}

/// Copies a pattern's tree into a store.
pub(super) struct Import<'a> {
    pub store: &'a mut Store,
    pub reserve: &'a mut Reserve,
    pub memo: FxHashMap<usize, Id>,
}

impl Import<'_> {
    pub fn quad(&mut self, quad: &Quad, level: u32) -> Result<Id, Full> {
        if quad.is_empty() {
            return Ok(EMPTY);
        }
        if let Some(&known) = quad.is_shared().then(|| self.memo.get(&quad.address())).flatten() {
            return Ok(known);
        }
        let mut children = [EMPTY; 4];
        for (index, child) in children.iter_mut().enumerate() {
            *child = if level == pattern::LEAF_LEVEL {
                let rows = quarter_of(quad.rows(), index);
                self.growing(|nodes, reserve| nodes.intern_leaf(&rows, hash_leaf(&rows), reserve))?
            } else {
                descend(level, || self.quad(&quad.children()[index], level - 1))?
            };
        }
        let id = self.growing(|nodes, reserve| join(nodes, children, reserve))?;
        if quad.is_shared() {
            self.memo.insert(quad.address(), id);
        }
        Ok(id)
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

fn quarter_of(block: &Block, index: usize) -> LeafRows {
    let row = |y: usize| block[index / 2 * 32 + y] >> (index % 2 * 32) & LOW_HALF;
    Rows(std::array::from_fn(|y| row(y) | row(y + 16) << 32))
}
