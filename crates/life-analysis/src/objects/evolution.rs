//! Stepping a shape on the unbounded plane, under any rule.

use crate::lab::{Experiment, Lab, Snapshot};
use crate::meter::Budgeted;
use crate::shape::Shape;

/// A run of one shape from an even generation. A rule with a table steps the list of cells itself, which is far
/// faster for small objects. Any other needs an engine.
pub(crate) struct Evolution<'a> {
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
        if let Some(table) = self.lab.plain().table(0) {
            // Walls only take cells away from those that would live without them.
            let candidates = self.lab.without_walls(latest)?.step(table)?.union(latest)?;
            return candidates
                .with_states(|cell, _| self.lab.next_state(0, |offset| latest.state(cell + offset)));
        }
        let experiment = match &mut self.experiment {
            Some(experiment) => experiment,
            none => none.insert(Box::new(self.lab.start_on_plane(latest)?)),
        };
        experiment.advance(1)?;
        self.lab.shape(&*experiment.snapshot()?)
    }
}

/// Every cell that is alive at any time from now until `span` generations on.
pub(super) fn envelope(lab: &Lab, cells: &Shape, span: u64) -> Budgeted<Shape> {
    /// For more cells than this, an engine and a tree are faster than a list.
    const MOST_LISTED: usize = 512;
    if cells.len() > MOST_LISTED && span > 2 {
        return lab.shape(&*swept(lab, lab.start_on_plane(cells)?, span)?);
    }
    let (mut phase, mut envelope, mut evolution) = (cells.copy()?, cells.copy()?, Evolution::new(lab));
    for _ in 0..span {
        phase = evolution.after(&phase)?;
        envelope = envelope.union(&phase)?;
    }
    Ok(envelope)
}

/// The same for the pattern of an experiment, on any grid.
pub(super) fn swept(lab: &Lab, mut experiment: Experiment, span: u64) -> Budgeted<Snapshot> {
    let mut envelope = experiment.snapshot()?;
    for _ in 0..span {
        experiment.advance(1)?;
        let phase = experiment.snapshot()?;
        envelope = lab.derive(&envelope, |envelope| envelope.union(&phase))?;
    }
    Ok(envelope)
}
