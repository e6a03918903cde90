//! Holds the operations on patterns to the same operations on sets of cells.

use std::collections::BTreeSet;

use fastrand::Rng;
use life_core::{ErrorKind, Int, Pattern, Rect, Simulation, Transform};

type CellSet = BTreeSet<(i64, i64)>;

/// A few clumps, in a tree whose corner is aligned with nothing.
fn random_pattern(rng: &mut Rng) -> (Pattern, CellSet) {
    let (dx, dy) = (rng.i64(-70..70), rng.i64(-70..70));
    let mut cells = CellSet::new();
    for reach in [1, 100, 1 << 40].into_iter().take(rng.usize(..4)) {
        let (x, y) = (rng.i64(-reach..reach), rng.i64(-reach..reach));
        cells.extend((0..900).map(|_| (x + rng.i64(-40..40), y + rng.i64(-40..40))));
    }
    let pattern = Pattern::from_cells(cells.iter().map(|(x, y)| (x - dx, y - dy))).unwrap();
    (pattern.translated(dx, dy), cells)
}

#[track_caller]
fn assert_holds(pattern: Pattern, expected: impl IntoIterator<Item = (i64, i64)>) {
    let mut expected: Vec<_> = expected.into_iter().collect();
    expected.sort_by_key(|&(x, y)| (y, x));
    assert_eq!(pattern.live_cells().unwrap().collect::<Vec<_>>(), expected);
    assert_eq!(pattern.population(), expected.len() as i64);
    let bounds = expected.iter().map(|&(x, y)| Rect::new(x, y, 1, 1)).reduce(|all, cell| all.union(&cell));
    assert_eq!(pattern.bounds(), bounds);
}

#[test]
fn set_operations() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..60 {
        let ((a, in_a), (b, in_b)) = (random_pattern(rng), random_pattern(rng));
        assert_holds(a.union(&b).unwrap(), in_a.union(&in_b).copied());
        assert_holds(a.difference(&b).unwrap(), in_a.difference(&in_b).copied());
        assert_holds(a.intersection(&b).unwrap(), in_a.intersection(&in_b).copied());
        assert_holds(a.symmetric_difference(&b).unwrap(), in_a.symmetric_difference(&in_b).copied());
        assert_holds(a.symmetric_difference(&a).unwrap(), []);
        assert_eq!(a.same_cells(&b).unwrap(), in_a == in_b);
        assert!(a.same_cells(&Pattern::from_cells(in_a.iter().copied()).unwrap()).unwrap());

        let (x, y, width, height) = (rng.i64(-90..30), rng.i64(-90..30), rng.i64(0..140), 1 << rng.u32(..45));
        let inside = |&(i, j): &(i64, i64)| (x..x + width).contains(&i) && (y..y + height).contains(&j);
        let area = Rect::new(x, y, width, height);
        assert_holds(a.cropped(&area).unwrap(), in_a.iter().copied().filter(inside));
        assert_holds(a.cleared(&area).unwrap(), in_a.iter().copied().filter(|cell| !inside(cell)));
    }
}

#[test]
fn single_cells() {
    let rng = &mut Rng::with_seed(2);
    let (mut pattern, mut cells) = (Pattern::default(), CellSet::new());
    for _ in 0..2000 {
        let (x, y, alive) = (rng.i64(-9..9) * 13, rng.i64(-9..9) * 11, rng.bool());
        assert_eq!(pattern.is_alive(x, y), cells.contains(&(x, y)));
        pattern = pattern.with_cell(x, y, alive).unwrap();
        _ = if alive { cells.insert((x, y)) } else { cells.remove(&(x, y)) };
    }
    assert_holds(pattern, cells);
}

#[test]
fn rotations_and_reflections() {
    let rng = &mut Rng::with_seed(3);
    for _ in 0..20 {
        let (pattern, cells) = random_pattern(rng);
        let check = |transform, moved: fn(&(i64, i64)) -> (i64, i64)| {
            assert_holds(pattern.transformed(transform).unwrap(), cells.iter().map(moved));
        };
        check(Transform::FlipLeftRight, |&(x, y)| (-x, y));
        check(Transform::FlipTopBottom, |&(x, y)| (x, -y));
        check(Transform::RotateClockwise, |&(x, y)| (-y, x));
        check(Transform::RotateAnticlockwise, |&(x, y)| (y, -x));
        check(Transform::Identity, |&(x, y)| (x, y));
        check(Transform::RotateHalfTurn, |&(x, y)| (-x, -y));
        check(Transform::SwapXy, |&(x, y)| (y, x));
        check(Transform::SwapXyFlip, |&(x, y)| (-y, -x));
    }
}

#[test]
fn the_eight_transforms_differ() {
    let cell = Pattern::from_cells([(1, 2)]).unwrap();
    let images =
        Transform::ALL.map(|transform| cell.transformed(transform).unwrap().live_cells().unwrap().next());
    assert_eq!(BTreeSet::from(images).len(), 8);
}

