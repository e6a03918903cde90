//! Sets of bricks, in one word each.
//!
//! Bricks are numbered through the whole yard, and cut into *sections*, three to a strip. A section's word starts a
//! brick early and goes on into the next section, so it has room for any run that starts in the section, and for the
//! bricks around that. A brick may thus be in the words of two sections. It is then stepped twice, to the same effect.

use super::plane::{BRICKS, STRIPS};
use super::yard::FIELDS;

/// With a longest run and a brick on each side, it leaves the word's top bit free for a carry.
const SECTION: usize = 46;
pub(super) const IN_STRIP: usize = BRICKS / SECTION;
pub(super) const IN_FIELD: usize = STRIPS * IN_STRIP;
pub(super) const SECTIONS: usize = FIELDS * IN_FIELD;

const _: () = assert!(BRICKS.is_multiple_of(SECTION) && SECTION + super::jobs::RUN + 1 < 64);

/// A brick's section, and its bit there.
#[inline(always)]
pub(super) fn place(brick: u32) -> (usize, u32) {
    ((brick / SECTION as u32) as usize, brick % SECTION as u32 + 1)
}

/// The inverse of [`place`], for any bit.
#[inline(always)]
pub(super) fn brick_at(section: usize, bit: u32) -> u32 {
    (section * SECTION) as u32 + bit - 1
}

/// The bits of a section's word, other than the top one, for the bricks before `end`.
#[inline(always)]
pub(super) fn bricks_before(section: usize, end: i64) -> u64 {
    (1 << (end + 1 - (section * SECTION) as i64).clamp(0, 63)) - 1
}

/// The bricks, and those above and below them.
#[inline(always)]
pub(super) fn widened(bricks: u64) -> u64 {
    bricks | bricks << 1 | bricks >> 1
}
