use life_model::rect::Rect;
use life_patterns::pattern::Pattern;

use super::brute::*;
use super::*;
use crate::Parent;

fn pattern(cells: &Cells, rule: &Rule) -> Pattern {
    Pattern::from_cells(cells.iter().copied()).unwrap().with_rule(rule.clone())
}

fn singles(points: &[Point]) -> Vec<Cells> {
    points.iter().map(|&point| Cells::from([point])).collect()
}

fn kind_on_plane(cells: &Cells, rule: &Rule) -> Cells {
    symmetries_of(rule).into_iter().map(|turn| at_origin(&turned(cells, turn))).min().unwrap()
}

#[test]
fn parents_within_a_margin_agree_with_brute_force() {
    let (mut found, mut proofs) = (0, 0);
    for seed in 0..36 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (rule, back) = (random_rule(random), random.u32(1..=2));
        let (size, margin) = *random.choice(&[((2, 1), 1), ((1, 1), 1), ((4, 3), 0), ((3, 3), 0)]).unwrap();
        let inside = rectangle((7, -3), size);
        let ends = [inside[0], inside[inside.len() - 1]];
        let target =
            Cells::from_iter(inside.iter().copied().filter(|point| ends.contains(point) || random.bool()));
        let area = rectangle((7 - margin, -3 - margin), (size.0 + 2 * margin, size.1 + 2 * margin));
        let leads_there = |start: &Cells| {
            let next =
                |cells: Cells, _| cells.iter().all(|cell| area.contains(cell)).then(|| step(&cells, &rule));
            (0..back).try_fold(start.clone(), next).is_some_and(|end| end == target)
        };
        let solutions = Vec::from_iter(subsets(&singles(&area)).filter(leads_there));
        let problem = Parent { back, margin: Some(margin as u32), ..Parent::new(pattern(&target, &rule)) };
        check(&problem.into(), &solutions, |cells| kind_on_plane(cells, &rule), random);
        (found, proofs) =
            (found + usize::from(!solutions.is_empty()), proofs + usize::from(solutions.is_empty()));
    }
    assert!(found.min(proofs) >= 6, "{found} and {proofs}");
}

#[test]
fn parents_of_a_window_agree_with_brute_force() {
    for seed in 0..6 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (rule, window) = (random_rule(random), rectangle((0, 0), (1 + seed as i64 % 2, 1)));
        // The cell outside the window must make no difference.
        let target = Cells::from_iter(window.iter().copied().filter(|_| random.bool()).chain([(0, 1)]));
        let shows = |start: &Cells| {
            window.iter().all(|&at| lives(&rule, at, |point| start.contains(&point)) == target.contains(&at))
        };
        let solutions = Vec::from_iter(
            subsets(&singles(&rectangle((-1, -1), (window.len() as i64 + 2, 3)))).filter(shows),
        );
        let problem = Parent {
            window: Some(Rect::new(0, 0, window.len() as i64, 1)),
            ..Parent::new(pattern(&target, &rule))
        };
        check(&problem.into(), &solutions, |cells| kind_on_plane(cells, &rule), random);
    }
}

#[test]
fn parents_on_a_torus_agree_with_brute_force() {
    let (mut found, mut proofs) = (0, 0);
    for seed in 0..20 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let ((width, height), back) =
            (*random.choice(&[(4, 3), (3, 3), (2, 5), (1, 7)]).unwrap(), random.u32(1..=3));
        let rule = random_rule(random).with_grid_of(&format!("T{width},{height}")).unwrap();
        let (left, top) = (-(width / 2), -(height / 2));
        let area = rectangle((left, top), (width, height));
        let wrapped =
            |(x, y): Point| ((x - left).rem_euclid(width) + left, (y - top).rem_euclid(height) + top);
        let run = |start: &Cells| {
            let next = |cells: Cells, _| {
                area.iter()
                    .copied()
                    .filter(|&at| lives(&rule, at, |point| cells.contains(&wrapped(point))))
                    .collect()
            };
            (0..back).fold(start.clone(), next)
        };
        let soup = Cells::from_iter(area.iter().copied().filter(|_| random.bool()));
        let target = if random.bool() { run(&soup) } else { soup };
        let solutions = Vec::from_iter(subsets(&singles(&area)).filter(|start| run(start) == target));
        let kind = |cells: &Cells| {
            let turns =
                symmetries_of(&rule).into_iter().filter(|turn| width == height || turn.apply(1, 0).1 == 0);
            let images = turns.flat_map(|turn| area.iter().map(move |&by| moved(&turned(cells, turn), by)));
            images.map(|image| image.into_iter().map(wrapped).collect()).min().unwrap()
        };
        check(&Parent { back, ..Parent::new(pattern(&target, &rule)) }.into(), &solutions, kind, random);
        (found, proofs) =
            (found + usize::from(!solutions.is_empty()), proofs + usize::from(solutions.is_empty()));
    }
    assert!(found.min(proofs) >= 3, "{found} and {proofs}");
}

/// The solver fails if an engine disagrees with its solution, so finding one is the test.
#[test]
fn what_a_soup_becomes_has_a_parent_on_any_grid() {
    for (seed, grid) in (0..).zip(["", "P7,6", "T7,6", "T7+2,6", "T0,6", "K7*,6", "K6,6*+1", "C7,6", "S6"]) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let rule = Rule::default().with_grid_of(grid).unwrap();
        let soup = Cells::from_iter(rectangle((-3, -3), (6, 6)).into_iter().filter(|_| random.bool()));
        let mut simulation = life_analysis::simulation::Simulation::new(pattern(&soup, &rule)).unwrap();
        simulation.advance(2).unwrap();
        for window in [None, Some(Rect::new(-3, -3, 4, 5)), Some(Rect::new(-1, -1, 2, 2))] {
            let problem = Parent { back: 2, window, ..Parent::new(simulation.snapshot().unwrap()) };
            assert_eq!(solve(problem, &options(ANY, 2)).unwrap().verdict, Verdict::Found, "{grid}");
        }
    }
}

#[test]
fn a_target_may_be_any_distance_away() {
    let far: life_model::int::Int = "1000000000000000000000000".parse().unwrap();
    let block = "2o$2o!".parse::<Pattern>().unwrap().translated(&far, -&far);
    let parent =
        solve(Parent::new(block.clone()), &options(SMALLEST, 1)).unwrap().solutions.remove(0).pattern;
    assert_eq!(parent.population(), 3);
    assert!(block.bounds().unwrap().contains(&parent.bounds().unwrap()));
}
