//! Alan Hensel's letters for the arrangements of neighbours, up to rotation and reflection.

// The neighbours as a ring, clockwise, so that a quarter turn is a rotation by two bits.
const N: u8 = 1;
const NE: u8 = 2;
const E: u8 = 4;
const SE: u8 = 8;
const S: u8 = 16;
const SW: u8 = 32;
const NW: u8 = 128;

/// Where each neighbour of the ring lies in a table's index.
const TABLE_BITS: [u8; 8] = [7, 6, 3, 0, 1, 2, 5, 8];

/// For 0 to 4 live neighbours, the letters and an example of each. Above 4 they describe the dead ones.
#[rustfmt::skip]
const ARRANGEMENTS: [(&str, &[u8]); 5] = [
    ("", &[0]),
    ("ce", &[NE, N]),
    ("aceikn", &[N | NE, NE | SE, N | E, N | S, N | SE, NE | SW]),
    ("aceijknqry", &[
        N | NE | E, NE | SE | SW, N | E | S, NE | E | SE, N | E | SE,
        N | E | SW, N | NE | SE, N | NE | SW, N | NE | S, N | SE | SW,
    ]),
    ("aceijknqrtwyz", &[
        N | NE | E | SE, NE | SE | SW | NW, !(NE | SE | SW | NW), N | NE | SE | S, N | E | S | SW,
        N | E | SE | SW, NE | E | SE | SW, N | NE | E | SW, N | NE | E | S, N | SE | S | SW,
        NE | E | S | SW, N | NE | SE | SW, N | NE | S | SW,
    ]),
];

/// The letters that may follow a count, in alphabetical order.
pub(super) fn letters(count: usize) -> &'static str {
    ARRANGEMENTS[count.min(8 - count)].0
}

/// The index in [`letters`] of the arrangement of `neighbours`, which are bits of a table's index.
pub(super) fn arrangement(neighbours: usize) -> usize {
    let ring: u8 = (0..8).map(|place| u8::from(neighbours >> TABLE_BITS[place] & 1 == 1) << place).sum();
    let ring = if ring.count_ones() > 4 { !ring } else { ring };
    let mirrored = ring.reverse_bits().rotate_left(1);
    let is_image =
        |&example: &u8| (0..4).any(|turns| [ring, mirrored].contains(&example.rotate_left(2 * turns)));
    let examples = ARRANGEMENTS[ring.count_ones() as usize].1;
    examples.iter().position(is_image).expect("the letters cover every arrangement")
}
