//! Starting slow work, and keeping commands in their order around it.

use std::time::Duration;

use anyhow::{Result, anyhow};
use life_core::Monitor;

use super::Editor;
use crate::work::questions::{Question, budget, decode_answer, encode};
use crate::work::tasks::{Step, TaskKind};

/// How long input waits for changes. Most take far less, and so appear in the next frame.
const MAX_WAIT: Duration = Duration::from_millis(10);

impl Editor {
    /// Does `step` once every earlier command has taken effect.
    pub(super) fn in_turn(&mut self, step: impl FnOnce(&mut Self) + Send + 'static) {
        if self.tasks.enqueue(Box::new(step)) {
            self.run_ready_steps();
        }
    }

    /// Does `work` as a job. Then it shows the error, or gives the result to `finish`.
    pub(super) fn start_task<T: Send + 'static>(
        &mut self,
        kind: TaskKind,
        label: &'static str,
        work: impl FnOnce(Monitor) -> Result<T> + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        if kind == TaskKind::Change {
            self.halt();
            self.retry = None;
        }
        self.tasks.start(kind, label, |monitor| {
            let value = work(monitor)?;
            Ok(Box::new(|editor| finish(editor, value)))
        });
    }

    /// Has the question that `pose` makes answered, by the runner's helper or else in a job.
    pub(super) fn ask<Q: Question>(
        &mut self,
        pose: impl FnOnce() -> Result<Q> + Send + 'static,
        finish: impl FnOnce(&mut Self, Q::Answer) + Send + 'static,
    ) {
        let (runner, mut options) = (self.runner.clone(), budget(self.side_settings(), self.marks_are_cells));
        options.library = self.library();
        let Some(helper) = runner.helper() else {
            let work = move |monitor| {
                options.settings.limits.monitor = monitor;
                pose()?.answer(options)
            };
            return self.start_task(TaskKind::Inquiry, Q::LABEL, work, finish);
        };
        let question = match pose().and_then(|question| encode(&question, &options)) {
            Ok(question) => question,
            Err(error) => return self.complain(error),
        };
        let (outcome, monitor) = self.tasks.expect(TaskKind::Inquiry, Q::LABEL);
        let reply = move |reply: Result<Vec<u8>, String>| {
            let answer = reply
                .map_err(|cause| anyhow!("{} failed: {cause}", Q::LABEL))
                .and_then(|bytes| decode_answer::<Q>(&bytes));
            outcome
                .send(answer.map(|answer| -> Step<Self> { Box::new(|editor| finish(editor, answer)) }))
                .ok();
        };
        helper.ask(question, monitor, Box::new(reply));
    }

    pub(super) fn run_ready_steps(&mut self) {
        let deadline = self.runner.now() + MAX_WAIT;
        while let Some(step) = self.tasks.next_step(deadline) {
            self.has_news = true;
            match step {
                Ok(step) => step(self),
                Err(error) => self.complain(error),
            }
        }
    }
}
