//! The fronts that are known to lead to no solution.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

const SHARDS: usize = 64;
/// However much room is left.
pub const FOR_GOOD: usize = usize::MAX;

/// A front is kept whole, and not as a hash, because a proof depends on it. To forget one costs only time.
pub struct Memo {
    /// For each front, the most rows in which it has no solution.
    shards: Vec<Mutex<FxHashMap<Box<[u64]>, usize>>>,
    bytes_a_shard: u64,
}

impl Memo {
    pub fn new(memory: u64) -> Self {
        Self {
            shards: (0..SHARDS).map(|_| Mutex::default()).collect(),
            bytes_a_shard: memory / SHARDS as u64,
        }
    }

    fn shard(&self, hash: u64) -> MutexGuard<'_, FxHashMap<Box<[u64]>, usize>> {
        self.shards[(hash >> 32) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, hash: u64, front: &[u64]) -> Option<usize> {
        self.shard(hash).get(front).copied()
    }

    pub fn insert(&self, hash: u64, front: &[u64], room: usize) {
        let mut shard = self.shard(hash);
        // An entry's place in a table that has just doubled, and its key with the allocator's head.
        if (shard.len() as u64 + 1) * (96 + size_of_val(front) as u64) > self.bytes_a_shard {
            shard.clear();
        }
        let known = shard.entry(front.into()).or_default();
        *known = room.max(*known);
    }

    /// Keeps only what holds at any length.
    pub fn lengthen(&self) {
        (0..SHARDS as u64).for_each(|index| self.shard(index << 32).retain(|_, room| *room == FOR_GOOD));
    }
}
