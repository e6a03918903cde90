//! Saving where a run has stopped, for whatever reason, so that as little as possible is lost.

use std::mem::ManuallyDrop;
use std::time::Duration;

use life_core::files::Format;
use life_core::{Pattern, Simulation};

use super::checkpoint::Checkpoint;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::interrupt;
use crate::cli::output::Output;
use crate::cli::rescue::rescue;

/// Shorter work is sooner done again than fetched from another folder.
const WORTH_KEEPING: Duration = Duration::from_secs(1);

pub struct LastSave {
    pub checkpoint: Option<Checkpoint>,
    pub output: Option<Output>,
    pub time_spent: Duration,
    pub max_memory: u64,
}

impl LastSave {
    /// Takes the run's `outcome`, and returns all that went wrong with it and with saving, the worst first.
    pub fn save(mut self, simulation: Simulation, outcome: Outcome) -> Vec<Failure> {
        let is_given_up = outcome.as_ref().is_err_and(Failure::is_interruption);
        let is_worth_keeping = self.time_spent >= WORTH_KEEPING;
        let needs_cells = outcome.is_ok() || is_worth_keeping && !is_given_up;
        if self.checkpoint.is_none() && !(self.output.is_some() && needs_cells) {
            // The system takes the engine's memory back faster than it could be dropped.
            std::mem::forget(simulation);
            return Vec::from_iter(outcome.err());
        }
        let mut hold = is_worth_keeping.then(interrupt::hold);
        let pattern = match last_snapshot(simulation) {
            Ok(pattern) => ManuallyDrop::new(pattern),
            Err(failure) => return [failure].into_iter().chain(outcome.err()).collect(),
        };

        let (has_ended, mut failures) = (outcome.is_ok(), Vec::from_iter(outcome.err()));
        let mut is_kept = false;
        let mut result = Pattern::clone(&pattern);
        if let Some(checkpoint) = self.checkpoint.take() {
            if self.output.as_ref().is_some_and(|output| output.target.collides_with(checkpoint.target())) {
                result = checkpoint.stamped(&pattern);
            }
            is_kept = Self::save_checkpoint(checkpoint, &pattern, &mut failures);
        }
        if let Some(output) = self.output.as_ref().filter(|_| has_ended) {
            // A stream may never be read, and the search for an apgcode is no save.
            if is_kept || !output.target.is_file() || output.format == Format::Apgcode {
                drop(hold.take());
            }
            match output.save(&result, self.max_memory) {
                Ok(()) => is_kept = true,
                Err(failure) => {
                    is_kept |= failure.is_interruption() || failure.is_closed_pipe();
                    failures.insert(0, failure);
                }
            }
        }
        if is_worth_keeping && !is_kept {
            let _hold = interrupt::hold();
            let hint = match rescue(&pattern, self.max_memory) {
                Ok(path) => {
                    let (generation, path) = (pattern.generation(), path.display());
                    format!("generation {generation} is saved in {path} instead")
                }
                Err(failure) => format!("the temporary folder would not take it either: {failure}"),
            };
            failures[0] = failures[0].clone().with_hint(hint);
        }
        failures
    }

    /// Returns whether it is saved.
    fn save_checkpoint(mut checkpoint: Checkpoint, pattern: &Pattern, failures: &mut Vec<Failure>) -> bool {
        if let Err(failure) = checkpoint.save_last(pattern) {
            failures.insert(0, failure);
            return false;
        }
        let target = checkpoint.target();
        if let Some(stop) = failures.pop() {
            failures.push(stop.with_hint(checkpoint.resume_hint()));
        } else if checkpoint.has_failed() {
            failures
                .push(Failure::new(format_args!("{target} is saved now, but an earlier checkpoint failed")));
        }
        true
    }
}

/// The engine goes, and leaves its memory to the writers.
fn last_snapshot(mut simulation: Simulation) -> Outcome<Pattern> {
    Ok(simulation.snapshot()?)
}
