//! The kernel: a 3×3 window that moves over the source and writes each cell's next state to the buffer.
//!
//! A cell has eight neighbours, so they fit in one byte:
//!
//! ```text
//! 0 1 2      . # .
//! 3 x 4      . x #      is 0b1111_0010
//! 5 6 7      # # #
//! ```
//!
//! Counting the neighbours is then counting the set bits of a byte, which takes one instruction or one
//! look in a table.

use life_model::error::{Error, ErrorKind, Result};
use life_model::monitor::Monitor;
use life_model::rule::{CENTRE, Table};

use super::array::BitArray;
use super::frame::Frame;
use crate::settings::NeighbourCounter;

/// The number of set bits in each byte: its lowest bit, plus the set bits of the rest.
const SET_BITS: [u8; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < 256 {
        table[byte] = (byte % 2) as u8 + table[byte / 2];
        byte += 1;
    }
    table
};

/// How many bytes of a long row are done between looks at the monitor.
const POLL_BYTES: usize = 1 << 16;

pub enum Kernel {
    /// For a rule such as Life, in which only the number of neighbours matters.
    Counting { counter: NeighbourCounter, next_states: NextStates },
    /// For a rule in which their places matter too, and the byte itself picks the next state.
    Matching { table: Table },
}

/// Whether a cell lives, by whether it lived and by its number of live neighbours. For Life:
///
/// ```text
/// neighbours  0 1 2 3 4 5 6 7 8
/// was dead    . . . # . . . . .
/// was alive   . . # # . . . . .
/// ```
type NextStates = [[bool; 9]; 2];

impl Kernel {
    pub fn new(table: &Table, counter: NeighbourCounter) -> Self {
        match table.counts() {
            Some((birth, survival)) => {
                let next_states =
                    [birth, survival].map(|counts| std::array::from_fn(|n| counts >> n & 1 == 1));
                Self::Counting { counter, next_states }
            }
            None => Self::Matching { table: *table },
        }
    }

    /// Writes the next generation of `source` to `buffer`, and returns the box around its live cells.
    #[cfg_attr(target_arch = "x86_64", expect(unsafe_code))]
    pub fn sweep(
        &self,
        source: &BitArray,
        buffer: &mut BitArray,
        monitor: &Monitor,
    ) -> Result<Option<Frame>> {
        let sweep = Sweep { source, buffer, monitor };
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Counting { counter: NeighbourCounter::Popcount, next_states }
                if is_x86_feature_detected!("popcnt") =>
            {
                // SAFETY: the line above has checked that this processor has the instruction.
                unsafe { sweep.with_popcnt(next_states) }
            }
            Self::Counting { counter: NeighbourCounter::Popcount, next_states } => sweep
                .run(|alive, neighbours| next_states[usize::from(alive)][neighbours.count_ones() as usize]),
            Self::Counting { counter: NeighbourCounter::Table, next_states } => {
                sweep.run(|alive, neighbours| {
                    next_states[usize::from(alive)][usize::from(SET_BITS[usize::from(neighbours)])]
                })
            }
            Self::Matching { table } => sweep.run(|alive, neighbours| {
                // A rule's table numbers the cells from the opposite corner, with the centre among them.
                let others = usize::from(neighbours.reverse_bits());
                table.lives((others & 0xf0) << 1 | if alive { CENTRE } else { 0 } | others & 0x0f)
            }),
        }
    }
}

/// One pass over the arrays.
struct Sweep<'a> {
    source: &'a BitArray,
    buffer: &'a mut BitArray,
    monitor: &'a Monitor,
}

impl Sweep<'_> {
    /// The first x86-64 processors had no population count, so the compiler uses it only where told to.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "popcnt")]
    fn with_popcnt(self, next_states: &NextStates) -> Result<Option<Frame>> {
        self.run(|alive, neighbours| next_states[usize::from(alive)][neighbours.count_ones() as usize])
    }

    /// `lives` gives a cell's next state from its state and its byte of neighbours. The first and last rows are
    /// margin: the kernel looks at them but never stands there, and they stay dead in both arrays.
    #[inline(always)]
    fn run(self, lives: impl Fn(bool, u8) -> bool) -> Result<Option<Frame>> {
        let Self { source, buffer, monitor } = self;
        let mut live: Option<Frame> = None;
        let mut blank = [true, true, source.is_blank(1)];
        for y in 1..source.height() - 1 {
            poll(monitor)?;
            let target = buffer.row_mut(y);
            // Nothing is born far from life, so empty space is passed over.
            blank = [blank[1], blank[2], source.is_blank(y + 1)];
            if blank == [true; 3] {
                target.fill(0);
                continue;
            }
            let rows = [source.row(y - 1), source.row(y), source.row(y + 1)];
            for (index, byte) in target.iter_mut().enumerate() {
                if index % POLL_BYTES == POLL_BYTES - 1 {
                    poll(monitor)?;
                }
                let strips = [strip(rows[0], index), strip(rows[1], index), strip(rows[2], index)];
                *byte = if strips == [0; 3] { 0 } else { next_byte(strips, &lives) };
            }
            if let Some(here) = live_part(target, y) {
                live = Some(live.map_or(here, |above| above.union(here)));
            }
        }
        Ok(live)
    }
}

/// The eight cells of a byte with one more on each side: all that the kernel sees of this row while it
/// crosses that byte.
#[inline(always)]
fn strip(row: &[u8], index: usize) -> u16 {
    let byte = |index: usize| u16::from(row.get(index).copied().unwrap_or(0));
    byte(index.wrapping_sub(1)) >> 7 | byte(index) << 1 | (byte(index + 1) & 1) << 9
}

/// Moves the window across the eight cells of one byte.
#[inline(always)]
fn next_byte([above, level, below]: [u16; 3], lives: &impl Fn(bool, u8) -> bool) -> u8 {
    let mut byte = 0;
    for cell in 0..8 {
        let three = |strip: u16| (strip >> cell & 0b111) as u8;
        let (left, centre, right) = (three(level) & 1, three(level) >> 1 & 1, three(level) >> 2);
        let neighbours = three(above) | left << 3 | right << 4 | three(below) << 5;
        byte |= u8::from(lives(centre == 1, neighbours)) << cell;
    }
    byte
}

/// The box from the first live cell of row `y` to its last.
fn live_part(row: &[u8], y: usize) -> Option<Frame> {
    let (first, last) = (row.iter().position(|&byte| byte != 0)?, row.iter().rposition(|&byte| byte != 0)?);
    let left = 8 * first as i64 + i64::from(row[first].trailing_zeros());
    let right = 8 * last as i64 + i64::from(row[last].ilog2());
    Some(Frame::new(left, y as i64, right - left + 1, 1))
}

fn poll(monitor: &Monitor) -> Result<()> {
    if monitor.is_cancelled() {
        return Err(Error::new(ErrorKind::Cancelled, "stopped before the generation was finished"));
    }
    Ok(())
}
