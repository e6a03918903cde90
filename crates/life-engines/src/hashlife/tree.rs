//! The current generation as a tree in the store: copying it in and out, framing it and measuring it.

use life_kernel::LeafRows;
use life_model::cells::{
    Cells, LEAF_LEVEL, Layers, LayersKey, Quad, Square, StateQuad, charge_node, descend, node_bytes,
    tree_bounds, try_branch,
};
use life_model::error::Result;
use life_model::int::Int;
use life_model::memory::Budget;
use life_model::rect::Rect;
use rustc_hash::FxHashMap;

use super::collection::NodeSet;
use super::leaves::{Leaves, cut_bits, cut_bytes, paste_bits, paste_bytes};
use super::memory::{Full, Refused, Reserve};
use super::nodes::{EMPTY, Id, Nodes, hash_leaf, is_leaf};
use super::store::Store;

/// No run is so much longer than a wider pattern that its place would matter.
const DEEPEST_OFF_CENTRE: u32 = 48;

#[derive(Clone)]
pub(super) struct Tree {
    pub root: Id,
    /// No lower than a pattern's leaves, which are larger than ours.
    pub level: u32,
    /// The root's top-left cell.
    pub x: Int,
    pub y: Int,
}

impl Tree {
    /// The same cells, with a margin, in the south-east quarter of a larger square.
    ///
    /// The squares of every level meet at the centre. What lies across that point is in nine overlapping squares
    /// of each level and what lies beside it is in four, and the same goes for the lines that ships leave from it.
    pub fn off_centre(&self, nodes: Nodes, reserve: &mut Reserve) -> Result<Self, Full> {
        if self.level > DEEPEST_OFF_CENTRE {
            return Ok(self.clone());
        }
        let Self { root, level, x, y } = self.surrounded(nodes, reserve)?;
        let (root, side) = (nodes.join([EMPTY, EMPTY, EMPTY, root], reserve)?, Int::power_of_two(level));
        Ok(Self { root, level: level + 1, x: x - &side, y: y - &side })
    }

    /// The square twice as wide with the same centre.
    fn surrounded(&self, nodes: Nodes, reserve: &mut Reserve) -> Result<Self, Full> {
        let mut children = nodes.children(self.root);
        for (index, child) in children.iter_mut().enumerate() {
            let mut corner = [EMPTY; 4];
            corner[3 - index] = *child;
            *child = nodes.join(corner, reserve)?;
        }
        let (root, outset) = (nodes.join(children, reserve)?, Int::power_of_two(self.level - 1));
        Ok(Self { root, level: self.level + 1, x: &self.x - &outset, y: &self.y - &outset })
    }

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
        while tree.level > (exponent + 1).max(LEAF_LEVEL) {
            let quarters = nodes.children(tree.root).map(|child| nodes.children(child));
            if (0..16).any(|index| index / 4 != 3 - index % 4 && quarters[index / 4][index % 4] != EMPTY) {
                break;
            }
            tree = tree.resized(tree.level - 1, nodes, reserve)?;
        }
        tree.resized(tree.level.max(exponent + 1) + 2, nodes, reserve)
    }

    /// The square of `level` with the same centre.
    pub fn resized(&self, level: u32, nodes: Nodes, reserve: &mut Reserve) -> Result<Self, Full> {
        let mut tree = self.clone();
        while tree.level > level {
            let quarters = nodes.children(tree.root).map(|child| nodes.children(child));
            tree = tree.middle(nodes.join(std::array::from_fn(|index| quarters[index][3 - index]), reserve)?);
        }
        while tree.level < level {
            tree = tree.surrounded(nodes, reserve)?;
        }
        Ok(tree)
    }

    pub fn bounds(&self, nodes: Nodes, leaves: Leaves) -> Option<Rect> {
        (self.root != EMPTY)
            .then(|| tree_bounds(Stored(nodes, self.root, leaves), self.level, &self.x, &self.y))
    }

    /// Copies it out of the store, as a pattern's cells.
    pub fn export(&self, nodes: Nodes, leaves: Leaves, mut budget: Budget) -> Result<Cells> {
        let Self { root, level, x, y } = self.clone();
        Ok(match leaves {
            Leaves::Bits | Leaves::FewBits => Cells::new(
                export_bits(nodes, root, level, &mut FxHashMap::default(), &mut budget)?,
                level,
                x,
                y,
            ),
            Leaves::Bytes => {
                export_bytes(nodes, root, level, &mut FxHashMap::default(), &mut budget)?.at(level, x, y)
            }
        })
    }

    /// The bytes that [`export`](Self::export) would charge for one layer, and those of the tree's own nodes.
    pub fn sizes(&self, store: &Store, leaves: Leaves) -> Result<[u64; 2], Refused> {
        let (nodes, mut marks) = (store.nodes(), NodeSet::new(store.capacity.counts())?);
        marks.mark(nodes, self.root);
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

#[derive(Clone, Copy)]
struct Stored<'a>(Nodes<'a>, Id, Leaves);

