//! Advances HashLife's windows under the rules whose cells are costly, by remembering smaller squares.
//!
//! It is HashLife's recursion for two more levels. Where a window is new, most of its 8×8 squares are not, and hardly
//! any of its 4×4 ones. These tables are only caches: a square has one slot, and takes it from whatever was there.

use bytemuck::{Pod, Zeroable, cast, cast_slice};
use life_model::cells::set_bits;
use life_model::memory::Budget;

use super::changes::NARROWEST;
use super::interface::CellRule;
use super::window::{ByteWindow, chunk};

const SIDE: usize = NARROWEST;
/// A table starts small, since many runs are brief, and stops growing while it fits a core's cache.
const FIRST_SLOTS: usize = 1 << 8;
const MOST_BYTES: u64 = 1 << 19;
/// Each thread has its own, which nothing counts, so a table takes no more than this part of the memory.
const MEMORY_SHARE: u64 = 1024;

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
    fn grow_if_crowded(&mut self, most_bytes: usize) {
        if self.misses >= self.slots.len() && 4 * size_of_val(&self.slots[..]) <= most_bytes {
            let slots = (4 * self.slots.len()).max(FIRST_SLOTS);
            *self = Self { slots: vec![(Zeroable::zeroed(), T::zeroed()); slots], misses: 0 };
        }
    }

    /// The middle of a square, twice as far on as `compute` takes the middle of one of half its side.
    #[inline(always)]
    fn twice(&mut self, [a, b, c, d]: [[T; 4]; 4], compute: &mut dyn FnMut([T; 4]) -> T) -> [T; 4] {
        let mut grid =
            [a[0], a[1], b[0], b[1], a[2], a[3], b[2], b[3], c[0], c[1], d[0], d[1], c[2], c[3], d[2], d[3]];
        let mut futures = [T::zeroed(); 16];
        self.futures(&grid, &[0, 1, 2, 4, 5, 6, 8, 9, 10], &mut futures, compute);
        self.futures(&futures, &[0, 1, 4, 5], &mut grid, compute);
        [grid[0], grid[1], grid[4], grid[5]]
    }

    /// Finds the futures of the squares at some `corners` of a 4×4 grid of quarters. All are looked up before any is
    /// computed, so that the waits for memory overlap.
    #[inline(never)]
    fn futures(
        &mut self,
        grid: &[T; 16],
        corners: &[usize],
        futures: &mut [T; 16],
        compute: &mut dyn FnMut([T; 4]) -> T,
    ) {
        let square = |corner: usize| [grid[corner], grid[corner + 1], grid[corner + 4], grid[corner + 5]];
        let (mut places, mut missing) = ([0; 16], 0);
        for &corner in corners {
            let square = square(corner);
            let products = words(&square).zip(FACTORS).map(|(word, factor)| word.wrapping_mul(factor));
            let hash = products.fold(0, u64::wrapping_add);
            places[corner] = (hash >> (u64::BITS - self.slots.len().trailing_zeros())) as usize;
            let (known, future) = &self.slots[places[corner]];
            // `!=` would call the library.
            let differences =
                words(known).zip(words(&square)).fold(0, |any, (known, word)| any | known ^ word);
            (futures[corner], missing) = (*future, missing | u64::from(differences != 0) << corner);
        }
        for corner in set_bits(missing).map(|corner| corner as usize) {
            futures[corner] = compute(square(corner));
            self.slots[places[corner]] = (square(corner), futures[corner]);
            self.misses = self.misses.wrapping_add(1);
        }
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

pub(super) fn most_bytes(budget: Budget) -> usize {
    MOST_BYTES.min(budget.left() / MEMORY_SHARE) as usize
}

/// Whether this is one of HashLife's windows, and goes as far as it can.
pub(super) fn takes(window: &ByteWindow, generations: u32) -> bool {
    (window.width, window.height, generations as usize) == (SIDE, SIDE, SIDE / 4)
}

impl Memo {
    /// A table may grow to `most_bytes`.
    pub fn advance(&mut self, cells: &mut [u8], rule: &dyn CellRule, most_bytes: usize) {
        let cells = &mut cells[..SIDE * SIDE];
        let Self { fours, eights } = self;
        fours.grow_if_crowded(most_bytes);
        eights.grow_if_crowded(most_bytes);
        let mut window = [Four::zeroed(); 16];
        for (index, four) in window.iter_mut().enumerate() {
            let row = |y: usize| cast::<_, u32>(*chunk::<u8, 4>(cells, start_of(index) + y * SIDE));
            *four = cast(exchange(cast([row(0), row(1), row(2), row(3)])));
        }
        let middle =
            eights.twice(cast(window), &mut |eight| fours.twice(eight, &mut |four| of_four(four, rule)));
        for (index, &four) in middle.iter().enumerate() {
            let rows: [[u8; 4]; 4] = cast(exchange(cast::<Four, _>(four)));
            for (y, row) in rows.iter().enumerate() {
                cells[start_of(index) + (y + 4) * SIDE + 4..][..4].copy_from_slice(row);
            }
        }
    }
}

fn of_four(four: Four, rule: &dyn CellRule) -> Two {
    let mut states = [0; 4];
    rule.step_each(cast_slice(&exchange(cast(four))), 4, &[5, 6, 9, 10], &mut states);
    cast(states.map(|state| state as u8))
}
