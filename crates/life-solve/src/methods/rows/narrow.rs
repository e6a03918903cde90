//! The next rows, from tables of whole rows.
//!
//! A set of rows is a few words. A new row is the next generation of an earlier one, and so limits the row below that.
//! Those limit the rows below the two generations before, and so on down to three rows ahead, as in Matthias Merzenich's
//! qfind. Here the rows that pass are kept as a set, so each test starts from the results of all the earlier ones.

use std::ops::{BitAnd, BitOr};
use std::sync::OnceLock;

use super::columns::Columns;
use super::order::{Order, Source, shifted};
use super::{Front, Successors};

#[derive(Clone, Copy, PartialEq)]
pub struct Set<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Set<WORDS> {
    const EMPTY: Self = Self([0; WORDS]);

    fn of(row: u64) -> Self {
        Self(std::array::from_fn(|word| u64::from(WORDS == 1 || row as usize / 64 == word) << (row % 64)))
    }

    fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }
}

impl<const WORDS: usize> Iterator for Set<WORDS> {
    type Item = u64;

    #[inline]
    fn next(&mut self) -> Option<u64> {
        let (index, word) = (0..).zip(&mut self.0).find(|(_, word)| **word != 0)?;
        let bit = word.trailing_zeros();
        *word &= *word - 1;
        Some(64 * index + u64::from(bit))
    }
}

impl<const WORDS: usize> BitAnd for Set<WORDS> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const WORDS: usize> BitOr for Set<WORDS> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

/// What a row and the one above it can become.
struct Outcome<const WORDS: usize> {
    /// The rows below that give this outcome.
    below: Set<WORDS>,
    /// What any of those can become itself.
    onward: Set<WORDS>,
}

/// For the generations of one shift. Both kinds of entry are made when they are first wanted.
struct Tables<const WORDS: usize> {
    shift: i64,
    /// By a row and the one above, and then by the outcome.
    outcomes: Vec<OnceLock<Box<[Outcome<WORDS>]>>>,
    /// By the row above and then by the row itself: all that it can become.
    futures: Vec<OnceLock<Box<[Set<WORDS>]>>>,
}

pub struct Narrow<const WORDS: usize> {
    columns: Columns,
    bits: usize,
    /// Without a shift, and with one.
    tables: [Tables<WORDS>; 2],
}

impl<const WORDS: usize> Narrow<WORDS> {
    /// The most bytes that the tables can take.
    pub fn memory(order: &Order) -> u64 {
        (size_of::<Outcome<WORDS>>() as u64 * (1 + u64::from(order.dx != 0))) << (3 * order.bits)
    }

    pub fn new(order: &Order) -> Self {
        let tables = |shift| Tables {
            shift,
            outcomes: (0..1 << (2 * order.bits)).map(|_| OnceLock::new()).collect(),
            futures: (0..1 << order.bits).map(|_| OnceLock::new()).collect(),
        };
        Self { columns: Columns::new(order), bits: order.bits, tables: [0, order.dx].map(tables) }
    }

    /// Each row below with its outcome, unless that leaves the box.
    fn steps(&self, shift: i64, above: u64, row: u64) -> impl Iterator<Item = (u64, u64)> {
        let (steps, all) = (self.columns.steps(above, row), (1 << self.bits) - 1);
        (0..).zip(steps).filter_map(move |(below, step)| {
            let outcome = shifted(step, -1 - shift) & all;
            (shifted(outcome, 1 + shift) == step).then_some((below, outcome))
        })
    }

    #[inline]
    fn futures(&self, shift: i64, above: u64) -> &[Set<WORDS>] {
        let tables = &self.tables[usize::from(shift != 0)];
        tables.futures[above as usize].get_or_init(|| {
            let of = |row| {
                self.steps(tables.shift, above, row).fold(Set::EMPTY, |set, step| set | Set::of(step.1))
            };
            (0..1 << self.bits).map(of).collect()
        })
    }

