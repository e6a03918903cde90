//! A word of cells to and from a byte for each, eight bytes at a time.

const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Bit i is `cells[i]`, which is 0 or 1. There are at most 64.
#[inline]
pub(super) fn pack(cells: &[u8]) -> u64 {
    let (eights, rest) = cells.as_chunks();
    let word = rest.iter().rev().fold(0, |word, &cell| word << 1 | u64::from(cell));
    // The product moves the low bit of byte i to bit 56 + i.
    let byte = |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    eights.iter().rev().fold(word, |word, eight| word << 8 | byte(eight))
}

/// The inverse of [`pack`].
pub(super) fn unpack(word: u64) -> [u8; 64] {
    bytemuck::cast(word.to_le_bytes().map(|cells| {
        // Byte i keeps bit i of a copy of the eight cells, and the sum carries any such bit to the top.
        let spread = (u64::from(cells) * LOW_BITS) & 0x8040_2010_0804_0201;
        ((spread + 0x7f * LOW_BITS) >> 7 & LOW_BITS).to_le_bytes()
    }))
}
