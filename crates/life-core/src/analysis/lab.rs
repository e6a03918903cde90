//! Running experiments under one rule and one budget.

use std::time::{Duration, Instant};

use super::shape::Shape;
use super::{AnalysisOptions, Limit};
use crate::error::{Error, ErrorKind, Result};
use crate::pattern::Pattern;
use crate::rect::Rect;
use crate::rule::{Rule, Table};
use crate::settings::{EngineKind, Settings};
use crate::simulation::Simulation;

/// What a listed cell costs, with the working copies and tables that are made from it.
const CELL_BYTES: u64 = 128;
/// Cells are listed only within this many bits of the origin, where an `f64` is still exact to a fraction.
const COORDINATE_BITS: u64 = 46;
/// A pattern of more 64×64 blocks than this is left to whichever engine can hold it.
const MOST_TILED_BLOCKS: u64 = 1 << 18;

/// Why work ended without an answer.
#[derive(Debug)]
pub(super) enum Halt {
    Spent(Limit),
    Failed(Error),
}

/// The result of work that may run out of budget.
pub(super) type Budgeted<T> = Result<T, Halt>;

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::OutOfMemory | ErrorKind::TooLarge => Self::Spent(Limit::Memory),
            _ => Self::Failed(error),
        }
    }
}

/// Turns a spent budget into `None`, for details that an answer can do without.
pub(super) fn if_affordable<T>(result: Budgeted<T>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Spent(_)) => Ok(None),
        Err(Halt::Failed(error)) => Err(error),
    }
}

pub(super) struct Lab {
    pub rule: Rule,
    pub options: AnalysisOptions,
    tables: [Table; 2],
    deadline: Option<Instant>,
}

impl Lab {
    pub fn new(rule: &Rule, options: &AnalysisOptions) -> Self {
        let deadline = options.max_time.and_then(|time| Instant::now().checked_add(time));
        Self { rule: rule.clone(), options: options.clone(), tables: rule.phases(), deadline }
    }

    /// The table that steps from this generation.
    pub fn table(&self, generation: u64) -> &Table {
        &self.tables[(generation % 2) as usize]
    }

    /// What every period is a multiple of: 2 if the background flashes, and otherwise 1.
    pub fn beat(&self) -> u64 {
        if self.tables[0] == self.tables[1] { 1 } else { 2 }
    }

    /// Fails once the work is cancelled or the time is up.
    pub fn check(&self) -> Budgeted<()> {
        if self.options.settings.monitor.is_cancelled() {
            return Err(Halt::Failed(Error::new(ErrorKind::Cancelled, "the analysis was stopped")));
        }
        match self.deadline {
            Some(deadline) if Instant::now() >= deadline => Err(Halt::Spent(Limit::Time)),
            _ => Ok(()),
        }
    }

    /// Also fails if this many cells cannot be listed.
    pub fn check_room(&self, cells: usize) -> Budgeted<()> {
        if cells as u64 > self.options.settings.max_memory / CELL_BYTES {
            return Err(Halt::Spent(Limit::Memory));
        }
        self.check()
    }

    pub fn start(&self, pattern: &Pattern) -> Budgeted<Simulation> {
        Ok(Simulation::with_settings(pattern.clone(), self.options.settings.clone())?)
    }

    /// A simulation to take single steps with, which HashLife is slow at.
    pub fn start_stepping(&self, pattern: &Pattern) -> Budgeted<Simulation> {
        let suits_tiles = self.rule.grid().is_unbounded() && pattern.cells.root.blocks() <= MOST_TILED_BLOCKS;
        if suits_tiles { self.start_in(EngineKind::Tiles, pattern) } else { self.start(pattern) }
    }

    /// Starts in `engine`, unless that cannot run the pattern or the settings name another.
    fn start_in(&self, engine: EngineKind, pattern: &Pattern) -> Budgeted<Simulation> {
        if self.options.settings.engine != EngineKind::Auto {
            return self.start(pattern);
        }
        let settings = Settings { engine, ..self.options.settings.clone() };
        Simulation::with_settings(pattern.clone(), settings).or_else(|_| self.start(pattern))
    }

    pub fn advance(&self, simulation: &mut Simulation, generations: u64) -> Budgeted<()> {
        let mut left = generations;
        while left > 0 {
            self.check()?;
            let time =
                self.deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()));
            left -= simulation.advance_for(left, time)?.to_u64().unwrap_or(left);
        }
        Ok(())
    }

    /// What `pattern` is `generations` later.
    pub fn after(&self, pattern: &Pattern, generations: u64) -> Budgeted<Pattern> {
        if generations == 0 {
            return Ok(pattern.clone());
        }
        self.finish(self.start(pattern)?, generations)
    }

    /// Like [`after`](Self::after), for a long run of a pattern that is known to be regular.
    pub fn far_after(&self, pattern: &Pattern, generations: u64) -> Budgeted<Pattern> {
        self.finish(self.start_in(EngineKind::HashLife, pattern)?, generations)
    }

    fn finish(&self, mut simulation: Simulation, generations: u64) -> Budgeted<Pattern> {
        self.advance(&mut simulation, generations)?;
        Ok(simulation.snapshot()?)
    }

    /// Lists a pattern's cells.
    pub fn shape(&self, pattern: &Pattern) -> Budgeted<Shape> {
        self.check_room(population(pattern) as usize)?;
        let is_far = |area: Rect| {
            [area.right(), area.bottom(), area.x, area.y].iter().any(|edge| edge.bits() > COORDINATE_BITS)
        };
        if pattern.bounds().is_some_and(is_far) {
            return Err(Halt::Spent(Limit::Memory));
        }
        Ok(Shape::of(pattern)?)
    }

    /// The cells under this rule, at an even generation.
    pub fn pattern(&self, shape: &Shape) -> Budgeted<Pattern> {
        Ok(Pattern::from_cells(shape.iter().map(|cell| (cell.x, cell.y)))?.with_rule(self.rule.clone()))
    }
}

/// The number of live cells, or `u64::MAX` if there are more.
pub(super) fn population(pattern: &Pattern) -> u64 {
    pattern.population().to_u64().unwrap_or(u64::MAX)
}
