//! A simulation's own threads, started when there is first enough work for them.

use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Affinity;
use crate::monitor::{Event, Monitor};
use crate::settings::Settings;

pub(crate) struct Workers {
    count: usize,
    pins: bool,
    monitor: Monitor,
    pool: Option<Pool>,
}

/// Threads, and the process that they are in. A child of `fork` has a copy of the pool, but none of its threads.
struct Pool {
    threads: Arc<ThreadPool>,
    process: u32,
}

impl Pool {
    fn is_inherited(&self) -> bool {
        self.process != std::process::id()
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        // Stopping the threads takes locks, which they may have held at the fork.
        if self.is_inherited() {
            std::mem::forget(self.threads.clone());
        }
    }
}

impl Workers {
    pub fn new(count: usize, settings: &Settings) -> Self {
        Self { count, pins: settings.pin_threads, monitor: settings.monitor.clone(), pool: None }
    }

    /// The pool, unless one thread was asked for or the system will give no more.
    pub fn pool(&mut self) -> Option<Arc<ThreadPool>> {
        if self.count > 1 && self.pool.as_ref().is_none_or(Pool::is_inherited) {
            let affinity = Affinity::new(self.count, self.pins);
            let builder = ThreadPoolBuilder::new()
                .num_threads(self.count)
                .start_handler(move |index| affinity.pin(index));
            self.pool = builder
                .build()
                .ok()
                .map(|threads| Pool { threads: threads.into(), process: std::process::id() });
            if self.pool.is_none() {
                self.count = 1;
            }
        }
        self.pool.as_ref().map(|pool| pool.threads.clone())
    }

    /// Lets tests see that a second thread of the pool takes work.
    #[inline(always)]
    pub fn note_work(&self) {
        if cfg!(test) && rayon::current_thread_index() > Some(0) {
            self.monitor.note(Event::HelperWorked);
        }
    }
}
