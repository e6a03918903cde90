//! Work whose time grows with the pattern, done on other threads.
//!
//! Commands that read or change the pattern take turns: while a change is being worked out they wait in
//! a queue, so they take effect in the order given however long each takes.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use life_core::Monitor;

use super::{Editor, Waker};

/// How long the input thread waits for changes. Most take far less, and so appear in the next frame.
const PATIENCE: Duration = Duration::from_millis(10);

type Step = Box<dyn FnOnce(&mut Editor) + Send>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Later commands wait for it, and the pattern stands still.
    Change,
    /// A question about the pattern. A new one replaces it.
    Inquiry,
    /// It cannot be cancelled.
    Save,
}

struct Task {
    kind: Kind,
    label: &'static str,
    monitor: Monitor,
    finish: Receiver<Step>,
}

impl Drop for Task {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

pub struct Tasks {
    running: Vec<Task>,
    queue: VecDeque<Step>,
    wake: Waker,
}

impl Tasks {
    pub fn new(wake: Waker) -> Self {
        Self { running: Vec::new(), queue: VecDeque::new(), wake }
    }

    pub fn is_running(&self, kind: Kind) -> bool {
        self.running.iter().any(|task| task.kind == kind)
    }

    /// What is being done, such as "Opening".
    pub fn label(&self) -> Option<&'static str> {
        self.running.last().map(|task| task.label)
    }

    /// Abandons all but saving, and returns whether there was anything to abandon.
    pub fn cancel(&mut self) -> bool {
        let count = self.running.len();
        self.running.retain(|task| task.kind == Kind::Save);
        self.queue.clear();
        self.running.len() < count
    }

    /// The last step of a task that has finished. Waits for a change until `deadline`.
    fn finished(&mut self, deadline: Instant) -> Option<Step> {
        let (index, step) = self.running.iter().enumerate().find_map(|(index, task)| {
            let patience = deadline.saturating_duration_since(Instant::now());
            match task.finish.recv_timeout(if task.kind == Kind::Change { patience } else { Duration::ZERO })
            {
                Ok(step) => Some((index, step)),
                Err(RecvTimeoutError::Timeout) => None,
                Err(RecvTimeoutError::Disconnected) => {
                    let error = anyhow!("{} failed because of a bug", task.label);
                    Some((index, Box::new(|editor: &mut Editor| editor.complain(error)) as Step))
                }
            }
        })?;
        self.running.remove(index);
        Some(step)
    }
}

impl Editor {
    /// Does `step` once every earlier command has taken effect.
    pub(super) fn in_turn(&mut self, step: impl FnOnce(&mut Self) + Send + 'static) {
        let is_first = self.tasks.queue.is_empty() && !self.tasks.is_running(Kind::Change);
        self.tasks.queue.push_back(Box::new(step));
        if is_first {
            self.work_off_queue();
        }
    }

    /// Does `work` on another thread. Then it shows the error, or gives the result to `finish`.
    pub(super) fn spawn<T: Send + 'static>(
        &mut self,
        kind: Kind,
        label: &'static str,
        work: impl FnOnce(Monitor) -> Result<T> + Send + 'static,
        finish: impl FnOnce(&mut Self, T) + Send + 'static,
    ) {
        match kind {
            Kind::Change => self.halt(),
            Kind::Inquiry => self.tasks.running.retain(|task| task.kind != kind),
            Kind::Save => {}
        }
        let ((sender, receiver), monitor) = (mpsc::channel::<Step>(), Monitor::new());
        self.tasks.running.push(Task { kind, label, monitor: monitor.clone(), finish: receiver });
        let wake = self.tasks.wake.clone();
        std::thread::spawn(move || {
            let outcome = work(monitor);
            let step = move |editor: &mut Self| match outcome {
                Ok(value) => finish(editor, value),
                Err(error) => editor.complain(error),
            };
            sender.send(Box::new(step)).ok();
            wake();
        });
    }

    pub(super) fn work_off_queue(&mut self) {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let step = self.tasks.finished(deadline).or_else(|| {
                if self.tasks.is_running(Kind::Change) { None } else { self.tasks.queue.pop_front() }
            });
            let Some(step) = step else { return };
            step(self);
        }
    }
}