impl Square for Stored<'_> {
    fn leaf_level(self) -> u32 {
        self.2.level()
    }

    fn key(self) -> usize {
        self.1 as usize
    }

    fn quarter(self, index: usize) -> Self {
        Self(self.0, self.0.children(self.1)[index], self.2)
    }

    fn shadows(self) -> [u64; 2] {
        self.2.shadows(&self.0.leaf(self.1).rows())
    }
}

/// Copies a pattern's tree into a store.
pub(super) fn import(
    cells: &Cells,
    leaves: Leaves,
    store: &mut Store,
    reserve: &mut Reserve,
) -> Result<Id, Full> {
    let mut import = Import { store, reserve, leaves };
    match leaves {
        Leaves::Bits | Leaves::FewBits => import.bits(&cells.root, cells.level, &mut FxHashMap::default()),
        Leaves::Bytes => import.bytes(&cells.layers(), cells.level, &mut FxHashMap::default()),
    }
}

struct Import<'a> {
    store: &'a mut Store,
    reserve: &'a mut Reserve,
    leaves: Leaves,
}

impl Import<'_> {
    fn bits(&mut self, quad: &Quad, level: u32, memo: &mut FxHashMap<usize, Id>) -> Result<Id, Full> {
        if quad.is_empty() {
            return Ok(EMPTY);
        }
        if let Some(&known) = quad.is_shared().then(|| memo.get(&quad.address())).flatten() {
            return Ok(known);
        }
        let leaf_level = self.leaves.level();
        let id = match level {
            LEAF_LEVEL => self.part(0, 0, level, &|x, y| cut_bits(quad.rows(), x, y, leaf_level))?,
            _ => self.branch(level, |this, index| this.bits(&quad.children()[index], level - 1, memo))?,
        };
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
        let block = square.states();
        self.part(0, 0, LEAF_LEVEL, &|x, y| cut_bytes(block.as_flattened(), y * block.len() + x, block.len()))
    }

    /// The square of `level` at (`x`, `y`) in a block, from which `cut` takes leaves.
    fn part(
        &mut self,
        x: usize,
        y: usize,
        level: u32,
        cut: &dyn Fn(usize, usize) -> LeafRows,
    ) -> Result<Id, Full> {
        if level == self.leaves.level() {
            return self.leaf(&cut(x, y));
        }
        let half = 1 << (level - 1);
        self.branch(level, |this, index| {
            this.part(x + index % 2 * half, y + index / 2 * half, level - 1, cut)
        })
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
            if !(self.store.grow(|| false, || false) && self.store.list_nodes(|| false)) {
                return Err(Full);
            }
        }
    }
}

