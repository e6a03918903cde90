//! The length of a step, for engines that cannot be stopped within one.

use std::time::Duration;

/// Long enough to hide the pause between steps, and short enough for Ctrl-C and a driver's watchdog.
const STEP_TIME: Duration = Duration::from_millis(50);
/// A short round costs much of what a whole one does, so only a round slower than this is cut.
const LONGEST_ROUND: Duration = Duration::from_millis(400);
const MOST_ROUNDS: u64 = 512;

pub struct StepLength {
    /// The generations in the next step.
    pub generations: u64,
    /// The generations that the engine likes to do at once.
    round: u64,
}

impl StepLength {
    pub fn new(round: usize) -> Self {
        Self { generations: 1, round: round as u64 }
    }

    /// Notes that a step did `generations` in `time`.
    pub fn learn(&mut self, generations: u64, time: Duration) {
        if generations == self.generations {
            let fitting = |span: Duration| (span.div_duration_f64(time) * generations as f64) as u64;
            let rounds = fitting(STEP_TIME).div_ceil(self.round).clamp(1, MOST_ROUNDS);
            self.generations = (rounds * self.round).min(fitting(LONGEST_ROUND)).max(1);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_are_short_and_made_of_whole_rounds() {
        let after = |generations, millis| {
            let mut step_length = StepLength { generations, round: 12 };
            step_length.learn(generations, Duration::from_millis(millis));
            step_length.generations
        };
        assert_eq!([after(120, 25), after(12, 100), after(12, 2000), after(1, 5000)], [240, 12, 2, 1]);
        assert_eq!(after(12, 0), MOST_ROUNDS * 12);
    }
}
