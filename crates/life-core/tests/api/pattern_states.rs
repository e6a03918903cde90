//! Holds the operations on patterns with many states to the same operations on a map of cells.

use std::collections::BTreeMap;

use fastrand::Rng;
use life_core::{ErrorKind, Int, Pattern, Rect, Rule, Simulation, Transform};

type StateMap = BTreeMap<(i64, i64), u8>;

fn rule(states: u16) -> Rule {
    format!("/2/{states}").parse().unwrap()
}

/// A few clumps, with any number of planes, in a tree whose corner is aligned with nothing.
fn random_pattern(rng: &mut Rng) -> (Pattern, StateMap) {
    let (dx, dy, highest) = (rng.i64(-70..70), rng.i64(-70..70), [1, 2, 3, 5, 255][rng.usize(..5)]);
    let mut cells = StateMap::new();
    for reach in [1, 100, 1 << 40].into_iter().take(rng.usize(..4)) {
        let (x, y) = (rng.i64(-reach..reach), rng.i64(-reach..reach));
        cells.extend((0..900).map(|_| ((x + rng.i64(-40..40), y + rng.i64(-40..40)), rng.u8(1..=highest))));
    }
    let moved = cells.iter().map(|(&(x, y), &state)| (x - dx, y - dy, state));
    (Pattern::from_states(rule(256), moved).unwrap().translated(dx, dy), cells)
}

#[track_caller]
fn assert_holds(pattern: Pattern, expected: impl IntoIterator<Item = ((i64, i64), u8)>) {
    let cells = StateMap::from_iter(expected).into_iter().filter(|&(_, state)| state != 0);
    let mut expected = Vec::from_iter(cells.map(|((x, y), state)| (x, y, state)));
    expected.sort_by_key(|&(x, y, _)| (y, x));
    assert_eq!(Vec::from_iter(pattern.live_states().unwrap()), expected);
    assert!(pattern.live_cells().unwrap().eq(expected.iter().map(|&(x, y, _)| (x, y))));
    assert_eq!(pattern.population(), expected.len() as i64);
    assert_eq!(pattern.highest_state(), expected.iter().map(|cell| cell.2).max().unwrap_or(0));
    assert!(expected.iter().take(20).all(|&(x, y, state)| pattern.state(x, y) == state));
    assert!(pattern.same_cells(&Pattern::from_states(rule(256), expected).unwrap()).unwrap());
}

#[test]
fn set_operations_keep_states() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..60 {
        let ((a, in_a), (b, in_b)) = (random_pattern(rng), random_pattern(rng));
        let part = |cells: &StateMap, other: &StateMap, is_shared: bool| {
            Vec::from_iter(
                cells.clone().into_iter().filter(|(place, _)| other.contains_key(place) == is_shared),
            )
        };
        assert_holds(a.union(&b).unwrap(), in_a.clone().into_iter().chain(in_b.clone()));
        assert_holds(a.difference(&b).unwrap(), part(&in_a, &in_b, false));
        assert_holds(a.intersection(&b).unwrap(), part(&in_a, &in_b, true));
        assert_holds(
            a.symmetric_difference(&b).unwrap(),
            [part(&in_a, &in_b, false), part(&in_b, &in_a, false)].concat(),
        );
    }
}

#[test]
fn edits_and_transforms_keep_states() {
    let rng = &mut Rng::with_seed(2);
    for _ in 0..40 {
        let ((pattern, cells), area) = (random_pattern(rng), Rect::new(-20, -9, 71, 30));
        let is_inside = |((x, y), _): &((i64, i64), u8)| area.contains(&Rect::new(*x, *y, 1, 1));
        let (all, state) = (|| cells.clone().into_iter(), rng.u8(..));
        assert_holds(pattern.cropped(&area).unwrap(), all().filter(is_inside));
        assert_holds(pattern.cleared(&area).unwrap(), all().filter(|cell| !is_inside(cell)));
        assert_holds(pattern.with_state(3, 4, state).unwrap(), all().chain([((3, 4), state)]));
        assert_holds(
            pattern.transformed(Transform::RotateClockwise).unwrap(),
            all().map(|((x, y), state)| ((-y, x), state)),
        );
        let change = |state: u8| state.wrapping_mul(7) % 6;
        assert_holds(
            pattern.with_states_mapped(change).unwrap(),
            all().map(|(place, state)| (place, change(state))),
        );
        let from_rows = Pattern::from_rows(rule(256), 71, &pattern.to_rows(&area).unwrap()).unwrap();
        assert_holds(from_rows.translated(-20, -9), all().filter(is_inside));
    }
}

#[test]
fn cells_in_other_states_are_not_the_same() {
    let cell = |state| Pattern::from_states(rule(9), [(0, 0, 8), (5, 5, state)]).unwrap();
    for (a, b) in (1..9).flat_map(|a| (1..9).map(move |b| (a, b))) {
        assert_eq!(cell(a).same_cells(&cell(b)).unwrap(), a == b);
    }
}

#[test]
fn a_vast_pattern_costs_what_its_distinct_squares_cost() {
    let mut pattern = Pattern::from_states(rule(4), [(0, 0, 1), (1, 0, 3)]).unwrap().with_max_memory(1 << 20);
    for level in 6..200 {
        pattern = pattern.union(&pattern.translated(Int::from(2).pow(level), 0)).unwrap();
    }
    let lowered = pattern.with_states_mapped(|state| state - 1).unwrap();
    assert_eq!((pattern.highest_state(), lowered.highest_state()), (3, 2));
    assert_eq!(lowered.population() * 2, pattern.population());
}

#[test]
fn a_state_that_the_rule_lacks_is_an_error() {
    let fourth = Pattern::from_states(rule(5), [(0, 0, 4)]).unwrap();
    let errors = [
        Pattern::from_states(rule(4), [(0, 0, 4)]).unwrap_err(),
        Pattern::from_rows(rule(4), 2, &[0, 4]).unwrap_err(),
        Pattern::default().with_rule(rule(4)).with_state(0, 0, 4).unwrap_err(),
        Simulation::new(fourth.clone().with_rule(rule(4))).unwrap_err(),
        Simulation::new(fourth.with_rule(Rule::default())).unwrap_err(),
    ];
    for error in errors {
        assert!(error.kind() == ErrorKind::Invalid && error.to_string().contains('4'), "{error}");
    }
}
