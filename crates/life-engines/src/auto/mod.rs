//! Chooses the engine by measuring, and goes on choosing as the pattern changes.
//!
//! It wraps one engine at a time, and switches by copying the cells to another. `policy` decides when, and
//! `review` carries that out. An engine that runs out of memory hands over to its rival, and on a bounded
//! grid `cycle` skips whatever repeats.

mod cycle;
#[cfg(feature = "gpu")]
mod graphics;
mod policy;
mod review;
#[cfg(test)]
mod tests;
mod trial;
mod unstarted;

pub use cycle::CycleFinder;
use life_model::cells::Cells;
use life_model::clock::Instant;
use life_model::error::{ErrorKind, Result};
use life_model::int::Int;
use life_model::memory::{Budget, return_freed_memory};
use life_model::monitor::Event;
use life_model::rect::Rect;
use policy::{Policy, choice_for_run, first_choice, rival};
use unstarted::Unstarted;

use super::create::create;
use super::{Engine, Run, Setup, dense, tiles};
use crate::settings::EngineKind;

/// About the least that an engine takes.
const WAITING_BYTES: u64 = 1 << 16;

/// Starts the engine `first`, or failing that its rival.
fn start(first: EngineKind, cells: &Cells, setup: &Setup) -> Result<Box<dyn Engine>> {
    create(first, cells, setup).or_else(|error| match rival(first, setup) {
        Some(other) => {
            return_freed_memory();
            create(other, cells, setup).map_err(|_| error)
        }
        None => Err(error),
    })
}

pub(crate) struct Auto {
    engine: Box<dyn Engine>,
    /// Whether that is more than an [`Unstarted`].
    has_started: bool,
    setup: Setup,
    policy: Policy,
    /// Only on a bounded grid, and from the first advance.
    cycles: Option<CycleFinder>,
    /// The blocks in the pattern when it was last copied.
    blocks: u64,
    /// Whether a large copy, or an engine, may have been dropped since the last stretch of work.
    has_copied_much: bool,
    /// The generations that this call to advance asked for, and that earlier calls gained.
    call: Int,
    earlier_generations: f64,
}

impl Auto {
    pub fn new(cells: &Cells, setup: Setup) -> Result<Self> {
        let first = first_choice(cells, &setup);
        // A large pattern is not kept beside its engine, and one that does not fit is refused at once.
        let waiting = (first == EngineKind::HashLife)
            .then(|| Unstarted::new(cells))
            .filter(|waiting| setup.budget.left() / 32 > waiting.memory().max(WAITING_BYTES));
        Ok(Self {
            has_started: waiting.is_none(),
            engine: match waiting {
                Some(waiting) => Box::new(waiting),
                None => start(first, cells, &setup)?,
            },
            policy: Policy::new(&setup, cells),
            setup,
            cycles: None,
            blocks: cells.root.blocks(),
            has_copied_much: false,
            call: 1.into(),
            earlier_generations: 0.0,
        })
    }

    /// Starts the engine that suits the length of the first run.
    fn begin(&mut self, run: &Run) -> Result<()> {
        let cells = self.engine.snapshot(self.setup.budget)?;
        let kind = choice_for_run(&cells, &self.setup, run.remaining().to_f64());
        (self.engine, self.has_started) = (start(kind, &cells, &self.setup)?, true);
        Ok(())
    }

    fn work_and_review(&mut self, run: &mut Run) -> Result<()> {
        // The generation at which an engine last ran out of memory.
        let mut stuck = None;
        loop {
            if self.policy.until_review().is_zero() {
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
        if std::mem::take(&mut self.has_copied_much) {
            return_freed_memory();
        }
        let (start, from) = (Instant::now(), run.generation().clone());
        let outcome = run.for_at_most(self.policy.until_review(), |part| {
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
        self.policy.note_work(start.elapsed(), (run.generation() - from).to_f64());
        outcome
    }

    fn cells(&mut self) -> Result<Cells> {
        let (budget, held) = (self.setup.budget, self.engine.memory());
        let cells = self.engine.snapshot(budget).inspect(|cells| self.blocks = cells.root.blocks());
        self.has_copied_much |=
            budget.would_miss(held) || cells.as_ref().map_or(true, |cells| cells.is_large_for(budget));
        cells
    }

    /// A new engine, if the current one leaves the memory for it.
    fn second_engine(&self, kind: EngineKind, cells: &Cells) -> Result<Box<dyn Engine>> {
        let needed = match kind {
            EngineKind::Dense => dense::bytes(&self.setup),
            EngineKind::Tiles => tiles::bytes(cells, &self.setup),
            _ => cells.memory(),
        };
        let budget = self.setup.budget.less(self.engine.memory());
        budget.less(cells.memory()).check(needed, "a second engine")?;
        create(kind, cells, &Setup { budget, ..self.setup.clone() })
    }

    fn copy_to(&mut self, kind: EngineKind) -> Result<Box<dyn Engine>> {
        self.cells().and_then(|cells| self.second_engine(kind, &cells))
    }

    fn adopt(&mut self, engine: Box<dyn Engine>, run: &Run) {
        (self.engine, self.has_started) = (engine, true);
        self.engine.set_budget(self.setup.budget);
        self.policy.note_switch();
        run.monitor.note(Event::Switched);
        if let Some(cycles) = &mut self.cycles {
            cycles.forget_fingerprints(run.generation());
        }
    }
}

impl Engine for Auto {
    fn kind(&self) -> EngineKind {
        self.engine.kind()
    }

    fn advance(&mut self, run: &mut Run) -> Result<()> {
        self.call = run.remaining();
        if !self.has_started {
            self.begin(run)?;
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

    fn adapter(&self) -> Option<&str> {
        self.engine.adapter()
    }
}
