//! Rotations and reflections.

use std::fmt;
use std::str::FromStr;

use rustc_hash::FxHashMap;

use super::algebra::{charge_node, try_branch};
use super::quad::{Block, LEAF_LEVEL, Quad};
use super::tree::Cells;
use crate::error::{Error, Result};
use crate::int::Int;
use crate::memory::Budget;

/// A rotation or reflection about the cell (0, 0), as it looks on screen with y growing downward.
///
/// It displays as, and parses from, the name that each variant starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Transform {
    /// `identity`: (x, y) stays.
    Identity,
    /// `rot90`: (x, y) becomes (-y, x).
    RotateClockwise,
    /// `rot180`: (x, y) becomes (-x, -y).
    RotateHalfTurn,
    /// `rot270`: (x, y) becomes (y, -x).
    RotateAnticlockwise,
    /// `flip-x`: (x, y) becomes (-x, y).
    FlipLeftRight,
    /// `flip-y`: (x, y) becomes (x, -y).
    FlipTopBottom,
    /// `swap-xy`: (x, y) becomes (y, x).
    SwapXy,
    /// `swap-xy-flip`: (x, y) becomes (-y, -x).
    SwapXyFlip,
}

impl Transform {
    /// All eight: the rotations clockwise from none, and then the reflections.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::RotateClockwise,
        Self::RotateHalfTurn,
        Self::RotateAnticlockwise,
        Self::FlipLeftRight,
        Self::FlipTopBottom,
        Self::SwapXy,
        Self::SwapXyFlip,
    ];

    /// Where the cell (`x`, `y`) goes.
    #[inline]
    #[doc(hidden)]
    pub fn apply(self, x: i64, y: i64) -> (i64, i64) {
        let Steps { swaps, flips_x, flips_y } = self.steps();
        let (x, y) = if swaps { (y, x) } else { (x, y) };
        (if flips_x { -x } else { x }, if flips_y { -y } else { y })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Identity => "identity",
            Self::RotateClockwise => "rot90",
            Self::RotateHalfTurn => "rot180",
            Self::RotateAnticlockwise => "rot270",
            Self::FlipLeftRight => "flip-x",
            Self::FlipTopBottom => "flip-y",
            Self::SwapXy => "swap-xy",
            Self::SwapXyFlip => "swap-xy-flip",
        }
    }

    fn steps(self) -> Steps {
        let (swaps, flips_x, flips_y) = match self {
            Self::Identity => (false, false, false),
            Self::FlipLeftRight => (false, true, false),
            Self::FlipTopBottom => (false, false, true),
            Self::RotateHalfTurn => (false, true, true),
            Self::SwapXy => (true, false, false),
            Self::RotateClockwise => (true, true, false),
            Self::RotateAnticlockwise => (true, false, true),
            Self::SwapXyFlip => (true, true, true),
        };
        Steps { swaps, flips_x, flips_y }
    }
}

impl fmt::Display for Transform {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Letter case does not matter, and `_` may stand for `-`.
impl FromStr for Transform {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let wanted = text.to_lowercase().replace('_', "-");
        Self::ALL.into_iter().find(|transform| transform.name() == wanted).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            Error::invalid(format!("no transform is called {text:?}; choose from {names}"))
        })
    }
}

/// Every transform is some of these, in this order: swap x with y, negate x, negate y.
#[derive(Clone, Copy)]
struct Steps {
    swaps: bool,
    flips_x: bool,
    flips_y: bool,
}

impl Cells {
    pub fn transformed(&self, transform: Transform, budget: &mut Budget) -> Result<Self> {
        if transform == Transform::Identity {
            return Ok(self.clone());
        }
        let mirrored = |start: &Int| -(start + Int::power_of_two(self.level) - 1);
        let Steps { swaps, flips_x, flips_y } = transform.steps();
        let (x, y) = if swaps { (&self.y, &self.x) } else { (&self.x, &self.y) };
        let [x, y] = [(x, flips_x), (y, flips_y)]
            .map(|(start, flips)| if flips { mirrored(start) } else { start.clone() });
        let mut memo = FxHashMap::default();
        let mut turn = |root| transform.steps().quad(root, self.level, &mut memo, budget);
        let (root, planes) = (turn(&self.root)?, self.planes.iter().map(turn).collect::<Result<_>>()?);
        Ok(Self { root, planes, level: self.level, x, y })
    }
}

impl Steps {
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
        let result = if level == LEAF_LEVEL {
            Quad::leaf(self.block(*quad.rows()))
        } else {
            try_branch(level, |index| {
                self.quad(&quad.children()[self.source(index)], level - 1, memo, budget)
            })?
        };
        memo.insert(quad.address(), result.clone());
        Ok(result)
    }

    fn block(self, mut rows: Block) -> Block {
        if self.swaps {
            transpose(&mut rows);
        }
        if self.flips_x {
            rows = rows.map(u64::reverse_bits);
        }
        if self.flips_y {
            rows.reverse();
        }
        rows
    }

    /// The quarter that ends up as quarter `index`.
    fn source(self, index: usize) -> usize {
        let (x, y) = ((index % 2) ^ usize::from(self.flips_x), (index / 2) ^ usize::from(self.flips_y));
        if self.swaps { 2 * x + y } else { 2 * y + x }
    }
}

/// Swaps rows with columns, by exchanging the off-diagonal quarters of ever smaller squares.
pub fn transpose(rows: &mut Block) {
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
