//! The thread that runs the simulation, so that the input thread never waits for it.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, Mutex, PoisonError};

use life_core::{Int, Monitor, Result, Settings};

use super::Waker;
use super::replay::Replay;
use super::snapshot::Snapshot;

struct Order {
    epoch: u64,
    origin: Arc<Snapshot>,
    target: Int,
}

pub struct Reply {
    epoch: u64,
    pub outcome: Result<Arc<Snapshot>>,
    /// Whether this is a generation that was ordered, and not one on the way there.
    pub arrived: bool,
}

/// Holds only the latest reply, so nothing piles up while nobody looks.
type Mailbox = Arc<Mutex<Option<Reply>>>;

pub struct Worker {
    /// `None` withdraws the last order.
    orders: Sender<Option<Order>>,
    mailbox: Mailbox,
    /// Replies to orders from before the last halt are ignored.
    epoch: u64,
    monitor: Monitor,
}

impl Worker {
    pub fn spawn(mut settings: Settings, max_kept_bytes: u64, wake: Waker) -> Self {
        settings.monitor = Monitor::new();
        let (orders, inbox) = mpsc::channel();
        let worker =
            Self { orders, mailbox: Mailbox::default(), epoch: 0, monitor: settings.monitor.clone() };
        let mailbox = worker.mailbox.clone();
        std::thread::spawn(move || work(Replay::new(settings, max_kept_bytes), &inbox, &mailbox, &wake));
        worker
    }

    /// Asks for what `origin` becomes at `target`, in place of any earlier order.
    pub fn order(&self, origin: Arc<Snapshot>, target: Int) {
        self.orders.send(Some(Order { epoch: self.epoch, origin, target })).ok();
    }

    pub fn halt(&mut self) {
        self.epoch += 1;
        self.orders.send(None).ok();
    }

    pub fn reply(&self) -> Option<Reply> {
        let reply = self.mailbox.lock().unwrap_or_else(PoisonError::into_inner).take();
        reply.filter(|reply| reply.epoch == self.epoch)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}

fn work(mut replay: Replay, inbox: &Receiver<Option<Order>>, mailbox: &Mailbox, wake: &Waker) {
    // When cores are short, drawing comes first. Only on Linux does this leave other threads alone.
    #[cfg(target_os = "linux")]
    rustix::process::nice(10).ok();
    let mut current = None;
    loop {
        match inbox.try_recv() {
            Ok(order) => current = order,
            Err(TryRecvError::Disconnected) => return,
            Err(TryRecvError::Empty) => {
                let Some(order) = &current else {
                    current = inbox.recv().unwrap_or_default();
                    continue;
                };
                let Some(outcome) = replay.approach(&order.origin, &order.target).transpose() else {
                    continue;
                };
                let arrived = outcome.as_ref().is_ok_and(|snapshot| *snapshot.generation() >= order.target);
                let reply = Reply { epoch: order.epoch, arrived, outcome };
                if arrived || reply.outcome.is_err() {
                    current = None;
                }
                *mailbox.lock().unwrap_or_else(PoisonError::into_inner) = Some(reply);
                wake();
            }
        }
    }
}
