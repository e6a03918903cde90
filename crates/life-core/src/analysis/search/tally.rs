//! What one thread has found. Tallies add up to the same whichever thread took which soups.

use rustc_hash::FxHashMap;

use crate::analysis::objects::Label;
use crate::error::Result;

/// How many soups to remember for each kind of object.
const SAMPLES: usize = 3;

/// A label's place in one tally.
pub(super) type LabelId = usize;

/// What a search found, before it is sorted.
pub(crate) struct Findings {
    pub(super) tally: Tally,
    pub(super) leaders: Leaders,
}

pub(super) struct Entry {
    pub label: Label,
    pub count: u64,
    /// The lowest-numbered soups that hold it, in order.
    pub samples: Vec<u64>,
}

#[derive(Default)]
pub(super) struct Tally {
    pub entries: Vec<Entry>,
    ids: FxHashMap<Label, LabelId>,
}

impl Tally {
    pub fn id(&mut self, label: &Label) -> LabelId {
        if let Some(&id) = self.ids.get(label) {
            return id;
        }
        self.ids.insert(label.clone(), self.entries.len());
        self.entries.push(Entry { label: label.clone(), count: 0, samples: Vec::new() });
        self.entries.len() - 1
    }

    /// Soups must come in rising order.
    pub fn add(&mut self, soup: u64, objects: &[LabelId]) {
        for &id in objects {
            let Entry { count, samples, .. } = &mut self.entries[id];
            *count += 1;
            if samples.len() < SAMPLES && samples.last() != Some(&soup) {
                samples.push(soup);
            }
        }
    }

    pub fn merge(&mut self, other: Self) {
        for theirs in other.entries {
            let id = self.id(&theirs.label);
            let ours = &mut self.entries[id];
            ours.count += theirs.count;
            ours.samples.extend(theirs.samples);
            ours.samples.sort_unstable();
            ours.samples.truncate(SAMPLES);
        }
    }
}

/// The longest-lived soups. A search learns only a bound on each lifespan, and an exact one costs as much
/// as a hundred soups, so it is worked out late and only for soups whose bound could earn them a place.
#[derive(Default)]
pub(super) struct Leaders {
    /// Exact lifespans and soups, longest first.
    pub known: Vec<(u64, u64)>,
    /// Bounds and soups.
    pending: Vec<(u64, u64)>,
}

impl Leaders {
    const PLACES: usize = 10;
    const MOST_PENDING: usize = 1 << 14;

    fn could_place(&self, bound: u64) -> bool {
        self.known.get(Self::PLACES - 1).is_none_or(|&(last, _)| bound >= last)
    }

    pub fn consider(&mut self, bound: u64, soup: u64) {
        if self.could_place(bound) {
            self.pending.push((bound, soup));
        }
    }

    pub fn is_full(&self) -> bool {
        self.pending.len() >= Self::MOST_PENDING
    }

    pub fn merge(&mut self, other: Self) {
        self.pending.extend(other.pending);
        other.known.into_iter().for_each(|entry| self.place(entry));
    }

    /// Empties the pending list, given a way to find a soup's lifespan from its bound and number.
    pub fn decide(&mut self, mut lifespan: impl FnMut(u64, u64) -> Result<Option<u64>>) -> Result<()> {
        self.pending.sort_unstable();
        while let Some((bound, soup)) = self.pending.pop().filter(|&(bound, _)| self.could_place(bound)) {
            lifespan(bound, soup)?.into_iter().for_each(|lifespan| self.place((lifespan, soup)));
        }
        self.pending.clear();
        Ok(())
    }

    fn place(&mut self, entry: (u64, u64)) {
        self.known.push(entry);
        self.known.sort_unstable_by_key(|&(lifespan, soup)| (std::cmp::Reverse(lifespan), soup));
        self.known.truncate(Self::PLACES);
    }
}
