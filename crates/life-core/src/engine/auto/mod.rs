//! Chooses the engine by measuring, and goes on choosing as the pattern changes.
//!
//! There are two candidates at most: tiles, and either HashLife on the plane or dense on a finite grid.
//! Reviews come at growing intervals, and trials are rationed to a share of the running time.
//!
//! Tiles and dense reach their speed at once, so they are tried briefly beside the current engine.
//! HashLife starts cold and may speed up without limit, so it takes over outright, and is not judged until
//! it has used a fair part of the time that tiles would need.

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

const FIRST_REVIEW: Duration = Duration::from_millis(1);
/// The time between reviews, as a share of the time so far.
const REVIEW_SHARE: f64 = 0.25;
/// The share of the run that may go on trials.
const TRIAL_SHARE: f64 = 0.08;
/// How much faster a rival must be to take over.
const MARGIN: f64 = 1.3;
/// About what it costs to copy a 64×64 block out of one engine and into another, and to step it there.
const SECONDS_PER_BLOCK: f64 = 1.5e-6;
/// HashLife may use this share of the time that tiles would need to finish before it is judged.
const GRACE_SHARE: f64 = 0.3;
/// However far off the finish is, it gets no more than this many seconds, or half the run so far.
const LONGEST_GRACE: f64 = 2.0;
/// Filling HashLife's cache costs many times more than moving the pattern there.
const WARMING_UP: f64 = 25.0;
/// A pattern whose tree is this many times smaller than its blocks is regular.
const REGULAR: u64 = 4;
/// One that is not, and has more live cells than this in the average block, is probably a soup.
const SOUP_CELLS: u64 = 512;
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
    /// The seconds that trials have been charged.
    spent_on_trials: f64,
    /// The time spent advancing when the current engine took over.
    adopted: Duration,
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
            adopted: worked,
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
        match rival(self.engine.kind(), &self.setup) {
            Some(EngineKind::HashLife) => self.consider_hashlife(run, pace),
            Some(kind) => self.consider_stepper(kind, run, pace),
            None => {}
        }
    }

    /// Whether a trial that copies so many blocks is within the ration, and could pay for itself in the
    /// seconds `ahead`.
    fn affords(&self, blocks: u64, ahead: f64) -> bool {
        let cost = blocks as f64 * SECONDS_PER_BLOCK;
        self.spent_on_trials + cost <= TRIAL_SHARE * self.worked.as_secs_f64() && 4.0 * cost < ahead
    }

    fn consider_hashlife(&mut self, run: &Run, pace: f64) {
        let blocks = self.engine.memory() / (2 * LEAF_BYTES);
        if !self.affords(blocks, pace * run.remaining().to_f64() / WARMING_UP) {
            return;
        }
        let start = Instant::now();
        match self.copy_to(EngineKind::HashLife) {
            Ok(hashlife) => self.adopt(hashlife, run),
            Err(_) => self.spent_on_trials += start.elapsed().as_secs_f64(),
        }
    }

    /// Tries tiles or dense for a moment, and keeps the faster engine.
    fn consider_stepper(&mut self, kind: EngineKind, run: &mut Run, pace: f64) {
        let remaining = run.remaining().to_f64();
        let dense_blocks = (kind == EngineKind::Dense).then(|| Dense::bytes(&self.setup) / 512);
        if !self.affords(dense_blocks.unwrap_or(self.blocks), pace * remaining) {
            return;
        }
        let start = Instant::now();
        let challenger = self.cells().ok().and_then(|cells| {
            // The pattern may have grown beyond all recognition since it was last copied.
            let blocks = dense_blocks.unwrap_or(self.blocks);
            let mut challenger =
                self.affords(blocks, pace * remaining).then(|| self.second_engine(kind, &cells))?.ok()?;
            let trial = time_trial(&mut *challenger, run, blocks as f64 * SECONDS_PER_BLOCK / 4.0)?;
            Some((challenger, trial))
        });
        let seconds = start.elapsed().as_secs_f64();
        self.spent_on_trials += seconds;
        let Some((challenger, (generations, its_pace))) = challenger else { return };
        let on_probation = self.engine.kind() == EngineKind::HashLife;
        let tenure = (self.worked - self.adopted).as_secs_f64();
        let grace =
            (GRACE_SHARE * its_pace * remaining).min(LONGEST_GRACE.max(self.adopted.as_secs_f64() / 2.0));
        if its_pace * MARGIN < pace && !(on_probation && tenure < grace) {
            if on_probation {
                self.spent_on_trials += seconds + tenure.min(grace) / 2.0;
            }
            run.record(generations);
            self.adopt(challenger, run);
        } else {
            // The worse a rival does, the longer it waits for its next turn.
            self.spent_on_trials += seconds * (its_pace / pace).clamp(1.0, 8.0);
        }
    }

    fn cells(&mut self) -> Result<Cells> {
        self.engine.snapshot(self.setup.budget).inspect(|cells| self.blocks = cells.root.blocks())
    }

    /// A new engine, if the current one leaves the memory for it.
    fn second_engine(&self, kind: EngineKind, cells: &Cells) -> Result<Box<dyn Engine>> {
        let needed = match kind {
            EngineKind::Dense => Dense::bytes(&self.setup),
            EngineKind::Tiles => Tiles::bytes(cells),
            _ => cells.memory(),
        };
        self.setup.budget.less(self.engine.memory() + cells.memory()).check(needed, "a second engine")?;
        create(kind, cells, &self.setup)
    }

    fn copy_to(&mut self, kind: EngineKind) -> Result<Box<dyn Engine>> {
        self.cells().and_then(|cells| self.second_engine(kind, &cells))
    }

    fn adopt(&mut self, engine: Box<dyn Engine>, run: &Run) {
        (self.engine, self.adopted) = (engine, self.worked);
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
        trial.for_at_most(Duration::from_secs_f64(seconds), |part| engine.advance(part)).ok()?;
    }
    let pace = start.elapsed().as_secs_f64() / (trial.generation() - from).to_f64();
    Some((trial.generation() - run.generation(), pace))
}

fn first_choice(cells: &Cells, setup: &Setup) -> EngineKind {
    let blocks = cells.root.blocks();
    let is_soup = || {
        cells.root.saturating_population() / blocks.max(1) > SOUP_CELLS
            && blocks.saturating_mul(LEAF_BYTES) / REGULAR < cells.memory()
    };
    if setup.grid.is_finite() && Dense::bytes(setup) / 512 <= blocks.saturating_mul(CROWDED).max(256) {
        EngineKind::Dense
    } else if setup.grid.is_unbounded() && !is_soup() {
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
