//! How a row is kept on the card: in windows of 128 cells, interleaved over four words.

/// Bit j of word i is the window's cell 4j + i.
pub(super) type BitWindow = [u32; 4];

/// The cells on each side of a window that belong to its neighbours, and so the generations in a pass. It
/// is a multiple of 4. More would spare memory traffic, and leave less of the work useful.
pub(super) const MARGIN: usize = 12;
/// The cells that are a window's own.
pub(super) const OWN: usize = 128 - 2 * MARGIN;

/// The words of a plain row that has room for `columns` windows, with some to spare.
pub(super) fn pitch(columns: usize) -> usize {
    columns * OWN / 64 + 3
}

pub(super) fn pack(plain: &[u64], windows: &mut [BitWindow]) {
    for (window, x) in windows.iter_mut().zip((0..).step_by(OWN)) {
        let word = |at: usize| ((u128::from(plain[at + 1]) << 64 | u128::from(plain[at])) >> (x % 64)) as u64;
        let own = (u128::from(word(x / 64 + 1)) << 64 | u128::from(word(x / 64))) << (2 * MARGIN) >> MARGIN;
        let (low, high) = (own as u64, (own >> 64) as u64);
        *window = std::array::from_fn(|word| gather(low >> word) | gather(high >> word) << 16);
    }
}

/// `plain` starts empty.
pub(super) fn unpack(windows: &[BitWindow], plain: &mut [u64]) {
    for (window, x) in windows.iter().zip((0..).step_by(OWN)).filter(|(window, _)| **window != [0; 4]) {
        let half = |shift: u32| (0..4).fold(0, |all, word| all | spread(window[word] >> shift) << word);
        let own = (u128::from(half(16)) << 64 | u128::from(half(0))) >> MARGIN;
        for (at, word) in [(x / 64, own as u64), (x / 64 + 1, (own >> 64) as u64)] {
            let shifted = u128::from(word) << (x % 64);
            plain[at] |= shifted as u64;
            plain[at + 1] |= (shifted >> 64) as u64;
        }
    }
}

/// Every fourth bit, packed into 16.
fn gather(bits: u64) -> u32 {
    let bits = bits & 0x1111_1111_1111_1111;
    let bits = (bits | bits >> 3) & 0x0303_0303_0303_0303;
    let bits = (bits | bits >> 6) & 0x000f_000f_000f_000f;
    let bits = (bits | bits >> 12) & 0x0000_00ff_0000_00ff;
    (bits | bits >> 24) as u32 & 0xffff
}

/// The low 16 bits, four places apart.
fn spread(bits: u32) -> u64 {
    let bits = u64::from(bits & 0xffff);
    let bits = (bits | bits << 24) & 0x0000_00ff_0000_00ff;
    let bits = (bits | bits << 12) & 0x000f_000f_000f_000f;
    let bits = (bits | bits << 6) & 0x0303_0303_0303_0303;
    (bits | bits << 3) & 0x1111_1111_1111_1111
}
