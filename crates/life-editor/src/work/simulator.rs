//! The simulation, as background jobs, so that input never waits for it.
//!
//! Each order is a job, which ends at its next slice once another order or a halt has replaced it. The jobs
//! hand on one [`Replay`], and with it the engine's caches. No lock is held during a slice.

use std::rc::Rc;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Result, anyhow};
use life_core::{Int, Monitor, Settings};

use super::replay::Replay;
use super::runner::{Clock, Job, Priority, Runner};
use crate::model::snapshot::Snapshot;

pub struct Reply {
    pub outcome: Result<Arc<Snapshot>>,
    /// Whether this is a generation that was ordered, and not one on the way there.
    pub arrived: bool,
}

pub struct Simulator {
    runner: Rc<dyn Runner>,
    shared: Arc<Shared>,
}

struct Shared {
    settings: Settings,
    max_kept_bytes: u64,
    slice: Duration,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// Orders are numbered from 1. Only this one is worked on.
    latest_order: u64,
    /// Replies to orders up to this one are ignored, since the history may have changed under them.
    halted_order: u64,
    /// Only the latest is held, so nothing piles up while nobody looks.
    reply: Option<Reply>,
    /// A slice takes this out, so one that panics leaves no half-advanced simulation behind.
    replay: Option<Replay>,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Simulator {
    pub fn new(mut settings: Settings, max_kept_bytes: u64, runner: Rc<dyn Runner>) -> Self {
        settings.limits.monitor = Monitor::new();
        let shared = Shared { settings, max_kept_bytes, slice: runner.slice(), state: Mutex::default() };
        Self { runner, shared: Arc::new(shared) }
    }

    /// Asks for what `origin` becomes at `target`, in place of any earlier order.
    pub fn order(&self, origin: Arc<Snapshot>, target: Int) {
        let number = {
            let mut state = self.shared.state();
            state.latest_order += 1;
            state.latest_order
        };
        self.runner
            .start(Order { shared: self.shared.clone(), number, origin, target, is_over: false }.job());
    }

    /// Withdraws every order, and whatever has come of them.
    pub fn halt(&self) {
        let mut state = self.shared.state();
        state.latest_order += 1;
        state.halted_order = state.latest_order;
        state.reply = None;
    }

    pub fn reply(&self) -> Option<Reply> {
        self.shared.state().reply.take()
    }
}

impl Drop for Simulator {
    /// Freeing the snapshots can take seconds, which quitting should not wait for.
    fn drop(&mut self) {
        self.halt();
        self.shared.settings.limits.monitor.cancel();
        let shared = self.shared.clone();
        self.runner.start(Job::new(Priority::Background, move |_| {
            let _replay = shared.state().replay.take();
            None
        }));
    }
}

struct Order {
    shared: Arc<Shared>,
    number: u64,
    origin: Arc<Snapshot>,
    target: Int,
    /// Whether it has had its last reply, or has been replaced.
    is_over: bool,
}

impl Order {
    fn job(mut self) -> Job {
        Job::new(Priority::Background, move |clock| {
            self.is_over = self.is_replaced() || self.advance(clock);
            (!self.is_over).then(|| self.job())
        })
    }

    fn is_replaced(&self) -> bool {
        self.shared.state().latest_order != self.number
    }

    /// Does a slice, and returns whether it was the last.
    fn advance(&self, clock: Clock) -> bool {
        let shared = &self.shared;
        let replay = shared.state().replay.take();
        let mut replay =
            replay.unwrap_or_else(|| Replay::new(shared.settings.clone(), shared.max_kept_bytes));
        let outcome = replay.approach(&self.origin, &self.target, shared.slice, clock).transpose();
        shared.state().replay = Some(replay);
        let Some(outcome) = outcome else { return false };
        let arrived = outcome.as_ref().is_ok_and(|snapshot| *snapshot.generation() >= self.target);
        let is_last = arrived || outcome.is_err();
        self.send(Reply { outcome: outcome.map_err(Into::into), arrived });
        is_last
    }

    fn send(&self, reply: Reply) {
        let mut state = self.shared.state();
        let unread = if self.number > state.halted_order { state.reply.replace(reply) } else { Some(reply) };
        // Freeing a large snapshot under the lock would hold up the editor.
        drop((state, unread));
    }
}

impl Drop for Order {
    fn drop(&mut self) {
        if !self.is_over {
            self.send(Reply {
                outcome: Err(anyhow!("the simulation failed because of a bug")),
                arrived: false,
            });
        }
    }
}
