//! How far one jump goes.

use super::node::Tag;
use crate::int::Int;

/// A length of 1 to 15 generations, or a higher power of two, and the parity of its start.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Jump {
    /// The length itself up to 16, and then one more for each doubling.
    code: u32,
    pub odd: bool,
}

impl Jump {
    pub fn short(generations: u32, odd: bool) -> Self {
        Self { code: generations, odd }
    }

    /// `exponent` is at least 4.
    pub fn long(exponent: u32, odd: bool) -> Self {
        Self { code: exponent + 12, odd }
    }

    /// The exponent of the least power of two, from 16 up, that is as long.
    pub fn exponent(self) -> u32 {
        self.code.max(16) - 12
    }

    pub fn generations(self) -> Int {
        if self.code < 16 { self.code.into() } else { Int::power_of_two(self.exponent()) }
    }

    /// The generations that a square of the base level goes.
    pub fn base_generations(self) -> u32 {
        self.code.min(16)
    }

    /// Whether a square of `level` goes as far as it can.
    pub fn is_full_at(self, level: u32) -> bool {
        self.code >= level + 10
    }

    /// Full jumps have one tag at a level however long this jump is, so changing speed keeps them.
    #[inline(always)]
    pub fn tag(self, level: u32) -> Tag {
        self.code.min(level + 10) << 1 | Tag::from(self.odd)
    }
}
