//! What is known of a square that holds nothing but ships: how they move, and on which lanes.

use life_kernel::{Kernel, LeafRows, Rows};
use life_model::cells::{Block, set_bits};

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

    /// The cells east and south that it goes in a period.
    pub fn velocity(self) -> [i32; 2] {
        AXES[self.0 % 4].map(|cells| if self.0 < 4 { cells } else { -cells })
    }
}

/// A bit for each line of cells along an axis. Lines that are 128 apart share a bit, which can only make streams seem
/// closer than they are.
type Lanes = u128;

/// The lanes by which a step east, and a step south, moves a cell.
const ACROSS: [[i32; 2]; 4] = [[1, -1], [1, 1], [0, 1], [1, 0]];

fn moved_lanes(lanes: Lanes, axis: usize, [x, y]: [i32; 2]) -> Lanes {
    lanes.rotate_left((ACROSS[axis][0] * x + ACROSS[axis][1] * y) as u32 % Lanes::BITS)
}

/// Whether no cell on the one set of lanes can share a neighbour with a cell on the other.
fn are_apart([one, other]: [Lanes; 2], axis: usize) -> bool {
    let reach = 2 * (ACROSS[axis][0].abs() + ACROSS[axis][1].abs());
    (0..reach).fold(one, |near, _| near | near.rotate_left(1) | near.rotate_right(1)) & other == 0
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
    pub const EMPTY: Self = Self { headings: 0xff, lanes: [0; 4] };

    pub fn of_block(kernel: &Kernel, start: &Rows<64>) -> Self {
        let (mut rows, mut trail) = (*start, start.0);
        for generation in 1..=PERIOD {
            kernel.block(&mut rows, 1, 1, false);
            trail.iter_mut().zip(inner(&rows.0, generation)).for_each(|(trail, row)| *trail |= row);
        }
        let mut motion = Self { headings: 0, lanes: [0; 4] };
        for heading in Heading::all() {
            if strays(&start.0, &rows.0, heading) == [0; 64] {
                motion.headings |= 1 << heading.0;
                motion.lanes[heading.0 % 4] = lanes_of(&trail, heading.0 % 4);
            }
        }
        motion
    }

    /// Takes in a part whose corner is at `offset`, which matters only modulo the number of lanes.
    pub fn include(&mut self, part: &Self, offset: [i32; 2]) {
        self.headings &= part.headings;
        for (axis, lanes) in self.lanes.iter_mut().enumerate() {
            let is_on_axis = self.headings & 0x11 << axis != 0;
            *lanes = if is_on_axis { *lanes | moved_lanes(part.lanes[axis], axis, offset) } else { 0 };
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
            are_apart([self.lanes[axis], other.lanes[axis]], axis)
                .then_some([on_axis(self)?, on_axis(other)?])
        })
    }

    /// The store keeps it as a leaf, which is empty if there is no heading.
    pub fn to_leaf(self) -> LeafRows {
        let mut leaf = LeafRows::EMPTY;
        leaf.0[..8].copy_from_slice(bytemuck::cast_slice(&self.lanes));
        leaf.0[8] = self.headings;
        leaf
    }

    pub fn from_leaf(leaf: &LeafRows) -> Self {
        Self { headings: leaf.0[8], lanes: bytemuck::pod_read_unaligned(bytemuck::cast_slice(&leaf.0[..8])) }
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

/// A rough picture of some blocks that may hold ships of several headings.
#[derive(Default)]
pub struct Traffic {
    /// For each axis, whether any cell goes neither way along it, and the lanes of those that go each way.
    has_others: [bool; 4],
    lanes: [[Lanes; 2]; 4],
}

impl Traffic {
    pub fn include(&mut self, kernel: &Kernel, start: &Rows<64>, offset: [i32; 2]) {
        let mut later = *start;
        kernel.block(&mut later, PERIOD, PERIOD, false);
        let cells = inner(&later.0, PERIOD + 2);
        for axis in 0..4 {
            let ways = [axis, axis + 4]
                .map(|heading| inner(&steady(&start.0, &later.0, Heading(heading)), PERIOD + 2));
            self.has_others[axis] |= (0..64).any(|y| cells[y] != ways[0][y] | ways[1][y]);
            for (lanes, ships) in self.lanes[axis].iter_mut().zip(&ways) {
                *lanes |= moved_lanes(lanes_of(ships, axis), axis, offset);
            }
        }
    }

    pub fn is_all_ships(&self) -> bool {
        self.has_others.contains(&false)
    }

    pub fn is_passing(&self) -> bool {
        let passes = |axis: usize| !self.lanes[axis].contains(&0) && are_apart(self.lanes[axis], axis);
        (0..4).any(|axis| !self.has_others[axis] && passes(axis))
    }
}

/// The cells that are alive a period `later`, and seem to have come there on a `heading`. Each cell of a small ship that
/// goes another way is within two of one that strays.
#[inline(never)]
fn steady(start: &Block, later: &Block, heading: Heading) -> Block {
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
#[inline(always)]
fn inner(block: &Block, margin: u32) -> Block {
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

fn lanes_of(block: &Block, axis: usize) -> Lanes {
    let row_lanes = |row: u64| if ACROSS[axis][0] == 0 { row.min(1) } else { row };
    let rows = (0..).zip(block).filter(|&(_, &row)| row != 0);
    rows.fold(0, |lanes, (y, &row)| lanes | moved_lanes(row_lanes(row).into(), axis, [0, y]))
}
