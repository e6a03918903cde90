//! Plain 64-bit words, for any processor.

use super::{BIT_OF_INDEX, Vector};

impl Vector for u64 {
    const LANES: usize = 1;

    #[inline(always)]
    fn run<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn is_zero(self) -> bool {
        self == 0
    }

    #[inline(always)]
    fn occupied_lanes(self) -> u64 {
        (self != 0).into()
    }

    #[inline(always)]
    fn lanes_up(self) -> Self {
        self
    }

    #[inline(always)]
    fn lanes_after(self, before: Self) -> Self {
        before
    }

    #[inline(always)]
    fn lanes_down(self) -> Self {
        self
    }

    #[inline(always)]
    fn unzip(self, other: Self) -> [Self; 2] {
        [self, other]
    }

    #[inline(always)]
    fn zip(self, odd: Self) -> [Self; 2] {
        [self, odd]
    }

    #[inline(always)]
    fn look_up(self, table: &[u8; 64]) -> Self {
        Self::from_le_bytes(self.to_le_bytes().map(|byte| table[usize::from(byte % 64)]))
    }

    #[inline(always)]
    fn test_bit(self, index: Self, mark: u8) -> Self {
        let bits = index.to_le_bytes().map(|byte| BIT_OF_INDEX.to_le_bytes()[usize::from(byte % 8)]);
        let tested = (self & Self::from_le_bytes(bits)).to_le_bytes();
        Self::from_le_bytes(tested.map(|byte| if byte == 0 { 0 } else { mark }))
    }
}
