//! A graphics card's trial.

use std::time::Duration;

use life_kernel::AnyKernel;

use super::Auto;
use super::policy::Outlook;
use super::trial::Trial;
use crate::gpu::{Card, Gpu};
use crate::{Run, Setup};

impl Auto {
    /// Holds the trial, if it is due, in place of a review. The next review times the winner afresh.
    pub(super) fn tries_gpu(&mut self, run: &mut Run, outlook: Outlook) -> bool {
        let Some(time) = self.policy.gpu_trial(self.setup.grid, outlook) else { return false };
        if let AnyKernel::Bits(_) = self.setup.kernel
            && let Ok(card) = Card::hardware(self.setup.settings.adapter)
        {
            self.race(card, run, outlook, time);
        }
        true
    }

    /// Whatever goes wrong on the card, the current engine simply carries on.
    fn race(&mut self, card: Card, run: &mut Run, outlook: Outlook, time: Duration) {
        let setup = Setup { budget: self.setup.budget.less(self.engine.memory()), ..self.setup.clone() };
        if let Ok(gpu) =
            self.engine.snapshot(self.setup.budget).and_then(|cells| Gpu::on(card, &cells, &setup))
            && let Some(trial) = Trial::time(Box::new(gpu), run, &self.call, time)
            && outlook.is_beaten_by(trial.pace)
        {
            self.adopt_winner(trial, run);
        }
    }
}

#[cfg(test)]
mod gpu_tests {
    use life_model::monitor::Monitor;
    use life_patterns::soup::Soup;

    use super::*;
    use crate::Engine;
    use crate::settings::{EngineKind, Settings};

    fn auto(rule: &str) -> Auto {
        let setup = Setup::new(&rule.parse().unwrap(), &Settings::default()).unwrap();
        Auto::new(&Soup::new(300, 200).pattern().unwrap().cells, setup).unwrap()
    }

    #[test]
    fn only_long_runs_on_large_grids_look_for_a_card() {
        let is_due = |rule, worked, ahead: f64, pace: f64| {
            let mut auto = auto(rule);
            auto.policy.note_work(Duration::from_secs_f64(worked), 1.0);
            auto.policy.gpu_trial(auto.setup.grid, Outlook { pace, horizon: ahead / pace }).is_some()
        };
        let large = "B3/S23:T2000,2000";
        assert!(is_due(large, 60.0, 3600.0, 1e-3) && is_due(large, 3600.0, 0.0, 1e-3));
        // It has only begun, it is short, or no card is as fast.
        assert!(!is_due(large, 0.001, 3600.0, 1e-3) && !is_due(large, 0.5, 0.1, 1e-3));
        assert!(!is_due(large, 60.0, 3600.0, 1e-9));
        for rule in ["B3/S23", "B3/S23:T300,200", "B3/S23:K2000*,2000"] {
            assert!(!is_due(rule, 60.0, 3600.0, 1e-3), "{rule}");
        }
    }

    #[test]
    fn a_card_takes_over_only_if_it_is_faster() {
        let monitor = Monitor::new();
        let [kept, replaced] = [(0.0, EngineKind::Dense), (1e9, EngineKind::Gpu)].map(|(pace, winner)| {
            let (mut auto, mut run) =
                (auto("B3/S23:T300,200"), Run::new(0.into(), 90.into(), None, &monitor));
            auto.race(
                Card::any(None).unwrap(),
                &mut run,
                Outlook { pace, horizon: 90.0 },
                Duration::from_millis(150),
            );
            assert_eq!(auto.kind(), winner);
            auto.advance(&mut run).unwrap();
            auto.snapshot(Default::default()).unwrap()
        });
        assert!(kept.same_as(&replaced, Default::default()).unwrap());
    }
}
