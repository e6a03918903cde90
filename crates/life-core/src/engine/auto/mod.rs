//! Chooses the engine by measuring, and goes on choosing as the pattern changes.
//!
//! There are two candidates at most: tiles, and either HashLife on the plane or dense on a finite grid.
//! Reviews come at growing intervals, and trials are rationed to a share of the running time.
//!
//! Tiles and dense reach their speed at once, so they are tried briefly beside the current engine.
//! HashLife starts cold, so it takes over for a spell, and stays unless tiles then prove faster. Every
//! generation computed in a trial is kept.

mod cycle;
#[cfg(feature = "gpu")]
mod graphics;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

pub(crate) use cycle::CycleFinder;

use super::dense::Dense;
use super::tiles::Tiles;
use super::{Engine, EngineKind, Run, Setup, create};
use crate::memory::Budget;
use crate::pattern::{Cells, LEAF_BYTES};
use crate::{ErrorKind, Int, Rect, Result};

const FIRST_REVIEW: Duration = Duration::from_micros(300);
/// The time between reviews, as a share of the time so far.
const REVIEW_SHARE: f64 = 0.25;
/// The share of the run that may go on trials that fail.
const TRIAL_SHARE: f64 = 0.1;
/// How much faster a rival must be to take over.
const MARGIN: f64 = 1.3;
/// About what it costs to copy a 64×64 block out of one engine and into another, and to step it there.
const SECONDS_PER_BLOCK: f64 = 2e-6;
/// HashLife shows nothing in a shorter spell, or in less than a few times the cost of the move.
const SHORTEST_SPELL: f64 = 1e-3;
/// A pattern whose tree is this many times smaller than its blocks starts in HashLife.
const REGULAR: u64 = 4;
/// A finite grid starts dense if life reaches one in this many of its blocks.
const CROWDED: u64 = 8;

pub(crate) struct Auto {
    engine: Box<dyn Engine>,
    setup: Setup,
    #[cfg(feature = "gpu")]
    has_tried_gpu: bool,
    /// Only on a bounded grid, and from the first advance.
    cycles: Option<CycleFinder>,
    /// The time spent advancing, and its value at the next review.
    worked: Duration,
    next_review: Duration,
    /// The time and generations since the last review.
    lately: (Duration, f64),
    /// The seconds spent on trials since the engine in charge proved itself.
    spent_on_trials: f64,
    /// The length of HashLife's last spell, in seconds.
    spell: f64,
    /// The blocks in the pattern when it was last copied.
    blocks: u64,
}

impl Auto {
    pub fn new(cells: &Cells, setup: Setup) -> Result<Self> {
        let first = first_choice(cells, &setup);
        let engine = create(first, cells, &setup).or_else(|error| match rival(first, &setup) {
            Some(other) => create(other, cells, &setup).map_err(|_| error),
            None => Err(error),
        })?;
        let blocks = cells.root.blocks();
        let (worked, lately) = (Duration::ZERO, Default::default());
        Ok(Self {
            engine,
            setup,
            #[cfg(feature = "gpu")]
            has_tried_gpu: false,
            cycles: None,
            worked,
            next_review: FIRST_REVIEW,
            lately,
            spent_on_trials: 0.0,
            spell: 0.0,
            blocks,
        })
    }

    /// Advances until the next review is due.
    fn work(&mut self, run: &mut Run) -> Result<()> {
        let (start, from) = (Instant::now(), run.generation().clone());
        let outcome = run.for_at_most(self.next_review.saturating_sub(self.worked), |part| {
            if self.setup.grid.is_unbounded() {
                return self.engine.advance(part);
            }
            let cycles = self.cycles.get_or_insert_with(|| CycleFinder::new(&from));
            loop {
                cycles.advance(&mut *self.engine, part, self.setup.budget)?;
                if part.is_over() || part.is_interrupted() {
                    return Ok(());
                }
            }
        });
        self.worked += start.elapsed();
        self.lately = (self.lately.0 + start.elapsed(), self.lately.1 + (run.generation() - from).to_f64());
        outcome
    }

    fn review(&mut self, run: &mut Run) {
        let (time, generations) = std::mem::take(&mut self.lately);
        let pace = self.engine.seconds_per_generation().unwrap_or(time.as_secs_f64() / generations);
        self.next_review = self.worked + self.worked.mul_f64(REVIEW_SHARE).max(FIRST_REVIEW);
        let (worked, ahead) = (self.worked.as_secs_f64(), pace * run.remaining().to_f64());
        match rival(self.engine.kind(), &self.setup) {
            Some(EngineKind::HashLife) => self.consider_hashlife(run, worked, ahead),
            Some(kind) => self.consider_stepper(kind, run, worked, ahead, pace),
            None => {}
        }
    }

