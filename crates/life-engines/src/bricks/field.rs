//! The patch of plane on which soups run, about a thousand cells square.
//!
//! It is cut into vertical *strips*, 56 cells wide so that a row fits a word with four of each neighbour's
//! columns, and strips are cut into *bricks* of eight rows. Only bricks that differ from two generations
//! ago, and those above and below them, are advanced: still lifes and blinkers cost nothing.

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, cast_slice_mut, pod_read_unaligned};
use life_kernel::Vector;
use life_model::cells::set_bits;
use life_model::point::Point;

use super::marks::{BrickMarks, SLOTS, STRIPS};

/// The rows in a brick.
pub const BRICK: usize = 8;
/// The generations in a pass, which is also how far a change can spread in one.
pub const MARGIN: usize = 4;
pub const WIDTH: usize = 64 - 2 * MARGIN;
/// The bits of a word that are the strip's own columns.
pub const OWN: u64 = ((1 << WIDTH) - 1) << MARGIN;
/// The words from one strip to the next. The spare brick keeps strips in different sets of the cache.
pub const STRIDE: usize = (SLOTS + 1) * BRICK;
/// The strips and bricks in which cells may change. The rest is padding, which spares the loops their
/// edge cases, and its second strip takes the output that is thrown away.
const INNER_STRIPS: u64 = ((1 << (STRIPS - 10)) - 1) << 5;
const INNER_BRICKS: u128 = (u128::MAX >> 16) << 8;
const WASTE: u16 = SLOTS as u16;
/// More changing bricks than this are an explosion, which other engines handle better.
const MOST_JOBS: usize = 512;

/// Where the plane's origin is.
pub const CENTRE: Point = Point::new((STRIPS / 2 * WIDTH + WIDTH / 2) as i64, (SLOTS / 2 * BRICK) as i64);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Brick(pub [u64; BRICK]);

/// The slots that a brick is read from and written to.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Job {
    pub source: u16,
    pub target: u16,
}

/// A bit for each cell, strip by strip.
pub type Plane = [u64; STRIPS * STRIDE];

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Field {
    pub cells: Plane,
    /// Empty except during a harvest.
    pub envelope: Plane,
    /// The input of each job in the last pass, and how its output differs from two generations before.
    pub scratch: [Brick; STRIPS * SLOTS],
    pub changes: [Brick; STRIPS * SLOTS],
    pub jobs: [Job; STRIPS * SLOTS],
    pub job_count: usize,
    marks: BrickMarks,
    /// A bit for each strip that may have marks.
    marked_strips: u64,
    /// For each strip, the bricks that have been part of a pass. Nothing lives in their outermost rows.
    touched: [u128; STRIPS],
    touched_strips: u64,
    touched_bricks: u128,
}

/// The first word of a slot's brick.
#[inline(always)]
pub fn address(slot: usize) -> usize {
    (slot + slot / SLOTS) * BRICK
}

/// A slot that has a strip on each side. This one check spares the loops several.
#[inline(always)]
fn inner(slot: usize) -> usize {
    assert!((SLOTS..(STRIPS - 1) * SLOTS).contains(&slot));
    slot
}

/// The cell of the lowest bit of a slot's first row.
#[inline]
pub fn corner(slot: usize) -> Point {
    Point::new((slot / SLOTS * WIDTH) as i64 - MARGIN as i64, (slot % SLOTS * BRICK) as i64)
}

/// The word that holds a cell, and how many of its strip's columns lie to the left.
#[inline]
fn locate(cell: Point) -> (usize, usize) {
    (cell.x as usize / WIDTH * STRIDE + cell.y as usize, cell.x as usize % WIDTH)
}

/// `N` rows of at least 57 columns, from `corner` on.
#[inline(always)]
pub fn read<const N: usize>(plane: &Plane, corner: Point) -> [u64; N] {
    let (start, skip) = locate(corner);
    let (west, east) = (&plane[start..][..N], &plane[start + STRIDE..][..N]);
    let mut rows = [0; N];
    for row in 0..N {
        rows[row] = joined(west[row], east[row], skip);
    }
    rows
}

/// The same for so many `rows`, laid over each other.
#[inline(always)]
pub fn shadow(plane: &Plane, corner: Point, rows: usize) -> u64 {
    let (start, skip) = locate(corner);
    let strips = plane[start..][..rows].iter().zip(&plane[start + STRIDE..][..rows]);
    let (west, east) = strips.fold((0, 0), |all, (west, east)| (all.0 | west, all.1 | east));
    joined(west, east, skip)
}

