use std::collections::BTreeMap;

use Transform::*;

use super::brute::*;
use super::*;
use crate::{Drawing, Periodic, Space};

/// The same up to position, phase and the rule's symmetries.
fn kind(cells: &Cells, rule: &Rule, period: u32) -> Cells {
    let phases = std::iter::successors(Some(cells.clone()), |cells| Some(step(cells, rule)));
    let (phases, turns) = (Vec::from_iter(phases.take(period as usize)), symmetries_of(rule));
    phases.iter().flat_map(|phase| turns.iter().map(|&turn| at_origin(&turned(phase, turn)))).min().unwrap()
}

fn by_recurrence(size: Point, turns: &[Transform], rule: &Rule) -> BTreeMap<(u32, Point), Vec<Cells>> {
    let allowed = |cells: &Cells| {
        cells.iter().all(|(x, y)| (0..size.0).contains(x) && (0..size.1).contains(y))
            && turns.iter().all(|&turn| turned_in(cells, turn, size) == *cells)
    };
    let mut all = BTreeMap::<_, Vec<_>>::new();
    for cells in subsets(&orbits(size, turns)) {
        if let Some(recurrence) = recurrence(&cells, rule, allowed) {
            all.entry(recurrence).or_default().push(cells);
        }
    }
    all
}

/// Seeds, of which `LIFE_SOLVE_SEEDS` asks for more.
fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("LIFE_SOLVE_SEEDS").map_or(usual, |count| count.parse().unwrap())
}

#[test]
fn boxes_agree_with_brute_force() {
    let boxes: [(Point, &[Transform]); 14] = [
        ((3, 4), &[]),
        ((4, 3), &[]),
        ((2, 6), &[]),
        ((7, 1), &[]),
        ((5, 4), &[FlipLeftRight]),
        ((4, 6), &[FlipLeftRight]),
        ((4, 5), &[FlipTopBottom]),
        ((8, 3), &[FlipLeftRight]),
        ((4, 4), &[SwapXy]),
        ((4, 4), &[SwapXyFlip]),
        ((5, 4), &[RotateHalfTurn]),
        ((6, 6), &[RotateClockwise]),
        ((7, 6), &[FlipLeftRight, FlipTopBottom]),
        ((3, 3), &[]),
    ];
    let (mut ships, mut oscillators, mut proofs) = (0, 0, 0);
    for seed in seeds(56) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (rule, (size, turns)) = (random_rule(random), boxes[seed as usize % boxes.len()]);
        let mut all = by_recurrence(size, turns, &rule);
        for _ in 0..4 {
            let period = random.i64(1..=4);
            let shift = (random.i64(-1..=1) * random.i64(0..=period), random.i64(-period..=period));
            all.entry((period as u32, shift)).or_default();
        }
        // The generation after a period must be symmetric too.
        all.retain(|&(_, (dx, dy)), _| turns.iter().all(|turn| turn.apply(dx, dy) == (dx, dy)));
        for ((period, shift), solutions) in all.into_iter().filter(|(_, solutions)| solutions.len() < 400) {
            let space = Space::Box(size.0 as u64, size.1 as u64);
            let problem = Periodic { space, period, shift, symmetries: turns.into(), rule: rule.clone() };
            check(&problem.into(), &solutions, |cells| kind(cells, &rule, period), random);
            match (solutions.is_empty(), shift) {
                (true, _) => proofs += 1,
                (_, (0, 0)) => oscillators += usize::from(period > 1),
                _ => ships += 1,
            }
        }
    }
    assert!(ships.min(oscillators).min(proofs) >= 12, "{ships}, {oscillators} and {proofs}");
}

#[test]
fn drawings_agree_with_brute_force() {
    let mut completed = 0;
    for seed in seeds(40) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (rule, size) = (random_rule(random), (4, 3));
        for ((period, shift), all) in by_recurrence(size, &[], &rule) {
            // Mostly the cells of one solution, with now and then a wrong one.
            let model = &all[random.usize(..all.len())];
            let mark = |point| {
                (random.f64() < 0.3).then(|| (point, model.contains(&point) != (random.u8(..12) == 0)))
            };
            let fixed = BTreeMap::from_iter(rectangle((0, 0), size).into_iter().filter_map(mark));
            let drawing = Drawing::from_fn(4, 3, |x, y| fixed.get(&(x as i64, y as i64)).copied()).unwrap();
            let fits =
                |cells: &Cells| fixed.iter().all(|(point, &is_alive)| cells.contains(point) == is_alive);
            let solutions = Vec::from_iter(all.into_iter().filter(fits));
            let problem =
                Periodic { shift, rule: rule.clone(), ..Periodic::new(Space::Drawing(drawing), period) };
            check(&problem.into(), &solutions, |cells| kind(cells, &rule, period), random);
            completed += usize::from(!solutions.is_empty());
        }
    }
    assert!(completed >= 40, "{completed}");
}

