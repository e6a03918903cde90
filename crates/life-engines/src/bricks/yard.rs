//! Several fields, which advance together.

use life_kernel::Vector;

use super::field::{Field, Footprint};
use super::jobs::Jobs;
use super::marks::Marks;
use super::plane::{MARGIN, STRIPS, WORDS};

/// More fields would share the cost of starting each loop further, but crowd the first-level cache.
pub const FIELDS: usize = 8;
/// The generations by which a yard advances. Its two passes bring the bricks back to their places.
pub const LEG: i64 = 2 * MARGIN as i64;

/// The planes of all fields, one after another.
pub(super) type Planes = [u32; FIELDS * WORDS];

pub struct Yard {
    pub(super) cells: AlignedPlanes,
    footprints: [Footprint; FIELDS],
    pub(super) marks: Marks,
    pub(super) jobs: Jobs,
}

/// An allocator clears a strictly aligned block itself, where the system would supply just the pages that soups visit.
pub(super) struct AlignedPlanes(Vec<u32>);

impl AlignedPlanes {
    const CACHE_LINE: usize = 64;

    fn new() -> Self {
        Self(vec![0; FIELDS * WORDS + Self::CACHE_LINE])
    }

    #[inline(always)]
    pub fn get(&mut self) -> &mut Planes {
        let skip = self.0.as_ptr().addr().wrapping_neg() % Self::CACHE_LINE / size_of::<u32>();
        self.0[skip..].first_chunk_mut().expect("there are words to spare")
    }
}

impl Yard {
    pub fn new() -> Box<Self> {
        let (footprints, jobs) = ([Footprint::EMPTY; FIELDS], Jobs::default());
        Box::new(Self { cells: AlignedPlanes::new(), footprints, marks: Marks::new(), jobs })
    }

    #[inline]
    pub fn field(&mut self, index: usize) -> Field<'_> {
        Field {
            cells: &mut self.cells.get().as_chunks_mut().0[index],
            footprint: &mut self.footprints[index],
            marks: &mut self.marks,
            first_strip: index * STRIPS,
        }
    }

    #[inline]
    pub fn footprint(&self, index: usize) -> &Footprint {
        &self.footprints[index]
    }

    /// Lists and gathers the marked bricks, and those above and below them. Still lifes and blinkers have no marks, so
    /// they cost nothing. The second pass of a leg `is_offset`.
    #[inline(always)]
    pub(super) fn begin_pass(&mut self, is_offset: bool) {
        if !is_offset {
            self.footprints.iter_mut().for_each(|footprint| footprint.jobs = 0);
        }
        self.jobs.clear();
        for (strip, marked) in self.marks.drain() {
            let (bricks, before) = (marked | marked << 1 | marked >> 1, self.jobs.addresses.len());
            self.jobs.list(strip, bricks, is_offset);
            let footprint = &mut self.footprints[strip / STRIPS];
            footprint.touch(strip % STRIPS, if is_offset { bricks | bricks << 1 } else { bricks });
            footprint.jobs += self.jobs.addresses.len() - before;
        }
        self.jobs.gather(self.cells.get());
    }

    #[inline(always)]
    pub(super) fn end_pass<V: Vector>(&mut self) {
        self.jobs.mark::<V>(&mut self.marks);
    }
}
