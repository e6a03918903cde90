//! The handle through which users run a pattern.

use std::fmt;
use std::time::Duration;

use life_engines::settings::{EngineKind, Settings};
use life_engines::{BitmapArray, Engine, Run, Setup};
use life_model::cells::Cells;
use life_model::clock::Instant;
use life_model::error::{Error, ErrorKind, Result};
use life_model::int::Int;
use life_model::memory::{Budget, return_freed_memory};
use life_model::monitor::Monitor;
use life_model::rect::Rect;
use life_model::rule::Rule;
use life_patterns::pattern::Pattern;

/// A pattern in motion.
///
/// Whatever stops it, be it cancellation, a time limit or the memory limit, it stays whole at the
/// generation that [`generation`](Self::generation) gives, and can go on from there.
pub struct Simulation {
    /// The rule, name and comments. The cells are the engine's.
    label: Pattern,
    generation: Int,
    engine: Box<dyn Engine>,
    settings: Settings,
    /// For the engine and a snapshot together.
    budget: Budget,
    /// Whether a large pattern has come in or gone out since the last advance. It is probably dropped by the next.
    has_copied_much: bool,
}

impl Simulation {
    /// Starts from `pattern` with the default settings.
    pub fn new(pattern: Pattern) -> Result<Self> {
        Self::with_settings(pattern, Settings::default())
    }

    /// Starts from `pattern`. Fails if cells lie outside the rule's grid or states, or if the chosen engine cannot
    /// hold the pattern.
    pub fn with_settings(pattern: Pattern, settings: Settings) -> Result<Self> {
        Self::with_engine(pattern, settings, life_engines::start)
    }

    /// `start` makes the engine, once the cells are known to lie on the grid.
    #[doc(hidden)]
    pub fn with_engine(
        mut pattern: Pattern,
        settings: Settings,
        start: impl FnOnce(Cells, Setup) -> Result<Box<dyn Engine>>,
    ) -> Result<Self> {
        pattern.check()?;
        let cells = std::mem::take(&mut pattern.cells).trimmed();
        let has_copied_much = cells.is_large_for(settings.limits.budget());
        let setup = Setup::new(pattern.rule(), &settings)?;
        let budget = setup.budget;
        let engine = start(cells, setup)?;
        let generation = pattern.generation().clone();
        settings.limits.monitor.report_generation(&generation);
        Ok(Self { label: pattern, generation, engine, settings, budget, has_copied_much })
    }

    /// Advances by exactly `generations`.
    pub fn advance(&mut self, generations: impl Into<Int>) -> Result<()> {
        self.run(generations.into(), None).map(drop)
    }

    /// Advances by `generations`, or by fewer once `time` is up, and returns how many it did.
    ///
    /// It may return 0 from within one long jump. That work is kept, so repeated calls get there.
    pub fn advance_for(&mut self, generations: impl Into<Int>, time: Duration) -> Result<Int> {
        self.run(generations.into(), Instant::now().checked_add(time))
    }

    fn run(&mut self, generations: Int, deadline: Option<Instant>) -> Result<Int> {
        Run::check_length(&generations)?;
        if std::mem::take(&mut self.has_copied_much) {
            return_freed_memory();
        }
        let (start, monitor) = (self.generation.clone(), &self.settings.limits.monitor);
        let mut run = Run::new(start.clone(), &start + generations, deadline, monitor);
        let outcome = if run.is_over() { Ok(()) } else { self.engine.advance(&mut run) };
        self.generation = run.generation().clone();
        monitor.report_memory(self.engine.memory());
        let was_cancelled = outcome.map(|()| monitor.is_cancelled()).or_else(|error| match error.kind() {
            ErrorKind::Cancelled => Ok(true),
            _ => Err(error),
        })?;
        if was_cancelled && !run.remaining().is_zero() {
            return Err(Error::new(
                ErrorKind::Cancelled,
                format!("stopped at generation {}", self.generation),
            ));
        }
        Ok(&self.generation - start)
    }

    /// The generation reached.
    pub fn generation(&self) -> &Int {
        &self.generation
    }

    /// The rule, with its grid.
    pub fn rule(&self) -> &Rule {
        self.label.rule()
    }

    /// The number of live cells.
    pub fn population(&self) -> Int {
        self.engine.population()
    }

    /// The smallest rectangle around the live cells, if there are any.
    pub fn bounds(&self) -> Option<Rect> {
        self.engine.bounds()
    }

    /// The pattern as it is now. An engine may drop its caches to make room for it.
    pub fn snapshot(&mut self) -> Result<Pattern> {
        let cells = self.engine.snapshot(self.budget)?;
        self.has_copied_much |= cells.is_large_for(self.budget);
        Ok(self.label.with_cells(cells).with_generation(&self.generation))
    }

    /// Sets one cell alive or dead. For many cells, [`edit`](Self::edit) is faster.
    pub fn set_cell(&mut self, x: impl Into<Int>, y: impl Into<Int>, alive: bool) -> Result<()> {
        self.edit(|pattern| pattern.with_cell(x, y, alive))
    }

    /// Goes on from what `change` makes of the current pattern. On an error nothing changes.
    pub fn edit(&mut self, change: impl FnOnce(Pattern) -> Result<Pattern>) -> Result<()> {
        let pattern = change(self.snapshot()?)?;
        let start = |cells: Cells, setup: Setup| {
            self.engine
                .successor(&cells, pattern.generation(), &setup)
                .unwrap_or_else(|| life_engines::start(cells, setup))
        };
        *self = Self::with_engine(pattern.clone(), self.settings.clone(), start)?;
        Ok(())
    }

    /// The engine that holds the cells now; never [`EngineKind::Auto`].
    pub fn engine(&self) -> EngineKind {
        self.engine.kind()
    }

    /// The bytes that the engine holds.
    pub fn memory(&self) -> u64 {
        self.engine.memory()
    }

    /// A handle that shows progress and cancels, from any thread.
    pub fn monitor(&self) -> Monitor {
        self.settings.limits.monitor.clone()
    }

    /// The name of the graphics adapter, if the engine is [`EngineKind::Gpu`].
    pub fn adapter(&self) -> Option<&str> {
        self.engine.adapter()
    }

    /// The state of the array, if the engine is [`EngineKind::Bitmap`].
    pub fn bitmap_array(&self) -> Option<BitmapArray> {
        BitmapArray::of(&*self.engine)
    }
}

impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("rule", self.rule())
            .field("generation", &self.generation)
            .field("engine", &self.engine())
            .finish_non_exhaustive()
    }
}
