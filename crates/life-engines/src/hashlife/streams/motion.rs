//! What is known of a square that holds nothing but ships: how they move, and on which lanes.

use life_kernel::{Kernel, LeafRows, Rows};
use life_model::cells::{Block, set_bits};

use super::lanes::{LARGEST_LEVEL, Lanes};

/// The generations after which a ship of a stream has its shape again.
pub const PERIOD: u32 = 4;

/// How far ships go in a period, for each axis in its *forward* direction, which is south or else east.
const AXES: [[i32; 2]; 4] = [[1, 1], [-1, 1], [2, 0], [0, 2]];

/// An axis, or 4 more than that for its backward direction.
#[derive(Clone, Copy)]
pub struct Heading(usize);

impl Heading {
    fn all() -> impl Iterator<Item = Self> {
        (0..8).map(Self)
    }

    fn backward() -> impl Iterator<Item = Self> {
        (4..8).map(Self)
    }

    pub fn along(axis: usize) -> [Self; 2] {
        [Self(axis), Self(axis + 4)]
    }

    /// The cells east and south that it goes in a period.
    pub fn velocity(self) -> [i32; 2] {
        AXES[self.0 % 4].map(|cells| if self.0 < 4 { cells } else { -cells })
    }
}

/// A square has a heading if a period moves its cells that way, wherever the square alone decides them. That is then
/// true of every later period too, since it is a property of each cell's surroundings.
#[derive(Clone, Copy)]
pub struct Motion {
    /// A bit for each. Only a square that is all but empty has several.
    headings: u64,
    /// For each axis that it has a heading on, the lanes of its cells in all generations.
    lanes: [Lanes; 4],
}

impl Motion {
    pub const EMPTY: Self = Self { headings: 0xff, lanes: [Lanes::NONE; 4] };

    pub fn of_block(kernel: &Kernel, start: &Rows<64>) -> Self {
        let (mut rows, mut trail) = (*start, start.0);
        for generation in 1..=PERIOD {
            kernel.block(&mut rows, 1, 1, false);
            trail.iter_mut().zip(inner(&rows.0, generation)).for_each(|(trail, row)| *trail |= row);
        }
        let mut motion = Self { headings: 0, lanes: [Lanes::NONE; 4] };
        for heading in Heading::all() {
            if strays(&start.0, &rows.0, heading) == [0; 64] {
                motion.headings |= 1 << heading.0;
                motion.lanes[heading.0 % 4] = Lanes::of(&trail, heading.0 % 4);
            }
        }
        motion
    }

    /// Takes in one of the nine parts of a square of `level`.
    pub fn include(&mut self, part: &Self, index: usize, level: u32) {
        self.headings &= part.headings;
        for (axis, lanes) in self.lanes.iter_mut().enumerate() {
            *lanes = if self.headings & 0x11 << axis == 0 {
                Lanes::NONE
            } else if level > LARGEST_LEVEL {
                lanes.with_distant(part.lanes[axis])
            } else {
                lanes.with(
                    part.lanes[axis],
                    axis,
                    [index % 3, index / 3].map(|steps| (steps as i32) << (level - 2)),
                )
            };
        }
    }

    pub fn heading(&self) -> Option<Heading> {
        set_bits(self.headings).next().map(|bit| Heading(bit as usize))
    }

    /// The headings of two layers that lie along one axis, and never meet.
    pub fn passing(&self, other: &Self) -> Option<[Heading; 2]> {
        (0..4).find_map(|axis| {
            let on_axis =
                |motion: &Self| Self { headings: motion.headings & 0x11 << axis, ..*motion }.heading();
            self.lanes[axis]
                .are_clear_of(other.lanes[axis], axis)
                .then_some([on_axis(self)?, on_axis(other)?])
        })
    }

    /// The store keeps it as a leaf.
    pub fn to_leaf(self) -> LeafRows {
        let mut leaf = LeafRows::EMPTY;
        leaf.0[..12].copy_from_slice(self.lanes.map(Lanes::to_words).as_flattened());
        leaf.0[12] = self.headings;
        leaf
    }

    pub fn from_leaf(leaf: &LeafRows) -> Self {
        let lanes = std::array::from_fn(|axis| Lanes::from_words(leaf.0.as_chunks().0[axis]));
        Self { headings: leaf.0[12], lanes }
    }
}

/// Where the cells that seem to be going backward will be after so many `periods`. It is a guess, which decides only
/// the layer that a cell goes in.
pub fn backward_ships(kernel: &Kernel, start: &Rows<64>, periods: i32) -> Block {
    let (mut later, mut ships) = (*start, [0; 64]);
    kernel.block(&mut later, PERIOD, PERIOD, false);
    for heading in Heading::backward() {
        let steady = steady(&start.0, &later.0, heading);
        let arrived = moved(&steady, heading.velocity().map(|cells| cells * (periods - 1)));
        ships.iter_mut().zip(arrived).for_each(|(ships, row)| *ships |= row);
    }
    ships
}

/// Nearer than this to a block's side, cells may seem [`steady`] on any heading.
pub const STEADY_MARGIN: u32 = PERIOD + 2;

/// The cells that are alive a period `later`, and seem to have come there on a `heading`. Each cell of a small ship that
/// goes another way is within two of one that strays.
#[inline(never)]
pub fn steady(start: &Block, later: &Block, heading: Heading) -> Block {
    let near = widened(&widened(&strays(start, later, heading)));
    std::array::from_fn(|y| later[y] & !near[y])
}

/// The cells that differ, a period `later`, from what a `heading` would have made of the `start`.
#[inline(always)]
fn strays(start: &Block, later: &Block, heading: Heading) -> Block {
    let expected = moved(start, heading.velocity());
    inner(&std::array::from_fn(|y| later[y] ^ expected[y]), PERIOD)
}

/// The cells that are `margin` or more from every side.
pub fn inner(block: &Block, margin: u32) -> Block {
    let kept = u64::MAX << (2 * margin) >> margin;
    let mut rows = block.map(|row| row & kept);
    rows[..margin as usize].fill(0);
    rows[64 - margin as usize..].fill(0);
    rows
}

#[inline(always)]
fn moved(block: &Block, [east, south]: [i32; 2]) -> Block {
    let mut rows = [0; 64];
    let pairs = rows[south.max(0) as usize..].iter_mut().zip(&block[(-south).max(0) as usize..]);
    pairs.for_each(|(row, source)| *row = source << east.max(0) >> (-east).max(0));
    rows
}

/// With each cell's neighbours, apart from the first and last rows.
#[inline(always)]
fn widened(block: &Block) -> Block {
    let mut rows = [0; 64];
    for y in 1..63 {
        let column = block[y - 1] | block[y] | block[y + 1];
        rows[y] = column | column << 1 | column >> 1;
    }
    rows
}
