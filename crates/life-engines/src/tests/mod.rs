//! Seeded property tests that hold every engine to the oracle.

mod grids;
mod limits;
mod plane;
mod random_rules;
mod states;

use fastrand::Rng;
use life_analysis::simulation::Simulation;
use life_kernel::InstructionSet;
use life_model::monitor::Event;
use life_model::rect::Rect;
use life_model::rule::{Grid, Rule, Table};
use life_patterns::pattern::Pattern;

use super::oracle::{self, CellSet};
use crate::settings::{EngineKind, Settings};

const AWKWARD_SIZES: [u32; 7] = [1, 2, 20, 63, 64, 65, 257];
const THREAD_COUNTS: [usize; 3] = [1, 2, 5];

/// Life, a totalistic rule or an arbitrary table; the last two have B0 half the time.
pub(super) fn random_table(rng: &mut Rng) -> Table {
    match rng.u8(..4) {
        0 => Table::life(),
        1 | 2 => Table::totalistic(rng.u16(..512), rng.u16(..512)),
        _ => {
            let next_states: Vec<bool> = (0..512).map(|_| rng.bool()).collect();
            Table::from_fn(|cells| next_states[cells])
        }
    }
}

pub(super) fn random_cells(rng: &mut Rng, (left, top): (i64, i64), width: u32, height: u32) -> CellSet {
    let places =
        (0..width.into()).flat_map(|x: i64| (0..height.into()).map(move |y: i64| (left + x, top + y)));
    places.filter(|_| rng.u8(..5) < 2).collect()
}

fn settings(engine: EngineKind, instruction_set: InstructionSet, threads: usize) -> Settings {
    Settings { engine, instruction_set, threads, ..Settings::default() }
}

fn cells_of(simulation: &mut Simulation) -> CellSet {
    simulation.snapshot().unwrap().live_cells().unwrap().collect()
}

/// A pattern, and what the oracle makes of it after each of some advances.
struct Case {
    pattern: Pattern,
    stages: Vec<(u64, CellSet)>,
}

impl Case {
    fn new(mut cells: CellSet, table: Table, grid: Grid, start: u64, advances: &[u64]) -> Self {
        let pattern = Pattern::from_cells(cells.iter().copied()).unwrap();
        let pattern = pattern.with_rule(Rule::from_table(table, grid)).with_generation(start);
        let mut generation = start;
        let mut stages = Vec::new();
        for &advance in advances {
            for _ in 0..advance {
                cells = oracle::step(&cells, &table, grid, generation);
                generation += 1;
            }
            stages.push((advance, cells.clone()));
        }
        Self { pattern, stages }
    }

    fn check(&self, settings: Settings) {
        let label = format!(
            "{} {} on {} threads, {:?}",
            settings.engine, settings.instruction_set, settings.threads, self.pattern
        );
        let mut simulation = Simulation::with_settings(self.pattern.clone(), settings).unwrap();
        for (advance, expected) in &self.stages {
            simulation.advance(*advance).unwrap();
            assert_matches(&mut simulation, expected, &label);
        }
    }

    /// Checks `engine` on several threads. The system decides who gets the work, so it goes on until a
    /// helper has had some.
    fn check_with_help(&self, engine: EngineKind) {
        let was_helped = |_| {
            let settings = settings(engine, InstructionSet::best(), 3);
            self.check(settings.clone());
            settings.limits.monitor.count(Event::HelperWorked) > 0
        };
        assert!((0..100).any(was_helped), "{engine} never gave a helper any work");
    }

    /// Checks each engine on every instruction set, and on every number of threads.
    fn check_all(&self, engines: &[EngineKind]) {
        for &engine in engines {
            InstructionSet::available().into_iter().for_each(|set| self.check(settings(engine, set, 1)));
            THREAD_COUNTS[1..]
                .iter()
                .for_each(|&threads| self.check(settings(engine, InstructionSet::best(), threads)));
        }
    }
}

fn assert_matches(simulation: &mut Simulation, expected: &CellSet, label: &str) {
    let label = format!("{label}, at generation {}", simulation.generation());
    let wrong: Vec<_> = cells_of(simulation).symmetric_difference(expected).take(5).copied().collect();
    assert_eq!(wrong, [], "{label}");
    assert_eq!(simulation.population(), expected.len() as i64, "{label}");
    let span = |axis: fn(&(i64, i64)) -> i64| {
        Some((expected.iter().map(axis).min()?, expected.iter().map(axis).max()?))
    };
    let bounds = span(|cell| cell.0).zip(span(|cell| cell.1));
    let bounds =
        bounds.map(|((left, right), (top, bottom))| Rect::new(left, top, right - left + 1, bottom - top + 1));
    assert_eq!(simulation.bounds(), bounds, "{label}");
}

/// Copies of `cells`, `columns` by `rows` of them, `pitch` apart.
fn repeated(cells: &CellSet, (columns, rows): (i64, i64), pitch: (i64, i64), offset: (i64, i64)) -> CellSet {
    let corners =
        (0..columns).flat_map(|i| (0..rows).map(move |j| (offset.0 + i * pitch.0, offset.1 + j * pitch.1)));
    corners.flat_map(|(left, top)| cells.iter().map(move |(x, y)| (left + x, top + y))).collect()
}
