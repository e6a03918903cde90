//! Where each field's soup has been at work.

use std::array::from_fn;
use std::ops::Range;

use life_model::point::Point;

use super::plane::{BRICK, STRIDE, STRIPS, WIDTH};
use super::sections::{IN_FIELD, IN_STRIP, SECTIONS, brick_at, bricks_before};
use super::yard::FIELDS;

/// Cells may not change this near a field's edges. That spares the loops their edge cases, and leaves room for a ship
/// to land and one more leg.
const PADDING: Point = Point::new(5 * WIDTH as i64, 13 * BRICK as i64);
const SIZE: Point = Point::new((STRIPS * WIDTH) as i64, STRIDE as i64);
const NOWHERE: [Point; 2] = [SIZE, Point::ZERO];

pub(super) struct Footprints {
    /// For each field, the first cell, and the one past the last, of a rectangle of whole bricks. It holds all that have
    /// been part of a pass, so nothing lives in its outermost rows.
    pub reach: [[Point; 2]; FIELDS],
    /// A bit for each field where that is in the padding.
    pub outgrown: u64,
    /// The same rectangles, as sets of bricks.
    within: [u64; SECTIONS],
}

impl Footprints {
    pub fn new() -> Self {
        Self { reach: [NOWHERE; _], outgrown: 0, within: [0; _] }
    }

    #[inline(always)]
    pub fn touch(&mut self, section: usize, bricks: u64) {
        if bricks & !self.within[section] != 0 {
            self.extend(section, bricks);
        }
    }

    #[cold]
    fn extend(&mut self, section: usize, bricks: u64) {
        let (field, left) = (section / IN_FIELD, (section % IN_FIELD / IN_STRIP * WIDTH) as i64);
        let row = |bit| i64::from(brick_at(section % IN_STRIP, bit)) * BRICK as i64;
        let [low, high] = self.reach[field];
        let low = Point::new(low.x.min(left), low.y.min(row(bricks.trailing_zeros())));
        let high = Point::new(high.x.max(left + WIDTH as i64), high.y.max(row(bricks.ilog2() + 1)));
        let room = SIZE - high;
        self.outgrown |= u64::from(low.x.min(room.x) < PADDING.x || low.y.min(room.y) < PADDING.y) << field;
        self.reach[field] = [low, high];
        let words = from_fn(|section| {
            bricks_before(section, high.y / BRICK as i64) & !bricks_before(section, low.y / BRICK as i64)
        });
        self.strips_mut(field).fill(words);
    }

    /// The addresses in a field's plane of the words within its reach, strip by strip.
    #[inline(always)]
    pub fn addresses(&self, field: usize) -> impl Iterator<Item = Range<usize>> + use<> {
        let [low, high] = self.reach[field];
        let strips = low.x as usize / WIDTH..high.x as usize / WIDTH;
        strips.map(move |strip| strip * STRIDE + low.y as usize..strip * STRIDE + high.y as usize)
    }

    pub fn forget(&mut self, field: usize) {
        self.strips_mut(field).fill([0; _]);
        self.reach[field] = NOWHERE;
        self.outgrown &= !(1 << field);
    }

    /// The words of the strips within a field's reach.
    fn strips_mut(&mut self, field: usize) -> &mut [[u64; IN_STRIP]] {
        let [first, end] = self.reach[field].map(|cell| field * STRIPS + cell.x as usize / WIDTH);
        &mut self.within.as_chunks_mut().0[first..end]
    }
}
