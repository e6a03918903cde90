//! Live cells with their states: quadtrees, and their place on the plane.

use rustc_hash::{FxHashMap, FxHashSet};

use super::quad::{BRANCH_BYTES, LEAF_BYTES, LEAF_LEVEL, MAX_LEVEL, Quad, descend};
use crate::error::{Error, Result};
use crate::int::Int;
use crate::memory::Budget;
use crate::rect::Rect;

/// The tree's corner may lie anywhere, so moving a pattern is free, and a file's tree keeps the
/// alignment that lets its subtrees be shared.
#[derive(Clone)]
pub struct Cells {
    /// The cells that are not in state 0.
    pub root: Quad,
    /// Their states, in squares like the root. The last is not empty.
    pub planes: Vec<Quad>,
    /// The root's level, from `LEAF_LEVEL` to `MAX_LEVEL`.
    pub level: u32,
    /// The root's top-left cell.
    pub x: Int,
    pub y: Int,
}

impl Default for Cells {
    fn default() -> Self {
        Self::new(Quad::Empty, LEAF_LEVEL, Int::ZERO, Int::ZERO)
    }
}

/// Fails if a tree of this level would be too deep.
pub fn check_level(level: u64) -> Result<u32> {
    u32::try_from(level).ok().filter(|&level| level <= MAX_LEVEL).ok_or_else(|| {
        Error::too_large(format!("the pattern would span more than the limit of 2^{MAX_LEVEL} cells"))
    })
}

impl Cells {
    /// Cells of state 1, in a square of `level` whose top-left cell is (`x`, `y`).
    pub fn new(root: Quad, level: u32, x: Int, y: Int) -> Self {
        Self { root, planes: Vec::new(), level, x, y }
    }

    /// Other cells of state 1, in the same square.
    pub fn frame_of(&self, root: Quad) -> Self {
        Self::new(root, self.level, self.x.clone(), self.y.clone())
    }

    pub fn is_empty(&self) -> bool {
        self.root.is_empty()
    }

    /// The square that the root covers.
    pub fn frame(&self) -> Rect {
        let side = Int::power_of_two(self.level);
        Rect::new(&self.x, &self.y, &side, &side)
    }

    pub fn translated(mut self, dx: &Int, dy: &Int) -> Self {
        self.x += dx;
        self.y += dy;
        self
    }

    /// The same cells, with no level that has only one occupied quarter at the top.
    pub fn trimmed(mut self) -> Self {
        while self.level > LEAF_LEVEL {
            let mut occupied = self.root.children().iter().enumerate().filter(|(_, child)| !child.is_empty());
            let (index, child) = match (occupied.next(), occupied.next()) {
                (None, _) => (0, Quad::Empty),
                (Some((index, child)), None) => (index, child.clone()),
                _ => break,
            };
            self.level -= 1;
            self.x += Int::from(index % 2) << self.level;
            self.y += Int::from(index / 2) << self.level;
            self.root = child;
            self.planes.iter_mut().for_each(|plane| *plane = plane.children()[index].clone());
        }
        self
    }

    /// The same cells in a tree that also covers `area`.
    pub fn covering(mut self, area: &Rect) -> Result<Self> {
        while !self.frame().contains(area) {
            let (west, north) = (usize::from(area.x < self.x), usize::from(area.y < self.y));
            self.x -= Int::from(west) << self.level;
            self.y -= Int::from(north) << self.level;
            self.level = check_level(u64::from(self.level) + 1)?;
            for root in std::iter::once(&mut self.root).chain(&mut self.planes) {
                let mut children: [Quad; 4] = Default::default();
                children[north * 2 + west] = std::mem::take(root);
                *root = Quad::branch(children);
            }
        }
        Ok(self)
    }

    /// The tree's own square of `level` that is `column` squares across and `row` down.
    pub fn square(&self, column: &Int, row: &Int, level: u32) -> &Quad {
        self.root.square(self.level - level, column, row)
    }

    pub fn get(&self, x: &Int, y: &Int) -> bool {
        let (x, y) = (x - &self.x, y - &self.y);
        let leaf = self.square(&(&x >> LEAF_LEVEL), &(&y >> LEAF_LEVEL), LEAF_LEVEL);
        leaf.rows()[y.low_bits(LEAF_LEVEL) as usize] >> x.low_bits(LEAF_LEVEL) & 1 == 1
    }

