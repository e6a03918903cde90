//! Edits, questions and saves, and the commands that wait for them.
//!
//! Commands that read or change the pattern take turns: while a change is being worked out they wait in
//! a queue, so they take effect in the order given however long each takes.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::Duration;

use anyhow::{Result, anyhow};
use life_core::Monitor;

use super::runner::{Job, Priority, Runner};

/// Something quick to do to the editor, `E`.
pub type Step<E> = Box<dyn FnOnce(&mut E) + Send>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum TaskKind {
    /// Later commands wait for it, and the pattern stands still.
    Change,
    /// A question about the pattern. A new one ends it, and so does a change of history.
    Inquiry,
    /// It cannot be cancelled.
    Save,
}

struct Task<E> {
    kind: TaskKind,
    label: &'static str,
    monitor: Monitor,
    outcome: Receiver<Result<Step<E>>>,
}

impl<E> Drop for Task<E> {
    fn drop(&mut self) {
        if self.kind != TaskKind::Save {
            self.monitor.cancel();
        }
    }
}

pub struct Tasks<E> {
    running: Vec<Task<E>>,
    queue: VecDeque<Step<E>>,
    runner: Rc<dyn Runner>,
}

impl<E: 'static> Tasks<E> {
    pub fn new(runner: Rc<dyn Runner>) -> Self {
        Self { running: Vec::new(), queue: VecDeque::new(), runner }
    }

    pub fn is_running(&self, kind: TaskKind) -> bool {
        self.running.iter().any(|task| task.kind == kind)
    }

    /// What is being done, such as "Opening".
    pub fn label(&self) -> Option<&'static str> {
        self.running.last().map(|task| task.label)
    }

    /// Has the runner do `work`, which returns the task's last step.
    pub fn start(
        &mut self,
        kind: TaskKind,
        label: &'static str,
        work: impl FnOnce(Monitor) -> Result<Step<E>> + Send + 'static,
    ) {
        let (sender, monitor) = self.expect(kind, label);
        let priority = if kind == TaskKind::Change { Priority::Urgent } else { Priority::Normal };
        self.runner.start(Job::new(priority, move |_| {
            if !monitor.is_cancelled() {
                sender.send(work(monitor)).ok();
            }
            None
        }));
    }

    /// Adds a task that is done elsewhere. Returns where to send its outcome, and what tells it to stop.
    pub fn expect(&mut self, kind: TaskKind, label: &'static str) -> (Sender<Result<Step<E>>>, Monitor) {
        if kind == TaskKind::Inquiry {
            self.abandon(kind);
        }
        let ((sender, outcome), monitor) = (mpsc::channel(), Monitor::new());
        self.running.push(Task { kind, label, monitor: monitor.clone(), outcome });
        (sender, monitor)
    }

    /// Adds `step` to the queue, and returns whether nothing is ahead of it.
    pub fn enqueue(&mut self, step: Step<E>) -> bool {
        self.queue.push_back(step);
        self.queue.len() == 1 && !self.is_running(TaskKind::Change)
    }

    /// Abandons the task of this kind, and returns its label.
    pub fn abandon(&mut self, kind: TaskKind) -> Option<&'static str> {
        let index = self.running.iter().position(|task| task.kind == kind)?;
        Some(self.running.remove(index).label)
    }

    /// Abandons all but saving, and returns whether there was anything to abandon.
    pub fn cancel(&mut self) -> bool {
        let count = self.running.len();
        self.running.retain(|task| task.kind == TaskKind::Save);
        self.queue.clear();
        self.running.len() < count
    }

    /// The outcome of a task, or else the step whose turn it is. Waits for a change until `deadline`.
    pub fn next_step(&mut self, deadline: Duration) -> Option<Result<Step<E>>> {
        loop {
            if let Some(outcome) = self.take_finished() {
                return Some(outcome);
            }
            if !self.is_running(TaskKind::Change) {
                return self.queue.pop_front().map(Ok);
            }
            if !self.runner.wait(deadline) {
                return None;
            }
        }
    }

    fn take_finished(&mut self) -> Option<Result<Step<E>>> {
        let (index, outcome) =
            self.running.iter().enumerate().find_map(|(index, task)| match task.outcome.try_recv() {
                Ok(outcome) => Some((index, outcome)),
                Err(TryRecvError::Empty) => None,
                Err(TryRecvError::Disconnected) => {
                    Some((index, Err(anyhow!("{} failed because of a bug", task.label))))
                }
            })?;
        self.running.remove(index);
        Some(outcome)
    }
}
