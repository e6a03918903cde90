//! Which bricks can see a cell that differs from two generations ago.
//!
//! Each brick has a byte for its own word and one for each neighbour's, so a mark is a plain store.

use bytemuck::{Zeroable, cast_slice_mut};
use life_kernel::Vector;

/// The bricks in a strip. A brick's *slot* is its number among those of all strips.
pub(crate) const SLOTS: usize = 128;
pub(super) const STRIPS: usize = 30;

#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct BrickMarks([[u8; STRIPS * SLOTS]; 3]);

/// Vectors count a word's bytes from its lowest.
#[inline(always)]
fn byte(slot: usize) -> usize {
    if cfg!(target_endian = "big") { slot ^ 7 } else { slot }
}

impl BrickMarks {
    /// Notes whether a brick has changed at its west edge, anywhere, and at its east edge.
    #[inline(always)]
    pub fn note(&mut self, slot: usize, [west, anywhere, east]: [bool; 3]) {
        self.0[0][byte(slot) - SLOTS] = west.into();
        self.0[1][byte(slot)] = anywhere.into();
        self.0[2][byte(slot) + SLOTS] = east.into();
    }

    #[inline]
    pub fn mark(&mut self, slot: usize) {
        self.0[1][byte(slot)] = 1;
    }

    #[inline(always)]
    pub fn is_marked(&self, slot: usize) -> bool {
        self.0.iter().fold(0, |any, marks| any | marks[byte(slot)]) != 0
    }

    /// Clears a strip's marks, and gives a bit for each brick that had any.
    #[inline(always)]
    pub fn take<V: Vector>(&mut self, strip: usize) -> u128 {
        let mut bricks = 0;
        for first in (0..SLOTS).step_by(size_of::<V>()) {
            let mut any = V::splat(0);
            for marks in &mut self.0 {
                let marks = &mut cast_slice_mut::<_, V>(marks)[(strip * SLOTS + first) / size_of::<V>()];
                any = any.or(std::mem::replace(marks, V::splat(0)));
            }
            bricks |= u128::from(any.occupied_bytes()) << first;
        }
        bricks
    }
}
