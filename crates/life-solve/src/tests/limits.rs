//! Time, memory, cancelling and checkpoints.

use life_analysis::Resource;
use life_model::error::ErrorKind;

use super::*;
use crate::{Checkpoint, Periodic, Solver, Space};

fn ship(width: u64, period: u32, climb: i64) -> Periodic {
    Periodic {
        shift: (0, climb),
        symmetries: vec![Transform::FlipLeftRight],
        ..Periodic::new(Space::Width(width), period)
    }
}

/// No search will settle it.
fn endless() -> Periodic {
    ship(30, 19, 1)
}

#[test]
fn a_limit_of_time_gives_unknown_and_the_best_partial_ship() {
    let mut solver = Solver::new(endless(), &options(ANY, 2)).unwrap();
    while solver.progress().longest_partial.is_none() {
        assert!(!solver.search_for(Duration::from_millis(20)).unwrap());
    }
    let hurried = SolveOptions { max_time: Some(Duration::from_millis(1)), ..options(ANY, 2) };
    let mut solver = Solver::resume(endless(), &hurried, &solver.checkpoint().unwrap()).unwrap();
    assert!(solver.search_for(Duration::MAX).unwrap());
    let answer = solver.answer().unwrap();
    assert_eq!((answer.verdict, answer.limit), (Verdict::Unknown, Some(Resource::Time)));
    assert!(answer.solutions.is_empty() && !answer.partial.unwrap().is_empty());
}

/// Each has a step that could go through billions of cases.
#[test]
fn a_turn_ends_however_many_cases_are_ruled_out() {
    let few = Wish { max_population: Some(6), ..ALL };
    let far = Periodic { shift: (100_000, 100_000), ..Periodic::new(Space::Box(1, 1), 100_000) };
    for problem in [Periodic::new(Space::Width(58), 1), Periodic::new(Space::Box(50, 50), 1), far] {
        let hurried = SolveOptions { max_time: Some(Duration::from_millis(20)), ..options(few, 1) };
        let answer = solve(problem, &hurried).unwrap();
        assert!(answer.limit == Some(Resource::Time) || answer.verdict == Verdict::None);
    }
}

#[test]
fn a_cancelled_resumption_keeps_the_solutions_of_its_checkpoint() {
    let (problem, options) =
        (Periodic::new(Space::Width(3), 1), options(Wish { max_population: Some(6), ..ALL }, 1));
    let mut solver = Solver::new(problem.clone(), &options).unwrap();
    assert!(solver.search_for(Duration::MAX).unwrap() && solver.progress().solutions > 3);
    let checkpoint = solver.checkpoint().unwrap();
    let mut solver = Solver::resume(problem, &options, &checkpoint).unwrap();
    options.settings.limits.monitor.cancel();
    assert_eq!(solver.search_for(Duration::MAX).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(solver.answer().unwrap().verdict, Verdict::Unknown);
    assert_eq!(solver.checkpoint(), Some(checkpoint));
}

#[test]
fn a_limit_of_memory_gives_unknown_and_the_solutions_so_far() {
    let mut options = options(ALL, 1);
    options.settings.limits.max_memory = 2 << 20;
    let answer = solve(Periodic::new(Space::Box(12, 12), 1), &options).unwrap();
    assert_eq!((answer.verdict, answer.limit), (Verdict::Unknown, Some(Resource::Memory)));
    assert!(!answer.solutions.is_empty());
    let drawing = crate::Drawing::from_fn(500, 500, |_, _| None).unwrap();
    let answer = solve(Periodic::new(Space::Drawing(drawing), 3), &options).unwrap();
    assert_eq!((answer.verdict, answer.limit), (Verdict::Unknown, Some(Resource::Memory)));
}

#[test]
fn cancelling_ends_a_search_and_keeps_its_answer() {
    let options = options(ANY, 2);
    let mut solver = Solver::new(endless(), &options).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| options.settings.limits.monitor.cancel());
        assert_eq!(solver.search_for(Duration::MAX).unwrap_err().kind(), ErrorKind::Cancelled);
    });
    assert_eq!(solver.answer().unwrap().verdict, Verdict::Unknown);
}

#[test]
fn a_search_that_is_resumed_again_and_again_misses_nothing() {
    let some = Wish { max_population: Some(44), ..ALL };
    for (problem, wish) in [(ship(14, 3, 1), some), (ship(11, 4, 1), ANY)] {
        let whole = solve(problem.clone(), &options(wish, 1)).unwrap();
        let (mut solver, mut resumed) = (Solver::new(problem.clone(), &options(wish, 1)).unwrap(), 0);
        while !solver.search_for(Duration::from_micros(200 + 50 * resumed as u64)).unwrap() {
            resumed += 1;
            solver = Solver::resume(
                problem.clone(),
                &options(wish, 1 + resumed % 3),
                &solver.checkpoint().unwrap(),
            )
            .unwrap();
        }
        let codes = |answer: Answer| {
            (answer.verdict, BTreeSet::from_iter(answer.solutions.into_iter().map(|each| each.apgcode)))
        };
        assert!(resumed > 0);
        assert_eq!(whole.solutions.is_empty(), !wish.all);
        assert_eq!(codes(solver.answer().unwrap()), codes(whole));
    }
}

#[test]
fn a_checkpoint_serves_only_its_own_search() {
    let checkpoint: Checkpoint = Solver::new(endless(), &options(ANY, 1)).unwrap().checkpoint().unwrap();
    let high_life = Periodic { rule: "B36/S23".parse().unwrap(), ..endless() };
    for (problem, wish) in
        [(ship(28, 19, 1), ANY), (ship(30, 19, 2), ANY), (high_life, ANY), (endless(), ALL)]
    {
        let error = Solver::resume(problem, &options(wish, 1), &checkpoint).err().unwrap();
        assert!(error.to_string().contains("another search"), "{error}");
    }
}
