//! 128-bit vectors in WebAssembly. A module that uses them runs only where they are, so all this is safe.

use std::arch::wasm32::*;

use bytemuck::{Pod, Zeroable, cast};

use super::{BIT_OF_INDEX, Vector};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Simd128(v128);

impl Vector for Simd128 {
    const LANES: usize = 2;

    #[inline(always)]
    fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(u64x2_splat(word))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(v128_and(self.0, other.0))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(v128_or(self.0, other.0))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(v128_xor(self.0, other.0))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(v128_andnot(self.0, other.0))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(u64x2_shl(self.0, bits))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(u64x2_shr(self.0, bits))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        !v128_any_true(self.0)
    }

    #[inline(always)]
    fn occupied_lanes(self) -> u64 {
        u64x2_bitmask(u64x2_ne(self.0, u64x2_splat(0))).into()
    }

    #[inline(always)]
    fn lanes_up(self) -> Self {
        self.lanes_after(self)
    }

    #[inline(always)]
    fn lanes_after(self, before: Self) -> Self {
        Self(u64x2_shuffle::<1, 2>(before.0, self.0))
    }

    #[inline(always)]
    fn lanes_down(self) -> Self {
        self.lanes_up()
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        [Self(u64x2_shuffle::<0, 2>(self.0, other.0)), Self(u64x2_shuffle::<1, 3>(self.0, other.0))]
    }

    #[inline(always)]
    fn zip(self, odd: Self) -> [Self; 2] {
        self.unzip(odd)
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64]) -> Self {
        // A swizzle gives 0 for an index beyond its 16 entries, so only one quarter of the table answers.
        let (index, quarters) = (v128_and(self.0, u8x16_splat(63)), cast::<_, [v128; 4]>(*table));
        let from = |quarter: u8| {
            Self(u8x16_swizzle(quarters[usize::from(quarter)], v128_xor(index, u8x16_splat(16 * quarter))))
        };
        from(0).or(from(1)).or(from(2).or(from(3)))
    }

    #[inline(always)]
    fn test_bit(self, index: Self, mark: u8) -> Self {
        let bit = u8x16_swizzle(u64x2_splat(BIT_OF_INDEX), v128_and(index.0, u8x16_splat(15)));
        Self(v128_and(u8x16_eq(v128_and(self.0, bit), bit), u8x16_splat(mark)))
    }
}
