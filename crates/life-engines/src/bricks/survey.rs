//! What the changes of a yard's last pass say about its soups.

use life_kernel::Vector;
use life_model::cells::set_bits;
use life_model::point::Point;

use super::jobs::{RUN, changed_in};
use super::plane::{BRICK, OWN, WORDS, corner};
use super::yard::{FIELDS, Yard};

const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;

#[derive(Default)]
pub struct Survey {
    /// The fields in which to look for specks in larger patches too, and all through them.
    pub is_thorough: [bool; FIELDS],
    /// How many of each field's bricks differ from two generations before. Without any, all has period 1 or 2.
    pub changed_bricks: [u32; FIELDS],
    /// A hash of each field's changes.
    pub hashes: [u64; FIELDS],
    /// Changed cells at the sides of small patches of change, and their fields.
    pub specks: Vec<(usize, Point)>,
}

impl Survey {
    #[inline(always)]
    pub(super) fn take<V: Vector>(&mut self, yard: &Yard) {
        (self.changed_bricks, self.hashes) = Default::default();
        self.specks.clear();
        for run in yard.jobs.runs() {
            let (field, address) = (run.brick as usize * BRICK / WORDS, run.brick as usize * BRICK % WORDS);
            let columns = yard.jobs.columns_of(run);
            let (changed, marked) = (changed_in::<V>(columns, OWN) & run.outputs, yard.marks.from(run.brick));
            self.changed_bricks[field] += changed.count_ones();
            self.hashes[field] = self.hashes[field].wrapping_add(hash(address, changed, columns));
            let small = match self.is_thorough[field] {
                true => in_stretches_up_to(5, marked),
                false => in_stretches_up_to(2, marked) & !(marked >> 1),
            };
            for output in set_bits((small & changed).into()).map(|output| output as usize) {
                let (first, last) = (columns[output].trailing_zeros(), columns[output].ilog2());
                for column in [first, last].into_iter().take(1 + usize::from(last > first + 5)) {
                    let changes = |row| yard.jobs.changes::<V>(run.job as usize + output, row);
                    let rows = (0..BRICK).fold(0, |rows, row| rows | (changes(row) >> column & 1) << row);
                    let place = Point::new(column.into(), rows.trailing_zeros().into());
                    self.specks.push((field, corner(address + output * BRICK) + place));
                }
            }
        }
    }
}

/// It covers where a run is, which of its bricks have `changed`, and in which `columns` the first and last have.
#[inline(always)]
fn hash(address: usize, changed: u32, columns: &[u32]) -> u64 {
    let [first, last] =
        [changed.trailing_zeros(), (changed | 1).ilog2()].map(|job| columns[job as usize % RUN]);
    let place = ((address as u64) << 32 | u64::from(changed)).wrapping_mul(SCRAMBLER);
    (place ^ u64::from(first) << 32 ^ u64::from(last)).rotate_left(23).wrapping_mul(SCRAMBLER).rotate_left(23)
}

/// The set bits that are among at most so many in a row.
#[inline(always)]
fn in_stretches_up_to(longest: u32, bits: u32) -> u32 {
    let starts_of_longer = (0..=longest).fold(bits, |starts, shift| starts & bits >> shift);
    (0..=longest).fold(bits, |bits, shift| bits & !(starts_of_longer << shift))
}
