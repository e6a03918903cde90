//! Several *fields*, each with one soup, which advance together. They are edited only between legs.

use life_kernel::Vector;
use life_model::cells::set_bits;
use life_model::point::Point;

use super::footprints::Footprints;
use super::jobs::Jobs;
use super::marks::Marks;
use super::plane::{BRICK, BRICKS, CENTRE, MARGIN, Plane, STRIPS, WIDTH, WORDS, corner};
use super::sections::{place, widened};

/// More fields would share the cost of starting each loop further, but crowd the first-level cache.
pub const FIELDS: usize = 8;
/// The generations by which a yard advances. Its two passes bring the bricks back to their places.
pub const LEG: i64 = 2 * MARGIN as i64;

pub struct Yard {
    pub(super) planes: Planes,
    pub(super) footprints: Footprints,
    pub(super) marks: Marks,
    pub(super) jobs: Jobs,
}

/// Those of all fields, one after another. They are aligned by hand, because an allocator would clear an aligned block
/// itself, where the system supplies just the pages that soups visit.
pub(super) struct Planes {
    words: Vec<u32>,
    start: usize,
}

impl Planes {
    fn new() -> Self {
        const CACHE_LINE: usize = 64;
        let words = vec![0; FIELDS * WORDS + CACHE_LINE];
        Self { start: words.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<u32>(), words }
    }

    #[inline(always)]
    pub fn all(&mut self) -> &mut [u32; FIELDS * WORDS] {
        self.words[self.start..].first_chunk_mut().expect("there are words to spare")
    }

    #[inline(always)]
    fn of(&mut self, field: usize) -> &mut Plane {
        &mut self.all().as_chunks_mut().0[field]
    }
}

impl Yard {
    pub fn new() -> Box<Self> {
        let (planes, footprints, marks) = (Planes::new(), Footprints::new(), Marks::new());
        Box::new(Self { planes, footprints, marks, jobs: Jobs::default() })
    }

    /// Cells that are added must then be [woken](Self::wake).
    #[inline]
    pub fn cells(&mut self, field: usize) -> &mut Plane {
        self.planes.of(field)
    }

    /// Has the next pass step a rectangle of at most 32 rows, and all that can see it.
    pub fn wake(&mut self, field: usize, corner: Point, size: Point) {
        let [left, top, width, height] = [corner.x, corner.y, size.x, size.y].map(|number| number as usize);
        let bricks: u32 = (2 << ((top + height - 1) / BRICK - top / BRICK)) - 1;
        for strip in (left - MARGIN) / WIDTH..=(left + width - 1 + MARGIN) / WIDTH {
            let first = ((field * STRIPS + strip) * BRICKS + top / BRICK) as u32;
            self.marks.add(first, [0, bricks, 0]);
            let (section, bit) = place(first);
            self.footprints.touch(section, widened(u64::from(bricks) << bit));
        }
    }

    /// Empties a field that has been woken.
    pub fn clear(&mut self, field: usize) {
        let cells = self.planes.of(field);
        self.footprints.addresses(field).for_each(|addresses| cells[addresses].fill(0));
        self.footprints.forget(field);
        self.marks.forget(field);
    }

    /// The least and greatest coordinates at which a cell has ever lived on a field, or a little more.
    #[inline]
    pub fn reach(&self, field: usize) -> [Point; 2] {
        self.footprints.reach[field]
    }

    /// A bit for each field that its soup has outgrown. Those must be cleared before the next leg.
    #[inline]
    pub fn outgrown(&self) -> u64 {
        self.footprints.outgrown
    }

    /// A field's live cells, counted from [`CENTRE`].
    pub fn live_cells(&mut self, field: usize) -> Vec<Point> {
        let (words, mut cells) = (self.planes.of(field), Vec::new());
        for address in self.footprints.addresses(field).flatten() {
            let columns = set_bits(words[address].into());
            cells.extend(columns.map(|column| corner(address) + Point::new(column.into(), 0) - CENTRE));
        }
        cells
    }

    /// The second pass of a leg `is_offset`.
    #[inline(always)]
    pub(super) fn begin_pass<V: Vector>(&mut self, is_offset: bool) {
        self.jobs.list(&mut self.marks, &mut self.footprints, is_offset);
        self.jobs.gather::<V, _>(self.planes.all());
    }

    #[inline(always)]
    pub(super) fn end_pass<V: Vector>(&mut self) {
        self.jobs.mark::<V>(&mut self.marks);
    }
}
