use super::*;

const ENGINES: [EngineKind; 4] =
    [EngineKind::Bitmap, EngineKind::Tiles, EngineKind::HashLife, EngineKind::Auto];

#[test]
fn random_rules_and_soups() {
    let rng = &mut Rng::with_seed(11);
    for size in AWKWARD_SIZES {
        for _ in 0..if size > 100 { 2 } else { 8 } {
            let (corner, height) = ((rng.i64(-99..99), rng.i64(-99..99)), AWKWARD_SIZES[rng.usize(..6)]);
            let cells = random_cells(rng, corner, size, height);
            let advances = [rng.u64(..3), rng.u64(..9), rng.u64(16..36)];
            Case::new(cells, random_table(rng), Grid::default(), rng.u64(..2), &advances).check_all(&ENGINES);
        }
    }
}

/// Ash sleeps and gliders wake it, under every mixture of strides.
#[test]
fn life_settles_under_uneven_advances() {
    let rng = &mut Rng::with_seed(12);
    for _ in 0..6 {
        let advances: Vec<u64> =
            (0..30).map(|_| [1, 1, 2, 2, 3, 4, 6, 8, 16, 100][rng.usize(..10)]).collect();
        let cells = random_cells(rng, (30, 30), 30, 30);
        Case::new(cells, Table::life(), Grid::default(), 0, &advances).check_all(&ENGINES);
    }
}

#[test]
fn enough_work_for_several_threads() {
    let rng = &mut Rng::with_seed(13);
    let small = Case::new(random_cells(rng, (0, 0), 20, 20), Table::life(), Grid::default(), 0, &[21]);
    let spread = |cells: &CellSet| repeated(cells, (20, 20), (67, 71), (-500, -500));
    let pattern = Pattern::from_cells(spread(&small.pattern.live_cells().unwrap().collect())).unwrap();
    Case { pattern, stages: vec![(21, spread(&small.stages[0].1))] }.check_all(&ENGINES);
}
