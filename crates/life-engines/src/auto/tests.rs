use std::time::Duration;

use fastrand::Rng;
use life_model::rule::{Edges, Grid, Rule, Table};
use life_patterns::pattern::Pattern;

use super::policy::Outlook;
use super::*;
use crate::oracle::{self, CellSet};
use crate::settings::Settings;

#[test]
fn forced_switches_keep_every_cell() {
    let rng = &mut Rng::with_seed(21);
    let finite = [Grid::PLAIN_TORUS, Edges::Dead, Edges::CrossSurface].map(|edges| Grid {
        width: 70,
        height: 51,
        edges,
    });
    for (round, grid) in (0..18).zip(finite.into_iter().chain([Grid::default(); 3]).cycle()) {
        let next_states = Vec::from_iter((0..512).map(|_| rng.bool()));
        let by_counts = Table::totalistic(rng.u16(..512), rng.u16(..512));
        let table = [Table::life(), by_counts, Table::from_fn(|cells| next_states[cells])][round / 6];
        let mut expected = CellSet::from_iter((0..450).map(|_| (rng.i64(-15..15), rng.i64(-15..15))));
        let settings = Settings { threads: rng.usize(1..4), stress: true, ..Settings::default() };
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

const HOUR: f64 = 3600.0;

/// Holds a glider's reviews on a made-up clock, at `pace`, and gives the seconds at each for which `is_chosen`.
fn reviews(
    rule: &str,
    pace: f64,
    seconds: f64,
    mut is_chosen: impl FnMut(&mut Policy, f64) -> bool,
) -> Vec<f64> {
    let glider: Pattern = "bo$2bo$3o!".parse().unwrap();
    let setup = Setup::new(&rule.parse().unwrap(), &Settings::default()).unwrap();
    let (mut policy, mut now, mut chosen) = (Policy::new(&setup, &glider.cells), 0.0, Vec::new());
    loop {
        let time: Duration = policy.until_review();
        now += time.as_secs_f64();
        if now >= seconds {
            return chosen;
        }
        policy.note_work(time, time.as_secs_f64() / pace);
        policy.begin_review();
        chosen.extend(is_chosen(&mut policy, now).then_some(now));
    }
}

/// When tiles would hand a run of so many `seconds` to HashLife, if the population goes as given.
fn moves_to_hashlife(pace: f64, seconds: f64, population: impl Fn(f64) -> f64) -> Vec<f64> {
    reviews("B3/S23", pace, seconds, |policy, now| {
        let horizon = (seconds - now) / pace;
        let moves = policy.wants_hashlife(Outlook { pace, horizon }, horizon, 100, population(now));
        if moves {
            policy.note_switch();
        }
        moves
    })
}

#[test]
fn a_long_run_soon_tries_hashlife_unless_it_is_dying_down() {
    assert!(moves_to_hashlife(1e-5, HOUR, |_| 5.0)[0] < HOUR / 1000.0);
    assert_eq!(moves_to_hashlife(1e-5, HOUR, |now| 1e-6 / now), [0.0; 0]);
}

#[test]
fn a_short_run_tries_hashlife_once_if_it_is_costly_or_grows_fast() {
    let moves = |seconds, population| moves_to_hashlife(seconds / 1000.0, seconds, |_| population).len();
    assert_eq!([moves(0.005, 5.0), moves(0.005, 1e6), moves(0.08, 5.0)], [0, 1, 1]);
}

/// When a rival that takes `share` of HashLife's time would take over.
fn unseated(rule: &str, horizon: f64, share: f64) -> Option<f64> {
    let outlook = Outlook { pace: 1e-6, horizon };
    let is_unseated = |policy: &mut Policy, _| {
        !policy.is_too_soon_to_judge(horizon)
            && policy.prefers_rival(EngineKind::HashLife, outlook, share * outlook.pace, Duration::ZERO)
    };
    reviews(rule, outlook.pace, HOUR, is_unseated).first().copied()
}

#[test]
fn hashlife_gives_way_to_a_faster_rival_and_later_where_it_has_more_to_gain() {
    let [short, long, endless] =
        [1e3, 1e8, f64::INFINITY].map(|horizon| unseated("B3/S23", horizon, 0.01).unwrap());
    assert!(short < long && long <= endless && endless < HOUR / 100.0, "{short} {long} {endless}");
    assert!(unseated("B3/S2-i34q", 1e3, 0.01).unwrap() > short);
    assert!(unseated("B3/S23", f64::INFINITY, 0.0).unwrap() > short);
    assert_eq!([1.0, 100.0].map(|share| unseated("B3/S23", 1e8, share)), [None; 2]);
}

#[test]
fn a_rival_that_always_loses_is_tried_again_but_costs_little() {
    let (outlook, blocks) = (Outlook { pace: 1.0, horizon: HOUR }, 10_000_000);
    let mut cost = 0.0;
    let trials = reviews("B3/S23", outlook.pace, HOUR, |policy, now| {
        let (is_tried, time) = (policy.affords(blocks, HOUR - now), 5 * policy.trial_time(blocks));
        if is_tried {
            policy.charge(time);
            cost += time.as_secs_f64();
            assert!(!policy.prefers_rival(EngineKind::Tiles, outlook, 2.0, time));
        }
        is_tried
    });
    assert!(trials.len() > 1 && cost < HOUR / 5.0, "{cost} s in trials at {trials:?}");
}
