//! Where each field's soup has been at work.

use life_model::cells::set_bits;
use life_model::point::Point;

use super::plane::{BRICK, STRIDE, STRIPS, WIDTH};
use super::sections::{IN_FIELD, IN_STRIP, SECTION, SECTIONS, brick_at};
use super::yard::FIELDS;

/// Cells may not change this near a field's edges. That spares the loops their edge cases, and leaves room for a ship
/// to land and one more leg.
const PADDING: Point = Point::new(5 * WIDTH as i64, 13 * BRICK as i64);
const SIZE: Point = Point::new((STRIPS * WIDTH) as i64, STRIDE as i64);
const NOWHERE: [Point; 2] = [SIZE, Point::ZERO];

pub(super) struct Footprints {
    /// The bricks that have been part of a pass. Nothing lives in their outermost rows.
    touched: [u64; SECTIONS],
    /// The first cell, and the one past the last, of the rectangle around each field's.
    pub reach: [[Point; 2]; FIELDS],
    /// A bit for each field where that is in the padding.
    pub outgrown: u64,
}

impl Footprints {
    pub fn new() -> Self {
        Self { touched: [0; _], reach: [NOWHERE; _], outgrown: 0 }
    }

    #[inline(always)]
    pub fn touch(&mut self, section: usize, bricks: u64) {
        if bricks & !self.touched[section] != 0 {
            std::hint::cold_path();
            self.extend(section, bricks);
        }
    }

    #[inline(always)]
    fn extend(&mut self, section: usize, bricks: u64) {
        self.touched[section] |= bricks;
        let (field, left) = (section / IN_FIELD, (section % IN_FIELD / IN_STRIP * WIDTH) as i64);
        let row = |bit| i64::from(brick_at(section % IN_STRIP, bit)) * BRICK as i64;
        let [low, high] = &mut self.reach[field];
        *low = Point::new(low.x.min(left), low.y.min(row(bricks.trailing_zeros())));
        *high = Point::new(high.x.max(left + WIDTH as i64), high.y.max(row(bricks.ilog2() + 1)));
        let room = SIZE - *high;
        self.outgrown |= u64::from(low.x.min(room.x) < PADDING.x || low.y.min(room.y) < PADDING.y) << field;
    }

    /// Visits the address in its plane of every brick of a field in which a cell may live, once and in order.
    #[inline(always)]
    pub fn each_brick(&self, field: usize, mut visit: impl FnMut(usize)) {
        let [low, high] = self.reach[field];
        for strip in low.x as usize / WIDTH..high.x as usize / WIDTH {
            let mut overlap = 0;
            for section in (0..IN_STRIP).map(|index| strip * IN_STRIP + index) {
                let touched = self.touched[field * IN_FIELD + section];
                let bricks = touched & ((1 << SECTION) - 1) | overlap;
                overlap = touched >> SECTION;
                set_bits(bricks).for_each(|bit| visit(brick_at(section, bit) as usize * BRICK));
            }
        }
    }

    pub fn forget(&mut self, field: usize) {
        let [low, high] = std::mem::replace(&mut self.reach[field], NOWHERE);
        let [first, end] = [low, high].map(|cell| field * IN_FIELD + cell.x as usize / WIDTH * IN_STRIP);
        self.touched[first..end].fill(0);
        self.outgrown &= !(1 << field);
    }
}
