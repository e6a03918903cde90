//! Nodes as they lie in memory, and finding or adding one by its contents. Threads share them, so each field is an
//! atomic word.
//!
//! The table is open-addressed, in buckets of a few slots. A slot holds a node's index under its *mark*: a top bit
//! that is set for a branch, and as much of the hash as fits. So a search that fails reads one cache line and no node.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};

use life_kernel::{LeafRows, Rows};

use super::memory::{Capacity, Full, Reserve, prefetch, prefetch_to_write};

/// Names a square's contents: equal squares have equal ids. The low bit marks a leaf, and the rest is
/// an index.
pub(super) type Id = u32;
/// The empty square of every level. Branch 0 and leaf 0 are all zeros, so it can be read as either.
pub(super) const EMPTY: Id = 0;
/// Leaf 0's own id. No square has it for a quarter, so it marks a branch that is something else.
pub(super) const MARK: Id = 1;

pub(super) fn is_leaf(id: Id) -> bool {
    id & 1 == 1
}

pub(super) fn index(id: Id) -> usize {
    (id >> 1) as usize
}

pub(super) fn id_of(index: usize, leaf: bool) -> Id {
    (index as Id) << 1 | Id::from(leaf)
}

/// A branch's four children: north-west and north-east in the first word, then the southern two.
#[derive(Clone, Copy)]
pub(super) struct Key([u64; 2]);

/// Without a jump between the words.
impl PartialEq for Key {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.0[0] ^ other.0[0] | self.0[1] ^ other.0[1] == 0
    }
}

impl Key {
    pub const EMPTY: Self = Self([0; 2]);

    #[inline(always)]
    pub fn new([nw, ne, sw, se]: [Id; 4]) -> Self {
        Self([u64::from(nw) | u64::from(ne) << 32, u64::from(sw) | u64::from(se) << 32])
    }

    #[inline(always)]
    pub fn children(self) -> [Id; 4] {
        let [north, south] = self.0;
        [north as Id, (north >> 32) as Id, south as Id, (south >> 32) as Id]
    }

    #[inline(always)]
    pub fn hash(self) -> u64 {
        mix(self.0[0] ^ SALTS[0], self.0[1] ^ SALTS[1]).wrapping_mul(SALTS[2])
    }
}

/// A branch that is being looked up, as one of many.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    key: Key,
    hash: u64,
    /// Where its id goes.
    place: u32,
    guess: Id,
}

impl Wanted {
    #[inline(always)]
    pub fn new(key: Key, place: usize) -> Self {
        Self { key, hash: key.hash(), place: place as u32, guess: EMPTY }
    }
}

/// Says which jump a cached result is for: its length and the parity of its start.
pub(super) type Tag = u32;
pub(super) const NO_RESULT: Tag = 0;
/// Some thread is working on the result.
const CLAIMED: Tag = 1;
/// The branch is a note, and the result is its answer.
pub(super) const KNOWN: Tag = 2;

/// Two words of children, then one of a result and its tag.
#[derive(Clone, Copy)]
pub(super) struct Branch<'a>(&'a [AtomicU64; 3]);

impl Branch<'_> {
    #[inline(always)]
    pub fn key(self) -> Key {
        Key([self.0[0].load(Relaxed), self.0[1].load(Relaxed)])
    }

    /// Only for a branch that no other thread can see yet.
    #[inline(always)]
    pub fn write(self, key: Key) {
        self.0[0].store(key.0[0], Relaxed);
        self.0[1].store(key.0[1], Relaxed);
        self.0[2].store(0, Relaxed);
    }

    /// The middle of this square after the jump that the tag names.
    #[inline(always)]
    pub fn result(self) -> (Tag, Id) {
        let word = self.0[2].load(Acquire);
        ((word >> 32) as Tag, word as Id)
    }

    /// Prepares for [`claim`](Self::claim).
    #[inline(always)]
    pub fn prefetch_result(self) {
        prefetch_to_write(&self.0[2]);
    }

    /// Marks the result as being worked on, unless it has this tag already or is marked.
    #[inline(always)]
    pub fn claim(self, tag: Tag, is_shared: bool) -> bool {
        let (word, claimed) = (self.0[2].load(Relaxed), u64::from(CLAIMED) << 32);
        if [tag, CLAIMED].contains(&((word >> 32) as Tag)) {
            return false;
        }
        if is_shared {
            return self.0[2].compare_exchange(word, claimed, Relaxed, Relaxed).is_ok();
        }
        self.0[2].store(claimed, Relaxed);
        true
    }

    /// Withdraws a claim, if there still is one.
    pub fn release(self) {
        self.0[2].compare_exchange(u64::from(CLAIMED) << 32, 0, Relaxed, Relaxed).ok();
    }

    /// Threads may race here, since any result is right for its own tag.
    #[inline(always)]
    pub fn set_result(self, tag: Tag, result: Id) {
        self.0[2].store(u64::from(tag) << 32 | u64::from(result), Release);
    }
}

