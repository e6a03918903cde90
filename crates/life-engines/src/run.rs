//! One call to advance: where it is going, how far it has come, and when it must stop.

use std::time::Duration;

use life_model::clock::Instant;
use life_model::error::{Error, Result};
use life_model::int::Int;
use life_model::monitor::Monitor;

pub struct Run<'a> {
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

    pub fn check_length(generations: &Int) -> Result<()> {
        if generations.is_negative() {
            return Err(Error::invalid("Life cannot run backward: the number of generations is negative"));
        }
        Ok(())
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

    /// `time` from now, or the deadline if that is sooner.
    pub fn deadline_within(&self, time: Duration) -> Option<Instant> {
        [self.deadline, Instant::now().checked_add(time)].into_iter().flatten().min()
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
        let sooner = self.deadline_within(time);
        let deadline = std::mem::replace(&mut self.deadline, sooner);
        let outcome = work(self);
        self.deadline = deadline;
        outcome
    }

    /// A run for an engine on trial, whose progress is not shown and may be thrown away.
    pub fn rehearsal(&self, generation: Int, target: Int) -> Self {
        Self { is_shown: false, ..Self::new(generation, target, None, self.monitor) }
    }
}