fn export_bits(
    nodes: Nodes,
    id: Id,
    level: u32,
    memo: &mut FxHashMap<Id, Quad>,
    budget: &mut Budget,
) -> Result<Quad> {
    /// Apart, so that its rows stay out of the recursion's frames.
    #[inline(never)]
    fn block(nodes: Nodes, id: Id) -> Quad {
        let mut block = [0; 64];
        each_leaf(nodes, id, 0, 0, LEAF_LEVEL, &mut |leaf, x, y, level| {
            paste_bits(leaf, &mut block, x, y, level)
        });
        Quad::leaf(block)
    }

    if id == EMPTY {
        return Ok(Quad::Empty);
    }
    if let Some(known) = memo.get(&id) {
        return Ok(known.clone());
    }
    charge_node(budget, level)?;
    let children = nodes.children(id);
    let quad = match level {
        LEAF_LEVEL => block(nodes, id),
        _ => try_branch(level, |index| export_bits(nodes, children[index], level - 1, memo, budget))?,
    };
    memo.insert(id, quad.clone());
    Ok(quad)
}

fn export_bytes(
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
        each_leaf(nodes, id, 0, 0, LEAF_LEVEL, &mut |leaf, x, y, _| {
            paste_bytes(leaf.0.into_iter(), block.as_flattened_mut(), 64 * y + x, 64);
        });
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
            export_bytes(nodes, children[index], level - 1, memo, budget)
        })?,
    };
    memo.insert(id, quad.clone());
    Ok(quad)
}

/// Passes `visit` each leaf of the square of `level` at (`x`, `y`), with its place and level.
fn each_leaf(
    nodes: Nodes,
    id: Id,
    x: usize,
    y: usize,
    level: u32,
    visit: &mut impl FnMut(&LeafRows, usize, usize, u32),
) {
    if is_leaf(id) {
        visit(&nodes.leaf(id).rows(), x, y, level);
    } else if id != EMPTY {
        let half = 1 << (level - 1);
        for (index, child) in nodes.children(id).into_iter().enumerate() {
            each_leaf(nodes, child, x + index % 2 * half, y + index / 2 * half, level - 1, visit);
        }
    }
}

/// The highest level at which every population fits a `u64`.
const SMALL_LEVEL: u32 = 31;
/// The memo takes every square until it has this many. After that it takes only those that cost `COSTLY`
/// steps, which are a small share of a large tree. Counting any other again costs less than that.
pub(super) const FREE_ENTRIES: usize = 1 << 16;
const COSTLY: u64 = 32;

/// Counts the live cells, in memory that stays small beside the tree. `count` gives those in some words.
pub(super) fn population(nodes: Nodes, root: Id, level: u32, count: impl Fn(&[u64]) -> u64) -> Int {
    // Above the small levels it counts how often each square occurs, which takes big integers for only one
    // level at a time.
    let mut occurrences = FxHashMap::from_iter([(root, Int::from(1))]);
    for _ in SMALL_LEVEL..level {
        for (id, times) in std::mem::take(&mut occurrences) {
            for child in nodes.children(id).into_iter().filter(|&child| child != EMPTY) {
                *occurrences.entry(child).or_default() += &times;
            }
        }
    }
    let mut counter = Counter { nodes, count, memo: FxHashMap::default(), steps: 0 };
    let cells = occurrences.into_iter().map(|(id, times)| times * counter.within(id));
    cells.fold(Int::ZERO, |total, cells| total + cells)
}

struct Counter<'a, F> {
    nodes: Nodes<'a>,
    count: F,
    memo: FxHashMap<Id, u64>,
    /// The squares visited, less those within squares that the memo has taken.
    steps: u64,
}

impl<F: Fn(&[u64]) -> u64> Counter<'_, F> {
    fn within(&mut self, id: Id) -> u64 {
        if id == EMPTY {
            return 0;
        }
        self.steps += 1;
        if is_leaf(id) {
            return (self.count)(&self.nodes.leaf(id).rows().0);
        }
        if let Some(&known) = self.memo.get(&id) {
            return known;
        }
        let (nodes, steps_before) = (self.nodes, self.steps);
        let children = nodes.children(id);
        for child in children {
            if is_leaf(child) { nodes.prefetch_leaf(child) } else { nodes.prefetch_branch(child) }
        }
        let total = children.into_iter().map(|child| self.within(child)).sum();
        if self.memo.len() < FREE_ENTRIES || self.steps - steps_before >= COSTLY {
            self.memo.insert(id, total);
            self.steps = steps_before;
        }
        total
    }
}