#[test]
fn rows_in_and_out() {
    let rng = &mut Rng::with_seed(4);
    for (width, height) in [(1, 1), (7, 130), (8, 3), (63, 64), (64, 65), (201, 67)] {
        let states = Vec::from_iter((0..width * height).map(|_| rng.u8(..2)));
        let live = (0..width * height).filter(|&index| states[index as usize] == 1);
        let pattern = Pattern::from_rows(Default::default(), width as usize, &states).unwrap();
        assert_holds(pattern.clone(), live.map(|index| (index % width, index / width)));
        let far = Int::power_of_two(200) + 5;
        assert_eq!(
            pattern.translated(&far, -3).to_rows(&Rect::new(&far, -3, width, height)).unwrap(),
            states
        );
    }
    for _ in 0..40 {
        let (pattern, cells) = random_pattern(rng);
        let (x, y, width, height) = (rng.i64(-90..30), rng.i64(-90..30), rng.i64(0..140), rng.i64(0..140));
        let state = |index| u8::from(cells.contains(&(x + index % width, y + index / width)));
        let expected = Vec::from_iter((0..width * height).map(state));
        assert_eq!(pattern.to_rows(&Rect::new(x, y, width, height)).unwrap(), expected);
    }
}

#[test]
fn impossible_rows_are_refused() {
    assert!(Pattern::from_rows(Default::default(), 0, &[]).unwrap().is_empty());
    for (width, states, cause) in
        [(2, &[0, 1, 1][..], "whole rows"), (0, &[1], "whole rows"), (2, &[0, 1, 7, 0], "x = 0, y = 1 is 7")]
    {
        assert!(
            Pattern::from_rows(Default::default(), width, states).unwrap_err().to_string().contains(cause)
        );
    }
    let kind =
        |width: Int| Pattern::default().to_rows(&Rect::new(0, 0, width, 1u64 << 30)).unwrap_err().kind();
    assert_eq!(
        [kind((-1).into()), kind(Int::power_of_two(30))],
        [ErrorKind::Invalid, ErrorKind::OutOfMemory]
    );
    assert_eq!(kind(Int::power_of_two(300)), ErrorKind::OutOfMemory);
}

#[test]
fn a_patterns_memory_limit_holds_for_each_operation_and_is_inherited() {
    let soup = life_core::soups::Soup::new(640, 640).pattern().unwrap();
    let (other, area) = (soup.translated(3, 1), Rect::new(-301, -301, 600, 600));
    for (bytes, fits) in [(16 << 10, false), (8 << 20, true)] {
        let soup = soup.clone().with_max_memory(bytes).translated(1, 0).with_cell(0, 0, true).unwrap();
        let errors = [
            soup.union(&other).err(),
            soup.intersection(&other).err(),
            soup.difference(&other).err(),
            soup.symmetric_difference(&other).err(),
            soup.transformed(Transform::SwapXy).err(),
            soup.cropped(&area).err(),
            soup.cleared(&area).err(),
            soup.to_rows(&area).err(),
        ];
        assert_eq!(
            errors.map(|error| error.map(|error| error.kind())),
            [(!fits).then_some(ErrorKind::OutOfMemory); 8]
        );
    }
}

#[test]
fn the_deepest_trees_fit_a_small_stack() {
    let work = || {
        let far = Int::power_of_two(4000);
        let pair = Pattern::from_cells([(0, 0)]).unwrap().with_cell(&far, -&far, true).unwrap();
        let turned = pair.transformed(Transform::RotateClockwise).unwrap();
        assert_eq!(turned.bounds(), Some(Rect::new(0, 0, &far + 1, &far + 1)));
        assert_eq!(turned.union(&pair.translated(1, 0)).unwrap().population(), 4);
        assert_eq!(pair.live_cells().err().map(|error| error.kind()), Some(ErrorKind::TooLarge));
        assert_eq!(pair.with_cell(far << 100, 0, true).unwrap_err().kind(), ErrorKind::TooLarge);
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn an_edit_takes_effect_and_a_failed_one_changes_nothing() {
    let block = Pattern::from_cells([(0, 0), (1, 0), (0, 1), (1, 1)]).unwrap();
    let mut simulation = Simulation::new(block.with_rule("B3/S23:P20,20".parse().unwrap())).unwrap();
    simulation.advance(100).unwrap();
    assert_eq!(simulation.set_cell(10, 0, true).unwrap_err().kind(), ErrorKind::Invalid);
    assert_eq!(simulation.population(), 4);
    simulation.set_cell(0, 0, false).unwrap();
    simulation.set_cell(1, 1, false).unwrap();
    simulation.advance(1).unwrap();
    assert_eq!((simulation.generation().to_u64(), simulation.population()), (Some(101), Int::ZERO));
}

#[test]
fn patterns_are_equal_if_their_futures_are() {
    let glider: Pattern = "bo$2bo$3o!".parse().unwrap();
    let realigned =
        Pattern::from_cells(glider.translated(61, 62).live_cells().unwrap()).unwrap().translated(-61, -62);
    let flashing = glider.clone().with_rule("B03/S23".parse().unwrap());
    let alike = [glider.clone(), realigned, glider.clone().with_name("Glider").with_generation(7)];
    let others = [
        glider.translated(0, 1),
        glider.with_cell(0, 0, true).unwrap(),
        glider.clone().with_rule("B3/S23:T9,9".parse().unwrap()),
        flashing.clone().with_generation(1),
        flashing,
    ];
    assert_eq!(std::collections::HashSet::<_>::from_iter(alike.clone()).len(), 1);
    assert_eq!(std::collections::HashSet::<_>::from_iter(alike.into_iter().chain(others)).len(), 6);
}
