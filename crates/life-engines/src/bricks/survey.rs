//! What the changes of a yard's last leg say about its soups. None of it needs to be right: it tells the search where
//! to look.

use life_kernel::Vector;
use life_model::cells::set_bits;
use life_model::point::Point;

use super::jobs::{RUN, Run};
use super::plane::{BRICK, OWN, STRIDE, STRIPS, corner};
use super::yard::{FIELDS, Yard};

const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Default)]
pub struct Survey {
    /// The fields in which to look at larger patches too, and all through them.
    pub is_thorough: [bool; FIELDS],
    /// A hash of each field's changes.
    pub hashes: [u64; FIELDS],
    /// Changed cells at the sides of small patches of change, and their fields.
    pub specks: Vec<(usize, Point)>,
}

impl Survey {
    #[inline(always)]
    pub(super) fn take<V: Vector>(&mut self, yard: &Yard) {
        self.hashes = [0; _];
        self.specks.clear();
        for run in &yard.jobs.runs {
            let (field, strip) = (usize::from(run.strip) / STRIPS, usize::from(run.strip) % STRIPS);
            let brick = run.first_brick.trailing_zeros() as usize;
            let address = strip * STRIDE + brick * BRICK;
            self.hashes[field] = self.hashes[field].wrapping_add(hash(yard, run, address));
            let marked = (yard.marks.of(run.strip.into()) >> brick) as u32;
            let small = match self.is_thorough[field] {
                true => in_stretches_up_to(5, marked),
                false => in_stretches_up_to(2, marked) & !(marked >> 1),
            };
            for output in set_bits((small & yard.jobs.changed_in::<V>(run, OWN)).into()) {
                let (output, columns) = (output as usize, yard.jobs.columns_from(run)[output as usize]);
                let (first, last) = (columns.trailing_zeros(), columns.ilog2());
                for column in [first, last].into_iter().take(1 + usize::from(last > first + 5)) {
                    let changes = |row| yard.jobs.changes::<V>(run.first_job as usize + output, row);
                    let rows = (0..BRICK).fold(0, |rows, row| rows | (changes(row) >> column & 1) << row);
                    let place = Point::new(column.into(), rows.trailing_zeros().into());
                    self.specks.push((field, corner(address + output * BRICK) + place));
                }
            }
        }
    }
}

#[inline(always)]
fn hash(yard: &Yard, run: &Run, address: usize) -> u64 {
    let mut sum = 0u32;
    for (&columns, index) in yard.jobs.columns_from(run).iter().zip(0..RUN as u32) {
        let weight = if index < run.count.into() { (SCRAMBLER >> index) as u32 | 1 } else { 0 };
        sum = sum.wrapping_add(columns.wrapping_mul(weight));
    }
    (u64::from(sum) << 32 | address as u64).rotate_left(23).wrapping_mul(SCRAMBLER).rotate_left(23)
}

/// The set bits that are among at most so many in a row.
#[inline(always)]
fn in_stretches_up_to(longest: u32, bits: u32) -> u32 {
    let starts_of_longer = (0..=longest).fold(bits, |starts, shift| starts & bits >> shift);
    (0..=longest).fold(bits, |bits, shift| bits & !(starts_of_longer << shift))
}
