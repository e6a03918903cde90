//! HashLife's nodes, as they lie in memory. Threads share them, so each field is an atomic word.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use life_kernel::{LeafRows, Rows};

use super::pages::prefetch_to_write;

/// Names a square's contents: equal squares have equal ids. The low bit marks a leaf, and the rest is
/// an index.
pub(super) type Id = u32;
/// The empty square of every level. Branch 0 and leaf 0 are all zeros, so it can be read as either.
pub(super) const EMPTY: Id = 0;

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

/// Says which jump a cached result is for: its length and the parity of its start.
pub(super) type Tag = u32;
pub(super) const NO_RESULT: Tag = 0;
/// Some thread is working on the result.
const CLAIMED: Tag = 1;

/// Two words of children, then one of a result and its tag.
#[derive(Clone, Copy)]
pub(super) struct Branch<'a>(pub &'a [AtomicU64; 3]);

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
pub(super) struct Leaf<'a>(pub &'a [AtomicU64; 16]);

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
