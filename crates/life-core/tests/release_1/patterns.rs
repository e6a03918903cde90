//! Patterns, rules, soups and the built-in patterns.

use life_core::{ErrorKind, Int, Pattern, Rect, Rule, Soup, Transform, Viewport, builtin, builtins};

use crate::support::{Cells, GLIDER, cells, failure, moved, pattern, rule};

#[test]
fn a_pattern_knows_its_cells() {
    let glider = pattern(GLIDER);
    assert_eq!(Vec::from_iter(glider.live_cells().unwrap()), GLIDER);
    assert_eq!((glider.population(), glider.bounds()), (5.into(), Some(Rect::new(0, 0, 3, 3))));
    assert!(glider.is_alive(1, 0) && !glider.is_alive(0, 0) && !glider.is_empty() && glider.memory() > 0);
    assert_eq!([glider.fate(0, 1), glider.fate(1, 0)], [Some((3, true)), Some((1, false))]);
    assert!(glider.same_cells(&"bo$2bo$3o!".parse().unwrap()).unwrap());
    assert!(!glider.same_cells(&Pattern::default()).unwrap());
    assert!(Pattern::default().is_empty() && Pattern::default().bounds().is_none());
    let far = glider.translated(Int::power_of_two(64), 0);
    assert_eq!(failure(far.live_cells().map(Iterator::count)), ErrorKind::TooLarge);
}

#[test]
fn a_pattern_carries_labels() {
    let plain = pattern(GLIDER);
    assert_eq!((plain.rule(), plain.generation(), plain.name()), (&Rule::default(), &Int::ZERO, None));
    assert!(plain.comments().is_empty());

    let labelled =
        plain.with_rule(rule("B36/S23")).with_generation(9).with_name("Ant").with_comments(["a\nb", "c"]);
    assert_eq!((labelled.rule(), labelled.generation()), (&rule("B36/S23"), &9.into()));
    assert_eq!(labelled.name(), Some("Ant"));
    assert_eq!(labelled.comments(), ["a", "b", "c"]);
}

#[test]
fn patterns_move_and_turn() {
    let glider = pattern(GLIDER);
    assert_eq!(cells(&glider.translated(-70, 9)), moved(GLIDER, -70, 9));
    assert_eq!(cells(&glider.centred()), moved(GLIDER, -1, -1));
    for (transform, expected) in [
        (Transform::FlipLeftRight, (-2, 5)),
        (Transform::FlipTopBottom, (2, -5)),
        (Transform::RotateClockwise, (-5, 2)),
        (Transform::RotateAnticlockwise, (5, -2)),
    ] {
        assert_eq!(cells(&pattern([(2, 5)]).transformed(transform).unwrap()), [expected].into());
    }
}

#[test]
fn patterns_are_sets() {
    let (left, right) = (pattern([(0, 0), (1, 0)]), pattern([(1, 0), (2, 0)]));
    let on_grid = right.clone().with_rule(rule("B3/S23:P4,4"));
    for (result, columns) in [
        (left.union(&right), &[0, 1, 2][..]),
        (left.difference(&right), &[0]),
        (left.with_cell(5, 0, true), &[0, 1, 5]),
        (left.with_cell(0, 0, false), &[1]),
        (left.cropped(&Rect::new(1, 0, 9, 9)), &[1]),
        (left.cleared(&Rect::new(1, 0, 9, 9)), &[0]),
        (on_grid.cropped_to_grid(), &[1]),
    ] {
        assert_eq!(cells(&result.unwrap()), columns.iter().map(|&x| (x, 0)).collect());
    }
    assert_eq!(on_grid.fate(2, 0), None);
}

#[test]
fn a_pattern_draws_itself() {
    assert_eq!(pattern(GLIDER).draw(&Viewport::new(0, 1, 3, 2, 0)), [0, 0, 255, 255, 255, 255]);
    let shades = pattern(GLIDER).draw(&Viewport::new(0, 0, 1, 1, 6));
    assert!(matches!(shades[..], [1..=254]), "{shades:?}");
}

