//! Starting slow work, and keeping commands in their order around it.

use std::time::Duration;

use anyhow::Result;
use life_core::Monitor;

use super::Editor;
use crate::work::tasks::TaskKind;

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
        }
        self.tasks.start(kind, label, |monitor| {
            let value = work(monitor)?;
            Ok(Box::new(|editor| finish(editor, value)))
        });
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
