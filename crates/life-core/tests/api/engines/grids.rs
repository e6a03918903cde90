//! Two states on every kind of bounded grid.

use super::*;

const ENGINES: [EngineKind; 3] = [EngineKind::Dense, EngineKind::Tiles, EngineKind::Auto];

fn full_case(rng: &mut Rng, grid: Grid, advances: &[u64]) -> Case {
    let side = |size: u32| if size == 0 { 12 } else { size };
    let cells = random_cells(rng, grid.corner(), side(grid.width), side(grid.height));
    Case::new(cells, random_table(rng), grid, rng.u64(..2), advances)
}

fn random_twisted_grid(rng: &mut Rng, width: u32, height: u32) -> Grid {
    let (across, down) = (width as i32, height as i32);
    let edges = match rng.u8(..6) {
        0 => Edges::Torus { shift_x: rng.i32(1 - across..across), shift_y: 0 },
        1 => Edges::Torus { shift_x: 0, shift_y: rng.i32(1 - down..down) },
        2 => Edges::Klein { mirrors_x: true, shifted: rng.bool() && across % 2 == 0 },
        3 => Edges::Klein { mirrors_x: false, shifted: rng.bool() && down % 2 == 0 },
        4 => Edges::CrossSurface,
        _ => return Grid { width, height: width, edges: Edges::Sphere },
    };
    Grid { width, height, edges }
}

#[test]
fn tori_and_boxes_of_awkward_sizes() {
    let rng = &mut Rng::with_seed(1);
    for (width, height) in
        AWKWARD_SIZES.into_iter().flat_map(|width| AWKWARD_SIZES.map(|height| (width, height)))
    {
        for edges in [Edges::Dead, Grid::PLAIN_TORUS] {
            full_case(rng, Grid { width, height, edges }, &[1, 6]).check_all(&ENGINES);
        }
    }
}

#[test]
fn widths_around_whole_vectors() {
    let rng = &mut Rng::with_seed(2);
    for width in [127, 128, 256, 511, 512, 513, 1024, 1025, 1536, 4161, 33_000] {
        for edges in [Edges::Dead, Grid::PLAIN_TORUS, Edges::CrossSurface] {
            full_case(rng, Grid { width, height: 3, edges }, &[3]).check_all(&[EngineKind::Dense]);
        }
    }
}

#[test]
fn twisted_grids() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..120 {
        let [width, height] = [(); 2].map(|()| [1, 2, 3, 8, 20, 47, 48, 49, 65][rng.usize(..9)]);
        let grid = random_twisted_grid(rng, width, height);
        full_case(rng, grid, &[1, 9]).check_all(&ENGINES);
    }
}

#[test]
fn tubes_and_channels() {
    let rng = &mut Rng::with_seed(4);
    for size in [1, 2, 20, 48, 65] {
        for (width, height) in [(size, 0), (0, size)] {
            for edges in [Edges::Dead, Grid::PLAIN_TORUS] {
                full_case(rng, Grid { width, height, edges }, &[1, 12]).check_all(&ENGINES[1..]);
            }
        }
    }
}

/// Copies of a small torus side by side evolve as it does, so the oracle can vouch for a large grid that
/// has many strips, deep margins and work for every thread.
#[test]
fn large_tori() {
    let rng = &mut Rng::with_seed(5);
    for (columns, rows) in [(16, 67), (13, 131)] {
        let (width, height) = (32, 23);
        let small = full_case(rng, Grid { width, height, edges: Grid::PLAIN_TORUS }, &[1, 70]);
        let grid = Grid { width: width * columns, height: height * rows, edges: Grid::PLAIN_TORUS };
        let offset = (grid.corner().0 + 16, grid.corner().1 + 11);
        let case =
            small.spread(grid, |cells| repeated(cells, (columns.into(), rows.into()), (32, 23), offset));
        case.check_all(&[EngineKind::Dense]);
        case.check_with_help(EngineKind::Dense);
    }
}

/// The two engines share only the edge map and the circuits, which the tests above cover.
#[test]
fn dense_and_tiles_agree_on_large_boxes_and_twisted_grids() {
    let rng = &mut Rng::with_seed(6);
    let mut grids = vec![
        Grid { width: 700, height: 2100, edges: Edges::Dead },
        Grid { width: 40, height: 21_001, edges: Edges::Dead },
    ];
    grids.extend((0..6).map(|_| random_twisted_grid(rng, 600, 1300)));
    grids.push(Grid { width: 30, height: 9000, edges: Edges::Klein { mirrors_x: false, shifted: true } });
    for grid in grids {
        let soup = Pattern::from_cells(random_cells(rng, grid.corner(), grid.width, grid.height)).unwrap();
        let soup = soup.with_rule(Rule::from_table(random_table(rng), grid));
        let [dense, tiles] = [EngineKind::Dense, EngineKind::Tiles].map(|engine| {
            let mut simulation = Simulation::with_settings(soup.clone(), settings(engine, 5)).unwrap();
            simulation.advance(37).unwrap();
            simulation.snapshot().unwrap()
        });
        assert!(dense.same_cells(&tiles).unwrap(), "{grid:?}");
    }
}

#[test]
fn gliders_cross_every_kind_of_edge() {
    let rng = &mut Rng::with_seed(7);
    for _ in 0..10 {
        let grid = random_twisted_grid(rng, 70, 50);
        let (x, y) = (rng.i64(-10..10), rng.i64(-10..10));
        let glider = GLIDER.map(|(i, j)| (x + i, y + j));
        Case::new(glider.into(), Table::life(), grid, 0, &[101, 150]).check_all(&ENGINES[1..]);
    }
}

/// Other tests meet the machine code by chance, and could not tell if it were never made.
#[test]
#[cfg(target_arch = "x86_64")]
fn stress_brings_a_short_run_to_the_machine_code() {
    let rng = &mut Rng::with_seed(8);
    let torus = Grid { width: 300, height: 120, edges: Grid::PLAIN_TORUS };
    // Simulations of one rule share its kernel, so each has a rule of its own.
    for (engine, grid, survival) in [
        (EngineKind::Dense, torus, 0b1_0000_1100),
        (EngineKind::Tiles, torus, 0b0_1000_1100),
        (EngineKind::HashLife, Grid::default(), 0b1_1000_1100),
    ] {
        let cells = random_cells(rng, torus.corner(), torus.width, torus.height);
        let case = Case::new(cells, Table::totalistic(0b100_1000, survival), grid, 0, &[16, 16]);
        for instruction_set in InstructionSet::to_test() {
            let [plain, stressed] = [false, true].map(|stress| {
                let (settings, mut kernel) =
                    (Settings { instruction_set, stress, ..settings(engine, 1) }, None);
                let simulation =
                    Simulation::with_engine(case.pattern.clone(), settings.clone(), |cells, setup| {
                        kernel = Some(setup.kernel.clone());
                        life_engines::start(cells, setup)
                    });
                case.check_on(simulation.unwrap(), &settings);
                matches!(kernel, Some(life_kernel::AnyKernel::Bits(kernel)) if kernel.is_tailored())
            });
            let has_vectors = instruction_set != InstructionSet::Portable;
            assert_eq!([plain, stressed], [false, has_vectors], "{engine} {instruction_set}");
        }
    }
}
