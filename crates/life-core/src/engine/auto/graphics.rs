//! Gives a graphics card one trial, once a run has proved long enough to pay for finding one.

use std::time::Duration;

use super::Auto;
use super::review::{MARGIN, REVIEW_SHARE, SECONDS_PER_BLOCK, Trial};
use crate::engine::gpu::{Card, Gpu};
use crate::engine::{Run, Setup};

/// About what it costs, in seconds, to find an adapter, compile the shader and time it.
const START_UP: f64 = 0.5;
const TRIAL_TIME: Duration = Duration::from_millis(150);
/// A smaller grid leaves most of a card idle.
const FEWEST_CELLS: f64 = 1e6;
/// The cell updates a second that the best cards reach.
const BEST_SPEED: f64 = 1e13;

impl Auto {
    /// Holds the trial, if it is due, in place of a review. The next review times the winner afresh.
    pub(super) fn tries_gpu(&mut self, run: &mut Run) -> bool {
        let pace = self.lately.0.as_secs_f64() / self.lately.1;
        let is_due = self.is_gpu_due(pace * run.remaining().to_f64(), pace);
        if is_due {
            (self.has_tried_gpu, self.lately) = (true, Default::default());
            if let Ok(card) = Card::hardware() {
                self.race(card, run, pace);
            }
            self.next_review = self.worked + self.worked.mul_f64(REVIEW_SHARE);
        }
        is_due
    }

    /// A run that is made of many short calls shows its length only by the time that it has taken.
    fn is_gpu_due(&self, ahead: f64, pace: f64) -> bool {
        let (grid, worked) = (self.setup.grid, self.worked.as_secs_f64());
        let cells = f64::from(grid.width) * f64::from(grid.height);
        let cost = START_UP + cells / (64.0 * 64.0) * SECONDS_PER_BLOCK;
        let could_win = grid.is_torus_or_box() && cells >= FEWEST_CELLS && cells / pace < BEST_SPEED;
        !self.has_tried_gpu && could_win && worked >= START_UP && ahead.max(worked) >= 10.0 * cost
    }

    /// Whatever goes wrong on the card, the current engine simply carries on.
    fn race(&mut self, card: Card, run: &mut Run, pace: f64) {
        let setup = Setup { budget: self.setup.budget.less(self.engine.memory()), ..self.setup.clone() };
        if let Ok(gpu) =
            self.engine.snapshot(self.setup.budget).and_then(|cells| Gpu::on(card, &cells, &setup))
            && let Some(trial) = Trial::time(Box::new(gpu), run, &self.call, TRIAL_TIME)
            && trial.pace * MARGIN < pace
        {
            self.adopt_winner(trial, run);
        }
    }
}

#[cfg(test)]
mod gpu_tests {
    use super::*;
    use crate::engine::Engine;
    use crate::monitor::Monitor;
    use crate::settings::{EngineKind, Settings};
    use crate::soup::Soup;

    fn auto(rule: &str) -> Auto {
        let setup = Setup::new(&rule.parse().unwrap(), &Settings::default()).unwrap();
        Auto::new(&Soup::new(300, 200).pattern().unwrap().cells, setup).unwrap()
    }

    #[test]
    fn only_long_runs_on_large_grids_look_for_a_card() {
        let is_due = |rule, worked, ahead, pace| {
            Auto { worked: Duration::from_secs_f64(worked), ..auto(rule) }.is_gpu_due(ahead, pace)
        };
        let large = "B3/S23:T2000,2000";
        assert!(is_due(large, 1.0, 60.0, 1e-4) && is_due(large, 60.0, 0.0, 1e-4));
        assert!(!is_due(large, 0.1, 60.0, 1e-4) && !is_due(large, 1.0, 1.0, 1e-4));
        assert!(!is_due(large, 1.0, 60.0, 1e-7));
        for rule in ["B3/S23", "B3/S23:T300,200", "B3/S23:K2000*,2000"] {
            assert!(!is_due(rule, 1.0, 60.0, 1e-4), "{rule}");
        }
    }

    #[test]
    fn a_card_takes_over_only_if_it_is_faster() {
        let monitor = Monitor::new();
        let [kept, replaced] = [(0.0, EngineKind::Dense), (1e9, EngineKind::Gpu)].map(|(pace, winner)| {
            let (mut auto, mut run) =
                (auto("B3/S23:T300,200"), Run::new(0.into(), 90.into(), None, &monitor));
            auto.race(Card::any().unwrap(), &mut run, pace);
            assert_eq!(auto.kind(), winner);
            auto.advance(&mut run).unwrap();
            auto.snapshot(Default::default()).unwrap()
        });
        assert!(kept.same_as(&replaced, Default::default()).unwrap());
    }
}
