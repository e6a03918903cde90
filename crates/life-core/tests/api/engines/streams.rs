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
    let cells = two_streams(&mut Rng::with_seed(61), 25);
    let case = Case::new(cells, Table::life(), Grid::default(), 0, &[32, 2048]);
    for (instruction_set, threads) in
        InstructionSet::to_test().into_iter().zip(THREAD_COUNTS.into_iter().cycle())
    {
        let settings = Settings { instruction_set, ..settings(EngineKind::HashLife, threads) };
        case.check(settings.clone());
        assert!(settings.limits.monitor.count(Event::StreamsPassed) > 0);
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