    #[inline]
    fn outcomes(&self, shift: i64, above: u64, row: u64) -> &[Outcome<WORDS>] {
        self.tables[usize::from(shift != 0)].outcomes[(above << self.bits | row) as usize].get_or_init(|| {
            let nothing = |_| Outcome { below: Set::EMPTY, onward: Set::EMPTY };
            let (mut outcomes, futures) =
                (Box::from_iter((0..1 << self.bits).map(nothing)), self.futures(shift, row));
            for (below, outcome) in self.steps(shift, above, row) {
                let outcome: &mut Outcome<_> = &mut outcomes[outcome as usize];
                *outcome = Outcome {
                    below: outcome.below | Set::of(below),
                    onward: outcome.onward | futures[below as usize],
                };
            }
            outcomes
        })
    }

    /// Those of `wanted`, below the first source, that the rows below the other two sources can become.
    #[inline]
    fn viable(&self, front: &Front<Set<WORDS>>, row: u64, wanted: Set<WORDS>) -> Set<WORDS> {
        let [first, second, rest @ ..] = &front.slot.sources[..] else { return wanted };
        let below = |source: &Source, outcome: &Source| match source.back.checked_sub(front.period) {
            Some(0) => Set::of(row),
            Some(back) => Set::of(front.row(back)),
            None => front.hint(outcome.back),
        };
        let (above, mut open) = (front.row(second.back), wanted);
        let futures = self.futures(second.shift, above);
        for middle in below(second, first) {
            let reached = open & futures[middle as usize];
            if reached == Set::EMPTY {
                continue;
            }
            let Some(third) = rest.first() else {
                open = open.without(reached);
                continue;
            };
            let onward =
                |older| self.outcomes(third.shift, front.row(third.back), older)[middle as usize].onward;
            let allowed = below(third, second).fold(Set::EMPTY, |set, older| set | onward(older));
            let outcomes = self.outcomes(second.shift, above, middle);
            for outcome in reached {
                let passes = outcomes[outcome as usize].below & allowed != Set::EMPTY;
                open = open.without(if passes { Set::of(outcome) } else { Set::EMPTY });
            }
        }
        wanted.without(open)
    }
}

impl<const WORDS: usize> Successors for Narrow<WORDS> {
    /// What may be below the row's first source.
    type Hint = Set<WORDS>;

    fn empty_hint(&self) -> Self::Hint {
        self.outcomes(0, 0, 0)[0].below
    }

    #[inline]
    fn list(&self, front: &Front<Self::Hint>, least: u64, found: &mut Vec<(u64, Self::Hint)>) -> Option<u64> {
        let (period, slot) = (front.period, front.slot);
        let outcome = (period as isize - slot.next) as usize;
        let only_empty = |set, ahead| if front.must_be_empty(ahead) { set & Set::of(0) } else { set };
        let mut rows = if slot.next > 0 {
            front.hint(outcome)
        } else {
            let futures = self.futures(slot.shift, front.row(period));
            let own_outcome = |row| if slot.next == 0 { row } else { front.row(-slot.next as usize) };
            let rows = self.outcomes(slot.shift, front.row(2 * period), front.row(period))
                [front.row(outcome) as usize]
                .below;
            let rows = rows.filter(|&row| futures[row as usize] & Set::of(own_outcome(row)) != Set::EMPTY);
            rows.fold(Set::EMPTY, |set, row| set | Set::of(row))
        };
        rows = (0..least).fold(only_empty(rows, 0), |rows, row| rows.without(Set::of(row)));
        let Some(first) = slot.sources.first() else {
            found.extend(rows.map(|row| (row, Set::EMPTY)));
            return None;
        };
        let (above, source) = (front.row(first.back + period), front.row(first.back));
        rows = rows & self.futures(first.shift, above)[source as usize];
        if rows == Set::EMPTY {
            return None;
        }
        let outcomes = self.outcomes(first.shift, above, source);
        let below = |row: u64| only_empty(outcomes[row as usize].below, period - first.back);
        // One test serves all the rows, unless they take part in it themselves.
        let shared = (!slot.sources.iter().any(|source| source.back == period))
            .then(|| self.viable(front, 0, rows.fold(Set::EMPTY, |set, row| set | below(row))));
        let hint =
            |row| shared.map_or_else(|| self.viable(front, row, below(row)), |viable| viable & below(row));
        found.extend(rows.map(|row| (row, hint(row))).filter(|&(_, hint)| hint != Set::EMPTY));
        None
    }
}
