//! Running experiments under one rule and one budget.

mod experiment;
mod snapshot;

pub(super) use experiment::Experiment;
pub(super) use snapshot::Snapshot;

use super::meter::{Budgeted, Halt, Meter};
use super::options::{AnalysisOptions, Limit};
use super::shape::{Point, Shape};
use crate::memory::Budget;
use crate::pattern::{Builder, Pattern};
use crate::rect::Rect;
use crate::rule::{Rule, Table};
use crate::settings::EngineKind;

/// Cells are listed only within this many bits of the origin, where an `f64` is still exact to a fraction.
const COORDINATE_BITS: u64 = 46;
/// A pattern of more 64×64 blocks than this is left to whichever engine can hold it.
const MOST_TILED_BLOCKS: u64 = 1 << 18;
/// Fewer cells to a block than this are ash or scattered objects, which HashLife holds in less than tiles do.
const SPARSE_BLOCK: u64 = 256;

pub(super) struct Lab {
    pub rule: Rule,
    pub options: AnalysisOptions,
    pub meter: Meter,
    tables: [Table; 2],
}

impl Lab {
    pub fn new(rule: &Rule, options: &AnalysisOptions) -> Self {
        Self {
            rule: rule.clone(),
            options: options.clone(),
            meter: Meter::new(options),
            tables: rule.phases("analysis").expect("no other rule parses"),
        }
    }

    /// The table that steps from this generation.
    pub fn table(&self, generation: u64) -> &Table {
        &self.tables[(generation % 2) as usize]
    }

    /// What every period is a multiple of: 2 if the background flashes, and otherwise 1.
    pub fn beat(&self) -> u64 {
        if self.tables[0] == self.tables[1] { 1 } else { 2 }
    }

    pub fn start(&self, pattern: &Snapshot) -> Experiment {
        self.start_in(EngineKind::Auto, pattern)
    }

    /// An experiment to take single steps with, which HashLife is slow at.
    pub fn start_stepping(&self, pattern: &Snapshot) -> Experiment {
        let suits_tiles = self.rule.grid().is_unbounded() && pattern.cells.root.blocks() <= MOST_TILED_BLOCKS;
        self.start_in(if suits_tiles { EngineKind::Tiles } else { EngineKind::Auto }, pattern)
    }

    fn start_in(&self, engine: EngineKind, pattern: &Snapshot) -> Experiment {
        // `auto` changes engines only if both fit at once, so it may never get to the leaner one.
        let is_sparse = population(pattern) / pattern.cells.root.blocks().max(1) < SPARSE_BLOCK;
        let suits_hashlife = is_sparse && self.rule.grid().is_unbounded() && engine != EngineKind::HashLife;
        let fallback = if suits_hashlife { EngineKind::HashLife } else { EngineKind::Auto };
        Experiment::new(&self.meter, pattern, &self.options.settings, [engine, fallback])
    }

    /// What `pattern` is `generations` later.
    pub fn after(&self, pattern: &Snapshot, generations: u64) -> Budgeted<Snapshot> {
        if generations == 0 {
            return Ok(pattern.clone());
        }
        finish(self.start(pattern), generations)
    }

    /// Like [`after`](Self::after), for a long run of a pattern on the plane that is known to be regular.
    pub fn far_after(&self, pattern: &Snapshot, generations: u64) -> Budgeted<Snapshot> {
        finish(self.start_in(EngineKind::HashLife, pattern), generations)
    }

    /// Lists a pattern's cells.
    pub fn shape(&self, pattern: &Pattern) -> Budgeted<Shape> {
        if is_far(pattern) {
            return Err(Halt::Spent(Limit::Memory));
        }
        let count = usize::try_from(population(pattern)).unwrap_or(usize::MAX);
        Shape::in_order(&self.meter, count, pattern.live_cells()?.map(|(x, y)| Point::new(x, y)))
    }

    /// The cells under this rule, at an even generation.
    pub fn pattern(&self, shape: &Shape) -> Budgeted<Snapshot> {
        let mut builder = Builder::new(Budget::new(self.meter.cleared_room()));
        for cell in shape.cells() {
            self.meter.tick(1)?;
            builder.add_cell(cell.x.into(), cell.y.into())?;
        }
        let pattern = Pattern::default().with_cells(builder.finish()?).with_rule(self.rule.clone());
        Ok(Snapshot::new(&self.meter, pattern))
    }

    /// How many cells of `part` are dead in `whole`.
    pub fn count_missing(&self, part: &Pattern, whole: &Pattern) -> Budgeted<u64> {
        // A difference builds up to two more trees. Where the cells are few for their trees, reading them
        // row by row is as fast and takes no memory.
        let is_sparse = |pattern: &Pattern| population(pattern) <= pattern.memory() && !is_far(pattern);
        if !(is_sparse(part) && is_sparse(whole)) {
            let part = part.clone().with_max_memory(self.meter.cleared_room());
            return Ok(population(&part.difference(whole)?));
        }
        let (mut others, mut missing) = (whole.live_cells()?.peekable(), 0);
        for (x, y) in part.live_cells()? {
            while others.next_if(|&other| (other.1, other.0) < (y, x)).is_some() {
                self.meter.tick(1)?;
            }
            self.meter.tick(1)?;
            missing += u64::from(others.peek() != Some(&(x, y)));
        }
        Ok(missing)
    }

    pub fn same_cells(&self, a: &Pattern, b: &Pattern) -> Budgeted<bool> {
        Ok(a.population() == b.population() && a.bounds() == b.bounds() && self.count_missing(a, b)? == 0)
    }
}

fn finish(mut experiment: Experiment, generations: u64) -> Budgeted<Snapshot> {
    experiment.advance(generations)?;
    experiment.snapshot()
}

fn is_far(pattern: &Pattern) -> bool {
    let edges = |area: Rect| [area.right(), area.bottom(), area.x, area.y];
    pattern.bounds().is_some_and(|area| edges(area).iter().any(|edge| edge.bits() > COORDINATE_BITS))
}

/// The number of live cells, or `u64::MAX` if there are more.
pub(super) fn population(pattern: &Pattern) -> u64 {
    pattern.population().to_u64().unwrap_or(u64::MAX)
}
