//! Patterns that recur as a whole.

use super::rhythm::steady_period;
use crate::analysis::lab::{Budgeted, Lab, population};
use crate::analysis::objects::{Ash, Catalogue, Label, objects_on_grid};
use crate::int::Int;
use crate::pattern::Pattern;
use crate::simulation::Simulation;

#[derive(Clone)]
pub(in crate::analysis) struct Cycle {
    pub period: u64,
    pub shift: [Int; 2],
}

impl Cycle {
    /// The cycle from `before` to `after`, if they are the same cells, moved only as the grid allows.
    pub(super) fn between(
        lab: &Lab,
        before: &Pattern,
        after: &mut Simulation,
        period: u64,
    ) -> Budgeted<Option<Self>> {
        let shift = match (before.bounds(), after.bounds()) {
            (Some(a), Some(b)) if a.width == b.width && a.height == b.height => [b.x - a.x, b.y - a.y],
            (None, None) => [Int::ZERO; 2],
            _ => return Ok(None),
        };
        let grid = lab.rule.grid();
        let is_free = (grid.width == 0 || shift[0].is_zero()) && (grid.height == 0 || shift[1].is_zero());
        let recurs = is_free && before.translated(&shift[0], &shift[1]).same_cells(&after.snapshot()?)?;
        Ok(recurs.then_some(Self { period, shift }))
    }

    /// Whether `before` is part of the cycle.
    pub(super) fn holds_from(&self, lab: &Lab, before: &Pattern) -> Budgeted<bool> {
        let moved = before.translated(&self.shift[0], &self.shift[1]);
        Ok(moved.same_cells(&lab.after(before, self.period)?)?)
    }

    pub fn moves(&self) -> bool {
        self.shift.iter().any(|distance| !distance.is_zero())
    }

    /// The objects in the cycle, given a phase at an even generation.
    pub(super) fn labels(
        &self,
        lab: &Lab,
        catalogue: &mut Catalogue,
        phase: &Pattern,
    ) -> Budgeted<Option<Vec<Label>>> {
        if lab.rule.grid().is_unbounded() {
            let ash = Ash::find(lab, catalogue, &lab.shape(phase)?, 0, self.period)?;
            return ash.map(|ash| ash.labels(lab)).transpose();
        }
        let (mut simulation, mut populations) = (lab.start_stepping(phase)?, vec![population(phase)]);
        for _ in 1..self.period {
            lab.check_room(populations.len())?;
            lab.advance(&mut simulation, 1)?;
            populations.push(simulation.population().to_u64().unwrap_or(u64::MAX));
        }
        let rhythm = steady_period(lab, &populations.repeat(2))?.unwrap_or(self.period);
        objects_on_grid(lab, catalogue, phase, self.period, rhythm)
    }
}
