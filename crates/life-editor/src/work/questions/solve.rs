//! What becomes these cells, and what would keep them still?

use std::time::Duration;

use anyhow::{Context, Result};
use life_core::analysis::{AnalysisOptions, Resource};
use life_core::solving::{Drawing, Parent, Periodic, Problem, SolveOptions, Solver, Space, Verdict};
use life_core::{Int, Pattern, Rect};
use serde::{Deserialize, Serialize};

use super::question::Question;
use crate::model::offer::Puzzle;
use crate::model::portable::Portable;

/// How long to look for fewer cells, once there is a solution.
const SLICE: Duration = Duration::from_millis(700);

#[derive(Serialize, Deserialize)]
pub struct Solving {
    pub puzzle: Puzzle,
    pub cells: Portable<Pattern>,
    /// Where a still life may have more cells.
    pub area: Portable<Rect>,
    pub max_time: Duration,
}

#[derive(Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "a search has only one")]
pub enum Solved {
    Found(Portable<Pattern>),
    /// With the problem, in words.
    Impossible(String),
    Cut(Resource),
}

impl Question for Solving {
    type Answer = Solved;
    const LABEL: &'static str = "Solving";

    fn answer(self, options: AnalysisOptions) -> Result<Solved> {
        let (cells, area) = (options.counted_cells(&self.cells.0)?, &self.area.0);
        let (problem, corner) = match self.puzzle {
            Puzzle::Predecessor => (Parent::new(cells).into(), Default::default()),
            Puzzle::StillLife => (completion(&cells, area)?, (area.x.clone(), area.y.clone())),
        };
        let (max_time, settings) = (Some(self.max_time), options.settings);
        let options = SolveOptions { smallest: true, max_time, settings, ..SolveOptions::default() };
        let mut solver = Solver::new(problem, &options)?;
        while !solver.search_for(SLICE)? && solver.progress().solutions == 0 {}
        let (answer, (x, y)): (_, (Int, Int)) = (solver.answer()?, corner);
        Ok(match answer.solutions.first() {
            Some(best) => Solved::Found(Portable(best.pattern.translated(x, y))),
            None if answer.verdict == Verdict::None => Solved::Impossible(answer.problem),
            None => Solved::Cut(answer.limit.unwrap_or(Resource::Time)),
        })
    }
}

/// The live cells stay, and the rest of `area` is free.
fn completion(cells: &Pattern, area: &Rect) -> Result<Problem> {
    let (width, height) = area.width.to_u64().zip(area.height.to_u64()).context("select a smaller area")?;
    let is_alive =
        |x: usize, y: usize| cells.is_alive(&area.x + x as u64, &area.y + y as u64).then_some(true);
    let space = Space::Drawing(Drawing::from_fn(width, height, is_alive)?);
    Ok(Periodic { rule: cells.rule().clone().with_grid_of("")?, ..Periodic::new(space, 1) }.into())
}
