//! How a search divides its memory into budgets. The counting is done by those who spend them.

use std::sync::RwLock;

use life_model::memory::Budget;

use super::options::SearchOptions;

/// What a thread keeps between soups: the field and the caches.
const THREAD_BYTES: u64 = 4 << 20;
/// Under a smaller limit, ordinary soups would not fit.
const LEAST_MEMORY: u64 = 8 << 20;

/// A soup first gets its thread's share. One that needs more waits its turn to have all of the shares, which do
/// not add up differently for another number of threads. So that number changes no result.
pub(super) struct Allotment {
    pub threads: usize,
    /// The bytes for a soup beside others, and for one alone.
    pub share: u64,
    pub whole: u64,
    /// Read while a share is in use, and written while the whole is.
    pub turns: RwLock<()>,
}

impl Allotment {
    /// For a search of at most so many soups.
    pub fn new(options: &SearchOptions, soups: u64) -> Self {
        let (threads, turns) = (soups.clamp(1, options.settings.thread_count() as u64), RwLock::default());
        let eighth = eighth(options);
        let (threads, whole) = (threads.min(eighth / THREAD_BYTES).max(1), 6 * eighth);
        Self { threads: threads as usize, share: whole / threads, whole, turns }
    }

    /// For the counts of objects.
    pub fn for_counts(options: &SearchOptions) -> Budget {
        Budget::new(eighth(options))
    }
}

/// Of the limit, one eighth is for the threads themselves, one for the counts and six for soups.
fn eighth(options: &SearchOptions) -> u64 {
    options.settings.limits.max_memory.max(LEAST_MEMORY) / 8
}
