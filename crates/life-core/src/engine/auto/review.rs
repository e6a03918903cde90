//! When to try the other engine, and whether to keep it.
//!
//! Reviews come at growing intervals, and trials are rationed to a share of the running time.
//!
//! Tiles and dense reach their speed at once, so they are tried briefly beside the current engine.
//! HashLife starts cold and may speed up without limit, so it takes over outright, and is not judged until
//! it has used a fair part of the time that tiles would need.

use std::time::{Duration, Instant};

use super::{Auto, FIRST_REVIEW, rival};
use crate::engine::dense::Dense;
use crate::engine::{Engine, Run};
use crate::int::Int;
use crate::pattern::LEAF_BYTES;
use crate::settings::EngineKind;

/// The time between reviews, as a share of the time so far.
pub(super) const REVIEW_SHARE: f64 = 0.25;
/// The share of the run that may go on trials.
const TRIAL_SHARE: f64 = 0.08;
/// How much faster a rival must be to take over.
pub(super) const MARGIN: f64 = 1.3;
/// About what it costs to copy a 64×64 block out of one engine and into another, and to step it there.
pub(super) const SECONDS_PER_BLOCK: f64 = 1.5e-6;
/// HashLife may use this share of the time that tiles would need to finish before it is judged.
const GRACE_SHARE: f64 = 0.3;
/// However far off the finish is, it gets no more than this many seconds, or half the run so far.
const LONGEST_GRACE: f64 = 2.0;
/// Filling HashLife's cache costs many times more than moving the pattern there.
const WARMING_UP: f64 = 25.0;
/// In fewer generations than this, little repeats and HashLife seldom beats tiles.
const FEW_GENERATIONS: f64 = 2048.0;
/// Such a run is left to tiles if that can lose no more than these seconds.
const BRIEF: f64 = 0.1;
/// About what tiles takes for a generation of a changing 64×64 block.
const SECONDS_PER_BLOCK_GENERATION: f64 = 0.05e-6;
/// A pattern is dying down while its population is below this share of its recent average.
const DYING_DOWN: f64 = 0.97;
/// On such a pattern HashLife beats tiles only over more generations than this.
const SETTLING_GENERATIONS: f64 = 32768.0;
/// An engine's first strides visit even what is still, so this many generations of a trial are not timed.
const UNTIMED: u64 = 16;

impl Auto {
    /// Before any work is done, moves to tiles if the run is too short for HashLife to warm up.
    pub(super) fn preview(&mut self, run: &Run) {
        let generations = run.remaining().to_f64();
        let seconds = self.blocks as f64 * (SECONDS_PER_BLOCK + generations * SECONDS_PER_BLOCK_GENERATION);
        if self.engine.kind() == EngineKind::HashLife
            && is_brief(generations, seconds)
            && let Ok(tiles) = self.copy_to(EngineKind::Tiles)
        {
            self.adopt(tiles, run);
        }
    }

    pub(super) fn review(&mut self, run: &mut Run) {
        #[cfg(feature = "gpu")]
        if self.tries_gpu(run) {
            return;
        }
        let (time, generations) = std::mem::take(&mut self.lately);
        let pace = self.engine.seconds_per_generation().unwrap_or(time.as_secs_f64() / generations);
        self.next_review = self.worked + self.worked.mul_f64(REVIEW_SHARE).max(FIRST_REVIEW);
        // A caller that advances a little at a time will probably go on for as long again.
        let horizon = run.remaining().to_f64() + self.earlier_generations;
        match rival(self.engine.kind(), &self.setup) {
            Some(EngineKind::HashLife) if is_brief(horizon, pace * horizon) => {}
            Some(EngineKind::HashLife) if horizon < SETTLING_GENERATIONS && self.is_dying_down() => {}
            Some(EngineKind::HashLife) => self.consider_hashlife(run, pace * horizon),
            Some(kind) => self.consider_stepper(kind, run, pace, horizon),
            None => {}
        }
    }

    /// Whether a trial that copies so many blocks is within the ration, and could pay for itself in the
    /// seconds `ahead`.
    fn affords(&self, blocks: u64, ahead: f64) -> bool {
        let cost = blocks as f64 * SECONDS_PER_BLOCK;
        self.spent_on_trials + cost <= TRIAL_SHARE * self.worked.as_secs_f64() && 4.0 * cost < ahead
    }