#[inline(always)]
fn joined(west: u64, east: u64, skip: usize) -> u64 {
    west >> (MARGIN + skip) | east >> MARGIN << (WIDTH - skip)
}

/// Inverts the cells that `rows` give, from `corner` on.
#[inline(always)]
pub fn flip<const N: usize>(plane: &mut Plane, corner: Point, rows: [u64; N]) {
    let (start, skip) = locate(corner);
    plane[start..][..N].iter_mut().zip(rows).for_each(|(word, row)| *word ^= row << (MARGIN + skip) & OWN);
    plane[start + STRIDE..][..N]
        .iter_mut()
        .zip(rows)
        .for_each(|(word, row)| *word ^= row >> (WIDTH - skip) << MARGIN);
}

impl Field {
    pub fn new() -> Box<Self> {
        bytemuck::zeroed_box()
    }

    pub fn clear(&mut self) {
        self.list_touched();
        for job in &self.jobs[..self.job_count] {
            self.cells[address(job.source.into())..][..BRICK].fill(0);
        }
        if std::mem::take(&mut self.marked_strips) != 0 {
            self.marks = BrickMarks::zeroed();
        }
        self.touched = Zeroable::zeroed();
        (self.touched_strips, self.touched_bricks) = (0, 0);
    }

    /// Adds cells where none live, in a square of side `N`. It must be between pairs of passes.
    pub fn insert<const N: usize>(&mut self, corner: Point, rows: [u64; N]) {
        flip(&mut self.cells, corner, rows);
        let (x, y) = (corner.x as usize, corner.y as usize);
        let bricks: u128 = (2 << ((y + N - 1) / BRICK)) - (1 << (y / BRICK));
        for strip in (x - MARGIN) / WIDTH..=(x + N - 1 + MARGIN) / WIDTH {
            (y / BRICK..=(y + N - 1) / BRICK).for_each(|brick| self.marks.mark(strip * SLOTS + brick));
            self.marked_strips |= 1 << strip;
            self.touch(strip, bricks | bricks << 1 | bricks >> 1);
        }
    }

    #[inline(always)]
    fn touch(&mut self, strip: usize, bricks: u128) {
        self.touched[strip] |= bricks;
        self.touched_strips |= 1 << strip;
        self.touched_bricks |= bricks;
    }

    /// Whether the pattern has outgrown the field. The padding leaves room for two more passes.
    #[inline]
    pub fn is_outgrown(&self) -> bool {
        self.touched_strips & !INNER_STRIPS != 0
            || self.touched_bricks & !INNER_BRICKS != 0
            || self.job_count > MOST_JOBS
    }

    /// Lists and gathers the bricks for the next pass, and forgets what changed in the last. If there are none, every
    /// cell is as it was two generations ago, and so will be for ever.
    #[inline(always)]
    pub fn gather_changing<V: Vector>(&mut self, offset: bool) {
        let mut count = 0;
        for strip in set_bits(std::mem::take(&mut self.marked_strips)).map(|strip| strip as usize) {
            let changed = self.marks.take::<V>(strip);
            if changed != 0 {
                let bricks = changed | changed << 1 | changed >> 1;
                self.touch(strip, bricks | bricks << u32::from(offset));
                self.marked_strips |= 0b111 << (strip - 1);
                count = self.list(
                    count,
                    strip,
                    bricks,
                    u16::from(!offset),
                    #[inline(always)]
                    |field, job, slot| field.gather::<V>(job, slot, offset),
                );
            }
        }
        self.job_count = count;
        // Bricks are stepped in pairs.
        self.jobs[count] = Job { source: WASTE, target: WASTE };
    }

    /// Copies a slot's brick for a job, with its neighbours' columns in the margins.
    #[inline(always)]
    pub fn gather<V: Vector>(&mut self, job: usize, slot: usize, offset: bool) {
        let start = address(inner(slot)) + usize::from(offset) * BRICK / 2;
        let words = &self.cells[start - STRIDE..][..2 * STRIDE + BRICK];
        for (index, vector) in cast_slice_mut::<_, V>(&mut self.scratch[job].0).iter_mut().enumerate() {
            let load = |strip: usize| -> V {
                pod_read_unaligned(cast_slice(&words[strip * STRIDE + index * V::LANES..][..V::LANES]))
            };
            *vector = load(0).shr(WIDTH as u32).or(load(1)).or(load(2).shl(WIDTH as u32));
        }
    }

