//! Stepping a shape on the unbounded plane, under any rule.

use crate::analysis::lab::{Experiment, Lab};
use crate::analysis::meter::Budgeted;
use crate::analysis::shape::Shape;

/// A run of one shape from an even generation. A rule with a table steps the list of cells itself, which is far
/// faster for small objects. Any other needs an engine.
pub(super) struct Evolution<'a> {
    lab: &'a Lab,
    generation: u64,
    experiment: Option<Box<Experiment>>,
}

impl<'a> Evolution<'a> {
    pub fn new(lab: &'a Lab) -> Self {
        Self { lab, generation: 0, experiment: None }
    }

    /// The phase after `latest`, which is the first phase or else what the last call gave.
    pub fn after(&mut self, latest: &Shape) -> Budgeted<Shape> {
        self.generation += 1;
        if let Some(table) = self.lab.table(self.generation - 1) {
            return latest.step(table);
        }
        let experiment = match &mut self.experiment {
            Some(experiment) => experiment,
            none => none.insert(Box::new(self.lab.start_on_plane(latest)?)),
        };
        experiment.advance(1)?;
        self.lab.shape(&*experiment.snapshot()?)
    }
}
