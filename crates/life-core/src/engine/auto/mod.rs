//! Chooses the engine by measuring, and goes on choosing as the pattern changes.
//!
//! There are two candidates at most: tiles, and either HashLife on the plane or dense on a finite grid.

mod cycle;
#[cfg(feature = "gpu")]
mod graphics;
mod review;
#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

pub(crate) use cycle::CycleFinder;

use super::create::create;
use super::dense::Dense;
use super::tiles::Tiles;
use super::{Engine, Run, Setup};
use crate::error::{ErrorKind, Result};
use crate::int::Int;
use crate::memory::Budget;
use crate::pattern::{Cells, LEAF_BYTES};
use crate::rect::Rect;
use crate::settings::EngineKind;

const FIRST_REVIEW: Duration = Duration::from_millis(1);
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
    /// A running average of the population over the last few reviews of tiles.
    recent_population: f64,
    /// The generations that this call to advance asked for, and that earlier calls gained.
    call: Int,
    earlier_generations: f64,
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
            recent_population: cells.root.saturating_population() as f64,
            call: 1.into(),
            earlier_generations: 0.0,
        })
    }

    fn work_and_review(&mut self, run: &mut Run) -> Result<()> {
        // The generation at which an engine last ran out of memory.
        let mut stuck = None;
        loop {
            if self.worked >= self.next_review {
                self.review(run);
            }
            if run.is_over() {
                return Ok(());
            }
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
            if run.is_over() || run.is_interrupted() {
                return Ok(());
            }
        }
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
        self.call = run.remaining();
        if self.worked.is_zero() {
            self.preview(run);
        }
        let outcome = self.work_and_review(run);
        self.earlier_generations += (&self.call - run.remaining()).to_f64();
        outcome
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
