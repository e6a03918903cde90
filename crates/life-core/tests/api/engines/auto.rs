//! `auto` finishes, exactly, runs that only the right engine or a skipped cycle could.

use super::*;

/// The soup starts on an engine that could never finish its run, so the switch does not depend on timing.
#[test]
fn auto_leaves_an_engine_that_is_far_too_slow() {
    let soup = Pattern::from_cells(random_cells(&mut Rng::with_seed(25), (0, 0), 128, 128)).unwrap();
    let settings = Settings { engine: EngineKind::HashLife, ..Settings::default() };
    let mut hashlife = Simulation::with_settings(soup.clone(), settings).unwrap();
    let mut auto = Simulation::new(soup).unwrap();
    assert_eq!(auto.engine(), EngineKind::Tiles);
    auto.advance(1u64 << 50).and(hashlife.advance(1u64 << 50)).unwrap();
    assert!(auto.monitor().count(Event::Switched) > 0);
    assert!(auto.snapshot().unwrap().same_cells(&hashlife.snapshot().unwrap()).unwrap());
}

#[test]
fn cycles_are_skipped_exactly() {
    let rng = &mut Rng::with_seed(22);
    let target = 10u64.pow(18) + 7;
    for _ in 0..30 {
        let (table, grid) =
            (random_table(rng), Grid { width: 4, height: rng.u32(3..5), edges: Grid::PLAIN_TORUS });
        let mut history = vec![random_cells(rng, grid.corner(), grid.width, grid.height)];
        let mut seen = std::collections::HashMap::new();
        let (first, period) = loop {
            let now = history.len() - 1;
            if let Some(first) = seen.insert((history[now].clone(), now % 2), now) {
                break (first as u64, (now - first) as u64);
            }
            history.push(oracle::step(&history[now], &table, grid, now as u64));
        };
        let pattern = Pattern::from_cells(history[0].iter().copied()).unwrap();
        let mut simulation = Simulation::new(pattern.with_rule(Rule::from_table(table, grid))).unwrap();
        simulation.advance(target).unwrap();
        let cells: CellSet = simulation.snapshot().unwrap().live_cells().unwrap().collect();
        assert_eq!(cells, history[(first + (target - first) % period) as usize], "{table:?}");
    }
}

#[test]
fn a_glider_laps_a_large_torus_for_ever_at_a_gliders_cost() {
    let glider = glider();
    let mut simulation =
        Simulation::new(glider.clone().with_rule("B3/S23:T50000,50000".parse().unwrap())).unwrap();
    simulation.advance(Int::from(10).pow(30) + 40).unwrap();
    assert!(simulation.snapshot().unwrap().same_cells(&glider.translated(10, 10)).unwrap());
    assert!(simulation.memory() < 1 << 20);
}

#[test]
fn opposite_movements_do_not_hide_a_cycle() {
    let gliders = GLIDER.into_iter().flat_map(|(x, y)| [(x, y), (500 - x, -y)]);
    let pattern = Pattern::from_cells(gliders).unwrap();
    let mut simulation =
        Simulation::new(pattern.clone().with_rule("B3/S23:T10000,10000".parse().unwrap())).unwrap();
    simulation.advance(10u64.pow(18)).unwrap();
    assert!(simulation.snapshot().unwrap().same_cells(&pattern).unwrap());
}

/// Trials run past the end of such short advances.
#[test]
fn many_short_advances_stay_exact() {
    let soup = Pattern::from_cells(random_cells(&mut Rng::with_seed(23), (0, 0), 16, 16)).unwrap();
    for rule in ["B2/S", "B2/S:T1024,1024"] {
        let soup = soup.clone().with_rule(rule.parse().unwrap());
        let settings = Settings { engine: EngineKind::Tiles, ..Settings::default() };
        let mut tiles = Simulation::with_settings(soup.clone(), settings).unwrap();
        let mut auto = Simulation::new(soup).unwrap();
        for generation in (3..900).step_by(3) {
            auto.advance(3).and(tiles.advance(3)).unwrap();
            assert_eq!((auto.generation(), auto.population()), (&generation.into(), tiles.population()));
        }
    }
}
