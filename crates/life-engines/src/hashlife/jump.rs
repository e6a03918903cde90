//! How far one jump goes.

use life_model::int::Int;

use super::node::Tag;

/// A length that is a power of two or less than a base jump, and the parity of its start. A *base jump* is as
/// far as the kernel takes four leaves.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Jump {
    /// The length itself up to a base jump, and then one more for each doubling.
    code: u32,
    /// The exponent of a base jump.
    base: u32,
    pub odd: bool,
}

impl Jump {
    pub fn short(generations: u32, base: u32, odd: bool) -> Self {
        Self { code: generations, base, odd }
    }

    /// `exponent` is at least `base`.
    pub fn long(exponent: u32, base: u32, odd: bool) -> Self {
        Self { code: (1 << base) + exponent - base, base, odd }
    }

    /// The exponent of the least power of two, from a base jump up, that is as long.
    pub fn exponent(self) -> u32 {
        self.code.saturating_sub(1 << self.base) + self.base
    }

    pub fn is_longer_than_base(self) -> bool {
        self.code > 1 << self.base
    }

    pub fn generations(self) -> Int {
        if self.is_longer_than_base() { Int::power_of_two(self.exponent()) } else { self.code.into() }
    }

    /// The level of the squares, four leaves each, that the kernel computes.
    pub fn base_level(self) -> u32 {
        self.base + 2
    }

    /// The generations that a square of the base level goes.
    pub fn base_generations(self) -> u32 {
        self.code.min(1 << self.base)
    }

    /// Whether a square of `level` goes as far as it can.
    pub fn is_full_at(self, level: u32) -> bool {
        self.code >= self.full_code(level)
    }

    /// Full jumps have one tag at a level however long this jump is, so changing speed keeps them.
    #[inline(always)]
    pub fn tag(self, level: u32) -> Tag {
        self.code.min(self.full_code(level)) << 1 | Tag::from(self.odd)
    }

    #[inline(always)]
    fn full_code(self, level: u32) -> u32 {
        Self::long(level - 2, self.base, self.odd).code
    }
}
