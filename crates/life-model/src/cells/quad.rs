//! The immutable quadtree under every pattern.
//!
//! A square of level k is 2^k cells a side. Leaves are 64×64 blocks of bits, so a random soup costs
//! little over a bit a cell and engines copy whole words. Subtrees are shared, so a square may hold far
//! more cells than memory could: whatever walks a tree either remembers the nodes that it has seen, or
//! looks at [`Quad::blocks`] first.

use std::sync::Arc;

use crate::int::Int;

/// 64 rows of 64 cells. Bit x of a row is column x, so the lowest bit is leftmost.
pub type Block = [u64; 64];

pub const LEAF_LEVEL: u32 = 6;
/// The deepest tree. It holds a glider's flight of 10^1000 generations. A browser's worker has a stack of half a
/// megabyte, which cannot grow, and HashLife's recursion must fit that.
pub const MAX_LEVEL: u32 = if cfg!(target_family = "wasm") { 512 } else { 4096 };

/// Heap cost of each kind of node, with its reference counts and the allocator's header.
pub const LEAF_BYTES: u64 = size_of::<Leaf>() as u64 + 24;
pub const BRANCH_BYTES: u64 = size_of::<Branch>() as u64 + 24;

/// A square of cells. Its level is its holder's to know. Only `Empty` has no live cell.
#[derive(Clone, Default)]
pub enum Quad {
    #[default]
    Empty,
    Leaf(Arc<Leaf>),
    Branch(Arc<Branch>),
}

#[derive(Clone)]
pub struct Leaf {
    pub rows: Block,
    pub(super) population: u32,
}

pub struct Branch {
    /// North-west, north-east, south-west, south-east.
    pub children: [Quad; 4],
    population: u64,
    blocks: u64,
    density: f32,
}

impl Leaf {
    pub(super) fn count(rows: &Block) -> u32 {
        rows.iter().map(|row| row.count_ones()).sum()
    }
}

impl Quad {
    pub fn leaf(rows: Block) -> Self {
        match Leaf::count(&rows) {
            0 => Self::Empty,
            population => Self::Leaf(Arc::new(Leaf { rows, population })),
        }
    }

    /// Joins four squares of one level: north-west, north-east, south-west, south-east.
    pub fn branch(children: [Quad; 4]) -> Self {
        let total = |of: fn(&Quad) -> u64| children.iter().map(of).fold(0, u64::saturating_add);
        let (population, blocks) = (total(Self::saturating_population), total(Self::blocks));
        if population == 0 {
            return Self::Empty;
        }
        let density = children.iter().map(Self::density).sum::<f32>() / 4.0;
        Self::Branch(Arc::new(Branch { children, population, blocks, density }))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    /// The rows of a square of the leaf level.
    #[inline]
    pub fn rows(&self) -> &Block {
        match self {
            Self::Leaf(leaf) => &leaf.rows,
            _ => &[0; 64],
        }
    }

    /// The quarters of a square above the leaf level.
    #[inline]
    pub fn children(&self) -> &[Quad; 4] {
        static NONE: [Quad; 4] = [const { Quad::Empty }; 4];
        match self {
            Self::Branch(branch) => &branch.children,
            _ => &NONE,
        }
    }

    /// The square `depth` levels down that is `column` squares across and `row` down.
    pub fn square(&self, depth: u32, column: &Int, row: &Int) -> &Self {
        if [column, row].iter().any(|index| index.is_negative() || index.bits() > depth.into()) {
            return &Self::Empty;
        }
        let quarter = |bit| usize::from(row.bit(bit)) * 2 + usize::from(column.bit(bit));
        (0..depth).rev().fold(self, |quad, bit| &quad.children()[quarter(bit)])
    }

    /// The number of live cells, or `u64::MAX` if there are that many or more.
    #[inline]
    pub fn saturating_population(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => leaf.population.into(),
            Self::Branch(branch) => branch.population,
        }
    }

    /// How many leaves there would be without sharing. Saturates.
    #[inline]
    pub fn blocks(&self) -> u64 {
        match self {
            Self::Empty => 0,
            Self::Leaf(_) => 1,
            Self::Branch(branch) => branch.blocks,
        }
    }

    /// The share of cells that live, roughly. It underflows to 0 in a vast, sparse square.
    pub fn density(&self) -> f32 {
        match self {
            Self::Empty => 0.0,
            Self::Leaf(leaf) => leaf.population as f32 / 4096.0,
            Self::Branch(branch) => branch.density,
        }
    }

    /// A key for memo tables, 0 when empty. It names this node only while the node lives.
    #[inline]
    pub fn address(&self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Leaf(leaf) => Arc::as_ptr(leaf).addr(),
            Self::Branch(branch) => Arc::as_ptr(branch).addr(),
        }
    }

    /// Whether a walk could meet this node twice. Other nodes need no memo entry.
    #[inline]
    pub fn is_shared(&self) -> bool {
        match self {
            Self::Empty => false,
            Self::Leaf(leaf) => Arc::strong_count(leaf) > 1,
            Self::Branch(branch) => Arc::strong_count(branch) > 1,
        }
    }
}

/// Wraps each step of a recursion down a tree, so that the deepest fits any thread's stack.
#[inline(always)]
pub fn descend<T>(level: u32, step: impl FnOnce() -> T) -> T {
    match level >= 32 && level.is_multiple_of(16) {
        // WebAssembly's calls are on a stack that it cannot change.
        #[cfg(not(target_family = "wasm"))]
        true => stacker::maybe_grow(256 << 10, 4 << 20, step),
        _ => step(),
    }
}
