//! Two states on the unbounded plane.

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
    let case = small.spread(Grid::default(), |cells| repeated(cells, (20, 20), (67, 71), (-500, -500)));
    case.check_all(&ENGINES);
    case.check_with_help(EngineKind::Tiles);
}

/// The same few specks lie at every distance from the tiles' edges, so that remembered answers are reused.
#[test]
fn lone_specks_under_rules_that_keep_them_small() {
    let rng = &mut Rng::with_seed(14);
    for round in 0..12 {
        // Births that need three neighbours do not explode. The last kind of table has B0, and alternates.
        let next_states: Vec<bool> = (0..512).map(|_| rng.u8(..5) < 2).collect();
        let table = match round % 3 {
            0 => Table::life(),
            1 => Table::from_fn(|cells| cells.count_ones() > 2 && next_states[cells]),
            _ => {
                Table::from_fn(|cells| cells.count_ones() < 3 || cells.count_ones() < 7 && next_states[cells])
            }
        };
        let mut cells = CellSet::new();
        for kind in 0..80 {
            let (width, height) = (rng.u32(2..7), rng.u32(2..7));
            let speck = random_cells(rng, (0, 0), width, height);
            cells.extend(repeated(&speck, (2, 2), (103, 107), (251 * kind, kind)));
        }
        let advances = [1, 1, 1, rng.u64(1..9), rng.u64(1..9), 24];
        Case::new(cells, table, Grid::default(), rng.u64(..2), &advances).check_all(&[EngineKind::Tiles]);
    }
}
