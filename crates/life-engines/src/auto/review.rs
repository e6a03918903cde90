//! Carries out the policy's trials and switches.

use life_model::clock::Instant;

use super::Auto;
use super::policy::{self, Outlook};
use super::trial::Trial;
use crate::settings::EngineKind;
use crate::{Engine, Run, dense};

impl Auto {
    pub(super) fn review(&mut self, run: &mut Run) {
        let (timed_pace, remaining) = (self.policy.begin_review(), run.remaining().to_f64());
        let pace = self.engine.seconds_per_generation().unwrap_or(timed_pace);
        #[cfg(feature = "gpu")]
        if self.tries_gpu(run, Outlook { pace, horizon: remaining }) {
            return;
        }
        // A caller that advances a little at a time will probably go on for as long again.
        let outlook = Outlook { pace, horizon: remaining + self.earlier_generations };
        match policy::rival(self.engine.kind(), &self.setup) {
            Some(EngineKind::HashLife) => self.consider_hashlife(run, outlook),
            Some(_)
                if self.kind() == EngineKind::HashLife
                    && self.policy.is_too_soon_to_judge(outlook.horizon) => {}
            Some(kind) => self.consider_stepper(kind, run, outlook),
            None => {}
        }
    }

    fn consider_hashlife(&mut self, run: &Run, outlook: Outlook) {
        // Tiles take about twice the memory of the blocks that they cover.
        let blocks = self.engine.memory() / (2 * self.setup.block_bytes());
        if !self.policy.wants_hashlife(
            outlook,
            run.remaining().to_f64(),
            blocks,
            self.engine.population().to_f64(),
        ) {
            return;
        }
        let start = Instant::now();
        match self.copy_to(EngineKind::HashLife) {
            Ok(hashlife) => self.adopt(hashlife, run),
            Err(_) => self.policy.charge(start.elapsed()),
        }
    }

    /// Tries tiles or dense for a moment, and keeps the faster engine.
    fn consider_stepper(&mut self, kind: EngineKind, run: &mut Run, outlook: Outlook) {
        let start = Instant::now();
        let (trial, cost) = (self.try_out(kind, run, outlook.seconds()), start.elapsed());
        self.policy.charge(cost);
        if let Some(trial) = trial
            && self.policy.prefers_rival(self.engine.kind(), outlook, trial.pace, cost)
        {
            self.adopt_winner(trial, run);
        }
    }

    fn try_out(&mut self, kind: EngineKind, run: &Run, ahead: f64) -> Option<Trial> {
        let dense_blocks = (kind == EngineKind::Dense).then(|| dense::blocks(&self.setup));
        let cells =
            self.policy.affords(dense_blocks.unwrap_or(self.blocks), ahead).then(|| self.cells())?.ok()?;
        // The pattern may have grown beyond all recognition since it was last copied.
        let blocks = dense_blocks.unwrap_or(self.blocks);
        let engine = self.policy.affords(blocks, ahead).then(|| self.second_engine(kind, &cells))?.ok()?;
        drop(cells);
        Trial::time(engine, run, &self.call, self.policy.trial_time(blocks))
    }

    pub(super) fn adopt_winner(&mut self, trial: Trial, run: &mut Run) {
        if trial.generations <= run.remaining() {
            run.record(trial.generations);
            return self.adopt(trial.engine, run);
        }
        // It has run past the target, so it starts again from here.
        let kind = trial.engine.kind();
        drop(trial);
        if let Ok(engine) = self.copy_to(kind) {
            self.adopt(engine, run);
        }
    }
}
