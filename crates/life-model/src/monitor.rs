//! Watching and stopping a simulation from another thread.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::{Error, Result};
use crate::int::Int;

/// A handle that shows a simulation's progress and can stop it, from any thread.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    generation: Mutex<Int>,
    memory: AtomicU64,
    is_short_of_memory: AtomicBool,
    soups: AtomicU64,
    events: [AtomicU64; 4],
}

/// What changes no result, and so could stop happening unnoticed if tests did not count it.
#[derive(Clone, Copy, Debug)]
pub enum Event {
    HelperWorked,
    Collected,
    Switched,
    StreamsPassed,
}

impl Monitor {
    /// A monitor to pass in [`Limits`](crate::limits::Limits).
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the work in progress, and all later work, fail with
    /// [`ErrorKind::Cancelled`](crate::error::ErrorKind::Cancelled) until [`resume`](Self::resume) is called.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Lets work go on after [`cancel`](Self::cancel).
    pub fn resume(&self) {
        self.0.cancelled.store(false, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) is in force.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// A generation that the simulation reached a moment ago.
    pub fn generation(&self) -> Int {
        self.0.generation.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    /// The bytes that the simulation held a moment ago.
    pub fn memory(&self) -> u64 {
        self.0.memory.load(Relaxed)
    }

    /// Whether the memory limit has slowed a simulation badly, by making it do much of its work again.
    pub fn is_short_of_memory(&self) -> bool {
        self.0.is_short_of_memory.load(Relaxed)
    }

    /// The soups that `search` has finished under this monitor.
    pub fn soups(&self) -> u64 {
        self.0.soups.load(Relaxed)
    }

    /// Fails once cancelled. `what` is the subject of the error's sentence.
    #[doc(hidden)]
    #[inline]
    pub fn check(&self, what: &str) -> Result<()> {
        if self.is_cancelled() { Err(Error::cancelled(what)) } else { Ok(()) }
    }

    #[doc(hidden)]
    pub fn report_soups(&self, more: u64) {
        self.0.soups.fetch_add(more, Relaxed);
    }

    #[doc(hidden)]
    pub fn report_generation(&self, generation: &Int) {
        self.0.generation.lock().unwrap_or_else(PoisonError::into_inner).clone_from(generation);
    }

    #[doc(hidden)]
    pub fn report_memory(&self, bytes: u64) {
        self.0.memory.store(bytes, Relaxed);
    }

    #[doc(hidden)]
    pub fn report_short_of_memory(&self) {
        self.0.is_short_of_memory.store(true, Relaxed);
    }

    /// All threads write to one cache line here, so it is not for a hot loop.
    #[doc(hidden)]
    pub fn note(&self, event: Event) {
        self.0.events[event as usize].fetch_add(1, Relaxed);
    }

    #[doc(hidden)]
    pub fn count(&self, event: Event) -> u64 {
        self.0.events[event as usize].load(Relaxed)
    }
}