    pub fn population(&self) -> Int {
        fn count(quad: &Quad, level: u32, memo: &mut FxHashMap<usize, Int>) -> Int {
            if quad.saturating_population() < u64::MAX {
                return quad.saturating_population().into();
            }
            if let Some(known) = memo.get(&quad.address()) {
                return known.clone();
            }
            let add = |sum, child| sum + count(child, level - 1, memo);
            let total = descend(level, || quad.children().iter().fold(Int::ZERO, add));
            memo.insert(quad.address(), total.clone());
            total
        }
        count(&self.root, self.level, &mut FxHashMap::default())
    }

    pub fn bounds(&self) -> Option<Rect> {
        (!self.is_empty()).then(|| tree_bounds(&self.root, self.level, &self.x, &self.y))
    }

    /// Whether `budget` [would miss](Budget::would_miss) the tree's memory. Most are told without a walk.
    pub fn is_large_for(&self, budget: Budget) -> bool {
        let block_bytes = LEAF_BYTES * (1 + self.planes.len() as u64);
        budget.would_miss(self.root.blocks().saturating_mul(block_bytes)) && budget.would_miss(self.memory())
    }

    /// The bytes that the tree holds, shared nodes counted once.
    pub fn memory(&self) -> u64 {
        let [leaves, branches] = self.nodes();
        leaves * LEAF_BYTES + branches * BRANCH_BYTES
    }

    /// How many leaves and branches the tree holds, shared ones counted once.
    pub fn nodes(&self) -> [u64; 2] {
        let (mut seen, mut pending, mut counts) = (FxHashSet::default(), vec![&self.root], [0; 2]);
        pending.extend(&self.planes);
        while let Some(quad) = pending.pop() {
            match quad {
                Quad::Empty => {}
                _ if quad.is_shared() && !seen.insert(quad.address()) => {}
                Quad::Leaf(_) => counts[0] += 1,
                Quad::Branch(branch) => {
                    counts[1] += 1;
                    pending.extend(&branch.children);
                }
            }
        }
        counts
    }
}

/// What [`tree_bounds`] needs of a quadtree's node.
pub trait Square: Copy {
    /// The level of the nodes that hold cells, at most 6.
    fn leaf_level(self) -> u32;
    /// Equal for nodes that are the same node, and 0 for an empty one.
    fn key(self) -> usize;
    fn quarter(self, index: usize) -> Self;
    /// A leaf's occupied columns and rows, a bit each.
    fn shadows(self) -> [u64; 2];
}

impl Square for &Quad {
    fn leaf_level(self) -> u32 {
        LEAF_LEVEL
    }

    fn key(self) -> usize {
        self.address()
    }

    fn quarter(self, index: usize) -> Self {
        &self.children()[index]
    }

    fn shadows(self) -> [u64; 2] {
        shadows(self.rows().iter().copied())
    }
}

/// The occupied columns and rows among up to 64 rows, a bit each.
pub fn shadows(rows: impl Iterator<Item = u64>) -> [u64; 2] {
    rows.enumerate()
        .fold([0, 0], |[columns, used], (y, row)| [columns | row, used | u64::from(row != 0) << y])
}

/// The bounding box of an occupied square whose top-left cell is (`x`, `y`).
pub fn tree_bounds(root: impl Square, level: u32, x: &Int, y: &Int) -> Rect {
    let [left, top] = [0, 1].map(|axis| extreme(root, level, axis, false));
    let [right, bottom] = [0, 1].map(|axis| extreme(root, level, axis, true));
    Rect::new(x + &left, y + &top, right - left + 1, bottom - top + 1)
}

/// The first or last occupied column (axis 0) or row (axis 1). It goes down a level at a time, keeping
/// only the distinct squares that touch that side.
fn extreme<S: Square>(root: S, level: u32, axis: usize, last: bool) -> Int {
    let (mut front, mut position) = (vec![root], Int::ZERO);
    for _ in root.leaf_level()..level {
        let halves = |far: bool| -> Vec<S> {
            let indices = (0..4).filter(move |index| (index >> axis & 1 == 1) == far);
            let quarters = front.iter().flat_map(|square| indices.clone().map(|index| square.quarter(index)));
            quarters.filter(|quarter| quarter.key() != 0).collect()
        };
        let outer = halves(last);
        let far = last != outer.is_empty();
        front = if outer.is_empty() { halves(far) } else { outer };
        front.sort_by_cached_key(|square| square.key());
        front.dedup_by_key(|square| square.key());
        position = (position << 1) + u32::from(far);
    }
    let shadow = front.iter().fold(0, |shadow, leaf| shadow | leaf.shadows()[axis]);
    (position << root.leaf_level()) + if last { shadow.ilog2() } else { shadow.trailing_zeros() }
}