    /// Gives HashLife a spell, twice as long as its last, once the run is long enough to afford one.
    fn consider_hashlife(&mut self, run: &mut Run, worked: f64, ahead: f64) {
        let moving = self.engine.memory() as f64 / LEAF_BYTES as f64 * SECONDS_PER_BLOCK;
        let shortest = SHORTEST_SPELL.max(2.0 * self.spell).max(2.0 * moving);
        // Time that only looks likely is staked more warily than time that has been spent.
        let affordable =
            TRIAL_SHARE * (worked + ahead.min(16.0 * worked.max(shortest))) - self.spent_on_trials;
        if shortest > affordable || shortest > ahead {
            return;
        }
        self.spell = shortest;
        self.spent_on_trials += shortest;
        if let Ok(hashlife) = self.copy_to(EngineKind::HashLife) {
            self.adopt(hashlife, run);
            self.next_review = self.worked + Duration::from_secs_f64(shortest);
        }
    }

    /// Tries tiles or dense for a moment, and keeps the faster engine.
    fn consider_stepper(&mut self, kind: EngineKind, run: &mut Run, worked: f64, ahead: f64, pace: f64) {
        let blocks = if kind == EngineKind::Dense { Dense::bytes(&self.setup) / 512 } else { self.blocks };
        let cost = blocks as f64 * SECONDS_PER_BLOCK;
        if self.spent_on_trials + cost > TRIAL_SHARE * (worked + ahead.min(4.0 * worked))
            || 2.0 * cost > ahead
        {
            return;
        }
        let start = Instant::now();
        if let Ok(mut challenger) = self.copy_to(kind)
            && let Some((generations, its_pace)) = time_trial(&mut *challenger, run, cost)
            && its_pace * MARGIN < pace
        {
            run.record(generations);
            self.adopt(challenger, run);
        }
        self.spent_on_trials += start.elapsed().as_secs_f64();
    }

    /// A new engine with the current cells, in the memory that the current engine leaves.
    fn copy_to(&mut self, kind: EngineKind) -> Result<Box<dyn Engine>> {
        let cells = self.engine.snapshot(self.setup.budget)?;
        self.blocks = cells.root.blocks();
        let needed = match kind {
            EngineKind::Dense => Dense::bytes(&self.setup),
            EngineKind::Tiles => Tiles::bytes(&cells),
            _ => cells.memory(),
        };
        self.setup.budget.less(self.engine.memory() + cells.memory()).check(needed, "a second engine")?;
        create(kind, &cells, &self.setup)
    }

    fn adopt(&mut self, engine: Box<dyn Engine>, run: &Run) {
        self.engine = engine;
        if let Some(cycles) = &mut self.cycles {
            cycles.forget_fingerprints(run.generation());
        }
    }
}

/// Runs an engine on the side. Gives the generations that it gained and its seconds for each.
fn time_trial(engine: &mut dyn Engine, run: &Run, seconds: f64) -> Option<(Int, f64)> {
    let mut trial = run.rehearsal();
    // The first strides visit even what is still, so they are not timed.
    trial.up_to(&(run.generation() + 16), |part| engine.advance(part)).ok()?;
    let (start, from) = (Instant::now(), trial.generation().clone());
    if !trial.is_over() {
        trial.for_at_most(Duration::from_secs_f64(seconds / 4.0), |part| engine.advance(part)).ok()?;
    }
    let pace = start.elapsed().as_secs_f64() / (trial.generation() - from).to_f64();
    Some((trial.generation() - run.generation(), pace))
}

fn first_choice(cells: &Cells, setup: &Setup) -> EngineKind {
    let blocks = cells.root.blocks();
    if setup.grid.is_finite() && Dense::bytes(setup) / 512 <= blocks.saturating_mul(CROWDED).max(256) {
        EngineKind::Dense
    } else if setup.grid.is_unbounded() && blocks.saturating_mul(LEAF_BYTES) / REGULAR > cells.memory() {
        EngineKind::HashLife
    } else {
        EngineKind::Tiles
    }
}

fn rival(kind: EngineKind, setup: &Setup) -> Option<EngineKind> {
    match kind {
        EngineKind::Tiles if setup.grid.is_unbounded() => Some(EngineKind::HashLife),
        EngineKind::Tiles => setup.grid.is_finite().then_some(EngineKind::Dense),
        _ => Some(EngineKind::Tiles),
    }
}

impl Engine for Auto {
    fn kind(&self) -> EngineKind {
        self.engine.kind()
    }

    fn advance(&mut self, run: &mut Run) -> Result<()> {
        // The generation at which an engine last ran out of memory.
        let mut stuck = None;
        loop {
            match (self.work(run), rival(self.engine.kind(), &self.setup)) {
                (Err(error), Some(other)) if error.kind() == ErrorKind::OutOfMemory => {
                    if stuck.replace(run.generation().clone()).as_ref() == Some(run.generation()) {
                        return Err(error);
                    }
                    let engine = self.copy_to(other).map_err(|_| error)?;
                    self.adopt(engine, run);
                }
                (outcome, _) => outcome?,
            }
            if self.worked >= self.next_review && !run.is_over() {
                #[cfg(feature = "gpu")]
                if self.tries_gpu(run) {
                    continue;
                }
                self.review(run);
            }
            if run.is_over() || run.is_interrupted() {
                return Ok(());
            }
        }
    }

    fn snapshot(&mut self, budget: Budget) -> Result<Cells> {
        self.engine.snapshot(budget)
    }

    fn population(&self) -> Int {
        self.engine.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.engine.bounds()
    }

    fn memory(&self) -> u64 {
        self.engine.memory()
    }
}