#[test]
fn rules_have_one_canonical_spelling() {
    assert_eq!(Rule::default().to_string(), "B3/S23");
    for (canonical, spellings) in [
        ("B3/S23", &["Life", "LifeHistory", "LifeSuper", "23/3/2", "R1,C0,M0,S2..3,B3..3,NM"][..]),
        ("B36/S23", &["b36s23", "S23/B36", "23/36", "HighLife"]),
        ("B3/S2-i34q", &["tlife"]),
        ("B2/S34H", &["b2/s34h"]),
        ("B2/S013V", &["b2/s013v"]),
        ("B3/S23:T64,64", &["Life:t64"]),
    ] {
        assert!(spellings.iter().all(|text| rule(text).to_string() == canonical), "{canonical}");
    }
    assert_eq!(rule("23/36"), rule("HighLife"));
    assert_ne!(rule("B3/S23:T8,8"), Rule::default());
    assert_eq!(Rule::default().grid_size(), (None, None));
    assert_eq!(rule("B3/S23:T0,20").grid_size(), (None, Some(20)));
    assert_eq!(rule("B3/S23:K30*,20").grid_size(), (Some(30), Some(20)));
    assert_eq!(failure("B3/S23:T8,8,8,8".parse::<Rule>()), ErrorKind::Invalid);
}

/// The generator in `docs/commands.md`.
fn is_alive_in_soup(x: i64, y: i64, seed: u64, density: f64) -> bool {
    let split_mix = |state: u64, n: i64| {
        let z = state.wrapping_add(((n + 1) as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let z = (z ^ z >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let z = (z ^ z >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        z ^ z >> 31
    };
    let row = split_mix(split_mix(seed, 0), y);
    let number =
        (0..32).fold(0, |number, k| 2 * number + (split_mix(row, 32 * (x >> 6) + k) >> (x & 63) & 1));
    number < (density * 2f64.powi(32)).round() as u64
}

#[test]
fn a_seed_gives_the_same_soup_for_good() {
    let expected = |seed, density| -> Cells {
        let area = (-70..70).flat_map(|x| (-2..3).map(move |y| (x, y)));
        area.filter(|&(x, y)| is_alive_in_soup(x, y, seed, density)).collect()
    };
    let soup = Soup::new(140, 5);
    assert_eq!(cells(&soup.pattern().unwrap()), expected(0, 0.5));
    assert_eq!(cells(&soup.with_seed(7).with_density(0.3).pattern().unwrap()), expected(7, 0.3));
    assert_eq!(soup.area(), Rect::new(-70, -2, 140, 5));

    let vast = Soup::new(100_000, 100_000).with_max_memory(1 << 20);
    assert_eq!(cells(&vast.part(&soup.area()).unwrap()), expected(0, 0.5));
    assert_eq!(failure(vast.pattern()), ErrorKind::OutOfMemory);
}

#[test]
fn the_built_in_patterns_keep_their_names() {
    let names = "block beehive loaf boat tub pond eater blinker toad beacon clock pulsar mold octagon \
                 figure-eight koks-galaxy tumbler pentadecathlon queen-bee-shuttle twin-bees-shuttle glider \
                 lwss mwss hwss dart spider canada-goose weekender loafer copperhead sir-robin r-pentomino \
                 b-heptomino pi-heptomino diehard acorn rabbits lidka gosper-gun simkin-gun blinker-puffer \
                 puffer-train space-rake ten-cell-growth max replicator";
    for name in names.split(' ') {
        assert!(builtins().iter().any(|entry| entry.name() == name), "{name}");
        let bounds = builtin(name).unwrap().pattern().bounds().unwrap();
        assert_eq!([bounds.x, bounds.y], [0, 0], "{name}");
    }
    assert_eq!(builtin("Gosper Gun").unwrap().name(), "gosper-gun");
    assert!(builtin("no such pattern").is_none());

    let glider = builtin("glider").unwrap();
    assert_eq!(cells(&glider.pattern()), GLIDER.into());
    assert!(glider.behaviour().contains("spaceship") && glider.credit().contains("Guy"));
    assert!(!glider.description().is_empty());
}
