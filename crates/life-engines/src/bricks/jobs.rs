//! The bricks that a pass steps, from all fields, laid end to end.
//!
//! A *job* reads a brick, and its output lies half a brick higher, because that needs the job before it too. So the
//! bricks of alternate passes are offset by half a brick, and the first output of each *run* of bricks is thrown away.

use std::array::from_fn;
use std::hint::{black_box, cold_path};
use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut, pod_read_unaligned};
use life_kernel::Vector;

use super::footprints::Footprints;
use super::marks::Marks;
use super::plane::{BRICK, Brick, MARGIN, OWN, STRIDE, WIDTH, gather};
use super::sections::{brick_at, widened};

/// The most jobs in a run, and in the widest vectors. A longer stretch of bricks becomes several runs that overlap.
pub(super) const RUN: usize = 16;
/// The address of a job whose output is thrown away, into the padding.
const WASTE: u32 = (STRIDE + BRICK) as u32;
/// The columns that the strip to the west can see, and the strip to the east.
const WEST_EDGE: u32 = ((1 << MARGIN) - 1) << MARGIN;
const EAST_EDGE: u32 = WEST_EDGE << (WIDTH - MARGIN);

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(64))]
struct AlignedBricks([Brick; RUN]);

/// The outputs of a run that are kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    /// The brick that the first one writes, and its job.
    pub brick: u32,
    pub job: u32,
    /// A bit for each.
    pub outputs: u32,
}

/// Its lists only grow, so that a pass can write past what it needs.
#[derive(Default)]
pub(super) struct Jobs {
    runs: Vec<Run>,
    run_count: usize,
    /// Where each job reads.
    addresses: Vec<u32>,
    pub count: usize,
    /// What the jobs read, which a pass replaces with its changes.
    bricks: Vec<AlignedBricks>,
    /// Each job's changes, with its rows laid over each other.
    columns: Vec<u32>,
}

/// The jobs that go through the stages together, each in half a lane.
pub(super) struct Group<'a, V> {
    /// A row of every brick in each vector. A pass leaves its changes here.
    pub rows: &'a mut [V; BRICK],
    pub addresses: &'a [u32],
    pub columns: &'a mut [u32],
}

/// The jobs in a [`Group`].
pub(super) const fn group_size<V: Vector>() -> usize {
    2 * V::LANES
}

impl Jobs {
    /// Makes jobs of the marked bricks, and those above and below them. Still lifes and blinkers have no marks, so they
    /// cost nothing.
    #[inline(always)]
    pub fn list(&mut self, marks: &mut Marks, footprints: &mut Footprints, is_offset: bool) {
        let sections = marks.drain();
        // A word of bricks has at most 16 runs, and fewer than 80 jobs with their overlaps.
        let runs = at_least(&mut self.runs, 16 * sections.len());
        let addresses = at_least(&mut self.addresses, 80 * sections.len() + RUN);
        let (offset, mut run_count, mut count) = (u32::from(is_offset), 0, 0);
        // If the compiler knows these, it adds them in several vectors and shuffles the sums together.
        let steps: [u32; RUN] = black_box(from_fn(|job| (job * BRICK) as u32 + offset * BRICK as u32 / 2));
        for (section, marked) in sections {
            let mut bricks = widened(marked);
            footprints.touch(section, bricks | bricks << offset);
            loop {
                let (first, beyond) = (bricks.trailing_zeros(), bricks + (bricks & bricks.wrapping_neg()));
                let mut length = beyond.trailing_zeros() - first;
                if length <= RUN as u32 {
                    bricks &= beyond;
                } else {
                    cold_path();
                    (length, bricks) = (RUN as u32, bricks & u64::MAX << (first + RUN as u32 - 1));
                }
                let brick = brick_at(section, first);
                // To write them all is quicker than to mispredict how many there are.
                addresses[count as usize..count as usize + RUN]
                    .copy_from_slice(&steps.map(|step| brick * BRICK as u32 + step));
                runs[run_count] =
                    Run { brick: brick + offset, job: count + 1, outputs: (1 << (length - 1)) - 1 };
                (run_count, count) = (run_count + 1, count + length);
                if bricks == 0 {
                    break;
                }
            }
        }
        (self.run_count, self.count) = (run_count, count as usize);
    }

