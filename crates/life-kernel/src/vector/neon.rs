//! 128-bit vectors on 64-bit Arm.
#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::{BIT_OF_INDEX, Vector, checked};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Neon(uint64x2_t);

impl Vector for Neon {
    const LANES: usize = 2;

    #[inline(always)]
    fn run<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "neon")]
        fn compiled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `with_vector` has checked for these features before handing out this type.
        unsafe { compiled(work) }
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(checked!(vdupq_n_u64(word)))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(checked!(vandq_u64(self.0, other.0)))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(checked!(vorrq_u64(self.0, other.0)))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(checked!(veorq_u64(self.0, other.0)))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(checked!(vbicq_u64(self.0, other.0)))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(checked!(vshlq_u64(self.0, vdupq_n_s64(bits.into()))))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(checked!(vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits)))))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        checked!(vmaxvq_u32(cast(self))) == 0
    }

    #[inline(always)]
    fn occupied_lanes(self) -> u64 {
        checked!(vaddvq_u64(vandq_u64(vtstq_u64(self.0, self.0), cast([1u64, 2]))))
    }

    #[inline(always)]
    fn lanes_up(self) -> Self {
        Self(checked!(vextq_u64::<1>(self.0, self.0)))
    }

    #[inline(always)]
    fn lanes_after(self, before: Self) -> Self {
        Self(checked!(vextq_u64::<1>(before.0, self.0)))
    }

    #[inline(always)]
    fn lanes_down(self) -> Self {
        self.lanes_up()
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        checked!([Self(vuzp1q_u64(self.0, other.0)), Self(vuzp2q_u64(self.0, other.0))])
    }

    #[inline(always)]
    fn zip(self, odd: Self) -> [Self; 2] {
        self.unzip(odd)
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64]) -> Self {
        cast(checked!(vqtbl4q_u8(cast(*table), cast(self.and(Self::splat(0x3f3f_3f3f_3f3f_3f3f))))))
    }

    #[inline(always)]
    fn test_bit(self, index: Self, mark: u8) -> Self {
        let index = index.and(Self::splat(0x0f0f_0f0f_0f0f_0f0f));
        let bit = checked!(vqtbl1q_u8(cast(Self::splat(BIT_OF_INDEX)), cast(index)));
        cast(checked!(vandq_u8(vtstq_u8(cast(self), bit), vdupq_n_u8(mark))))
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        Self(checked!(vbslq_u64(self.0, set.0, clear.0)))
    }

    #[inline(always)]
    fn full_add(a: Self, b: Self, c: Self) -> [Self; 2] {
        let differ = a.xor(b);
        [differ.xor(c), differ.select(c, a)]
    }
}
