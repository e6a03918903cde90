//! The bricks that a pass steps, from all fields, laid end to end.
//!
//! A *job* reads a brick, and its output lies half a brick higher, because that needs the job before it too. So the
//! bricks of alternate passes are offset by half a brick, and the first output of each *run* of bricks is thrown away.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut, pod_read_unaligned};
use life_kernel::Vector;

use super::marks::Marks;
use super::plane::{BRICK, Brick, MARGIN, OWN, STRIDE, WIDTH, gather};

/// The most jobs in a run, and in the widest vectors. A longer stretch of bricks becomes several runs that overlap.
pub(super) const RUN: usize = 16;
/// The address of a job whose output is thrown away, into the padding.
const WASTE: u32 = BRICK as u32;
/// The columns that the strip to the west can see, and the strip to the east.
const WEST_EDGE: u32 = ((1 << MARGIN) - 1) << MARGIN;
const EAST_EDGE: u32 = WEST_EDGE << (WIDTH - MARGIN);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct AlignedBricks([Brick; RUN]);

/// The outputs of a run that are kept.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub strip: u16,
    /// The brick that the first one writes, as a set.
    pub first_brick: u128,
    pub first_job: u32,
    pub count: u8,
}

#[derive(Default)]
pub(super) struct Jobs {
    pub runs: Vec<Run>,
    /// Where each job reads.
    pub addresses: Vec<u32>,
    /// What the jobs read, which a pass replaces with its changes.
    bricks: Vec<AlignedBricks>,
    /// Each job's changes, with its rows laid over each other.
    columns: Vec<u32>,
}

/// The jobs that go through the stages together, each in half a lane.
pub(super) struct Group<'a, V> {
    /// At first the bricks, one after another. A pass leaves its changes here, a row of every brick in each vector.
    pub rows: &'a mut [V; BRICK],
    pub addresses: &'a [u32],
    pub columns: &'a mut [u32],
}

/// The jobs in a [`Group`].
pub(super) const fn group_size<V: Vector>() -> usize {
    2 * V::LANES
}

impl Jobs {
    #[inline(always)]
    pub fn clear(&mut self) {
        self.runs.clear();
        self.addresses.clear();
    }

    /// Adds jobs for `bricks`, of which there are some.
    #[inline(always)]
    pub fn list(&mut self, strip: usize, mut bricks: u128, is_offset: bool) {
        loop {
            let lowest = bricks & bricks.wrapping_neg();
            let (first, beyond) = (lowest.trailing_zeros() as usize, bricks + lowest);
            let mut length = beyond.trailing_zeros() as usize - first;
            if length <= RUN {
                bricks &= beyond;
            } else {
                (length, bricks) = (RUN, bricks & (lowest << (RUN - 1)).wrapping_neg());
            }
            let (job, start) = (self.addresses.len(), strip * STRIDE + first * BRICK);
            let start = (start + usize::from(is_offset) * BRICK / 2) as u32;
            // To write them all is quicker than to mispredict how many there are.
            self.addresses.extend((0..RUN as u32).map(|index| start + index * BRICK as u32));
            self.addresses.truncate(job + length);
            self.runs.push(Run {
                strip: strip as u16,
                first_brick: lowest + if is_offset { lowest } else { 0 },
                first_job: job as u32 + 1,
                count: length as u8 - 1,
            });
            if bricks == 0 {
                return;
            }
        }
    }

    /// Reads every job's brick, and then sends to waste the outputs that mix unrelated rows.
    #[inline(always)]
    pub fn gather<const N: usize>(&mut self, words: &[u32; N]) {
        let room = self.addresses.len() / RUN + 2;
        if self.bricks.len() < room {
            self.bricks.resize(room, Zeroable::zeroed());
            self.columns.resize(room * RUN, 0);
        }
        for (brick, &address) in cast_slice_mut::<_, Brick>(&mut self.bricks).iter_mut().zip(&self.addresses) {
            *brick = gather(words, address as usize);
        }
        self.runs.iter().for_each(|run| self.addresses[run.first_job as usize - 1] = WASTE);
    }

    /// The jobs that were gathered, with more that go to waste to fill the last group.
    #[inline(always)]
    pub fn groups<V: Vector>(&mut self) -> impl Iterator<Item = Group<'_, V>> {
        let count = self.addresses.len().next_multiple_of(group_size::<V>());
        self.addresses.extend([WASTE; RUN]);
        let rows = cast_slice_mut::<_, V>(&mut self.bricks).as_chunks_mut().0;
        (self.addresses[..count].chunks_exact(group_size::<V>()))
            .zip(self.columns.chunks_exact_mut(group_size::<V>()))
            .zip(rows)
            .map(|((addresses, columns), rows)| Group { rows, addresses, columns })
    }

    /// Marks the bricks that have changed, and their neighbours if they can see that.
    #[inline(always)]
    pub fn mark<V: Vector>(&self, marks: &mut Marks) {
        for run in &self.runs {
            let mut bricks = [0; 3];
            for (bricks, seen) in bricks.iter_mut().zip([WEST_EDGE, OWN, EAST_EDGE]) {
                *bricks = run.first_brick * u128::from(self.changed_in::<V>(run, seen));
            }
            marks.add(usize::from(run.strip) - 1, bricks);
        }
    }

    /// A bit for each of a run's outputs that has changed in any of these `columns`.
    #[inline(always)]
    pub fn changed_in<V: Vector>(&self, run: &Run, columns: u32) -> u32 {
        let mut changed = 0;
        for (index, jobs) in self.columns_from(run).chunks_exact(group_size::<V>()).enumerate() {
            let jobs = pod_read_unaligned::<V>(cast_slice(jobs)).and(splat(columns));
            changed |= jobs.occupied_halves() << (index * group_size::<V>());
        }
        changed & ((1 << run.count) - 1)
    }

    /// The changed columns of a run's outputs, followed by some that mean nothing.
    #[inline(always)]
    pub fn columns_from(&self, run: &Run) -> &[u32] {
        &self.columns[run.first_job as usize..][..RUN]
    }

    /// The changes in a row of a job's output.
    #[inline(always)]
    pub fn changes<V: Vector>(&self, job: usize, row: usize) -> u32 {
        let size = group_size::<V>();
        cast_slice(&self.bricks)[(job / size * BRICK + row) * size + job % size]
    }
}

/// The same columns for every job.
#[inline(always)]
pub(super) fn splat<V: Vector>(columns: u32) -> V {
    V::splat(u64::from(columns) << 32 | u64::from(columns))
}
