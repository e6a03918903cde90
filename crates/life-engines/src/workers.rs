//! A simulation's own threads, started when there is first enough work for them.

use std::sync::Arc;

use life_model::monitor::{Event, Monitor};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Affinity;
use crate::settings::Settings;

pub struct Workers {
    count: usize,
    /// 1 if the calling thread is one of the count, and so the pool has one fewer.
    callers: usize,
    pins: bool,
    /// Where work is noted, under [`Settings::stress`].
    monitor: Option<Monitor>,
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
        Self {
            count,
            callers: 0,
            pins: settings.pin_threads,
            monitor: settings.stress.then(|| settings.limits.monitor.clone()),
            pool: None,
        }
    }

    /// The same for work that is [shared](Self::share) with the calling thread.
    pub fn beside_caller(count: usize, settings: &Settings) -> Self {
        Self { callers: 1, ..Self::new(count, settings) }
    }

    /// Calls `work` with 0 on this thread, and at the same time with each further number below `threads` on a thread
    /// of its own, if the system has given any.
    pub fn share(&mut self, threads: usize, work: impl Fn(usize) + Sync) {
        let Some(pool) = (threads > 1).then(|| self.pool()).flatten() else { return work(0) };
        pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, helper| {
                if helper.index() + 1 < threads {
                    work(helper.index() + 1);
                }
            });
            work(0);
        });
    }

    /// The pool, unless one thread was asked for or the system will give no more.
    pub fn pool(&mut self) -> Option<Arc<ThreadPool>> {
        if self.count > 1 && self.pool.as_ref().is_none_or(Pool::is_inherited) {
            let (affinity, callers) = (Affinity::new(self.count, self.pins), self.callers);
            let builder = ThreadPoolBuilder::new()
                .num_threads(self.count - callers)
                .start_handler(move |index| affinity.pin(index + callers));
            self.pool = builder
                .build()
                .ok()
                .map(|threads| Pool { threads: threads.into(), process: std::process::id() });
            // A new thread may have been queued behind this one, and must run before it can move.
            std::thread::yield_now();
            if self.pool.is_none() {
                self.count = 1;
            }
        }
        self.pool.as_ref().map(|pool| pool.threads.clone())
    }

    /// Lets tests see that a second thread of the pool takes work.
    #[inline(always)]
    pub fn note_work(&self) {
        if let Some(monitor) = &self.monitor
            && rayon::current_thread_index() > Some(0)
        {
            monitor.note(Event::HelperWorked);
        }
    }
}
