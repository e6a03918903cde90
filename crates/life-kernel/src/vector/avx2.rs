//! 256-bit vectors on x86-64.
#![allow(unsafe_code)]

use std::arch::asm;
use std::arch::x86_64::*;

use bytemuck::{Pod, Zeroable, cast};

use super::{BIT_OF_INDEX, Vector, checked};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Avx2(__m256i);

/// Hides where a vector came from. Left to itself, the compiler merges consecutive shuffles into three
/// times as many slower ones.
#[inline]
#[target_feature(enable = "avx2")]
fn opaque(mut vector: __m256i) -> __m256i {
    // SAFETY: the assembly is a comment.
    unsafe { asm!("/* {} */", inout(ymm_reg) vector, options(pure, nomem, nostack, preserves_flags)) };
    vector
}

impl Vector for Avx2 {
    const LANES: usize = 4;

    #[inline(always)]
    fn run<T>(work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,popcnt")]
        fn compiled<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `with_vector` has checked for these features before handing out this type.
        unsafe { compiled(work) }
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(checked!(_mm256_set1_epi64x(word as i64)))
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self(checked!(_mm256_and_si256(self.0, other.0)))
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        Self(checked!(_mm256_or_si256(self.0, other.0)))
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        Self(checked!(_mm256_xor_si256(self.0, other.0)))
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(checked!(_mm256_andnot_si256(other.0, self.0)))
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(checked!(_mm256_sll_epi64(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(checked!(_mm256_srl_epi64(self.0, _mm_cvtsi32_si128(bits as i32))))
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        checked!(_mm256_testz_si256(self.0, self.0)) == 1
    }

    #[inline(always)]
    fn occupied_lanes(self) -> u64 {
        let empty = checked!(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()));
        checked!(_mm256_movemask_pd(cast(empty))) as u64 ^ 0b1111
    }

    #[inline(always)]
    fn occupied_bytes(self) -> u64 {
        (!checked!(_mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, _mm256_setzero_si256()))) as u32).into()
    }

    #[inline(always)]
    fn lanes_up(self) -> Self {
        Self(checked!(_mm256_permute4x64_epi64::<0b10_01_00_11>(self.0)))
    }

    #[inline(always)]
    fn lanes_after(self, before: Self) -> Self {
        let straddle = checked!(opaque(_mm256_permute2x128_si256::<0x21>(before.0, self.0)));
        Self(checked!(_mm256_alignr_epi8::<8>(self.0, straddle)))
    }

    #[inline(always)]
    fn lanes_down(self) -> Self {
        Self(checked!(_mm256_permute4x64_epi64::<0b00_11_10_01>(self.0)))
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        let low = checked!(opaque(_mm256_permute2x128_si256::<0x20>(self.0, other.0)));
        let high = checked!(opaque(_mm256_permute2x128_si256::<0x31>(self.0, other.0)));
        checked!([
            Self(opaque(_mm256_unpacklo_epi64(low, high))),
            Self(opaque(_mm256_unpackhi_epi64(low, high)))
        ])
    }

    #[inline(always)]
    fn zip(self, odd: Self) -> [Self; 2] {
        let low = checked!(opaque(_mm256_unpacklo_epi64(self.0, odd.0)));
        let high = checked!(opaque(_mm256_unpackhi_epi64(self.0, odd.0)));
        [
            Self(checked!(opaque(_mm256_permute2x128_si256::<0x20>(low, high)))),
            Self(checked!(opaque(_mm256_permute2x128_si256::<0x31>(low, high)))),
        ]
    }

    #[inline(always)]
    fn deal_halves(hand: [Self; 8]) -> [Self; 8] {
        let (mut pairs, mut fours, mut dealt) = (hand, hand, hand);
        for index in [0, 2, 4, 6] {
            let (a, b) = (hand[index].0, hand[index + 1].0);
            pairs[index] = Self(checked!(opaque(_mm256_unpacklo_epi32(a, b))));
            pairs[index + 1] = Self(checked!(opaque(_mm256_unpackhi_epi32(a, b))));
        }
        for (from, to) in [(0, 0), (1, 2), (4, 4), (5, 6)] {
            let (a, b) = (pairs[from].0, pairs[from + 2].0);
            fours[to] = Self(checked!(opaque(_mm256_unpacklo_epi64(a, b))));
            fours[to + 1] = Self(checked!(opaque(_mm256_unpackhi_epi64(a, b))));
        }
        for index in 0..4 {
            let (a, b) = (fours[index].0, fours[index + 4].0);
            dealt[index] = Self(checked!(opaque(_mm256_permute2x128_si256::<0x20>(a, b))));
            dealt[index + 4] = Self(checked!(opaque(_mm256_permute2x128_si256::<0x31>(a, b))));
        }
        dealt
    }

    /// Eight vectors of eight halves are a square, so dealing transposes them.
    #[inline(always)]
    fn collect_halves(hand: [Self; 8]) -> [Self; 8] {
        Self::deal_halves(hand)
    }

    #[inline(always)]
    fn halves_after(self, before: Self) -> Self {
        let straddle = checked!(opaque(_mm256_permute2x128_si256::<0x21>(before.0, self.0)));
        Self(checked!(_mm256_alignr_epi8::<12>(self.0, straddle)))
    }

    #[inline(always)]
    fn occupied_halves(self) -> u32 {
        let empty = checked!(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()));
        checked!(_mm256_movemask_ps(cast(empty))) as u32 ^ 0xff
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64]) -> Self {
        // A shuffle reaches 16 entries, and a blend chooses by each byte's top bit.
        let [a, b, c, d]: [__m128i; 4] = cast(*table);
        let (entry, bit_4, bit_5) =
            (self.and(Self::splat(0x0f0f_0f0f_0f0f_0f0f)).0, self.shl(3).0, self.shl(2).0);
        let a = checked!(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(a), entry));
        let b = checked!(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(b), entry));
        let c = checked!(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(c), entry));
        let d = checked!(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(d), entry));
        let (low, high) = checked!((_mm256_blendv_epi8(a, b, bit_4), _mm256_blendv_epi8(c, d, bit_4)));
        Self(checked!(_mm256_blendv_epi8(low, high, bit_5)))
    }

    #[inline(always)]
    fn test_bit(self, index: Self, mark: u8) -> Self {
        let index = index.and(Self::splat(0x0f0f_0f0f_0f0f_0f0f));
        let bit = Self(checked!(_mm256_shuffle_epi8(Self::splat(BIT_OF_INDEX).0, index.0)));
        Self(checked!(_mm256_and_si256(
            _mm256_cmpeq_epi8(self.and(bit).0, bit.0),
            _mm256_set1_epi8(mark as i8)
        )))
    }
}
