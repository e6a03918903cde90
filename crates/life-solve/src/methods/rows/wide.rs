//! The next rows, of any width, as paths through their columns.
//!
//! A new row is the next generation of an earlier one, so the row below that must exist too. One pass finds the pairs of
//! their triples that each column can reach, in a word, and every path back through those is a row. A small table first
//! drops the triples that the generation before could not make. The idea is that of David Eppstein's gfind.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU16;
use std::sync::atomic::Ordering::Relaxed;

use super::columns::Columns;
use super::order::{Order, shifted};
use super::{Front, Successors};

/// The most rows to list at once.
const BATCH: usize = 64;
/// Two parts of five cells and a triple.
const KEYS: usize = 1 << 13;
/// Marks an entry that has been worked out.
const KNOWN: u16 = 1 << 8;

/// For rows of up to so many columns, which are two more than their cells.
pub struct Wide<const COLUMNS: usize> {
    columns: Columns,
    /// The values that five cells can have around a column, for each kind of column.
    kinds: Vec<u32>,
    /// That of each column.
    kind_of: Vec<usize>,
    /// The answers of [`makeable`](Self::makeable), by kind and key.
    known: Vec<AtomicU16>,
    /// For a set of triples, the pairs of triples whose first is in it.
    firsts: [u64; 256],
    /// For a set of triples, those that can be one column to their left.
    lefts: [u8; 256],
}

/// The pairs of triples with any first, and a second in `set`.
fn seconds(set: u8) -> u64 {
    u64::from(set) * 0x0101_0101_0101_0101
}

/// The pairs of triples that can be one column to the right of any of `pairs`.
#[inline]
fn rights(pairs: u64) -> u64 {
    let pairs = pairs | pairs >> 8;
    let pairs = (pairs | pairs >> 1) & 0x0055_0055_0055_0055;
    let pairs = (pairs | pairs >> 1) & 0x0033_0033_0033_0033;
    let pairs = (pairs | pairs >> 2) & 0x000f_000f_000f_000f;
    let pairs = (pairs | pairs >> 8) & 0x0000_0f0f_0000_0f0f;
    ((pairs | pairs >> 16) & 0x0f0f_0f0f) * 0x0000_0011_0000_0011
}

impl<const COLUMNS: usize> Wide<COLUMNS> {
    pub fn new(order: &Order) -> Self {
        let (columns, mut kinds) = (Columns::new(order), Vec::new());
        let kind = |column| {
            let parts = columns.possible_parts(order.bits, column, 5);
            kinds.iter().position(|&kind| kind == parts).unwrap_or_else(|| {
                kinds.push(parts);
                kinds.len() - 1
            })
        };
        let kind_of = (0..order.bits + 2).map(kind).collect();
        let members = |set: usize| (0..8).filter(move |triple| set >> triple & 1 == 1);
        Self {
            known: (0..kinds.len() * KEYS).map(|_| 0.into()).collect(),
            firsts: std::array::from_fn(|set| members(set).map(|triple| 0xff << (8 * triple)).sum()),
            lefts: std::array::from_fn(|set| {
                members(set).fold(0, |lefts, triple| lefts | 3 << (triple << 1 & 7))
            }),
            columns,
            kinds,
            kind_of,
        }
    }

    /// The triples that the row below `row` can become, where `row` is below `above` and becomes `outcome`.
    #[inline]
    fn makeable(&self, kind: usize, column: usize, above: u64, row: u64, outcome: u64) -> u8 {
        let (above, row, outcome) =
            (above << 1 >> column & 31, row << 1 >> column & 31, outcome >> column & 7);
        let entry = &self.known[kind * KEYS + (above << 8 | row << 3 | outcome) as usize];
        match entry.load(Relaxed) {
            0 => {
                let set = self.work_out(self.kinds[kind], above, row, outcome);
                entry.store(KNOWN | u16::from(set), Relaxed);
                set
            }
            set => set as u8,
        }
    }

    #[cold]
    fn work_out(&self, parts: u32, above: u64, row: u64, outcome: u64) -> u8 {
        let parts = (0..32u64).filter(|part| parts >> part & 1 == 1);
        let step = |above: u64, row: u64, below: u64| -> u64 {
            let lives = |x: u32| self.columns.leading_to(above >> x, row >> x, 1) >> (below >> x & 7) & 1;
            (0..3).map(|x| u64::from(lives(x)) << x).sum()
        };
        let belows = parts.clone().filter(|&below| step(above, row, below) == outcome);
        belows
            .flat_map(|below| parts.clone().map(move |last| step(row, below, last)))
            .fold(0, |set, made| set | 1 << made)
    }

