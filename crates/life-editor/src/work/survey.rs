//! Counting the population of generations that were jumped over, with a simulation of its own.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::Duration;

use life_core::{Int, Monitor, Result, Settings, Simulation};

use super::runner::{Clock, Job, Priority, Runner};
use crate::model::history::History;
use crate::model::populations::{Populations, Stretch};

/// Taking in more at once would hold up the editor.
const MAX_SAMPLES_IN_A_SLICE: usize = 2048;

/// Dropping it ends the work.
pub struct Survey {
    batches: Receiver<Batch>,
    monitor: Monitor,
}

struct Batch {
    /// Generations, each with its population.
    samples: Vec<(Int, Int)>,
    is_last: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Waiting,
    Counted,
    Finished,
    /// It ran out of memory, or met a bug.
    Failed,
}

impl Survey {
    pub fn start(history: History, stretch: Stretch, mut settings: Settings, runner: &dyn Runner) -> Self {
        let ((sender, batches), monitor) = (mpsc::channel(), Monitor::new());
        (settings.limits.monitor, settings.threads) = (monitor.clone(), 1);
        runner.start(
            Surveyor { history, stretch, settings, slice: runner.slice(), simulation: None, sender }.job(),
        );
        Self { batches, monitor }
    }

    /// Records the next batch that has been counted.
    pub fn deliver(&self, populations: &mut Populations) -> Progress {
        match self.batches.try_recv() {
            Ok(Batch { samples, is_last }) => {
                samples
                    .iter()
                    .for_each(|(generation, population)| populations.record(generation, population));
                if is_last { Progress::Finished } else { Progress::Counted }
            }
            Err(TryRecvError::Empty) => Progress::Waiting,
            Err(TryRecvError::Disconnected) => Progress::Failed,
        }
    }
}

impl Drop for Survey {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

struct Surveyor {
    history: History,
    /// What is still to be counted.
    stretch: Stretch,
    settings: Settings,
    slice: Duration,
    /// With the id of the origin that it started from.
    simulation: Option<(u64, Simulation)>,
    sender: Sender<Batch>,
}

impl Surveyor {
    fn job(mut self) -> Job {
        Job::new(Priority::Normal, move |clock| {
            let batch = self.count(clock).ok()?;
            let is_last = batch.is_last;
            (self.sender.send(batch).is_ok() && !is_last).then(|| self.job())
        })
    }

    fn count(&mut self, clock: Clock) -> Result<Batch> {
        let (deadline, mut batch) = (clock() + self.slice, Batch { samples: Vec::new(), is_last: false });
        while !batch.is_last && batch.samples.len() < MAX_SAMPLES_IN_A_SLICE && clock() < deadline {
            let Some(population) = self.approach()? else { break };
            let Stretch { from, to, stride } = &mut self.stretch;
            batch.samples.push((from.clone(), population));
            batch.is_last = from >= to;
            *from = (&*from + &*stride).min(to.clone());
        }
        Ok(batch)
    }

    /// Works toward the next generation to count, and returns its population if it gets there.
    fn approach(&mut self) -> Result<Option<Int>> {
        let (target, origin) = (&self.stretch.from, self.history.origin_of(&self.stretch.from));
        let simulation = match self.simulation.take().filter(|(id, _)| *id == origin.id) {
            Some((_, simulation)) => simulation,
            None => Simulation::with_settings(origin.pattern.clone(), self.settings.clone())?,
        };
        let (_, simulation) = self.simulation.insert((origin.id, simulation));
        simulation.advance_for(target - simulation.generation(), self.slice)?;
        Ok(match (simulation.generation() == target, simulation.rule().without_marks()) {
            (false, _) => None,
            (true, None) => Some(simulation.population()),
            (true, Some(_)) => Some(simulation.snapshot()?.without_marks()?.population()),
        })
    }
}
