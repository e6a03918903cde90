//! The methods and the solver against brute force, against each other, and against published counts.

mod brute;
mod limits;
mod parents;
mod periodic;
mod refusals;

use std::collections::BTreeSet;
use std::time::Duration;

use life_engines::settings::Settings;
use life_model::cells::Transform;
use life_model::clock::Instant;
use life_model::monitor::Monitor;
use life_model::rule::{Grid, Rule, Table};

use crate::findings::{Findings, Wish};
use crate::methods::rows::{Layout, Order};
use crate::methods::{Status, Turn, Way};
use crate::shape::{Point, has_symmetry};
use crate::{Answer, Problem, SolveOptions, Verdict, solve};

type Cells = BTreeSet<Point>;

const ANY: Wish = Wish { max_population: None, smallest: false, all: false };
const ALL: Wish = Wish { all: true, ..ANY };
const SMALLEST: Wish = Wish { smallest: true, ..ANY };

/// Totalistic, isotropic, mirrored or with no symmetry. Births are rare, or nothing would stay in a small box.
fn random_rule(random: &mut fastrand::Rng) -> Rule {
    let chance = |cells: usize| match (cells.count_ones(), cells & 16 != 0) {
        (0, _) => 0.0,
        (1, false) => 0.04,
        (2, false) => 0.3,
        _ => 0.45,
    };
    let draws = Vec::from_iter((0..512).map(|cells| random.f64() < chance(cells)));
    let table = match random.u8(..4) {
        0 => Table::totalistic(random.u16(..512) & 0b1_1111_1100, random.u16(..512)),
        kind => {
            let turns = match kind {
                1 => Transform::ALL.to_vec(),
                2 => vec![Transform::Identity, Transform::FlipLeftRight],
                _ => vec![Transform::Identity],
            };
            let image = |cells: usize, turn: Transform| -> usize {
                let bit = |place: i64| {
                    let (x, y) = turn.apply(place % 3 - 1, place / 3 - 1);
                    (cells >> place & 1) << (3 * y + x + 4)
                };
                (0..9).map(bit).sum()
            };
            Table::from_fn(|cells| draws[turns.iter().map(|&turn| image(cells, turn)).min().unwrap()])
        }
    };
    Rule::from_table(table, Grid::default())
}

fn symmetries_of(rule: &Rule) -> Vec<Transform> {
    let table = Table::from_offsets(|state_at| rule.next_state(state_at) == 1);
    Transform::ALL.into_iter().filter(|&turn| has_symmetry(&table, turn)).collect()
}

fn options(wish: Wish, threads: usize) -> SolveOptions {
    SolveOptions {
        max_population: wish.max_population.map(|most| most as u64),
        smallest: wish.smallest,
        all: wish.all,
        settings: Settings { threads, ..Settings::default() },
        ..SolveOptions::default()
    }
}

fn cells_of(answer: &Answer) -> Vec<Cells> {
    answer.solutions.iter().map(|each| each.pattern.live_cells().unwrap().collect()).collect()
}

/// What one method finds alone. Its turns are so short that it is often paused.
fn found_by(way: Way, problem: &Problem, wish: Wish, memory: u64, threads: usize) -> Vec<Cells> {
    let posed = problem.posed().unwrap();
    let (findings, monitor, mut found) = (Findings::new(&posed.task, wish), Monitor::new(), Vec::new());
    let mut method = way.start(&posed.task, wish, memory, None).unwrap();
    let (x, y) = (posed.origin.0.to_i64().unwrap(), posed.origin.1.to_i64().unwrap());
    loop {
        let end = Instant::now() + Duration::from_micros(300);
        let status = method.take_turn(&Turn {
            findings: &findings,
            monitor: &monitor,
            end,
            threads,
            pins_threads: false,
        });
        assert_ne!(status, Status::OutOfMemory);
        found.extend(findings.take().iter().map(|shape| Cells::from_iter(shape.moved((x, y)).cells())));
        if status == Status::Exhausted || findings.is_satisfied() {
            let least = found.iter().map(Cells::len).min();
            found.retain(|cells| !wish.smallest || Some(cells.len()) == least);
            return found;
        }
    }
}

/// The solutions of the solver, and of each method that can take the problem.
fn every_answer(problem: &Problem, wish: Wish, threads: usize) -> Vec<(String, Vec<Cells>)> {
    let (task, answer) =
        (problem.posed().unwrap().task, solve(problem.clone(), &options(wish, threads)).unwrap());
    assert_eq!(answer.verdict, if answer.solutions.is_empty() { Verdict::None } else { Verdict::Found });
    let mut ways =
        if task.is_strip() { Vec::new() } else { vec![(Way::Cells, 1 << 28), (Way::Sat, 1 << 28)] };
    for swaps_axes in [false, true].into_iter().filter(|&swaps_axes| Order::of(&task, swaps_axes).is_some()) {
        let rows = |shuns_tables| Way::Rows(Layout { swaps_axes, shuns_tables });
        ways.extend([(rows(false), 1 << 28), (rows(true), 1 << 28)]);
    }
    let by = |(way, memory)| (format!("{way:?}"), found_by(way, problem, wish, memory, threads));
    ways.into_iter().map(by).chain([("the solver".into(), cells_of(&answer))]).collect()
}

/// Holds every answer to `solutions`, which are all that there are. `kind` is the same for those that count as one.
fn check(problem: &Problem, solutions: &[Cells], kind: impl Fn(&Cells) -> Cells, random: &mut fastrand::Rng) {
    let least = solutions.iter().map(Cells::len).min().unwrap_or(3);
    let most = Some(least.max(2) - 1 + random.usize(..4));
    let wishes = [
        ANY,
        ALL,
        SMALLEST,
        Wish { all: true, ..SMALLEST },
        Wish { max_population: most, ..ANY },
        Wish { max_population: most, ..ALL },
    ];
    let known = BTreeSet::from_iter(solutions);
    for wish in wishes {
        let bound = if wish.smallest { least } else { wish.max_population.unwrap_or(usize::MAX) };
        if problem.posed().unwrap().task.least_population() > bound {
            continue;
        }
        let wanted = BTreeSet::from_iter(solutions.iter().filter(|cells| cells.len() <= bound).map(&kind));
        for (who, found) in every_answer(problem, wish, random.usize(1..=3)) {
            let case = format!("{who}, {wish:?}: {}\n{problem:?}\n{found:?}", problem.posed().unwrap().words);
            assert!(
                found.iter().all(|cells| known.contains(cells) && cells.len() <= bound),
                "wrong from {case}"
            );
            assert_eq!(found.len(), if wish.all { wanted.len() } else { wanted.len().min(1) }, "{case}");
            assert_eq!(BTreeSet::from_iter(found.iter().map(&kind)).len(), found.len(), "twice from {case}");
        }
    }
}
