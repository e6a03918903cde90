//! Advances HashLife's windows under the rules whose cells are costly, by remembering smaller squares.
//!
//! It is HashLife's recursion for two more levels. Where a window is new, most of its 8×8 squares are not, and hardly
//! any of its 4×4 ones. These tables are only caches: a square has one slot, and takes it from whatever was there.

use bytemuck::{Pod, Zeroable, cast, cast_slice};
use life_model::cells::set_bits;

use super::changes::NARROWEST;
use super::interface::CellRule;
use super::window::{ByteWindow, chunk};

const SIDE: usize = NARROWEST;
/// A table starts small, since many runs are brief, and stops growing while it fits a core's cache.
const FIRST_SLOTS: usize = 1 << 8;
const MOST_BYTES: usize = 1 << 19;

/// The powers of an odd number with well mixed bits. A hash takes their products side by side.
const FACTORS: [u64; 8] = {
    let (mut factors, mut index) = ([0; 8], 0);
    while index < 8 {
        factors[index] = 0x9e37_79b9_7f4a_7c15_u64.wrapping_pow(index as u32 + 1);
        index += 1;
    }
    factors
};

/// A square is its four quarters in reading order, down to the cells.
type Two = u32;
type Four = [Two; 4];

#[derive(Clone, Default)]
pub(super) struct Memo {
    fours: Cache<Two>,
    eights: Cache<Four>,
}

#[derive(Clone, Default)]
struct Cache<T> {
    /// A power of two of squares, each with the future of its middle. Zeros are true, since empty space stays empty.
    slots: Vec<([T; 4], T)>,
    /// The squares that were computed since it last grew.
    misses: usize,
}

impl<T: Pod> Cache<T> {
    fn grow_if_crowded(&mut self) {
        if self.misses >= self.slots.len() && 4 * size_of_val(&self.slots[..]) <= MOST_BYTES {
            let slots = (4 * self.slots.len()).max(FIRST_SLOTS);
            *self = Self { slots: vec![(Zeroable::zeroed(), T::zeroed()); slots], misses: 0 };
        }
    }

    /// The middle of a square, twice as far on as `compute` takes the middle of one of half its side.
    #[inline(always)]
    fn twice(&mut self, [a, b, c, d]: [[T; 4]; 4], mut compute: impl FnMut([T; 4]) -> T) -> [T; 4] {
        let grid =
            [a[0], a[1], b[0], b[1], a[2], a[3], b[2], b[3], c[0], c[1], d[0], d[1], c[2], c[3], d[2], d[3]];
        let nine = self.futures::<9, 3>(&grid, &mut compute);
        self.futures::<4, 2>(&nine, &mut compute)
    }

    /// The futures of the `N` squares, `ACROSS` to a row, that overlap in a grid of their quarters. All are looked up
    /// before any is computed, so that the waits for memory overlap.
    #[inline(always)]
    fn futures<const N: usize, const ACROSS: usize>(
        &mut self,
        grid: &[T],
        compute: &mut impl FnMut([T; 4]) -> T,
    ) -> [T; N] {
        let square = |index: usize| {
            let start = index + index / ACROSS;
            [grid[start], grid[start + 1], grid[start + ACROSS + 1], grid[start + ACROSS + 2]]
        };
        let (mut futures, mut places, mut missing) = ([T::zeroed(); N], [0; N], 0);
        for index in 0..N {
            let square = square(index);
            let products = words(&square).zip(FACTORS).map(|(word, factor)| word.wrapping_mul(factor));
            let hash = products.fold(0, u64::wrapping_add);
            places[index] = (hash >> (u64::BITS - self.slots.len().trailing_zeros())) as usize;
            let (known, future) = &self.slots[places[index]];
            // `!=` would call the library.
            let differences =
                words(known).zip(words(&square)).fold(0, |any, (known, word)| any | known ^ word);
            (futures[index], missing) = (*future, missing | u64::from(differences != 0) << index);
        }
        for index in set_bits(missing).map(|index| index as usize) {
            futures[index] = compute(square(index));
            self.slots[places[index]] = (square(index), futures[index]);
            self.misses = self.misses.wrapping_add(1);
        }
        futures
    }
}

#[inline(always)]
fn words(square: &impl Pod) -> impl Iterator<Item = u64> {
    bytemuck::bytes_of(square).as_chunks().0.iter().map(|&word| u64::from_le_bytes(word))
}

/// Where the `index`th 4×4 square of an 8×8 or 16×16 one starts.
#[inline(always)]
const fn start_of(index: usize) -> usize {
    4 * (index & 1 | index >> 1 & 2) + 4 * SIDE * (index >> 1 & 1 | index >> 2 & 2)
}

/// Turns the rows of a 4×4 square into its quarters, or back.
#[inline(always)]
fn exchange(four: [u16; 8]) -> [u16; 8] {
    [four[0], four[2], four[1], four[3], four[4], four[6], four[5], four[7]]
}

/// Whether this is one of HashLife's windows, and goes as far as it can.
pub(super) fn takes(window: &ByteWindow, generations: u32) -> bool {
    (window.width, window.height, generations as usize) == (SIDE, SIDE, SIDE / 4)
}

impl Memo {
    pub fn advance(&mut self, cells: &mut [u8], rule: &dyn CellRule) {
        let cells = &mut cells[..SIDE * SIDE];
        let Self { fours, eights } = self;
        fours.grow_if_crowded();
        eights.grow_if_crowded();
        let mut window = [Four::zeroed(); 16];
        for (index, four) in window.iter_mut().enumerate() {
            let row = |y: usize| cast::<_, u32>(*chunk::<u8, 4>(cells, start_of(index) + y * SIDE));
            *four = cast(exchange(cast([row(0), row(1), row(2), row(3)])));
        }
        let middle = eights.twice(cast(window), |eight| of_eight(fours, eight, rule));
        for (index, &four) in middle.iter().enumerate() {
            let rows: [[u8; 4]; 4] = cast(exchange(cast::<Four, _>(four)));
            for (y, row) in rows.iter().enumerate() {
                cells[start_of(index) + (y + 4) * SIDE + 4..][..4].copy_from_slice(row);
            }
        }
    }
}

#[inline(never)]
fn of_eight(fours: &mut Cache<Two>, eight: [Four; 4], rule: &dyn CellRule) -> Four {
    fours.twice(eight, |four| of_four(four, rule))
}

#[inline(never)]
fn of_four(four: Four, rule: &dyn CellRule) -> Two {
    let mut states = [0; 4];
    rule.step_each(cast_slice(&exchange(cast(four))), 4, &[5, 6, 9, 10], &mut states);
    cast(states.map(|state| state as u8))
}