    /// Writes a job's brick back, and marks it if it has changed, and its neighbours if they can see that.
    #[inline(always)]
    pub fn scatter<V: Vector>(&mut self, job: usize, rows: &[u64], changes: &[u64], offset: bool) {
        // The columns that a neighbour sees are just those that the strip owns of a row's first and last bytes.
        const FIRST_BYTES: u64 = 0x0101_0101_0101_0101;
        let (slot, mut changed) = (inner(self.jobs[job].target.into()), V::splat(0));
        let target = &mut self.cells[address(slot) + usize::from(offset) * BRICK / 2..][..BRICK];
        for index in 0..BRICK / V::LANES {
            let own = cast_slice::<_, V>(rows)[index].and(V::splat(OWN));
            cast_slice_mut(&mut target[index * V::LANES..][..V::LANES]).copy_from_slice(bytes_of(&own));
            changed = changed.or(cast_slice(changes)[index]);
        }
        self.changes[job].0.copy_from_slice(changes);
        let bytes = changed.and(V::splat(OWN)).occupied_bytes();
        self.marks.note(slot, [bytes & FIRST_BYTES != 0, bytes != 0, bytes & FIRST_BYTES << 7 != 0]);
    }

    /// Lists every brick in which a cell may live.
    pub fn list_touched(&mut self) {
        let strips = set_bits(self.touched_strips).map(|strip| strip as usize);
        self.job_count =
            strips.fold(0, |count, strip| self.list(count, strip, self.touched[strip], 0, |_, _, _| {}));
    }

    /// Adds jobs after the first `count`, writing `lag` slots earlier than they read, and gives the new count. It passes
    /// `listed` the number of each, and the slot that it reads.
    #[inline(always)]
    fn list(
        &mut self,
        mut count: usize,
        strip: usize,
        mut bricks: u128,
        lag: u16,
        listed: impl Fn(&mut Self, usize, usize),
    ) -> usize {
        let mut follower = 0;
        while bricks != 0 {
            // One word nearly always holds them all.
            let first = bricks.trailing_zeros();
            let word = (bricks >> first) as u64;
            bricks ^= u128::from(word) << first;
            for brick in set_bits(word) {
                let source = (strip * SLOTS) as u16 + (first + brick) as u16;
                let target = std::hint::select_unpredictable(source == follower, source - lag, WASTE);
                self.jobs[count] = Job { source, target };
                listed(self, count, source.into());
                (count, follower) = (count + 1, source + 1);
            }
        }
        count
    }

    /// The changes that the last pass made in a job's own columns, with all its rows laid over each other.
    #[inline]
    pub fn changed_columns(&self, job: usize) -> u64 {
        let is_kept = job < self.job_count && self.jobs[job].target != WASTE;
        if is_kept { self.changes[job].0.iter().fold(0, |columns, row| columns | row) & OWN } else { 0 }
    }

    /// Whether there is such a job, and the last pass marked its brick.
    #[inline]
    pub fn has_changed(&self, job: usize) -> bool {
        let slot = self.jobs[job].target;
        (job < self.job_count) & (slot != WASTE) & self.marks.is_marked(slot.into())
    }

    /// Cells near the leftmost change that a job made, and the rightmost if that is far from it.
    #[inline]
    pub fn outermost_changes(&self, job: usize) -> impl Iterator<Item = Point> + use<> {
        let columns = self.changed_columns(job);
        let (first, last) = (columns.trailing_zeros(), columns.checked_ilog2().unwrap_or(0));
        let (slot, rows) = (corner(self.jobs[job].target.into()), self.changes[job].0);
        let count = usize::from(columns != 0) + usize::from(last > first + 5);
        [first, last].into_iter().take(count).map(move |column| {
            let row = rows.iter().position(|row| row >> column & 1 == 1).unwrap_or(0);
            slot + Point::new(column.into(), row as i64)
        })
    }

    /// The least and greatest coordinates at which a cell has ever lived, or a little more.
    pub fn reach(&self) -> [Point; 2] {
        let point = |strip: u32, brick: u32| {
            Point::new(i64::from(strip) * WIDTH as i64, i64::from(brick) * BRICK as i64)
        };
        let (strips, bricks) = (self.touched_strips, self.touched_bricks);
        [
            point(strips.trailing_zeros(), bricks.trailing_zeros()),
            point(strips.ilog2() + 1, bricks.ilog2() + 1),
        ]
    }

    /// The live cells, counted from [`CENTRE`].
    pub fn live_cells(&mut self) -> Vec<Point> {
        self.list_touched();
        let mut cells = Vec::new();
        for slot in self.jobs[..self.job_count].iter().map(|job| usize::from(job.source)) {
            for (&word, row) in self.cells[address(slot)..][..BRICK].iter().zip(0..) {
                cells.extend(set_bits(word).map(|bit| corner(slot) + Point::new(bit.into(), row) - CENTRE));
            }
        }
        cells
    }
}