/// Boxes beyond brute force, whose rows take each size of table.
#[test]
fn the_methods_agree_on_larger_boxes() {
    let mut found = 0;
    for seed in seeds(45) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (period, shift) = *random
            .choice(&[
                (2, (0, 1)),
                (3, (0, -1)),
                (3, (1, 1)),
                (2, (-1, 0)),
                (3, (0, 2)),
                (3, (2, -1)),
                (3, (0, 0)),
            ])
            .unwrap();
        let is_mirrored = shift.0 == 0 && random.bool();
        let width = if is_mirrored { random.u64(7..=11) } else { random.u64(4..=6) };
        let symmetries = if is_mirrored { vec![FlipLeftRight] } else { Vec::new() };
        let under = |rule| Periodic {
            space: Space::Box(width, 5),
            period,
            shift,
            symmetries: symmetries.clone(),
            rule,
        };
        // Few rules have a solution, so several are tried.
        let (mut problem, mut tries) = (under(random_rule(random)), 0..20);
        while tries.next().is_some()
            && found_by(Way::Cells, &problem.clone().into(), ANY, 1 << 28, 1).is_empty()
        {
            problem = under(random_rule(random));
        }
        let rule = problem.rule.clone();
        let answers = every_answer(&problem.into(), Wish { all: true, ..SMALLEST }, 2);
        let kinds =
            |found: &[Cells]| BTreeSet::from_iter(found.iter().map(|cells| kind(cells, &rule, period)));
        for (who, other) in &answers {
            assert_eq!(kinds(other), kinds(&answers[0].1), "{who}, seed {seed}");
        }
        found += usize::from(!answers[0].1.is_empty());
    }
    assert!(found >= 10, "{found}");
}

#[test]
fn a_width_has_what_its_boxes_have_and_no_more() {
    let (mut found, mut proofs) = (0, 0);
    for seed in seeds(150) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (rule, period) = (random_rule(random), random.u32(1..=4));
        let shift = (0, random.i64(-i64::from(period)..=period.into()) / 2);
        let is_mirrored = symmetries_of(&rule).contains(&FlipLeftRight) && random.bool();
        let (width, symmetries) = if is_mirrored {
            (random.u64(3..=6), vec![FlipLeftRight])
        } else {
            (random.u64(2..=4), Vec::new())
        };
        let problem = |space| {
            Problem::from(Periodic {
                space,
                period,
                shift,
                symmetries: symmetries.clone(),
                rule: rule.clone(),
            })
        };
        let in_box =
            |height, wish| found_by(Way::Cells, &problem(Space::Box(width, height)), wish, 1 << 28, 1);
        let exists = !in_box(9, ANY).is_empty();
        for (who, ships) in every_answer(&problem(Space::Width(width)), ANY, random.usize(1..=2)) {
            assert!(!exists || !ships.is_empty(), "{who} missed one, with seed {seed}");
            for ship in &ships {
                let fits = |cells: &Cells| cells.iter().all(|cell| (0..width as i64).contains(&cell.0));
                assert_eq!(recurrence(ship, &rule, fits), Some((period, shift)), "{who}, seed {seed}");
            }
        }
        if exists {
            let least = in_box(9, SMALLEST)[0].len();
            let ship = &cells_of(&solve(problem(Space::Width(width)), &options(SMALLEST, 1)).unwrap())[0];
            assert!(ship.len() <= least, "seed {seed}");
        }
        (found, proofs) = (found + usize::from(exists), proofs + usize::from(!exists));
    }
    assert!(found.min(proofs) >= 25, "{found} and {proofs}");
}

