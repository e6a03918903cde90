//! One call to advance: where it is going, how far it has come, and when it must stop.

use std::time::{Duration, Instant};

use crate::{Int, Monitor, Result};

/// How often a stepping engine publishes its progress.
const REPORT_INTERVAL: Duration = Duration::from_millis(20);

pub(crate) struct Run<'a> {
    generation: Int,
    target: Int,
    deadline: Option<Instant>,
    is_shown: bool,
    pub monitor: &'a Monitor,
}

impl<'a> Run<'a> {
    pub fn new(generation: Int, target: Int, deadline: Option<Instant>, monitor: &'a Monitor) -> Self {
        Self { generation, target, deadline, is_shown: true, monitor }
    }

    /// The generation that the engine's cells are at.
    pub fn generation(&self) -> &Int {
        &self.generation
    }

    pub fn remaining(&self) -> Int {
        &self.target - &self.generation
    }

    /// Notes that the engine's cells have moved on.
    pub fn record(&mut self, generations: impl Into<Int>) {
        self.generation += generations;
        if self.is_shown {
            self.monitor.report_generation(&self.generation);
        }
    }

    /// Passes over as many whole periods as remain, for cells that repeat with `period`.
    pub fn skip_cycles(&mut self, period: &Int) {
        if let Some((cycles, _)) = self.remaining().div_mod(period) {
            self.record(cycles * period);
        }
    }

    /// Whether the target is reached or the run is cancelled. The deadline is not consulted, so that
    /// even the shortest run gets some work done.
    pub fn is_over(&self) -> bool {
        self.generation >= self.target || self.monitor.is_cancelled()
    }

    /// Whether the engine should return as soon as its state is whole.
    pub fn is_interrupted(&self) -> bool {
        self.monitor.is_cancelled() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Runs `work` on the part of this run that ends at `generation`.
    pub fn up_to<T>(&mut self, generation: &Int, work: impl FnOnce(&mut Self) -> T) -> T {
        let sooner = generation.min(&self.target).max(&self.generation).clone();
        let target = std::mem::replace(&mut self.target, sooner);
        let outcome = work(self);
        self.target = target;
        outcome
    }

    /// Runs `work` on the part of this run that fits in `time`.
    pub fn for_at_most<T>(&mut self, time: Duration, work: impl FnOnce(&mut Self) -> T) -> T {
        let sooner = [self.deadline, Instant::now().checked_add(time)].into_iter().flatten().min();
        let deadline = std::mem::replace(&mut self.deadline, sooner);
        let outcome = work(self);
        self.deadline = deadline;
        outcome
    }

    /// A run for an engine on trial, whose progress is not shown and may be thrown away.
    pub fn rehearsal(&self, generation: Int, target: Int) -> Self {
        Self { is_shown: false, ..Self::new(generation, target, None, self.monitor) }
    }

    /// Drives an engine that moves a few generations at a time, keeping big integers out of its loop.
    pub fn in_steps(&mut self, engine: &mut impl Stepper) -> Result<()> {
        loop {
            let (wanted, odd) = (self.remaining().to_u64().unwrap_or(u64::MAX), self.generation.is_odd());
            let report_time = Instant::now() + REPORT_INTERVAL;
            let pause = self.deadline.map_or(report_time, |deadline| deadline.min(report_time));
            let (mut done, mut outcome) = (0, Ok(()));
            while done < wanted && outcome.is_ok() && (done == 0 || Instant::now() < pause) {
                outcome = engine.step(wanted - done, odd ^ (done % 2 == 1)).map(|step| done += step);
                if engine.idle_period().is_some() {
                    break;
                }
            }
            self.record(done);
            if let Some(period) = engine.idle_period() {
                self.skip_cycles(&period.into());
            }
            self.monitor.report_memory(engine.memory());
            if outcome.is_err() || self.is_over() || self.is_interrupted() {
                return outcome;
            }
        }
    }
}

/// An engine that [`Run::in_steps`] can drive.
pub(crate) trait Stepper: super::Engine {
    /// Does a short piece of work, of 1 to `at_most` generations, and returns how many. `odd` is the
    /// parity of the generation that it starts from. On an error the cells have not changed.
    fn step(&mut self, at_most: u64, odd: bool) -> Result<u64>;

    /// A number of generations after which the cells are known to be as they are now.
    fn idle_period(&self) -> Option<u64> {
        None
    }
}
