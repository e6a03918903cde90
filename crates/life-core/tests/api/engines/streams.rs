//! HashLife keeps streams of ships apart when that pays, and only then.

use super::*;

/// So many gliders that go south-east, unevenly spaced, and as many beside them that go the other way.
fn two_streams(rng: &mut Rng, count: i64) -> CellSet {
    let mut cells = CellSet::new();
    for (sign, index) in [1, -1].into_iter().flat_map(|sign| (0..count).map(move |index| (sign, index))) {
        let along = 14 * index + rng.i64(0..5);
        cells.extend(GLIDER.map(|(x, y)| (along + sign * x, along + sign * (y + 7))));
    }
    cells
}

#[test]
fn streams_that_pass_are_separated_and_match_the_oracle() {
    let cells = two_streams(&mut Rng::with_seed(61), 50);
    let case = Case::new(cells, Table::life(), Grid::default(), 0, &[256, 2048]);
    for (instruction_set, threads) in
        InstructionSet::to_test().into_iter().zip(THREAD_COUNTS.into_iter().cycle())
    {
        let settings = Settings { instruction_set, ..settings(EngineKind::HashLife, threads) };
        case.check(settings.clone());
        assert!(settings.limits.monitor.count(Event::StreamsPassed) > 0);
    }
}

/// Wherever they lie among the squares, and at distances that the lanes' bits cannot tell from none.
#[test]
fn streams_along_rows_are_found_at_any_distance() {
    let rng = &mut Rng::with_seed(63);
    let ship: Pattern = "o2bo$4bo$o3bo$b4o!".parse().unwrap();
    for distance in [12, 64, 128, 200] {
        let mut cells = CellSet::new();
        for (sign, index) in [1, -1].into_iter().flat_map(|sign| (0..200).map(move |index| (sign, index))) {
            let (along, lane) = (30 * index + rng.i64(0..15), (1 - sign) / 2 * distance);
            cells.extend(ship.live_cells().unwrap().map(|(x, y)| (along + sign * x, lane + y)));
        }
        let settings = settings(EngineKind::HashLife, 1);
        let pattern = Pattern::from_cells(cells.iter().copied()).unwrap();
        let mut simulation = Simulation::with_settings(pattern, settings.clone()).unwrap();
        simulation.advance(8192).unwrap();
        let moved = cells.iter().map(|&(x, y)| (if y < distance { x + 4096 } else { x - 4096 }, y));
        assert_eq!(cells_of(&mut simulation), moved.collect());
        assert!(settings.limits.monitor.count(Event::StreamsPassed) > 0, "{distance}");
    }
}

#[test]
fn streams_that_are_little_of_the_work_are_left_together() {
    let rng = &mut Rng::with_seed(62);
    let cells = two_streams(rng, 5).into_iter().chain(random_cells(rng, (4000, -4000), 200, 200));
    let settings = settings(EngineKind::HashLife, 1);
    let mut simulation =
        Simulation::with_settings(Pattern::from_cells(cells).unwrap(), settings.clone()).unwrap();
    simulation.advance(32 + 2048).unwrap();
    assert_eq!(settings.limits.monitor.count(Event::StreamsPassed), 0);
}
