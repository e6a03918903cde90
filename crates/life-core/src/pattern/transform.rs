//! Rotations and reflections.

use rustc_hash::FxHashMap;

use super::algebra::{charge_node, try_branch};
use super::cells::Cells;
use super::quad::{Block, LEAF_LEVEL, Quad};
use crate::error::Result;
use crate::int::Int;
use crate::memory::Budget;

/// A rotation or reflection about the cell (0, 0), as it looks on screen with y growing downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Transform {
    /// (x, y) becomes (-x, y).
    FlipLeftRight,
    /// (x, y) becomes (x, -y).
    FlipTopBottom,
    /// (x, y) becomes (-y, x).
    RotateClockwise,
    /// (x, y) becomes (y, -x).
    RotateAnticlockwise,
}

impl Cells {
    pub fn transformed(&self, transform: Transform, budget: &mut Budget) -> Result<Self> {
        let mirrored = |start: &Int| -(start + Int::power_of_two(self.level) - 1);
        let (x, y) = match transform {
            Transform::FlipLeftRight => (mirrored(&self.x), self.y.clone()),
            Transform::FlipTopBottom => (self.x.clone(), mirrored(&self.y)),
            Transform::RotateClockwise => (mirrored(&self.y), self.x.clone()),
            Transform::RotateAnticlockwise => (self.y.clone(), mirrored(&self.x)),
        };
        let root = transform.quad(&self.root, self.level, &mut FxHashMap::default(), budget)?;
        Ok(Self { root, level: self.level, x, y })
    }
}

impl Transform {
    fn quad(
        self,
        quad: &Quad,
        level: u32,
        memo: &mut FxHashMap<usize, Quad>,
        budget: &mut Budget,
    ) -> Result<Quad> {
        if quad.is_empty() {
            return Ok(Quad::Empty);
        }
        if let Some(known) = memo.get(&quad.address()) {
            return Ok(known.clone());
        }
        charge_node(budget, level)?;
        let sources = match self {
            Self::FlipLeftRight => [1, 0, 3, 2],
            Self::FlipTopBottom => [2, 3, 0, 1],
            Self::RotateClockwise => [2, 0, 3, 1],
            Self::RotateAnticlockwise => [1, 3, 0, 2],
        };
        let result = if level == LEAF_LEVEL {
            Quad::leaf(self.block(*quad.rows()))
        } else {
            try_branch(level, |index| self.quad(&quad.children()[sources[index]], level - 1, memo, budget))?
        };
        memo.insert(quad.address(), result.clone());
        Ok(result)
    }

    fn block(self, mut rows: Block) -> Block {
        if matches!(self, Self::RotateClockwise | Self::RotateAnticlockwise) {
            transpose(&mut rows);
        }
        match self {
            Self::FlipLeftRight | Self::RotateClockwise => rows = rows.map(u64::reverse_bits),
            Self::FlipTopBottom | Self::RotateAnticlockwise => rows.reverse(),
        }
        rows
    }
}

/// Swaps rows with columns, by exchanging the off-diagonal quarters of ever smaller squares.
pub(crate) fn transpose(rows: &mut Block) {
    fn exchange<const HALF: usize>(rows: &mut Block) {
        let west = u64::MAX / ((1 << HALF) + 1);
        for square in rows.chunks_exact_mut(2 * HALF) {
            let (north, south) = square.split_at_mut(HALF);
            for (north, south) in north.iter_mut().zip(south) {
                let differing = (*north >> HALF ^ *south) & west;
                *north ^= differing << HALF;
                *south ^= differing;
            }
        }
    }
    exchange::<32>(rows);
    exchange::<16>(rows);
    exchange::<8>(rows);
    exchange::<4>(rows);
    exchange::<2>(rows);
    exchange::<1>(rows);
}
