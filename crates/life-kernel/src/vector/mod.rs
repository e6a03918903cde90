//! The few vector operations that the kernel is written in, once for each instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod choose;
mod halves;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod simd128;

use bytemuck::Pod;
pub(super) use choose::{VectorUser, with_byte_vector, with_vector};

/// The words in the widest vector.
pub(super) const MAX_LANES: usize = 8;

/// `LANES` 64-bit words, operated on together.
///
/// The implementing types are private to this module and reach other code only through `with_vector`,
/// which has checked that the processor has their instructions. That is what makes these methods safe.
/// They are fast only when inlined into [`Vector::run`], so code that uses them is `#[inline(always)]`.
pub trait Vector: Pod + Send + Sync {
    const LANES: usize;
    /// Whether [`Vector::ternary`] is one instruction.
    const HAS_TERNARY: bool = false;

    /// Compiles `work`, which must be `#[inline(always)]`, for this instruction set and calls it.
    fn run<T>(work: impl FnOnce() -> T) -> T;

    fn splat(word: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;
    /// Shifts each lane toward its high bits. `bits` should be a constant below 64.
    fn shl(self, bits: u32) -> Self;
    fn shr(self, bits: u32) -> Self;
    fn is_zero(self) -> bool;
    /// A bit for each lane that is not zero.
    fn occupied_lanes(self) -> u64;

    /// The same for each byte, from the lowest of the first lane.
    #[inline(always)]
    fn occupied_bytes(self) -> u64 {
        const LOW_BITS: u64 = 0x7f7f_7f7f_7f7f_7f7f;
        /// A product with this has the top bits of all eight bytes in its top byte.
        const COLLECTOR: u64 = 0x0002_0408_1020_4081;
        let of_lane =
            |lane: u64| ((((lane & LOW_BITS) + LOW_BITS) | lane) & !LOW_BITS).wrapping_mul(COLLECTOR) >> 56;
        bytemuck::cast_slice(&[self]).iter().rev().fold(0, |bytes, &lane| bytes << 8 | of_lane(lane))
    }

    /// Moves each lane to the next higher one, and the last to the first.
    fn lanes_up(self) -> Self;
    fn lanes_down(self) -> Self;
    /// Moves each lane to the next higher one, and the last lane of `before` to the first.
    fn lanes_after(self, before: Self) -> Self;
    /// The even and the odd lanes of `self` followed by `other`.
    fn unzip(self, other: Self) -> [Self; 2];
    /// The inverse of [`Vector::unzip`].
    fn zip(self, odd: Self) -> [Self; 2];

    /// Takes the vectors as one list of 32-bit *halves* of lanes, and deals those out to the vectors in turn.
    #[inline(always)]
    fn deal_halves(hand: [Self; 8]) -> [Self; 8] {
        halves::deal(hand)
    }

    /// The inverse of [`Vector::deal_halves`].
    #[inline(always)]
    fn collect_halves(hand: [Self; 8]) -> [Self; 8] {
        halves::collect(hand)
    }

    /// As [`Vector::lanes_after`], by one half.
    #[inline(always)]
    fn halves_after(self, before: Self) -> Self {
        halves::after(self, before)
    }

    /// A bit for each half that is not zero.
    #[inline(always)]
    fn occupied_halves(self) -> u32 {
        halves::occupied(self)
    }

    /// For each byte, the entry of `table` that its low six bits select.
    fn look_up(self, table: &[u8; 64]) -> Self;
    /// For each byte, `mark` if the bit is set that the low three bits of `index`'s byte select, else 0.
    fn test_bit(self, index: Self, mark: u8) -> Self;

    /// Any function of three bits: bit 4a + 2b + c of `TABLE` is its value.
    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let [none, all] = [Self::splat(0), Self::splat(u64::MAX)];
        let of_c = [none, c.xor(all), c, all];
        let case = [0, 2, 4, 6].map(|shift| of_c[(TABLE >> shift & 3) as usize]);
        a.select(b.select(case[3], case[2]), b.select(case[1], case[0]))
    }

    /// `set` where `self` has a 1, and `clear` elsewhere.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        self.and(set).or(clear.and_not(self))
    }

    /// Adds three bits, giving the sum's low and high bits.
    #[inline(always)]
    fn full_add(a: Self, b: Self, c: Self) -> [Self; 2] {
        let differ = a.xor(b);
        [differ.xor(c), a.and(b).or(differ.and(c))]
    }
}

/// The one place where intrinsics are called.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
macro_rules! checked {
    ($intrinsics:expr) => {
        // SAFETY: these intrinsics touch only registers, and `with_vector` has checked that the
        // processor has them before handing out the type whose method this is.
        unsafe { $intrinsics }
    };
}
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
use checked;

/// Byte n is 1 << (n mod 8), in any vector that repeats this word.
const BIT_OF_INDEX: u64 = 0x8040_2010_0804_0201;
