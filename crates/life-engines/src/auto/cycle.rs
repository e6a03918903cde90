//! Notices that a finite grid has entered a cycle, and skips the rest of its laps.
//!
//! The search has rounds of doubling length. A round notes the fingerprints of `STRIDE` consecutive
//! generations, and then looks only every `STRIDE` generations: if the cells repeat, one of those looks
//! lands on a noted generation within the first lap. A match is only a hint until the cells themselves
//! have been seen to repeat.

use life_model::cells::Cells;
use life_model::error::Result;
use life_model::int::Int;
use life_model::memory::Budget;
use rustc_hash::FxHashMap;

use crate::{Engine, Run};

/// A fingerprint costs a few generations, so this keeps the search to about a hundredth of the run.
const STRIDE: u64 = 512;
const FIRST_ROUND: u64 = 16 * STRIDE;

pub enum CycleFinder {
    Searching(Search),
    /// The cells were `cells` one `period` before generation `until`.
    Confirming {
        cells: Cells,
        period: u64,
        until: Int,
    },
    Found {
        period: u64,
    },
}

pub struct Search {
    /// The generation at which this round starts, and its length.
    start: Int,
    length: u64,
    /// The generations into the round at which each fingerprint was seen, with each parity.
    noted: FxHashMap<(u64, bool), u64>,
}

impl Search {
    fn new(start: Int, length: u64) -> Self {
        Self { start, length, noted: FxHashMap::default() }
    }

    /// The next generation worth a look, from `now` on.
    fn next_look(&self, now: &Int) -> Int {
        let age = (now - &self.start).to_u64();
        &self.start
            + age.map_or(0, |age| if age < STRIDE { age + 1 } else { (age + 1).next_multiple_of(STRIDE) })
    }

    /// Gives a likely period. It is even, so the rule's phase repeats with the cells.
    fn look(&mut self, engine: &dyn Engine, now: &Int) -> Option<u64> {
        let age = (now - &self.start).to_u64()?;
        let key = (engine.fingerprint()?, now.is_odd());
        let period = self.noted.get(&key).map(|then| age - then);
        if age <= STRIDE {
            self.noted.insert(key, age);
        } else if age >= self.length {
            *self = Self::new(now.clone(), self.length.saturating_mul(2));
        }
        period
    }
}

impl CycleFinder {
    /// A short run never starts searching.
    pub fn new(now: &Int) -> Self {
        Self::Searching(Search::new(now + FIRST_ROUND, FIRST_ROUND))
    }

    /// Advances `engine` toward the next generation that the search needs to see.
    pub fn advance(&mut self, engine: &mut dyn Engine, run: &mut Run, budget: Budget) -> Result<()> {
        let stop = match self {
            Self::Searching(search) => search.next_look(run.generation()),
            Self::Confirming { until, .. } => until.clone(),
            Self::Found { period } => {
                run.skip_cycles(&(*period).into());
                return if run.is_over() { Ok(()) } else { engine.advance(run) };
            }
        };
        run.up_to(&stop, |part| engine.advance(part))?;
        if *run.generation() == stop {
            self.inspect(engine, &stop, budget);
        }
        Ok(())
    }

    /// Without the memory to compare cells, the run simply goes on the long way.
    fn inspect(&mut self, engine: &mut dyn Engine, now: &Int, budget: Budget) {
        let next = match self {
            Self::Searching(search) => match search.look(engine, now) {
                Some(period) => engine.snapshot(budget).ok().map(|cells| Self::Confirming {
                    cells,
                    period,
                    until: now + period,
                }),
                None => return,
            },
            Self::Confirming { cells, period, .. } => {
                let budget = budget.less(cells.memory());
                let room = budget.less(engine.memory() + cells.memory());
                let repeats = engine.snapshot(budget).and_then(|again| again.same_as(cells, room));
                (repeats == Ok(true)).then_some(Self::Found { period: *period })
            }
            Self::Found { .. } => return,
        };
        // After a false alarm the rounds stay long, or a longer period might never fit in one.
        let length = if let Self::Confirming { period, .. } = self { period.saturating_mul(4) } else { 0 };
        *self =
            next.unwrap_or_else(|| Self::Searching(Search::new(now + FIRST_ROUND, length.max(FIRST_ROUND))));
    }

    /// Fingerprints mean nothing to another engine, and its trial may have passed the end of a confirmation.
    pub fn forget_fingerprints(&mut self, now: &Int) {
        match self {
            Self::Searching(search) => *search = Search::new(now.max(&search.start).clone(), search.length),
            Self::Confirming { until, .. } if *until < *now => *self = Self::new(now),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use life_model::monitor::Monitor;

    use super::*;
    use crate::settings::Settings;
    use crate::{Setup, dense};

    #[test]
    fn a_confirmation_that_was_skipped_does_not_overshoot() {
        let setup = Setup::new(&"B3/S23:T8,8".parse().unwrap(), &Settings::default()).unwrap();
        let (mut engine, monitor) = (dense::start(&Cells::default(), &setup).unwrap(), Monitor::new());
        let mut cycles = CycleFinder::Confirming { cells: Cells::default(), period: 4, until: 4.into() };
        let mut run = Run::new(6.into(), 10.into(), None, &monitor);
        cycles.forget_fingerprints(run.generation());
        cycles.advance(&mut *engine, &mut run, setup.budget).unwrap();
        assert_eq!(*run.generation(), 10);
    }
}