    /// While a soup dies down, HashLife finds little to reuse, and the present pace overstates the time ahead.
    pub(super) fn is_dying_down(&mut self) -> bool {
        let population = self.engine.population().to_f64();
        let is_dying_down = population < DYING_DOWN * self.recent_population;
        self.recent_population = self.recent_population.midpoint(population);
        is_dying_down
    }

    fn consider_hashlife(&mut self, run: &Run, ahead: f64) {
        if !self.affords(self.engine.memory() / (2 * LEAF_BYTES), ahead / WARMING_UP) {
            return;
        }
        let start = Instant::now();
        match self.copy_to(EngineKind::HashLife) {
            Ok(hashlife) => self.adopt(hashlife, run),
            Err(_) => self.spent_on_trials += start.elapsed().as_secs_f64(),
        }
    }

    /// Tries tiles or dense for a moment, and keeps the faster engine.
    fn consider_stepper(&mut self, kind: EngineKind, run: &mut Run, pace: f64, horizon: f64) {
        let start = Instant::now();
        let trial = self.try_out(kind, run, pace * horizon);
        let seconds = start.elapsed().as_secs_f64();
        self.spent_on_trials += seconds;
        let Some(trial) = trial else { return };
        let tenure = (self.worked - self.adopted).as_secs_f64();
        let grace = match self.engine.kind() {
            EngineKind::HashLife => {
                (GRACE_SHARE * trial.pace * horizon).min(LONGEST_GRACE.max(self.adopted.as_secs_f64() / 2.0))
            }
            _ => 0.0,
        };
        if trial.pace * MARGIN >= pace || tenure < grace {
            // The worse a rival does, the longer it waits for its next turn.
            self.spent_on_trials += seconds * (trial.pace / pace).clamp(1.0, 8.0);
            return;
        }
        if grace > 0.0 {
            self.spent_on_trials += seconds + grace / 2.0;
        }
        self.adopt_winner(trial, run);
    }

    pub(super) fn adopt_winner(&mut self, trial: Trial, run: &mut Run) {
        if trial.generations <= run.remaining() {
            run.record(trial.generations);
            return self.adopt(trial.engine, run);
        }
        // It has run past the target, so it starts again from here.
        let kind = trial.engine.kind();
        drop(trial);
        if let Ok(engine) = self.copy_to(kind) {
            self.adopt(engine, run);
        }
    }

    fn try_out(&mut self, kind: EngineKind, run: &Run, ahead: f64) -> Option<Trial> {
        let dense_blocks = (kind == EngineKind::Dense).then(|| Dense::bytes(&self.setup) / 512);
        let cells = self.affords(dense_blocks.unwrap_or(self.blocks), ahead).then(|| self.cells())?.ok()?;
        // The pattern may have grown beyond all recognition since it was last copied.
        let blocks = dense_blocks.unwrap_or(self.blocks);
        let engine = self.affords(blocks, ahead).then(|| self.second_engine(kind, &cells))?.ok()?;
        Trial::time(engine, run, &self.call, Duration::from_secs_f64(blocks as f64 * SECONDS_PER_BLOCK / 4.0))
    }
}

fn is_brief(generations: f64, seconds_on_tiles: f64) -> bool {
    generations < FEW_GENERATIONS && seconds_on_tiles < BRIEF
}

/// An engine that has run on the side.
pub(super) struct Trial {
    engine: Box<dyn Engine>,
    /// How far it is ahead of the run.
    generations: Int,
    /// Its seconds for each generation.
    pub pace: f64,
}

impl Trial {
    /// Advances `engine` for about `time`, by `call` generations at a time as the caller does.
    pub fn time(mut engine: Box<dyn Engine>, run: &Run, call: &Int, time: Duration) -> Option<Self> {
        let mut advance = |from: &Int, generations: Int, time: Duration| {
            let mut part = run.rehearsal(from.clone(), from + generations);
            part.for_at_most(time, |part| engine.advance(part)).ok()?;
            (!run.monitor.is_cancelled()).then(|| part.generation().clone())
        };
        let warm = advance(run.generation(), call.clone().min(UNTIMED.into()), Duration::MAX)?;
        let (start, mut now) = (Instant::now(), warm.clone());
        while now == warm || start.elapsed() < time {
            now = advance(&now, call.clone(), time.saturating_sub(start.elapsed()))?;
        }
        let pace = start.elapsed().as_secs_f64() / (&now - warm).to_f64();
        Some(Self { engine, generations: now - run.generation(), pace })
    }
}
