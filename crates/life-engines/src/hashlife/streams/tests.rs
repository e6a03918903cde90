//! Layered jumps, made on patterns that would not be given them, and held to another engine.

use fastrand::Rng;
use life_model::int::Int;
use life_model::limits::Limits;
use life_model::monitor::{Event, Monitor};
use life_model::rule::{Grid, Rule, Table};
use life_patterns::pattern::Pattern;

use crate::hashlife::HashLife;
use crate::settings::Settings;
use crate::{Engine, Run, Setup};

type Cell = (i64, i64);

/// Ships that go south-east and east.
const GLIDER: &[Cell] = &[(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const LIGHTWEIGHT: &[Cell] = &[(0, 0), (3, 0), (4, 1), (0, 2), (4, 2), (1, 3), (2, 3), (3, 3), (4, 3)];

/// A ship that is `distance` short of the origin on its way, and `lane` cells to the south.
fn ship(cells: &[Cell], distance: i64, lane: i64) -> impl Iterator<Item = Cell> {
    let slope = i64::from(cells == GLIDER);
    cells.iter().map(move |(x, y)| (x - distance, y - slope * distance + lane))
}

/// One of the eight orientations.
fn turned((x, y): Cell, orientation: u8) -> Cell {
    let (x, y) = if orientation & 4 == 0 { (x, y) } else { (y, x) };
    (if orientation & 1 == 0 { x } else { -x }, if orientation & 2 == 0 { y } else { -y })
}

/// Two streams that have yet to pass, with so many ships each.
fn streams(rng: &mut Rng, cells: &[Cell], count: i64, lane: i64) -> Vec<Cell> {
    let mut all = Vec::new();
    for index in 0..count {
        all.extend(ship(cells, 30 * index + rng.i64(10..25), lane));
        all.extend(ship(cells, 30 * index + rng.i64(10..25), 0).map(|cell| turned(cell, 3)));
    }
    all
}

/// Checks each of some layered jumps, and gives the monitor that counted their events.
fn check(pattern: &Pattern, settings: Settings, jumps: &[u32]) -> Monitor {
    let plain = Setup::new(pattern.rule(), &Settings { threads: 1, ..Settings::default() }).unwrap();
    let mut tiles = crate::tiles::start(&pattern.cells, &plain).unwrap();
    let setup = Setup::new(pattern.rule(), &Settings { stress: true, ..settings }).unwrap();
    let (mut layered, monitor) =
        (HashLife::new(&pattern.cells, &setup).unwrap(), &setup.settings.limits.monitor);
    for &exponent in jumps {
        layered.policy.consider_streams(true, || 1.0);
        let [found, expected] = [&mut layered as &mut dyn Engine, &mut *tiles].map(|engine| {
            engine.advance(&mut Run::new(Int::ZERO, Int::power_of_two(exponent), None, monitor)).unwrap();
            engine.snapshot(plain.budget).unwrap()
        });
        assert!(found.same_as(&expected, plain.budget).unwrap(), "{pattern:?}");
    }
    monitor.clone()
}

fn alone() -> Settings {
    Settings { threads: 1, ..Settings::default() }
}

/// The nearest lanes collide, the next only graze, and the rest pass.
#[test]
fn ships_pass_or_meet_rightly_on_every_lane() {
    let rng = &mut Rng::with_seed(51);
    for (cells, orientation) in
        [GLIDER, LIGHTWEIGHT].into_iter().flat_map(|cells| (0..8).map(move |turn| (cells, turn)))
    {
        let passes = Vec::from_iter((-14..=14).map(|lane| {
            let corner = (rng.i64(..) % 99, rng.i64(..) % 99);
            let ships =
                ship(cells, rng.i64(200..204), lane).chain(ship(cells, 200, 0).map(|cell| turned(cell, 3)));
            let cells = ships.map(|cell| turned((cell.0 + corner.0, cell.1 + corner.1), orientation));
            check(&Pattern::from_cells(cells).unwrap(), alone(), &[11]).count(Event::StreamsPassed) > 0
        }));
        assert!(passes[0] && passes[28], "{passes:?}");
    }
}

#[test]
fn streams_that_run_into_ash_under_other_rules() {
    let rng = &mut Rng::with_seed(52);
    // Life, and rules near it that keep its ships: births on 6 or 8 neighbours, and survivals on 7 or 8.
    for (births, survivals) in [(0, 0), (0, 1 << 8), (1 << 8, 1 << 7), (1 << 6, 0)].repeat(2) {
        let (cells, lane) = ([GLIDER, LIGHTWEIGHT][rng.usize(..2)], rng.i64(14..100));
        let (mut cells, orientation) = (streams(rng, cells, 40, lane), rng.u8(..8));
        cells.extend((0..4).map(|corner| (300 + corner % 2, 300 + lane + corner / 2)));
        let rule = Rule::from_table(Table::totalistic(1 << 3 | births, 0b1100 | survivals), Grid::default());
        let pattern = Pattern::from_cells(cells.into_iter().map(|cell| turned(cell, orientation))).unwrap();
        let settings = Settings { threads: rng.usize(1..5), ..Settings::default() };
        assert!(check(&pattern.with_rule(rule), settings, &[11, 3, 11]).count(Event::StreamsPassed) > 0);
    }
}

/// Lanes are numbered only within squares up to some size, and these ships start in larger ones.
#[test]
fn ships_from_far_apart_pass_or_meet() {
    let run = |distance: i64, lane, is_layered| {
        let ships = ship(GLIDER, distance, lane).chain(ship(GLIDER, distance, 0).map(|cell| turned(cell, 3)));
        let setup = Setup::new(&Rule::default(), &alone()).unwrap();
        let mut engine = HashLife::new(&Pattern::from_cells(ships).unwrap().cells, &setup).unwrap();
        engine.policy.consider_streams(true, || f64::from(u8::from(is_layered)));
        engine.advance(&mut Run::new(Int::ZERO, (8 * distance).into(), None, &Monitor::new())).unwrap();
        engine.snapshot(setup.budget).unwrap()
    };
    for lane in [-3, 0, 4, 20, 128, 1 << 32] {
        assert!(run(1 << 36, lane, true).same_as(&run(1 << 36, lane, false), Default::default()).unwrap());
    }
}

#[test]
fn streams_drift_through_a_tree_of_many_levels() {
    let pattern = Pattern::from_cells(streams(&mut Rng::with_seed(54), GLIDER, 5, 20)).unwrap();
    let (setup, monitor) = (Setup::new(&Rule::default(), &alone()).unwrap(), Monitor::new());
    let [layered, plain] = [1.0, 0.0].map(|share| {
        let mut engine = HashLife::new(&pattern.cells, &setup).unwrap();
        engine.policy.consider_streams(true, || share);
        engine.advance(&mut Run::new(Int::ZERO, Int::power_of_two(300), None, &monitor)).unwrap();
        engine.snapshot(setup.budget).unwrap()
    });
    assert!(layered.same_as(&plain, setup.budget).unwrap() && monitor.count(Event::StreamsPassed) > 0);
}

#[test]
fn pairs_and_notes_survive_collections() {
    let pattern = Pattern::from_cells(streams(&mut Rng::with_seed(53), GLIDER, 300, 20)).unwrap();
    for threads in [1, 3] {
        let monitor =
            check(&pattern, Settings { threads, ..Limits::memory(500 << 10).into() }, &[11, 11, 12]);
        let counts = [Event::Collected, Event::StreamsPassed].map(|event| monitor.count(event));
        assert!(counts[0] > 1 && counts[1] > 0, "{counts:?}");
    }
}
