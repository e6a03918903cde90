//! The lines of cells, along one axis, that some ships keep to.

use life_model::cells::Block;

/// The lanes by which a step east, and a step south, moves a cell, for each axis.
const ACROSS: [[i32; 2]; 4] = [[1, -1], [1, 1], [0, 1], [1, 0]];

/// Up to this level, a square's lanes can be numbered from its corner.
pub const LARGEST_LEVEL: u32 = 28;

/// Two pictures of a set of lanes, each of which may hold more than the set does.
#[derive(Clone, Copy, PartialEq)]
pub struct Lanes {
    /// A bit for each lane, modulo 128. It tells apart streams that alternate.
    bits: u128,
    /// The first and the last, which tell apart any two streams.
    span: [i32; 2],
}

impl Lanes {
    pub const NONE: Self = Self { bits: 0, span: [i32::MAX, i32::MIN] };
    const ANY_SPAN: [i32; 2] = [i32::MIN, i32::MAX];

    pub fn of(block: &Block, axis: usize) -> Self {
        let rows = (0..).zip(block).filter(|&(_, &row)| row != 0);
        rows.fold(Self::NONE, |lanes, (y, &row)| {
            let row = if ACROSS[axis][0] == 0 { 1 } else { row };
            let span = [row.trailing_zeros() as i32, row.ilog2() as i32];
            lanes.with(Self { bits: row.into(), span }, axis, [0, y])
        })
    }

    /// These and those of a `part` whose corner is at an offset.
    pub fn with(self, part: Self, axis: usize, [x, y]: [i32; 2]) -> Self {
        if part == Self::NONE {
            return self;
        }
        let shift = ACROSS[axis][0] * x + ACROSS[axis][1] * y;
        Self {
            bits: self.bits | part.bits.rotate_left(shift as u32 % u128::BITS),
            span: [self.span[0].min(part.span[0] + shift), self.span[1].max(part.span[1] + shift)],
        }
    }

    /// The same in a square above the largest level, where every offset is a multiple of 128.
    pub fn with_distant(self, part: Self) -> Self {
        Self { bits: self.bits | part.bits, span: Self::ANY_SPAN }
    }

    /// Whether no cell on these lanes can share a neighbour with a cell on the others.
    pub fn are_clear_of(self, other: Self, axis: usize) -> bool {
        let reach = 2 * (ACROSS[axis][0].abs() + ACROSS[axis][1].abs());
        let near = (0..reach).fold(self.bits, |near, _| near | near.rotate_left(1) | near.rotate_right(1));
        let is_before = |one: Self, other: Self| one.span[1].saturating_add(reach) < other.span[0];
        near & other.bits == 0 || is_before(self, other) || is_before(other, self)
    }

    pub fn to_words(self) -> [u64; 3] {
        [self.bits as u64, (self.bits >> 64) as u64, bytemuck::cast(self.span)]
    }

    pub fn from_words([low, high, span]: [u64; 3]) -> Self {
        Self { bits: u128::from(low) | u128::from(high) << 64, span: bytemuck::cast(span) }
    }
}
