use life_model::cells::Transform;
use life_model::error::ErrorKind;
use life_model::rule::{Rule, Table};
use life_patterns::builtin::builtin;
use life_patterns::pattern::Pattern;
use life_patterns::soup::Soup;

use super::*;
use crate::settings::{BitmapOptions, Resize, Settings};

const BOTH: [Resize; 2] = [Resize::Tight, Resize::Factor(1.5)];

fn settings(resize: Resize) -> Settings {
    Settings {
        engine: EngineKind::Bitmap,
        bitmap: BitmapOptions { resize, ..Default::default() },
        ..Settings::default()
    }
}

fn named(name: &str) -> Pattern {
    builtin(name).unwrap().pattern()
}

fn start(pattern: &Pattern, settings: &Settings) -> Bitmap {
    Bitmap::new(&pattern.cells, &Setup::new(&Rule::default(), settings).unwrap()).unwrap()
}

fn advance(engine: &mut Bitmap, generations: u64) {
    for _ in 0..generations {
        engine.step(1, false).unwrap();
    }
}

/// How far out the left, top, right and bottom sides lie on the plane.
fn sides(engine: &Bitmap) -> [i64; 4] {
    let (x, y, frame) = (engine.x.to_i64().unwrap(), engine.y.to_i64().unwrap(), engine.source.frame());
    [-x, -y, x + frame.columns.len(), y + frame.rows.len()]
}

/// The pattern and its three clockwise turns.
fn turns(pattern: Pattern) -> impl Iterator<Item = Pattern> {
    std::iter::successors(Some(pattern), |last| last.transformed(Transform::RotateClockwise).ok()).take(4)
}

#[test]
fn each_side_grows_for_a_spaceship_that_leaves_a_block_behind() {
    for resize in BOTH {
        for (side, pattern) in
            turns(named("lwss").union(&named("block").translated(10, 1)).unwrap()).enumerate()
        {
            let mut engine = start(&pattern, &settings(resize));
            advance(&mut engine, 400);
            let reach = sides(&engine);
            assert!((202..270).contains(&reach[side]), "{resize:?}: side {side} of {reach:?}");
            assert!((0..4).all(|other| other == side || reach[other] < 70), "{resize:?}: {reach:?}");
            assert_eq!(engine.population(), 13);
        }
    }
}

#[test]
fn each_side_shrinks_when_the_cells_near_it_die() {
    for resize in BOTH {
        for (side, pattern) in turns(named("block").with_cell(-500, 0, true).unwrap()).enumerate() {
            let mut engine = start(&pattern, &settings(resize));
            assert!(sides(&engine)[side] > 500);
            advance(&mut engine, 1);
            assert!(sides(&engine).iter().all(|&reach| reach <= 12), "{resize:?}: side {side}");
            assert_eq!((engine.population(), engine.resizes), (4.into(), 1));
        }
    }
}

#[test]
fn a_lone_glider_keeps_a_small_array_with_a_margin() {
    for resize in BOTH {
        for pattern in turns(named("glider")) {
            let mut engine = start(&pattern, &settings(resize));
            for _ in 0..2000 {
                advance(&mut engine, 1);
                let (array, live) = (engine.source.frame(), engine.live.unwrap());
                for (array, live) in [(array.columns, live.columns), (array.rows, live.rows)] {
                    assert!(array.len() % 8 == 0 && array.len() <= 24);
                    assert!(live.start >= MARGIN && live.end + MARGIN <= array.end);
                }
            }
            assert_eq!((engine.bounds().unwrap().x - pattern.bounds().unwrap().x).to_f64().abs(), 500.0);
        }
    }
}

#[test]
fn a_factor_resizes_less_often_and_the_smallest_step_holds_less() {
    let [tight, roomy] = BOTH.map(|resize| {
        let mut engine = start(&named("gosper-gun"), &settings(resize));
        advance(&mut engine, 2000);
        engine
    });
    assert!(roomy.resizes * 3 < tight.resizes && tight.memory() < roomy.memory());
    assert_eq!(tight.bounds(), roomy.bounds());
}

#[test]
fn a_rule_can_tell_every_neighbour_apart() {
    let soup = Soup::new(70, 20).pattern().unwrap();
    for bit in 0..9 {
        // Each cell copies one cell of its neighbourhood, so the whole pattern slides the other way.
        let rule = Rule::from_table(Table::from_fn(|cells| cells >> bit & 1 == 1), Default::default());
        let setup = Setup::new(&rule, &settings(Resize::Tight)).unwrap();
        let mut engine = Bitmap::new(&soup.cells, &setup).unwrap();
        advance(&mut engine, 11);
        let end = soup.with_cells(engine.snapshot(Budget::default()).unwrap());
        assert!(end.same_cells(&soup.translated(11 * (bit % 3 - 1), 11 * (bit / 3 - 1))).unwrap(), "{bit}");
    }
}

#[test]
fn a_cancelled_step_changes_nothing() {
    let settings = settings(Resize::Tight);
    let mut engine = start(&named("r-pentomino"), &settings);
    settings.limits.monitor.cancel();
    assert_eq!(engine.step(1, false).unwrap_err().kind(), ErrorKind::Cancelled);
    settings.limits.monitor.resume();
    advance(&mut engine, 1103);
    assert_eq!(engine.population(), 116);
}
