//! The patch of plane on which one soup runs.

use life_model::cells::set_bits;
use life_model::point::Point;

use super::marks::Marks;
use super::plane::{BRICK, CENTRE, MARGIN, Plane, STRIDE, STRIPS, WIDTH, corner, flip, locate};

/// The strips and bricks in which cells may change. The rest is padding, which spares the loops their edge cases.
const INNER_STRIPS: u64 = ((1 << (STRIPS - 10)) - 1) << 5;
const INNER_BRICKS: u128 = (u128::MAX >> 16) << 8;
/// More jobs than this in a leg are an explosion, which other engines handle better.
const MOST_JOBS: usize = 2048;

/// Where a soup has been at work.
pub struct Footprint {
    /// For each strip, the bricks that have been part of a pass. Nothing lives in their outermost rows.
    touched: [u128; STRIPS],
    /// The same, laid over each other in both directions.
    strips: u64,
    bricks: u128,
    /// The bricks that the last leg stepped.
    pub(super) jobs: usize,
}

impl Footprint {
    pub(super) const EMPTY: Self = Self { touched: [0; _], strips: 0, bricks: 0, jobs: 0 };

    #[inline(always)]
    pub(super) fn touch(&mut self, strip: usize, bricks: u128) {
        self.touched[strip] |= bricks;
        self.strips |= 1 << strip;
        self.bricks |= bricks;
    }

    /// Whether the last leg had nothing to do. Unless cells are added, all then has period 1 or 2 for ever.
    #[inline]
    pub fn is_quiet(&self) -> bool {
        self.jobs == 0
    }

    /// Whether the soup has outgrown the field. The padding leaves room for one more leg.
    #[inline]
    pub fn is_outgrown(&self) -> bool {
        self.strips & !INNER_STRIPS != 0 || self.bricks & !INNER_BRICKS != 0 || self.jobs > MOST_JOBS
    }

    /// The least and greatest coordinates at which a cell has ever lived, or a little more.
    #[inline]
    pub fn reach(&self) -> [Point; 2] {
        let point = |strip: u32, brick: u32| {
            Point::new(i64::from(strip) * WIDTH as i64, i64::from(brick) * BRICK as i64)
        };
        [
            point(self.strips.trailing_zeros(), self.bricks.trailing_zeros()),
            point(self.strips.ilog2() + 1, self.bricks.ilog2() + 1),
        ]
    }

    /// Visits the address of every brick in which a cell may live, in order.
    #[inline(always)]
    pub(super) fn each_brick(&self, mut visit: impl FnMut(usize)) {
        for strip in set_bits(self.strips).map(|strip| strip as usize) {
            let mut bricks = self.touched[strip];
            while bricks != 0 {
                // One word nearly always holds them all.
                let first = bricks.trailing_zeros();
                let word = (bricks >> first) as u64;
                bricks ^= u128::from(word) << first;
                set_bits(word).for_each(|brick| visit(strip * STRIDE + (first + brick) as usize * BRICK));
            }
        }
    }
}

/// One of a yard's fields, between two legs.
pub struct Field<'a> {
    pub cells: &'a mut Plane,
    pub footprint: &'a mut Footprint,
    pub(super) marks: &'a mut Marks,
    /// Its first strip's number in the yard.
    pub(super) first_strip: usize,
}

impl Field<'_> {
    pub fn clear(&mut self) {
        self.footprint.each_brick(|address| self.cells[address..][..BRICK].fill(0));
        self.marks.forget(self.first_strip..self.first_strip + STRIPS);
        *self.footprint = Footprint::EMPTY;
    }

    /// Brings a cell to life. It must then be [woken](Self::wake).
    #[inline]
    pub fn set(&mut self, cell: Point) {
        let (address, skip) = locate(cell);
        self.cells[address] |= 1 << (MARGIN + skip);
    }

    /// Has the next pass step a rectangle, and all that can see it.
    pub fn wake(&mut self, corner: Point, size: Point) {
        let [left, top, width, height] = [corner.x, corner.y, size.x, size.y].map(|number| number as usize);
        let bricks: u128 = (2 << ((top + height - 1) / BRICK)) - (1 << (top / BRICK));
        for strip in (left - MARGIN) / WIDTH..=(left + width - 1 + MARGIN) / WIDTH {
            self.marks.add(self.first_strip + strip, [bricks]);
            self.footprint.touch(strip, bricks | bricks << 1 | bricks >> 1);
        }
    }

    /// Adds cells where none live, in a square of side 8.
    pub fn insert(&mut self, corner: Point, rows: [u32; 8]) {
        flip(self.cells, corner, rows);
        self.wake(corner, Point::new(8, 8));
    }

    /// The live cells, counted from [`CENTRE`].
    pub fn live_cells(&self) -> Vec<Point> {
        let mut cells = Vec::new();
        self.footprint.each_brick(|first| {
            for address in first..first + BRICK {
                let columns = set_bits(self.cells[address].into());
                cells.extend(columns.map(|column| corner(address) + Point::new(column.into(), 0) - CENTRE));
            }
        });
        cells
    }
}