#[derive(Clone, Copy)]
pub(super) struct Leaf<'a>(&'a [AtomicU64; 16]);

impl<'a> Leaf<'a> {
    #[inline(always)]
    pub fn words(self) -> impl Iterator<Item = u64> + use<'a> {
        self.0.iter().map(|word| word.load(Relaxed))
    }

    #[inline(always)]
    pub fn rows(self) -> LeafRows {
        Rows(std::array::from_fn(|index| self.0[index].load(Relaxed)))
    }

    #[inline(always)]
    pub fn holds(self, rows: &LeafRows) -> bool {
        self.0.iter().zip(&rows.0).fold(0, |differing, (word, row)| differing | word.load(Relaxed) ^ row) == 0
    }

    /// Only for a leaf that no other thread can see yet.
    #[inline(always)]
    pub fn write(self, rows: &LeafRows) {
        self.0.iter().zip(&rows.0).for_each(|(word, &row)| word.store(row, Relaxed));
    }
}

#[inline(always)]
pub(super) fn hash_leaf(rows: &LeafRows) -> u64 {
    let pairs = (0..8)
        .map(|pair| mix(rows.0[2 * pair] ^ SALTS[2 * pair], rows.0[2 * pair + 1] ^ SALTS[2 * pair + 1]));
    pairs.fold(0, u64::wrapping_add).wrapping_mul(SALTS[2])
}

/// Both halves of a full product, so that every input bit reaches every output bit.
#[inline(always)]
fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

/// Odd numbers with no pattern: powers of the golden ratio's fraction.
const SALTS: [u64; 16] = {
    let mut salts = [0x9e37_79b9_7f4a_7c15_u64; 16];
    let mut index = 1;
    while index < 16 {
        salts[index] = salts[index - 1].wrapping_mul(salts[0]);
        index += 1;
    }
    salts
};

/// The slots in a bucket. They fill in order.
const BUCKET: usize = 4;
const BRANCH_MARK: u32 = 1 << 31;

/// A view of the store that is small enough to keep in registers.
#[derive(Clone, Copy)]
pub(super) struct Nodes<'a> {
    capacity: &'a Capacity,
    branches: &'a [[AtomicU64; 3]],
    /// Leaf 0 is the last.
    leaves: &'a [[AtomicU64; 16]],
    buckets: &'a [[AtomicU32; BUCKET]],
    /// The bits of a slot that hold an index.
    index_mask: u32,
    /// Whether other threads are writing too. An exchange waits for every cache miss before it, so a thread
    /// that is alone just stores.
    pub is_shared: bool,
}

impl<'a> Nodes<'a> {
    pub fn new(
        capacity: &'a Capacity,
        branches: &'a [[AtomicU64; 3]],
        leaves: &'a [[AtomicU64; 16]],
        buckets: &'a [[AtomicU32; BUCKET]],
    ) -> Self {
        Self {
            capacity,
            branches,
            leaves,
            buckets,
            index_mask: (BUCKET * buckets.len() - 1) as u32,
            is_shared: false,
        }
    }

