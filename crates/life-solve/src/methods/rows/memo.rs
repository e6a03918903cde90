//! The fronts that are known to lead to no solution.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

const SHARDS: usize = 64;
/// However much room is left.
pub const FOR_GOOD: usize = usize::MAX;

/// A front is kept whole, and not as a hash, because a proof depends on it. To forget one costs only time.
pub struct Memo {
    shards: Vec<Mutex<Shard>>,
    bytes_a_shard: u64,
}

/// The fronts are all of one length and lie end to end, since freeing millions one by one would delay a cancellation.
#[derive(Default)]
struct Shard {
    fronts: Vec<u64>,
    /// Where each starts, and the most rows in which it has no solution.
    entries: HashTable<(usize, usize)>,
}

pub fn hash_of(front: &[u64]) -> u64 {
    FxBuildHasher.hash_one(front)
}

impl Memo {
    pub fn new(memory: u64) -> Self {
        Self {
            shards: (0..SHARDS).map(|_| Mutex::default()).collect(),
            bytes_a_shard: memory / SHARDS as u64,
        }
    }

    fn shard(&self, hash: u64) -> MutexGuard<'_, Shard> {
        self.shards[(hash >> 32) as usize % SHARDS].lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, hash: u64, front: &[u64]) -> Option<usize> {
        let Shard { fronts, entries } = &*self.shard(hash);
        entries.find(hash, |&(start, _)| fronts[start..].starts_with(front)).map(|&(_, room)| room)
    }

    pub fn insert(&self, hash: u64, front: &[u64], room: usize) {
        let Shard { fronts, entries } = &mut *self.shard(hash);
        if let Some((_, known)) = entries.find_mut(hash, |&(start, _)| fronts[start..].starts_with(front)) {
            *known = room.max(*known);
            return;
        }
        // Both lists may have just doubled.
        let bytes_an_entry = 2 * size_of_val(front) as u64 + 48;
        if (fronts.len() / front.len() + 1) as u64 * bytes_an_entry > self.bytes_a_shard {
            fronts.clear();
            entries.clear();
        }
        let entry = (fronts.len(), room);
        fronts.extend(front);
        entries.insert_unique(hash, entry, |&(start, _)| hash_of(&fronts[start..][..front.len()]));
    }

    /// Keeps only what holds at any length.
    pub fn lengthen(&self) {
        (0..SHARDS as u64)
            .for_each(|index| self.shard(index << 32).entries.retain(|entry| entry.1 == FOR_GOOD));
    }
}
