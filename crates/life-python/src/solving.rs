//! Finding patterns to order.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use life_core::Transform;
use life_core::library::Library;
use life_core::solving::{Parent, Periodic, Problem, SolveOptions, Solver, Space};
use pyo3::prelude::*;

use crate::analysis::json;
use crate::convert::{Area, Outcome, to_rect};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::work::{Call, INTERVAL, Terms};

#[derive(FromPyObject)]
pub enum Room {
    Drawing(String),
    Box(u64, u64),
    Width(u64),
}

#[derive(FromPyObject)]
pub enum Question {
    /// With the period and the move.
    Periodic(Room, u32, (i64, i64), Py<Rule>),
    /// With the generations back, the margin and the window.
    Parent(Py<Pattern>, u32, Option<u32>, Option<Area>),
}

/// The most cells, whether the smallest and whether all are wanted, and the most seconds.
#[derive(FromPyObject)]
pub struct Wishes(Option<u64>, bool, bool, Option<f64>);

impl Question {
    fn problem(self, symmetries: Vec<Transform>) -> life_core::Result<Problem> {
        Ok(match self {
            Self::Periodic(room, period, shift, rule) => {
                let space = match room {
                    Room::Drawing(text) => Space::Drawing(text.parse()?),
                    Room::Box(width, height) => Space::Box(width, height),
                    Room::Width(width) => Space::Width(width),
                };
                Periodic { space, period, shift, symmetries, rule: rule.get().0.clone() }.into()
            }
            Self::Parent(target, back, margin, window) => Parent {
                target: target.get().0.clone(),
                back,
                margin,
                window: window.map(to_rect),
                symmetries,
            }
            .into(),
        })
    }
}

/// The answer's JSON, and its solutions and partial result as patterns.
#[pyfunction]
pub fn solve(
    py: Python,
    question: Question,
    symmetries: Vec<String>,
    wishes: Wishes,
    limits: Terms,
) -> Outcome<(String, Vec<Pattern>, Option<Pattern>)> {
    let problem = question.problem(symmetries.iter().map(|name| name.parse()).collect::<Result<_, _>>()?)?;
    let (Wishes(max_population, smallest, all, seconds), library) = (wishes, Library::from_env());
    let max_time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let count = Arc::new(AtomicUsize::new(0));
    let shown = count.clone();
    Call::new(&limits).counting(move |_| (shown.load(Relaxed) as u64).into(), None).run(py, move |settings| {
        let options = SolveOptions { max_population, smallest, all, max_time, settings, library };
        let (mut solver, mut is_over) = (Solver::new(problem, &options)?, false);
        while !is_over {
            is_over = solver.search_for(5 * INTERVAL)?;
            count.store(solver.progress().solutions, Relaxed);
        }
        let answer = solver.answer()?;
        let solutions = answer.solutions.iter().map(|solution| Pattern(solution.pattern.clone())).collect();
        Ok((json(&answer), solutions, answer.partial.map(Pattern)))
    })
}