    #[inline(always)]
    pub fn branch(self, id: Id) -> Branch<'a> {
        Branch(&self.branches[index(id)])
    }

    #[inline(always)]
    pub fn leaf(self, id: Id) -> Leaf<'a> {
        Leaf(&self.leaves[self.leaves.len() - 1 - index(id)])
    }

    #[inline(always)]
    pub fn children(self, id: Id) -> [Id; 4] {
        self.branch(id).key().children()
    }

    #[inline(always)]
    pub fn prefetch_branch(self, id: Id) {
        let words = self.branches.as_ptr().wrapping_add(index(id)).cast::<AtomicU64>();
        prefetch(words);
        prefetch(words.wrapping_add(2));
    }

    #[inline(always)]
    pub fn prefetch_leaf(self, id: Id) {
        prefetch(&self.leaf(id).0[0]);
        prefetch(&self.leaf(id).0[8]);
    }

    /// The bucket that is `steps` on from where the search for `hash` starts.
    #[inline(always)]
    fn bucket(self, hash: u64, steps: usize) -> &'a [AtomicU32; BUCKET] {
        &self.buckets[((hash >> 32) as usize + steps) & (self.buckets.len() - 1)]
    }

    #[inline(always)]
    pub fn prefetch_bucket(self, hash: u64) {
        prefetch(self.buckets.as_ptr().wrapping_add((hash >> 32) as usize & (self.buckets.len() - 1)));
    }

    #[inline(always)]
    pub fn prefetch_bucket_to_write(self, hash: u64) {
        prefetch_to_write(self.bucket(hash, 0));
    }

    #[inline(always)]
    fn mark(self, hash: u64, leaf: bool) -> u32 {
        (if leaf { hash as u32 & !BRANCH_MARK } else { hash as u32 | BRANCH_MARK }) & !self.index_mask
    }

    /// The branch that a search for `hash` will probably find, or `EMPTY`. It has no jump that could be mispredicted.
    #[inline(always)]
    fn guess_branch(self, hash: u64) -> Id {
        let (bucket, mark) = (self.bucket(hash, 0), self.mark(hash, false));
        // Empty slots, and those with other marks, come out larger than any index.
        let nearest = bucket.iter().map(|slot| slot.load(Acquire) ^ mark).fold(u32::MAX, u32::min);
        select_unpredictable(nearest <= self.index_mask, nearest << 1, EMPTY)
    }

    /// Puts each wanted branch in its place among `ids`. Each pass starts the next one's cache misses, and only the last
    /// has jumps that could be mispredicted.
    #[inline(never)]
    pub fn intern_branches(
        &self,
        wanted: &mut [Wanted],
        ids: &mut [Id],
        reserve: &mut Reserve,
    ) -> Result<(), Full> {
        let nodes = *self;
        for Wanted { hash, guess, .. } in &mut *wanted {
            *guess = nodes.guess_branch(*hash);
            nodes.prefetch_branch(*guess);
            if nodes.is_shared {
                // A new branch's bucket is about to be written.
                let unshared = &AtomicU32::new(0);
                prefetch_to_write(select_unpredictable(
                    *guess == EMPTY,
                    &nodes.bucket(*hash, 0)[0],
                    unshared,
                ));
            }
        }
        let mut missed = 0;
        for index in 0..wanted.len() {
            let one = wanted[index];
            (ids[one.place as usize], wanted[missed]) = (one.guess, one);
            missed += usize::from(nodes.branch(one.guess).key() != one.key);
        }
        for &Wanted { key, hash, place, .. } in &wanted[..missed] {
            ids[place as usize] = nodes.intern_branch(key, hash, reserve)?;
        }
        Ok(())
    }

    /// The id of the branch with these children.
    #[inline(never)]
    pub fn join(self, children: [Id; 4], reserve: &mut Reserve) -> Result<Id, Full> {
        let key = Key::new(children);
        if key == Key::EMPTY { Ok(EMPTY) } else { self.intern_branch(key, key.hash(), reserve) }
    }

    /// The same for a key that is not empty, and whose hash is known.
    #[inline(always)]
    fn intern_branch(self, key: Key, hash: u64, reserve: &mut Reserve) -> Result<Id, Full> {
        let is_it = |id| self.branch(id).key() == key;
        let write = |id| {
            self.branch(id).write(key);
            // A new square has no result, so its quarters are about to be read.
            key.children().into_iter().for_each(|child| self.prefetch_branch(child));
        };
        self.intern(hash, false, &mut reserve.branches, is_it, write)
    }

    /// The id of the leaf with these rows, whose hash is `hash`.
    pub fn intern_leaf(&self, rows: &LeafRows, hash: u64, reserve: &mut Reserve) -> Result<Id, Full> {
        if rows.0.iter().fold(0, |any, row| any | row) == 0 {
            return Ok(EMPTY);
        }
        let is_it = |id| self.leaf(id).holds(rows);
        self.intern(hash, true, &mut reserve.leaves, is_it, |id| self.leaf(id).write(rows))
    }

    #[inline(always)]
    fn intern(
        self,
        hash: u64,
        leaf: bool,
        spare: &mut Range<usize>,
        is_it: impl Fn(Id) -> bool,
        write: impl Fn(Id),
    ) -> Result<Id, Full> {
        let mark = self.mark(hash, leaf);
        let mut probe = 0;
        loop {
            let slot = &self.bucket(hash, probe / BUCKET)[probe % BUCKET];
            let entry = slot.load(Acquire);
            if entry == 0 {
                if Range::is_empty(spare) {
                    *spare = self.capacity.reserve(leaf)?;
                }
                let (id, entry) = (id_of(spare.start, leaf), mark | spare.start as u32);
                write(id);
                if !self.is_shared {
                    slot.store(entry, Relaxed);
                } else if slot.compare_exchange(0, entry, Release, Relaxed).is_err() {
                    // Another thread has taken the slot, so look at what it put there.
                    continue;
                }
                spare.start += 1;
                return Ok(id);
            }
            let id = id_of((entry & self.index_mask) as usize, leaf);
            if entry & !self.index_mask == mark && is_it(id) {
                return Ok(id);
            }
            probe += 1;
        }
    }

    /// A node's hash, or `None` at an index that was reserved and never used.
    #[inline(always)]
    pub fn hash(self, id: Id) -> Option<u64> {
        if is_leaf(id) {
            Some(self.leaf(id).rows()).filter(|rows| *rows != LeafRows::EMPTY).map(|rows| hash_leaf(&rows))
        } else {
            Some(self.branch(id).key()).filter(|key| *key != Key::EMPTY).map(Key::hash)
        }
    }

    /// Writes to the next huge page of each kind, unless that has been `touched`.
    pub fn touch_ahead(self, touched: &mut [usize; 2]) {
        const PAGE: usize = 2 << 20;
        let counts = self.capacity.counts();
        let ends = [(counts.branches, size_of::<[u64; 3]>()), (counts.leaves, size_of::<LeafRows>())];
        for (kind, (end, bytes)) in ends.into_iter().enumerate() {
            let page = end * bytes / PAGE;
            if page > std::mem::replace(&mut touched[kind], page) && self.capacity.has_spare(4 * PAGE as u64)
            {
                let id = id_of(end + PAGE / bytes, kind == 1);
                let word = if kind == 1 { &self.leaf(id).0[0] } else { &self.branch(id).0[0] };
                word.compare_exchange(0, 0, Relaxed, Relaxed).ok();
            }
        }
    }

    /// Lists a node in a new table, in which no thread is searching.
    #[inline(always)]
    pub fn relist(self, id: Id, hash: u64) {
        let entry = self.mark(hash, is_leaf(id)) | index(id) as u32;
        for bucket in (0..).map(|steps| self.bucket(hash, steps)) {
            // Slots fill in order, so whatever other threads do, all that are counted come first.
            let used = bucket.iter().filter(|slot| slot.load(Relaxed) != 0).count();
            for slot in &bucket[used..] {
                if !self.is_shared {
                    return slot.store(entry, Relaxed);
                }
                if slot.compare_exchange(0, entry, Relaxed, Relaxed).is_ok() {
                    return;
                }
            }
        }
    }
}