    /// Makes jobs, in no run, of all the bricks at some addresses.
    #[inline(always)]
    pub fn list_all(&mut self, ranges: impl Iterator<Item = Range<usize>>) {
        (self.run_count, self.count) = (0, 0);
        for Range { start, end } in ranges {
            let count = self.count + (end - start) / BRICK;
            let addresses = &mut at_least(&mut self.addresses, count + RUN)[self.count..count];
            for (job, address) in addresses.iter_mut().enumerate() {
                *address = (start + job * BRICK) as u32;
            }
            self.count = count;
        }
    }

    #[inline(always)]
    pub fn runs(&self) -> &[Run] {
        &self.runs[..self.run_count]
    }

    /// Reads and deals every job's brick, and then sends to waste the outputs that mix unrelated rows.
    #[inline(always)]
    pub fn gather<V: Vector, const N: usize>(&mut self, words: &[u32; N]) {
        let rows =
            cast_slice_mut::<_, V>(at_least(&mut self.bricks, self.count.div_ceil(RUN))).as_chunks_mut().0;
        let addresses = &mut self.addresses[..self.count + RUN];
        addresses[self.count..].fill(WASTE);
        let groups =
            addresses[..self.count.next_multiple_of(group_size::<V>())].chunks_exact(group_size::<V>());
        for (addresses, rows) in groups.zip(rows) {
            let mut bricks = [V::splat(0); BRICK];
            for (brick, &address) in cast_slice_mut::<_, Brick>(&mut bricks).iter_mut().zip(addresses) {
                *brick = gather(words, address as usize);
            }
            *rows = V::deal_halves(bricks);
        }
        self.runs[..self.run_count].iter().for_each(|run| addresses[run.job as usize - 1] = WASTE);
    }

    /// The jobs that were gathered.
    #[inline(always)]
    pub fn groups<V: Vector>(&mut self) -> impl Iterator<Item = Group<'_, V>> {
        let count = self.count.next_multiple_of(group_size::<V>());
        let rows = cast_slice_mut::<_, V>(&mut self.bricks).as_chunks_mut().0;
        (self.addresses[..count].chunks_exact(group_size::<V>()))
            .zip(at_least(&mut self.columns, count + RUN).chunks_exact_mut(group_size::<V>()))
            .zip(rows)
            .map(|((addresses, columns), rows)| Group { rows, addresses, columns })
    }

    /// Marks the bricks that have changed, and their neighbours if they can see that.
    #[inline(always)]
    pub fn mark<V: Vector>(&self, marks: &mut Marks) {
        for run in self.runs() {
            let columns = self.columns_of(run);
            let west = changed_in::<V>(columns, WEST_EDGE) & run.outputs;
            let east = changed_in::<V>(columns, EAST_EDGE) & run.outputs;
            marks.add(run.brick, [west, changed_in::<V>(columns, OWN) & run.outputs, east]);
        }
    }

    /// The changed columns of a run's outputs, followed by some that mean nothing.
    #[inline(always)]
    pub fn columns_of(&self, run: &Run) -> &[u32] {
        &self.columns[run.job as usize..run.job as usize + RUN]
    }

    /// The changes in a row of a job's output.
    #[inline(always)]
    pub fn changes<V: Vector>(&self, job: usize, row: usize) -> u32 {
        let size = group_size::<V>();
        cast_slice(&self.bricks)[(job / size * BRICK + row) * size + job % size]
    }
}

#[inline(always)]
fn at_least<T: Clone + Default>(list: &mut Vec<T>, length: usize) -> &mut [T] {
    if list.len() < length {
        cold_path();
        list.resize(length, T::default());
    }
    list
}

/// A bit for each job whose changed `columns` are any of the `wanted` ones.
#[inline(always)]
pub(super) fn changed_in<V: Vector>(columns: &[u32], wanted: u32) -> u32 {
    let mut changed = 0;
    for (index, jobs) in columns.chunks_exact(group_size::<V>()).enumerate() {
        let jobs = pod_read_unaligned::<V>(cast_slice(jobs)).and(splat(wanted));
        changed |= jobs.occupied_halves() << (index * group_size::<V>());
    }
    changed
}

/// The same columns for every job.
#[inline(always)]
pub(super) fn splat<V: Vector>(columns: u32) -> V {
    V::splat(u64::from(columns) << 32 | u64::from(columns))
}
