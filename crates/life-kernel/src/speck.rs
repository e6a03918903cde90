//! Remembers what becomes of a *speck*: cells that fit a 5×5 square and have a tile's window to themselves.
//!
//! Escaping gliders are specks, and account for most visits to tiles once a pattern has thinned out.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use life_model::cells::shadows;

use super::block::{Phases, TILE_MARGIN};
use super::{Circuit, Rows, Vector};

/// The largest side for which a question and its answer fit one word, so that threads need no lock.
const SIDE: usize = 5;
const ROW: u64 = (1 << SIDE) - 1;
const CELL_BITS: usize = SIDE * SIDE;
/// The cells, the parity, and the generations less one.
const QUESTION_BITS: usize = CELL_BITS + 4;
/// An answer is the cells, then their column and row. This one stands for cells that are no longer a speck.
const OUTGROWN: u64 = u64::MAX >> QUESTION_BITS;
const TABLE_BITS: u32 = 10;

/// The cells, row by row, of the square whose top-left corner is (`x`, `y`).
#[derive(Clone, Copy)]
pub(super) struct Speck {
    cells: u64,
    x: i32,
    y: i32,
}

impl Speck {
    /// The live cells of `words`, which have these [`shadows`], if they are a speck. It may be empty.
    #[inline(always)]
    fn within<const N: usize>(words: &[u64; N], [columns, rows]: [u64; 2]) -> Option<Self> {
        let (x, y) = (columns.trailing_zeros() % 64, rows.trailing_zeros() % 64);
        (columns >> x | rows >> y <= ROW).then(|| {
            let y = (y as usize).min(N - SIDE);
            let cells = words[y..][..SIDE].iter().rev().fold(0, |cells, word| cells << SIDE | word >> x);
            Self { cells, x: x as i32, y: y as i32 }
        })
    }

    /// Writes the cells that fall in `columns` of `words`, whose first is row `top`.
    #[inline(always)]
    pub fn draw(self, words: &mut [u64], top: usize, columns: u64) {
        for row in 0..SIDE {
            if let Some(word) = words.get_mut((self.y as usize).wrapping_add(row).wrapping_sub(top)) {
                let cells = u128::from(self.cells >> (SIDE * row) & ROW);
                *word = (cells << (self.x + TILE_MARGIN as i32) >> TILE_MARGIN) as u64 & columns;
            }
        }
    }
}

/// Answers for one rule. A new one replaces whichever has the same hash. An unused slot says, rightly,
/// that nothing comes of nothing.
pub(super) struct Specks([AtomicU64; 1 << TABLE_BITS]);

impl Specks {
    pub fn new() -> Self {
        Self([const { AtomicU64::new(0) }; _])
    }

    /// A window's cells up to [`TILE_MARGIN`] generations on, if they are a speck both now and then.
    #[inline(always)]
    pub fn future<V: Vector, C: Circuit<V>>(
        &self,
        phases: Phases<C>,
        window: &Rows<64>,
        shadows: [u64; 2],
        generations: u32,
        odd: bool,
    ) -> Option<Speck> {
        let speck = Speck::within(&window.0, shadows)?;
        let question = speck.cells << 4 | u64::from(odd) << 3 | u64::from(generations - 1);
        let slot = &self.0[(question.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - TABLE_BITS)) as usize];
        let mut entry = slot.load(Relaxed);
        if entry % (1 << QUESTION_BITS) != question {
            entry = answer(phases, speck.cells, generations, odd) << QUESTION_BITS | question;
            slot.store(entry, Relaxed);
        }
        let answer = entry >> QUESTION_BITS;
        let shift = |bit: usize| (answer >> bit & 31) as i32 - TILE_MARGIN as i32;
        (answer != OUTGROWN).then(|| Speck {
            cells: answer % (1 << CELL_BITS),
            x: speck.x + shift(CELL_BITS),
            y: speck.y + shift(CELL_BITS + 5),
        })
    }
}

/// Runs the cells with a tile's margin on every side.
#[inline(always)]
fn answer<V: Vector, C: Circuit<V>>(phases: Phases<C>, cells: u64, generations: u32, odd: bool) -> u64 {
    let mut block = Rows::<32>::EMPTY;
    Speck { cells, x: TILE_MARGIN as i32, y: TILE_MARGIN as i32 }.draw(&mut block.0, 0, u64::MAX);
    block.advance(phases, generations, odd);
    Speck::within(&block.0, shadows(block.0.iter().copied()))
        .map_or(OUTGROWN, |Speck { cells, x, y }| ((y << 5 | x) as u64) << CELL_BITS | cells)
}
