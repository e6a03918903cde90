//! The current generation as a tree in the store: framing it and measuring it.

use life_model::cells::{LEAF_LEVEL, Square, tree_bounds};
use life_model::int::Int;
use life_model::rect::Rect;

use super::capacity::{Full, Reserve};
use super::leaves::Leaves;
use super::node::{EMPTY, Id};
use super::nodes::Nodes;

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
            tree = tree.middle(nodes.join(std::array::from_fn(|index| quarters[index][3 - index]), reserve)?);
        }
        for _ in tree.level..tree.level.max(exponent + 1) + 2 {
            tree = tree.surrounded(nodes, reserve)?;
        }
        Ok(tree)
    }

    pub fn bounds(&self, nodes: Nodes, leaves: Leaves) -> Option<Rect> {
        (self.root != EMPTY)
            .then(|| tree_bounds(Stored(nodes, self.root, leaves), self.level, &self.x, &self.y))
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
