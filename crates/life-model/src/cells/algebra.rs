//! Set operations on cells, in time that follows the distinct nodes and not the area.

use rustc_hash::FxHashMap;

use super::quad::{BRANCH_BYTES, LEAF_BYTES, LEAF_LEVEL, Quad, descend};
use super::tree::{Cells, check_level};
use super::window::Window;
use crate::error::Result;
use crate::int::Int;
use crate::memory::Budget;
use crate::rect::Rect;

/// A generous cost for one entry of a memo table.
const MEMO_BYTES: u64 = 96;

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
    Union,
    Intersection,
    Difference,
    SymmetricDifference,
}

impl Cells {
    /// Every cell of `area`.
    pub fn solid(area: &Rect, budget: &mut Budget) -> Result<Self> {
        if area.width <= Int::ZERO || area.height <= Int::ZERO {
            return Ok(Self::default());
        }
        let level = check_level(area.width.bits().max(area.height.bits()).max(LEAF_LEVEL.into()))?;
        let join = |quad: Quad, _| Quad::branch(std::array::from_fn(|_| quad.clone()));
        let root = (LEAF_LEVEL..level).fold(Quad::leaf([u64::MAX; 64]), join);
        // Two full squares, one from each of two opposite corners, overlap in exactly the area.
        let side = Int::power_of_two(level);
        let first = Self::new(root.clone(), level, area.x.clone(), area.y.clone());
        let second = Self::new(root, level, area.right() - &side, area.bottom() - &side);
        first.combine(&second, Operation::Intersection, budget)
    }

    /// The cells inside `area`.
    pub fn cropped(&self, area: &Rect, budget: &mut Budget) -> Result<Self> {
        let Some(bounds) = self.bounds().filter(|bounds| !area.contains(bounds)) else {
            return Ok(self.clone());
        };
        let Some(area) = area.intersection(&bounds) else { return Ok(Self::default()) };
        self.combine(&Self::solid(&area, budget)?, Operation::Intersection, budget)
    }

