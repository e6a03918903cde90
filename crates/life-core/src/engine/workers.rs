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
    pool: Option<Arc<ThreadPool>>,
}

impl Workers {
    pub fn new(count: usize, settings: &Settings) -> Self {
        Self { count, pins: settings.pin_threads, monitor: settings.monitor.clone(), pool: None }
    }

    /// The pool, unless one thread was asked for or the system will give no more.
    pub fn pool(&mut self) -> Option<Arc<ThreadPool>> {
        if self.count > 1 && self.pool.is_none() {
            let affinity = Affinity::new(self.count, self.pins);
            let builder = ThreadPoolBuilder::new()
                .num_threads(self.count)
                .start_handler(move |index| affinity.pin(index));
            self.pool = builder.build().ok().map(Arc::new);
            if self.pool.is_none() {
                self.count = 1;
            }
        }
        self.pool.clone()
    }

    /// Lets tests see that a second thread of the pool takes work.
    #[inline(always)]
    pub fn note_work(&self) {
        if cfg!(test) && rayon::current_thread_index() > Some(0) {
            self.monitor.note(Event::HelperWorked);
        }
    }
}
