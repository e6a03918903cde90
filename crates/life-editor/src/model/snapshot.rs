//! A pattern with the facts about it that take time to work out.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use life_core::{Int, Pattern, Rect};

/// Making one walks the whole pattern, so it is done in a job.
pub struct Snapshot {
    /// Differs for every snapshot made.
    pub id: u64,
    pub pattern: Pattern,
    pub population: Int,
    pub bounds: Option<Rect>,
    pub bytes: u64,
}

impl Snapshot {
    pub fn new(pattern: Pattern) -> Arc<Self> {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Arc::new(Self {
            id: MADE.fetch_add(1, Relaxed),
            population: pattern.population(),
            bounds: pattern.bounds(),
            bytes: pattern.memory(),
            pattern,
        })
    }

    pub fn generation(&self) -> &Int {
        self.pattern.generation()
    }
}
