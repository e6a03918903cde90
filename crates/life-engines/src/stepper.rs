//! Drives the engines that move a few generations at a time, and keeps big integers out of their loops.

use std::time::Duration;

use life_model::clock::Instant;
use life_model::error::Result;

use super::interface::Engine;
use super::run::Run;

/// How often a stepping engine publishes its progress.
const REPORT_INTERVAL: Duration = Duration::from_millis(20);

/// An engine whose [`Engine::advance`] is [`advance_in_steps`](Self::advance_in_steps).
pub trait Stepper: Engine {
    /// Does a short piece of work, of 1 to `at_most` generations, and returns how many. `odd` is the
    /// parity of the generation that it starts from. On an error the cells have not changed.
    fn step(&mut self, at_most: u64, odd: bool) -> Result<u64>;

    /// A number of generations after which the cells are known to be as they are now.
    fn idle_period(&self) -> Option<u64> {
        None
    }

    fn advance_in_steps(&mut self, run: &mut Run) -> Result<()> {
        loop {
            let (wanted, odd) = (run.remaining().to_u64().unwrap_or(u64::MAX), run.generation().is_odd());
            let pause = run.deadline_within(REPORT_INTERVAL);
            let has_time = || pause.is_none_or(|pause| Instant::now() < pause);
            let (mut done, mut outcome) = (0, Ok(()));
            while done < wanted && outcome.is_ok() && (done == 0 || has_time()) {
                outcome = self.step(wanted - done, odd ^ (done % 2 == 1)).map(|step| done += step);
                if self.idle_period().is_some() {
                    break;
                }
            }
            run.record(done);
            if let Some(period) = self.idle_period() {
                run.skip_cycles(&period.into());
            }
            run.monitor.report_memory(self.memory());
            if outcome.is_err() || run.is_over() || run.is_interrupted() {
                return outcome;
            }
        }
    }
}