    /// Lists the rows from `least` up, given the pairs that each column can be `reached` with from the left.
    #[inline]
    fn trace(&self, reached: &[u64], least: u64, found: &mut Vec<(u64, ())>) {
        // Where a cell can be either, the path with the live one waits here under that column, with its second triples.
        let (mut forks, mut waiting) = (0u64, [0u8; 64]);
        // Beyond the last column all is dead. A row is bordered, so that a column's triple starts at its own bit.
        let (mut column, mut row, mut lefts) = (reached.len(), 0u64, u8::MAX);
        loop {
            while column > self.columns.first && lefts != 0 {
                column -= 1;
                let both = reached[column] >> (8 * (row >> column & 6));
                let is_too_low = (row | ((1 << column) - 1)) >> 2 < least;
                let (dead, alive) =
                    (if is_too_low { 0 } else { lefts & both as u8 }, lefts & (both >> 8) as u8);
                waiting[column % 64] = alive;
                forks |= u64::from((dead != 0) & (alive != 0)) << column;
                row |= u64::from(dead == 0) << column;
                lefts = self.lefts[usize::from(select_unpredictable(dead == 0, alive, dead))];
            }
            if lefts != 0 && row >> 2 >= least {
                found.push((row >> 2, ()));
            }
            if forks == 0 || found.len() == BATCH {
                return;
            }
            column = forks.trailing_zeros() as usize;
            forks &= forks - 1;
            (row, lefts) = ((row >> column | 1) << column, self.lefts[usize::from(waiting[column % 64])]);
        }
    }
}

impl<const COLUMNS: usize> Successors for Wide<COLUMNS> {
    type Hint = ();

    fn empty_hint(&self) {}

    fn list(&self, front: &Front<()>, least: u64, found: &mut Vec<(u64, ())>) -> Option<u64> {
        let (columns, period, slot, count) = (&self.columns, front.period, front.slot, self.kind_of.len());
        let row = |back| columns.bordered(front.row(back));
        // An outcome by columns, unless a shift takes it beyond them.
        let outcome = |back, shift: i64| {
            let moved = shifted(front.row(back), 1 + shift) & ((1 << count) - 1);
            (moved.count_ones() == front.row(back).count_ones()).then_some(moved)
        };
        let (above, middle) = (row(2 * period), row(period));
        let wanted = outcome((period as isize - slot.next) as usize, slot.shift)?;
        // The second row is below the new row's source, or else below the new row itself, whose outcome is known.
        let source = slot.sources.first().filter(|source| source.shift.abs() <= 1);
        let own_outcome = if slot.next < 0 && source.is_none() {
            Some(outcome(-slot.next as usize, slot.shift)?)
        } else {
            None
        };
        let older = slot.sources.get(1).filter(|older| older.shift == 0 && source.is_some());
        let older = older.map(|older| (row(older.back + period), row(older.back)));
        let source = source.map(|source| {
            let alive = self.firsts[[0xf0, 0xcc, 0xaa][(source.shift + 1) as usize]];
            (row(source.back + period), row(source.back), alive, period - source.back)
        });
        let limit = |ahead| if front.must_be_empty(ahead) { 1 } else { 0xff };
        let (own_limit, other_limit) = (limit(0), limit(source.map_or(period, |source| source.3)));

        let (mut reached, mut pairs) = ([0; COLUMNS], u64::MAX);
        let (reached, possible, kind_of) =
            (&mut reached[..count], &columns.possible[..count], &self.kind_of[..count]);
        for column in columns.first..count {
            let own = columns.leading_to(above >> column, middle >> column, wanted >> column);
            let mut other = possible[column] & other_limit;
            let mut allowed = self.firsts[usize::from(own & possible[column] & own_limit)];
            if let Some((above, source, alive, _)) = source {
                let makeable = |(above, older)| self.makeable(kind_of[column], column, above, older, source);
                other &= older.map_or(0xff, makeable);
                allowed &= seconds(columns.leading_to(above >> column, source >> column, 0)) ^ alive;
            } else if slot.next == 0 || own_outcome.is_some() {
                let state = |own: u64| {
                    own_outcome.map_or_else(|| own >> (1 - slot.shift), |outcome| outcome >> column)
                };
                let set = |own| columns.leading_to(middle >> column, own, state(own));
                allowed &= u64::from_le_bytes(std::array::from_fn(|own| set(own as u64)));
            }
            pairs &= allowed & seconds(other);
            if pairs == 0 {
                return None;
            }
            reached[column] = pairs;
            pairs = rights(pairs);
        }
        self.trace(reached, least, found);
        found.get(BATCH - 1).map(|last| last.0 + 1)
    }
}
