//! 512-bit vectors on x86-64.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::{BIT_OF_INDEX, Vector, checked};

/// VBMI matters only to [`Vector::look_up`] and [`Vector::test_bit`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Avx512<const HAS_VBMI: bool>(__m512i);

impl<const HAS_VBMI: bool> Vector for Avx512<HAS_VBMI> {
    const LANES: usize = 8;
    const HAS_TERNARY: bool = true;

    #[inline(always)]
    fn run<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vbmi,popcnt")]
        fn with_vbmi<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,popcnt")]
        fn compiled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `with_vector` has checked for these features before handing out this type.
        unsafe { if HAS_VBMI { with_vbmi(work) } else { compiled(work) } }
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(checked!(_mm512_set1_epi64(word as i64)))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(checked!(_mm512_and_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(checked!(_mm512_or_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(checked!(_mm512_xor_si512(self.0, other.0)))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(checked!(_mm512_andnot_si512(other.0, self.0)))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(checked!(_mm512_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(checked!(_mm512_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        checked!(_mm512_test_epi64_mask(self.0, self.0)) == 0
    }

    #[inline(always)]
    fn occupied_lanes(self) -> u64 {
        checked!(_mm512_test_epi64_mask(self.0, self.0)).into()
    }

    #[inline(always)]
    fn occupied_bytes(self) -> u64 {
        checked!(_mm512_test_epi8_mask(self.0, self.0))
    }

    #[inline(always)]
    fn lanes_up(self) -> Self {
        Self(checked!(_mm512_alignr_epi64::<7>(self.0, self.0)))
    }

    #[inline(always)]
    fn lanes_after(self, before: Self) -> Self {
        Self(checked!(_mm512_alignr_epi64::<7>(self.0, before.0)))
    }

    #[inline(always)]
    fn lanes_down(self) -> Self {
        Self(checked!(_mm512_alignr_epi64::<1>(self.0, self.0)))
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        [self.pick(other, [0, 2, 4, 6, 8, 10, 12, 14]), self.pick(other, [1, 3, 5, 7, 9, 11, 13, 15])]
    }

    #[inline(always)]
    fn zip(self, odd: Self) -> [Self; 2] {
        [self.pick(odd, [0, 8, 1, 9, 2, 10, 3, 11]), self.pick(odd, [4, 12, 5, 13, 6, 14, 7, 15])]
    }

    #[inline(always)]
    fn deal_halves(mut hand: [Self; 8]) -> [Self; 8] {
        const EVEN: [u32; 16] = [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30];
        for _ in 0..3 {
            let before = hand;
            for pair in 0..4 {
                [hand[pair], hand[pair + 4]] = before[2 * pair].pick_halves(before[2 * pair + 1], EVEN, 1);
            }
        }
        hand
    }

    #[inline(always)]
    fn collect_halves(mut hand: [Self; 8]) -> [Self; 8] {
        const IN_TURNS: [u32; 16] = [0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23];
        for _ in 0..3 {
            let before = hand;
            for pair in 0..4 {
                [hand[2 * pair], hand[2 * pair + 1]] =
                    before[pair].pick_halves(before[pair + 4], IN_TURNS, 8);
            }
        }
        hand
    }

    #[inline(always)]
    fn halves_after(self, before: Self) -> Self {
        Self(checked!(_mm512_alignr_epi32::<15>(self.0, before.0)))
    }

    #[inline(always)]
    fn occupied_halves(self) -> u32 {
        checked!(_mm512_test_epi32_mask(self.0, self.0)).into()
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64]) -> Self {
        if HAS_VBMI {
            return Self(checked!(_mm512_permutexvar_epi8(self.0, cast(*table))));
        }
        // A shuffle reaches 16 entries, so bits 4 and 5 choose among four of them.
        let ([a, b, c, d], entry): ([__m128i; 4], _) = (cast(*table), self.low_nibbles());
        let bit_4 = checked!(_mm512_test_epi8_mask(self.0, _mm512_set1_epi8(16)));
        let bit_5 = checked!(_mm512_test_epi8_mask(self.0, _mm512_set1_epi8(32)));
        let low = checked!(_mm512_shuffle_epi8(_mm512_broadcast_i32x4(a), entry));
        let high = checked!(_mm512_shuffle_epi8(_mm512_broadcast_i32x4(c), entry));
        let low = checked!(_mm512_mask_shuffle_epi8(low, bit_4, _mm512_broadcast_i32x4(b), entry));
        let high = checked!(_mm512_mask_shuffle_epi8(high, bit_4, _mm512_broadcast_i32x4(d), entry));
        Self(checked!(_mm512_mask_blend_epi8(bit_5, low, high)))
    }

    #[inline(always)]
    fn test_bit(self, index: Self, mark: u8) -> Self {
        let bit = match HAS_VBMI {
            true => checked!(_mm512_permutexvar_epi8(index.0, Self::splat(BIT_OF_INDEX).0)),
            false => checked!(_mm512_shuffle_epi8(Self::splat(BIT_OF_INDEX).0, index.low_nibbles())),
        };
        Self(checked!(_mm512_maskz_set1_epi8(_mm512_test_epi8_mask(self.0, bit), mark as i8)))
    }

    #[inline(always)]
    fn ternary<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(checked!(_mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0)))
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        Self::ternary::<0xca>(self, set, clear)
    }

    #[inline(always)]
    fn full_add(a: Self, b: Self, c: Self) -> [Self; 2] {
        [Self::ternary::<0x96>(a, b, c), Self::ternary::<0xe8>(a, b, c)]
    }
}

impl<const HAS_VBMI: bool> Avx512<HAS_VBMI> {
    #[inline(always)]
    fn low_nibbles(self) -> __m512i {
        self.and(Self::splat(0x0f0f_0f0f_0f0f_0f0f)).0
    }

    /// The given lanes of `self` followed by `other`.
    #[inline(always)]
    fn pick(self, other: Self, lanes: [u64; 8]) -> Self {
        Self(checked!(_mm512_permutex2var_epi64(self.0, cast(lanes), other.0)))
    }

    /// The given halves of `self` followed by `other`, and those that lie so much `later`.
    #[inline(always)]
    fn pick_halves(self, other: Self, halves: [u32; 16], later: i32) -> [Self; 2] {
        let later = checked!(_mm512_add_epi32(cast(halves), _mm512_set1_epi32(later)));
        [
            Self(checked!(_mm512_permutex2var_epi32(self.0, cast(halves), other.0))),
            Self(checked!(_mm512_permutex2var_epi32(self.0, later, other.0))),
        ]
    }
}
