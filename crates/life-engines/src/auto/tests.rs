use std::time::Duration;

use fastrand::Rng;
use life_analysis::simulation::Simulation;
use life_model::rule::{Edges, Grid, Rule};
use life_patterns::pattern::Pattern;

use super::policy::Outlook;
use super::*;
use crate::oracle::{self, CellSet};
use crate::settings::Settings;
use crate::tests::{random_cells, random_table};

#[test]
fn forced_switches_keep_every_cell() {
    let rng = &mut Rng::with_seed(21);
    let finite = [Grid::PLAIN_TORUS, Edges::Dead, Edges::CrossSurface].map(|edges| Grid {
        width: 70,
        height: 51,
        edges,
    });
    for grid in finite.into_iter().chain([Grid::default(); 3]).cycle().take(18) {
        let table = random_table(rng);
        let mut expected = random_cells(rng, (-15, -15), 30, 30);
        let settings = Settings { threads: rng.usize(1..4), ..Settings::default() };
        let setup = Setup::new(&Rule::from_table(table, grid), &settings).unwrap();
        let mut auto =
            Auto::new(&Pattern::from_cells(expected.iter().copied()).unwrap().cells, setup).unwrap();
        let mut generation = 0;
        for _ in 0..5 {
            let target = generation + rng.u64(1..20);
            let mut run = Run::new(generation.into(), target.into(), None, &settings.limits.monitor);
            let before = auto.kind();
            let other = auto.copy_to(rival(before, &auto.setup).unwrap()).unwrap();
            auto.adopt(other, &run);
            assert_ne!(auto.kind(), before);
            auto.advance(&mut run).unwrap();
            expected =
                (generation..target).fold(expected, |cells, now| oracle::step(&cells, &table, grid, now));
            generation = target;
            let cells = Pattern::default().with_cells(auto.snapshot(Budget::default()).unwrap());
            assert_eq!(cells.live_cells().unwrap().collect::<CellSet>(), expected, "{table:?} on {grid:?}");
        }
    }
}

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
    let glider = Pattern::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]).unwrap();
    let mut simulation =
        Simulation::new(glider.clone().with_rule("B3/S23:T50000,50000".parse().unwrap())).unwrap();
    simulation.advance(Int::from(10).pow(30) + 40).unwrap();
    assert!(simulation.snapshot().unwrap().same_cells(&glider.translated(10, 10)).unwrap());
    assert!(simulation.memory() < 1 << 20);
}

#[test]
fn opposite_movements_do_not_hide_a_cycle() {
    let gliders =
        [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into_iter().flat_map(|(x, y)| [(x, y), (500 - x, -y)]);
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

#[test]
fn a_short_run_starts_on_tiles_unless_the_pattern_repeats_itself() {
    let settings = Settings::default();
    let glider: Pattern = "bo$2bo$3o!".parse().unwrap();
    let fleet: Pattern =
        "[M2]\n.*$..*$***$\n4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 0\n7 4 4 4 4\n8 5 5 5 5\n".parse().unwrap();
    for (pattern, generations, expected) in [
        (&glider, 100, EngineKind::Tiles),
        (&glider, 1 << 20, EngineKind::HashLife),
        (&fleet, 100, EngineKind::HashLife),
    ] {
        let mut auto = Auto::new(&pattern.cells, Setup::new(pattern.rule(), &settings).unwrap()).unwrap();
        auto.begin(&Run::new(0.into(), generations.into(), None, &settings.limits.monitor)).unwrap();
        assert_eq!(auto.kind(), expected);
    }
}

#[test]
fn a_soup_is_dying_down_at_first_and_not_once_it_has_settled() {
    let settings = Settings::default();
    let soup = Pattern::from_cells(random_cells(&mut Rng::with_seed(24), (0, 0), 256, 256)).unwrap();
    let mut auto = Auto::new(&soup.cells, Setup::new(soup.rule(), &settings).unwrap()).unwrap();
    let verdicts: Vec<bool> = (0..20u64)
        .map(|step| {
            let mut run =
                Run::new((500 * step).into(), (500 * step + 500).into(), None, &settings.limits.monitor);
            auto.engine.advance(&mut run).unwrap();
            auto.policy.is_dying_down(auto.engine.population().to_f64())
        })
        .collect();
    assert_eq!((verdicts[0], verdicts[19]), (true, false));
}

/// A policy for a glider that has gone 400 generations in `seconds`.
fn policy_after(rule: &str, seconds: f64) -> Policy {
    let glider: Pattern = "bo$2bo$3o!".parse().unwrap();
    let setup = Setup::new(&rule.parse().unwrap(), &Settings::default()).unwrap();
    let mut policy = Policy::new(&setup, &glider.cells);
    policy.note_work(Duration::from_secs_f64(seconds), 400.0);
    policy.begin_review();
    policy
}

#[test]
fn a_brief_run_gets_one_turn_on_hashlife_if_it_is_costly_or_grows_fast() {
    let wants = |policy: &mut Policy, pace, population| {
        policy.wants_hashlife(Outlook { pace, horizon: 600.0 }, 600.0, 100, population)
    };
    for (pace, population, expected) in
        [(1e-5, 5.0, false), (1e-5, 500.0, true), (1e-6, 500.0, false), (1e-4, 5.0, true)]
    {
        let mut policy = policy_after("B3/S23", 0.001);
        assert_eq!(wants(&mut policy, pace, population), expected, "{pace} {population}");
        policy.note_switch();
        assert!(!wants(&mut policy, pace, population));
    }
}

#[test]
fn hashlife_is_not_interrupted_while_no_trial_could_unseat_it() {
    let mut policy = policy_after("B3/S23", 0.01);
    assert!(!policy.is_too_soon_to_judge(1e4));
    assert!(policy.until_review() < Duration::from_millis(10));
    assert!(policy.is_too_soon_to_judge(1e30));
    assert!((1..3).contains(&policy.until_review().as_secs()));
    let endless = Outlook { pace: 1.0, horizon: f64::INFINITY };
    assert!(!policy.prefers_rival(EngineKind::HashLife, endless, 0.0, Duration::ZERO, 1));
}

#[test]
fn hashlife_is_left_alone_for_longer_under_a_long_circuit() {
    let is_too_soon = |rule| policy_after(rule, 0.008).is_too_soon_to_judge(1e4);
    assert_eq!(["B3/S23", "B36/S23", "B3/S2-i34q"].map(is_too_soon), [false, false, true]);
}
