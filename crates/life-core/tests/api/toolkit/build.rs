use std::collections::BTreeSet;

use fastrand::Rng;
use life_core::toolkit::{Mode, Part, compose, replace};
use life_core::{ErrorKind, Int, Pattern, Transform};

use super::{after, assert_same, life, part, pattern, scene};

#[test]
fn a_part_is_advanced_then_turned_then_placed() {
    let placed = scene(&[part(&life("glider"), 40, -26, "rot90", 1)]);
    assert_same(&placed, &life("2bo$2o$b2o!").translated(40, -26));
    assert_eq!((placed.generation(), placed.name()), (&Int::ZERO, None));
    for transform in Transform::ALL {
        assert_eq!(transform.to_string().parse(), Ok(transform));
    }
    let unplaced = Part { transform: Transform::FlipLeftRight, ..Part::new(life("3o$o!").translated(5, 6)) };
    assert_same(&scene(&[unplaced]), &life("3o$2bo!").translated(5, 6));
}

#[test]
fn each_mode_combines_in_its_way() {
    let parts = [part(&life("3o!"), 0, 0, "identity", 0), part(&life("3o!"), 2, 0, "identity", 0)];
    for (mode, cells) in [("or", "5o!"), ("xor", "2ob2o!"), ("and", "2bo!")] {
        assert_same(
            &compose(&Default::default(), &parts, mode.parse().unwrap(), &Default::default()).unwrap(),
            &life(cells),
        );
    }
}

#[test]
fn parts_must_suit_the_rule() {
    let fault = |parts: &[Part]| {
        compose(parts[0].pattern.rule(), parts, Mode::Or, &Default::default()).unwrap_err().kind()
    };
    assert_eq!(fault(&[Part::new(life("block")), Part::new(pattern("C!", "/2/4"))]), ErrorKind::Invalid);
    let dot = pattern("o!", "B01/S");
    assert_eq!(
        fault(&[part(&dot, 0, 0, "identity", 0), part(&dot, 9, 0, "identity", 1)]),
        ErrorKind::Invalid
    );
    assert_eq!(*scene(&[part(&dot, 9, 0, "identity", 3)]).generation(), 1);
}

#[test]
fn wrapping_agrees_with_flying_round() {
    for grid in ["T9,8", "T9+2,8", "T9,8-3", "T9,0", "T0,8"] {
        let glider = pattern("glider", &format!("B3/S23:{grid}"));
        for periods in [1, 7, 1000] {
            assert_same(
                &glider.translated(periods, periods).wrapped_to_grid().unwrap(),
                &after(&glider, 4 * periods),
            );
        }
    }
    let mut rng = Rng::with_seed(8);
    let cells = Vec::from_iter((0..40).map(|_| (rng.i64(..), rng.i64(-1000..1000))));
    let wrapped = Pattern::from_cells(cells.clone()).unwrap().with_rule("B3/S23:T30,20".parse().unwrap());
    let fold = |(x, y): (i64, i64)| ((x % 30 + 45) % 30 - 15, (y + 10).rem_euclid(20) - 10);
    assert_same(
        &wrapped.wrapped_to_grid().unwrap(),
        &Pattern::from_cells(cells.into_iter().map(fold)).unwrap(),
    );
}

#[test]
fn a_replacement_is_turned_and_advanced_as_the_original_was() {
    let far = Int::from(10).pow(50);
    let build = |object: &Pattern| {
        let copies = [
            (Int::ZERO, Transform::Identity),
            (far.clone(), Transform::RotateClockwise),
            (-&far, Transform::SwapXy),
        ];
        let turned = copies.iter().zip(0..).map(|((x, transform), phase)| {
            Part::new(after(object, phase).transformed(*transform).unwrap().translated(x, 3))
        });
        scene(&Vec::from_iter(turned.chain([part(&life("beehive"), 50, 50, "identity", 0)])))
    };
    let (old, new) = (life("loafer").translated(4, 4), life("lwss").translated(-2, 9));
    assert_same(&replace(&build(&old), &old, &new, &Default::default()).unwrap(), &build(&new));
}

#[test]
fn replacements_may_overlap_and_wrap() {
    let replaced = |whole: &Pattern, new: &str| {
        replace(whole, &pattern("A!", "/2/5"), &pattern(new, "/2/5"), &Default::default()).unwrap()
    };
    assert_same(&replaced(&pattern("A.A!", "/2/5"), "B.C!"), &pattern("B.B.C!", "/2/5"));
    let torus = pattern("A!", "/2/5:T8,8").translated(3, 0);
    assert_same(&replaced(&torus, "BC!"), &pattern("C6.B!", "/2/5").translated(-4, 0));
}

#[test]
fn the_hash_follows_the_cells_and_not_their_tree() {
    let mut rng = Rng::with_seed(9);
    let mut hashes = BTreeSet::new();
    for _ in 0..100 {
        let cells = Vec::from_iter((0..50).map(|_| (rng.i64(-200..200), rng.i64(-200..200), rng.u8(1..9))));
        let (dx, dy) = (rng.i64(-999..999), rng.i64(-999..999));
        let build = |dx: i64, dy: i64| {
            let moved = cells.iter().map(|&(x, y, state)| (x - dx, y - dy, state));
            Pattern::from_states("/2/9".parse().unwrap(), moved).unwrap().translated(dx, dy)
        };
        let pattern = build(0, 0);
        assert_eq!(pattern.cell_hash(), build(dx, dy).cell_hash());
        let (x, y, state) = cells[49];
        let others = [
            pattern.translated(1, 0),
            pattern.translated(0, 1),
            pattern.with_state(x, y, state % 8 + 1).unwrap(),
        ];
        hashes.extend(others.iter().chain([&pattern]).map(Pattern::cell_hash));
    }
    assert_eq!(hashes.len(), 400);
    let (vast, dot) = (after(&life("gosper-gun"), Int::from(10).pow(30)), life("o!").translated(-77, -13));
    assert_eq!(vast.cell_hash(), dot.union(&vast).unwrap().difference(&dot).unwrap().cell_hash());
}