/// Only a strip is searched from behind, so no test of a box reaches that.
#[test]
fn a_width_has_the_ships_of_its_boxes_at_the_speed_of_light() {
    let mut found = 0;
    for seed in seeds(300) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (rule, period) = (random_rule(random), random.u32(1..=2));
        let shift = (0, i64::from(period) * if random.bool() { 1 } else { -1 });
        let problem =
            |space| Problem::from(Periodic { shift, rule: rule.clone(), ..Periodic::new(space, period) });
        if !found_by(Way::Cells, &problem(Space::Box(3, 5)), ANY, 1 << 28, 1).is_empty() {
            for (who, ships) in every_answer(&problem(Space::Width(3)), ANY, 1) {
                let recurs = ships.first().and_then(|ship| recurrence(ship, &rule, |_| true));
                assert_eq!(recurs, Some((period, shift)), "{who}, seed {seed}");
            }
            found += 1;
        }
    }
    assert!(found >= 10, "{found}");
}

#[test]
fn a_list_of_all_of_a_width_has_long_patterns_and_can_be_empty() {
    let none = solve(Periodic::new(Space::Width(2), 2), &options(ALL, 1)).unwrap();
    assert_eq!(none.verdict, Verdict::None);
    let wish = Wish { max_population: Some(16), ..ALL };
    let kinds = |space| {
        let found = cells_of(&solve(Periodic::new(space, 1), &options(wish, 2)).unwrap());
        let has_no_gap = |cells: &Cells| {
            let rows = BTreeSet::from_iter(cells.iter().map(|cell| cell.1));
            rows.iter().zip(rows.iter().skip(1)).all(|(row, next)| next - row <= 2)
        };
        BTreeSet::from_iter(
            found.iter().filter(|cells| has_no_gap(cells)).map(|cells| kind(cells, &Rule::default(), 1)),
        )
    };
    let in_box = kinds(Space::Box(2, 20));
    assert!(in_box.len() > 8);
    assert_eq!(kinds(Space::Width(2)), in_box);
}

/// The counts are those of sequence A019473 in the OEIS.
#[test]
fn the_strict_still_lifes_have_their_known_numbers() {
    let (life, wish) = (Rule::default(), Wish { max_population: Some(12), ..ALL });
    let still_lifes = cells_of(&solve(Periodic::new(Space::Box(10, 9), 1), &options(wish, 2)).unwrap());
    let islands = |cells: &Cells| {
        let (mut rest, mut islands) = (cells.clone(), Vec::new());
        while let Some(first) = rest.first().copied() {
            let grow = |island: Cells, _| {
                island
                    .iter()
                    .flat_map(|&(x, y)| rectangle((x - 1, y - 1), (3, 3)))
                    .filter(|cell| cells.contains(cell))
                    .collect()
            };
            let island: Cells = (0..cells.len()).fold(Cells::from([first]), grow);
            rest = &rest - &island;
            islands.push(island);
        }
        islands
    };
    let is_still = |cells: &Cells| step(cells, &life) == *cells;
    let mut counts = [0; 13];
    for cells in &still_lifes {
        let splits =
            |part: Cells| !part.is_empty() && part != *cells && is_still(&part) && is_still(&(cells - &part));
        counts[cells.len()] += usize::from(!subsets(&islands(cells)).any(splits));
    }
    assert_eq!(counts, [0, 0, 0, 0, 2, 1, 5, 4, 9, 10, 25, 46, 121]);
}

#[test]
fn well_known_patterns_come_with_their_names() {
    let name = |space, period, shift| {
        let answer =
            solve(Periodic { shift, ..Periodic::new(space, period) }, &options(SMALLEST, 2)).unwrap();
        (answer.solutions[0].name.unwrap(), answer.solutions[0].apgcode.clone().unwrap())
    };
    assert_eq!(name(Space::Box(5, 5), 4, (-1, 1)), ("glider", "xq4_153".into()));
    assert_eq!(name(Space::Width(5), 4, (0, 2)).1, "xq4_6frc");
    assert_eq!(name(Space::Box(5, 5), 2, (0, 0)), ("blinker", "xp2_7".into()));
    assert_eq!(
        name(Space::Drawing("OO???\nO.O??\n..O??\n?????\n".parse().unwrap()), 1, (0, 0)).1,
        "xs7_178c"
    );
}