    pub fn same_as(&self, other: &Self, mut budget: Budget) -> Result<bool> {
        if self.planes.len() != other.planes.len() {
            return Ok(false);
        }
        for (ours, theirs) in self.each_layer().zip(other.each_layer()) {
            if ours.population() != theirs.population()
                || ours.bounds() != theirs.bounds()
                || !ours.combine(&theirs, Operation::Difference, &mut budget)?.is_empty()
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The live cells and then each plane, as sets of their own.
    fn each_layer(&self) -> impl Iterator<Item = Self> {
        std::iter::once(&self.root).chain(&self.planes).map(|root| self.frame_of(root.clone()))
    }

    /// The result keeps this tree's alignment, so call it on the larger of the two. A cell that lives in both
    /// has the state of `other` in a union, and this one's in an intersection.
    pub fn combine(&self, other: &Self, operation: Operation, budget: &mut Budget) -> Result<Self> {
        let adds = matches!(operation, Operation::Union | Operation::SymmetricDifference);
        let this = match other.bounds() {
            Some(_) if adds && self.is_empty() => return Ok(other.clone()),
            Some(bounds) if adds => self.clone().covering(&bounds)?,
            _ => self.clone(),
        };
        let layers = other.each_layer().take(if adds { usize::MAX } else { 1 });
        let layers = layers.map(|layer| layer.window(&this.x, &this.y, this.level, budget));
        let theirs = layers.collect::<Result<Vec<_>>>()?;
        let mut zip = |operation, a: &Quad, b: &Quad| {
            Zip { operation, budget, memo: FxHashMap::default() }.quads(a, b, this.level)
        };
        let root = zip(operation, &this.root, &theirs[0])?;
        let plane = |bit: usize| {
            let [own, added] =
                [&this.planes, &theirs[1..]].map(|planes| planes.get(bit).unwrap_or(&Quad::Empty));
            let kept = zip(if adds { Operation::Difference } else { operation }, own, &theirs[0])?;
            let added = zip(Operation::Intersection, added, &root)?;
            zip(Operation::Union, &kept, &added)
        };
        let planes = (0..this.planes.len().max(theirs.len() - 1)).map(plane).collect::<Result<_>>()?;
        Ok(this.frame_of(root).with_planes(planes).trimmed())
    }

    /// The live cells of the square of `level` whose top-left cell is (`x`, `y`), wherever that falls in the tree.
    pub fn window(&self, x: &Int, y: &Int, level: u32, budget: &mut Budget) -> Result<Quad> {
        self.with_window(x, y, level, |window| copy(window, &mut FxHashMap::default(), budget))
    }
}

/// A window as a tree of its own, which shares the squares that it does not straddle.
fn copy(window: Window, memo: &mut FxHashMap<[usize; 4], Quad>, budget: &mut Budget) -> Result<Quad> {
    if let Some(quad) = window.as_square() {
        return Ok(quad.clone());
    }
    if let Some(known) = memo.get(&window.key()) {
        return Ok(known.clone());
    }
    // This memo's entries are twice the usual size.
    budget.charge(node_bytes(window.level) + MEMO_BYTES / 2, "the pattern")?;
    let quad = match window.level {
        LEAF_LEVEL => Quad::leaf(window.block()),
        level => try_branch(level, |index| copy(window.quarter(index), memo, budget))?,
    };
    memo.insert(window.key(), quad.clone());
    Ok(quad)
}

/// Combines two squares that cover the same cells.
struct Zip<'a> {
    operation: Operation,
    budget: &'a mut Budget,
    memo: FxHashMap<[usize; 2], Quad>,
}

impl Zip<'_> {
    fn quads(&mut self, a: &Quad, b: &Quad, level: u32) -> Result<Quad> {
        let key = [a.address(), b.address()];
        if a.is_empty() || b.is_empty() || key[0] == key[1] {
            let keeps = self.words(u64::from(!a.is_empty()), u64::from(!b.is_empty())) == 1;
            return Ok(if keeps { if a.is_empty() { b } else { a }.clone() } else { Quad::Empty });
        }
        if let Some(known) = self.memo.get(&key) {
            return Ok(known.clone());
        }
        charge_node(self.budget, level)?;
        // An unchanged square stays the same node, or repeated operations would undo the tree's sharing.
        let quad = if level == LEAF_LEVEL {
            let rows = std::array::from_fn(|y| self.words(a.rows()[y], b.rows()[y]));
            if rows == *a.rows() { a.clone() } else { Quad::leaf(rows) }
        } else {
            let quad =
                try_branch(level, |index| self.quads(&a.children()[index], &b.children()[index], level - 1))?;
            let nodes = |quad: &Quad| quad.children().each_ref().map(Quad::address);
            if nodes(&quad) == nodes(a) { a.clone() } else { quad }
        };
        self.memo.insert(key, quad.clone());
        Ok(quad)
    }

    fn words(&self, a: u64, b: u64) -> u64 {
        match self.operation {
            Operation::Union => a | b,
            Operation::Intersection => a & b,
            Operation::Difference => a & !b,
            Operation::SymmetricDifference => a ^ b,
        }
    }
}

/// Charges for a new node of `level` and its memo entry.
#[inline]
pub fn charge_node(budget: &mut Budget, level: u32) -> Result<()> {
    budget.charge(node_bytes(level), "the pattern")
}

#[inline]
pub const fn node_bytes(level: u32) -> u64 {
    MEMO_BYTES + if level == LEAF_LEVEL { LEAF_BYTES } else { BRANCH_BYTES }
}

/// Builds a square of `level` from its quarters, as one step of a recursion.
pub fn try_branch(level: u32, mut quarter: impl FnMut(usize) -> Result<Quad>) -> Result<Quad> {
    descend(level, || Ok(Quad::branch([quarter(0)?, quarter(1)?, quarter(2)?, quarter(3)?])))
}
