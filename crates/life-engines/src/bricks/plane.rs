//! The cells of one field, about a thousand square.
//!
//! A plane is cut into vertical *strips*, 24 cells wide so that a row fits a word with four of each neighbour's
//! columns, and strips are cut into *bricks* of eight rows. An *address* is the index of a word.

use life_model::point::Point;

/// The rows in a brick.
pub const BRICK: usize = 8;
/// The generations in a pass, which is also how far a change can spread in one.
pub(super) const MARGIN: usize = 4;
pub(super) const WIDTH: usize = 32 - 2 * MARGIN;
/// The bits of a word that are the strip's own columns.
pub(super) const OWN: u32 = ((1 << WIDTH) - 1) << MARGIN;
pub(super) const STRIPS: usize = 56;
/// The bricks in a strip. With no power of two, the middles of strips lie in different sets of the cache.
pub(super) const BRICKS: usize = 138;
/// The words from one strip to the next.
pub(super) const STRIDE: usize = BRICKS * BRICK;
pub(super) const WORDS: usize = STRIPS * STRIDE;

/// Where a soup's origin is.
pub const CENTRE: Point = Point::new((STRIPS / 2 * WIDTH + WIDTH / 2) as i64, (BRICKS / 2 * BRICK) as i64);

/// A bit for each cell, strip by strip. The margins of its words are empty.
pub type Plane = [u32; WORDS];
pub(super) type Brick = [u32; BRICK];

/// The cell of a word's lowest bit.
#[inline]
pub fn corner(address: usize) -> Point {
    Point::new((address / STRIDE * WIDTH) as i64 - MARGIN as i64, (address % STRIDE) as i64)
}

/// The word that holds a cell, and how many of its strip's columns lie to the left.
#[inline]
fn locate(cell: Point) -> (usize, usize) {
    let (x, y) = (cell.x as u32 as usize, cell.y as u32 as usize);
    (x / WIDTH * STRIDE + y, x % WIDTH)
}

/// `N` rows of at least 25 columns, from `corner` on.
#[inline(always)]
pub fn read<const N: usize>(plane: &Plane, corner: Point) -> [u32; N] {
    let (start, skip) = locate(corner);
    let words = &plane[start..][..STRIDE + N];
    let mut rows = [0; N];
    for row in 0..N {
        rows[row] = words[row] >> (MARGIN + skip) | words[STRIDE + row] >> MARGIN << (WIDTH - skip);
    }
    rows
}

/// Whether nothing lives in a rectangle, whose `size` is at most 32 each way.
#[inline(always)]
pub(super) fn is_empty(plane: &Plane, corner: Point, size: Point) -> bool {
    let (start, skip) = locate(corner);
    let (words, columns) = (&plane[start..][..2 * STRIDE + 32], ((1u64 << size.x) - 1) << (MARGIN + skip));
    let [west, middle, east] = [0, 1, 2].map(|strip| (columns >> (strip * WIDTH)) as u32);
    let mut cells = 0;
    for row in 0..32 {
        let any = words[row] & west | words[STRIDE + row] & middle | words[2 * STRIDE + row] & east;
        cells |= if (row as i32) < size.y as i32 { any } else { 0 };
    }
    cells == 0
}

/// Brings to life some cells of a row, from `first` on.
#[inline]
pub fn set(plane: &mut Plane, first: Point, cells: u16) {
    let (address, skip) = locate(first);
    plane[address] |= u32::from(cells) << (MARGIN + skip) & OWN;
    plane[address + STRIDE] |= u32::from(cells) >> (WIDTH - skip) << MARGIN;
}

/// Inverts the cells that `rows` give, from `corner` on. They are at most 25 columns wide.
#[inline(always)]
pub fn flip<const N: usize>(plane: &mut Plane, corner: Point, rows: [u32; N]) {
    let (start, skip) = locate(corner);
    let words = &mut plane[start..][..STRIDE + N];
    for row in 0..N {
        words[row] ^= rows[row] << (MARGIN + skip) & OWN;
        words[STRIDE + row] ^= rows[row] >> (WIDTH - skip) << MARGIN;
    }
}

/// The eight rows from `address` on, with the neighbouring strips' columns in their margins.
#[inline(always)]
pub(super) fn gather<const N: usize>(words: &[u32; N], address: usize) -> Brick {
    assert!((STRIDE..N - STRIDE - BRICK).contains(&address));
    let mut brick = [0; BRICK];
    for (row, word) in (address..).zip(&mut brick) {
        *word = words[row - STRIDE] >> WIDTH | words[row] | words[row + STRIDE] << WIDTH;
    }
    brick
}
