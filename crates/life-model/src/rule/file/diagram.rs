//! Decision diagrams, in which rules are put together.
//!
//! A node reads the cell of its level, and leads for each state to a deeper node or to an answer. Equal nodes
//! are stored once, and none is made that would lead everywhere to the same place. So a function has exactly one
//! diagram, as small as its order of cells allows, and a cell that may be anything costs nothing. A node holds
//! runs of states, so that one which asks for a single state is as small among 256 as among 4.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::state_set::StateSet;
use crate::error::{Error, Result};
use crate::memory::{Budget, return_freed_memory};
use crate::rule::tree::{Level, Tree};

/// Below 256, the answer that a cell takes this state. Then [`NO_MATCH`], and then the nodes.
pub(super) type Id = u32;

/// The answer of transitions that do not apply.
pub(super) const NO_MATCH: Id = 256;
const FIRST_NODE: Id = 257;

/// A step makes one run of one node. These take a few seconds.
pub(super) const MAX_STEPS: u64 = 50_000_000;
/// With their nodes, these take about 100 MB. A node has at least two, so an `Id` fits in 24 bits.
const MAX_RUNS: usize = 8_000_000;
/// A tree has an entry of four bytes for each state of each node.
const MAX_ENTRIES: usize = 32_000_000;
/// Old results of [`Diagram::first_of`] seldom recur, so they are forgotten at this many.
const MAX_REMEMBERED: u64 = 800_000;
/// The most that one of those takes, while its table grows.
const REMEMBERED_BYTES: u64 = 48;
/// The subject of the error when memory runs out.
const COMPILING: &str = "compiling the rule";

/// States that lead to one child: from the end of the run before, up to `last`.
#[derive(Clone, Copy, PartialEq, Hash)]
struct Run(u32);

impl Run {
    fn new(last: u8, child: Id) -> Self {
        Self(child << 8 | u32::from(last))
    }

    fn last(self) -> u8 {
        self.0 as u8
    }

    fn child(self) -> Id {
        self.0 >> 8
    }
}

#[derive(Clone, Copy)]
struct Node {
    start: u32,
    length: u16,
    level: u8,
    always_matches: bool,
}

#[derive(Default)]
struct Store {
    nodes: Vec<Node>,
    runs: Vec<Run>,
}

impl Store {
    /// The level and the runs of a node, or `None` for an answer.
    fn get(&self, id: Id) -> Option<(u8, &[Run])> {
        let Node { start, length, level, .. } = self.nodes[id.checked_sub(FIRST_NODE)? as usize];
        Some((level, &self.runs[start as usize..][..length.into()]))
    }

    fn bytes(&self) -> u64 {
        (self.nodes.capacity() * size_of::<Node>() + self.runs.capacity() * size_of::<Run>()) as u64
    }

    fn always_matches(&self, id: Id) -> bool {
        id.checked_sub(FIRST_NODE).map_or(id != NO_MATCH, |index| self.nodes[index as usize].always_matches)
    }
}

pub(super) struct Diagram {
    last_state: u8,
    store: Store,
    unique: HashTable<Id>,
    remembered: FxHashMap<(Id, Id), Id>,
    most_remembered: usize,
    /// The runs of the nodes that are being made, with the deepest last.
    unfinished: Vec<Run>,
    steps: u64,
    /// What is left for the nodes.
    budget: Budget,
}

pub(super) fn too_much_work() -> Error {
    Error::too_large(format!(
        "compiling the rule takes more than the limit of {} million steps",
        MAX_STEPS / 1_000_000
    ))
}

fn too_large(limit: usize, what: &str) -> Error {
    Error::too_large(format!(
        "the rule's decision tree is over the limit of {} million {what}",
        limit / 1_000_000
    ))
}

impl Diagram {
    /// Up to an eighth of `budget` goes to remembering.
    pub fn new(states: u16, budget: Budget) -> Self {
        let most_remembered = (budget.left() / 8 / REMEMBERED_BYTES).min(MAX_REMEMBERED);
        Self {
            last_state: (states - 1) as u8,
            store: Store::default(),
            unique: HashTable::new(),
            remembered: FxHashMap::default(),
            most_remembered: most_remembered as usize,
            unfinished: Vec::new(),
            steps: 0,
            budget: budget.less(most_remembered * REMEMBERED_BYTES),
        }
    }

    /// Takes memory for the caller's own use from the diagram's.
    pub fn charge(&mut self, bytes: u64) -> Result<()> {
        self.budget.check(self.bytes() + bytes, COMPILING)?;
        self.budget.charge(bytes, COMPILING)
    }

    fn bytes(&self) -> u64 {
        self.store.bytes() + self.unique.allocation_size() as u64
    }

    /// The number of runs that are stored, needed or not.
    pub fn size(&self) -> usize {
        self.store.runs.len()
    }

    /// The node with a child for each state.
    pub fn node(&mut self, level: u8, children: impl IntoIterator<Item = Id>) -> Result<Id> {
        let start = self.unfinished.len();
        (0..=self.last_state).zip(children).for_each(|(state, child)| self.extend(start, state, child));
        self.finish(start, level)
    }

    /// What gives `then` if the cell of `level` is in one of `states`, and otherwise does not match.
    pub fn require(&mut self, level: u8, states: &StateSet, then: Id) -> Result<Id> {
        let (start, mut first) = (self.unfinished.len(), 0);
        loop {
            let last = states.end_of_run(first).min(self.last_state);
            self.extend(start, last, if states.has(first) { then } else { NO_MATCH });
            if last == self.last_state {
                return self.finish(start, level);
            }
            first = last + 1;
        }
    }

    /// What gives the answer of `first` where that matches, and elsewhere that of `second`.
    pub fn first_of(&mut self, first: Id, second: Id) -> Result<Id> {
        if first == NO_MATCH {
            return Ok(second);
        }
        if second == NO_MATCH || first == second || self.store.always_matches(first) {
            return Ok(first);
        }
        if let Some(&known) = self.remembered.get(&(first, second)) {
            return Ok(known);
        }
        let level_of = |id| self.store.get(id).map_or(u8::MAX, |(level, _)| level);
        let level = level_of(first).min(level_of(second));
        let (start, mut in_first, mut in_second) = (self.unfinished.len(), 0, 0);
        loop {
            let (one, other) = (self.run(first, level, in_first), self.run(second, level, in_second));
            let (last, child) = (one.last().min(other.last()), self.first_of(one.child(), other.child())?);
            self.extend(start, last, child);
            if last == self.last_state {
                break;
            }
            in_first += usize::from(one.last() == last);
            in_second += usize::from(other.last() == last);
        }
        let both = self.finish(start, level)?;
        if self.remembered.len() >= self.most_remembered {
            self.remembered.clear();
        }
        self.remembered.insert((first, second), both);
        Ok(both)
    }

    /// A run of `id`, as seen from `level`. What lies deeper has one run, which leads to itself.
    fn run(&self, id: Id, level: u8, index: usize) -> Run {
        match self.store.get(id) {
            Some((own, runs)) if own == level => runs[index],
            _ => Run::new(self.last_state, id),
        }
    }

    /// Has the states up to `last` lead to `child`, in the unfinished node that begins at `start`.
    fn extend(&mut self, start: usize, last: u8, child: Id) {
        self.steps += 1;
        match self.unfinished[start..].last_mut() {
            Some(run) if run.child() == child => *run = Run::new(last, child),
            _ => self.unfinished.push(Run::new(last, child)),
        }
    }

    fn finish(&mut self, start: usize, level: u8) -> Result<Id> {
        if self.steps > MAX_STEPS {
            // With less remembered, more is done twice.
            let is_cramped = (self.most_remembered as u64) < MAX_REMEMBERED;
            return Err(if is_cramped { self.budget.exceeded(COMPILING) } else { too_much_work() });
        }
        let Self { store, unique, unfinished, budget, .. } = self;
        let runs = &unfinished[start..];
        let node = Some((level, runs));
        let hash = FxBuildHasher.hash_one(node);
        let id = if let [only] = runs {
            only.child()
        } else if let Some(&known) = unique.find(hash, |&id| store.get(id) == node) {
            known
        } else if store.runs.len() + runs.len() > MAX_RUNS {
            return Err(too_large(MAX_RUNS, "branches"));
        } else {
            // A part that is full moves to a place of twice the size.
            let parts = [
                (store.nodes.capacity() * size_of::<Node>(), store.nodes.len() == store.nodes.capacity()),
                (
                    store.runs.capacity() * size_of::<Run>(),
                    store.runs.len() + runs.len() > store.runs.capacity(),
                ),
                (unique.allocation_size(), unique.len() == unique.capacity()),
            ];
            let needed = parts.map(|(bytes, is_full)| bytes as u64 * if is_full { 3 } else { 1 });
            budget.check(needed.iter().sum(), COMPILING)?;
            let id = FIRST_NODE + store.nodes.len() as Id;
            let always_matches = runs.iter().all(|run| store.always_matches(run.child()));
            store.nodes.push(Node {
                start: store.runs.len() as u32,
                length: runs.len() as u16,
                level,
                always_matches,
            });
            store.runs.extend(runs);
            unique.insert_unique(hash, id, |&id| FxBuildHasher.hash_one(store.get(id)));
            id
        };
        unfinished.truncate(start);
        Ok(id)
    }

    /// Drops every node that `roots` do not lead to, and renames the rest.
    pub fn keep_only<'a>(&mut self, roots: impl IntoIterator<Item = &'a mut Id>) -> Result<()> {
        let (old, budget) = (std::mem::take(&mut self.store), self.budget);
        self.unique.clear();
        self.remembered.clear();
        self.charge(old.bytes() + (old.nodes.len() * size_of::<Id>()) as u64)?;
        let mut copies = vec![NO_MATCH; old.nodes.len()];
        for root in roots {
            *root = self.copy(*root, &old, &mut copies)?;
        }
        self.budget = budget;
        Ok(())
    }

    fn copy(&mut self, id: Id, old: &Store, copies: &mut [Id]) -> Result<Id> {
        let Some((level, runs)) = old.get(id) else { return Ok(id) };
        let index = (id - FIRST_NODE) as usize;
        if copies[index] == NO_MATCH {
            let start = self.unfinished.len();
            for run in runs {
                let child = self.copy(run.child(), old, copies)?;
                self.extend(start, run.last(), child);
            }
            copies[index] = self.finish(start, level)?;
        }
        Ok(copies[index])
    }

    /// The tree for `root`, which always matches, given the cell that each level reads.
    pub fn into_tree(mut self, root: Id, offsets: &[(i32, i32)]) -> Result<Tree> {
        (self.unique, self.remembered) = Default::default();
        if self.budget.would_miss(self.bytes()) {
            return_freed_memory();
        }
        let states = u16::from(self.last_state) + 1;
        // A tree skips no level, so a node also stands in each level above its own that leads to it.
        let mut rows = vec![vec![root]];
        for level in 1..offsets.len() as u8 {
            let above = rows.last().into_iter().flatten();
            let runs = above.flat_map(|&id| self.runs(id, level - 1));
            let count = runs.clone().count();
            self.budget.check(self.bytes() + (count * size_of::<Id>()) as u64, COMPILING)?;
            let mut row = Vec::with_capacity(count);
            row.extend(runs.map(Run::child));
            row.sort_unstable();
            row.dedup();
            row.shrink_to_fit();
            self.charge(size_of_val(&row[..]) as u64)?;
            rows.push(row);
        }
        let nodes: usize = rows.iter().map(Vec::len).sum();
        if nodes > MAX_ENTRIES / usize::from(states) {
            return Err(too_large(MAX_ENTRIES, "entries"));
        }
        self.charge((nodes * usize::from(states) * size_of::<u32>()) as u64)?;
        let level = |(level, &offset): (usize, &(i32, i32))| {
            let mut entries = Vec::with_capacity(rows[level].len() * usize::from(states));
            for &id in &rows[level] {
                let start = entries.len();
                for run in self.runs(id, level as u8) {
                    let place_in = |below: &Vec<Id>| below.partition_point(|&id| id < run.child()) as u32;
                    let entry = rows.get(level + 1).map_or(run.child(), place_in);
                    entries.resize(start + usize::from(run.last()) + 1, entry);
                }
            }
            Level { offset, entries }
        };
        Ok(Tree { states, levels: offsets.iter().enumerate().map(level).collect() })
    }

    fn runs(&self, id: Id, level: u8) -> impl Iterator<Item = Run> + Clone {
        let count = self.store.get(id).filter(|&(own, _)| own == level).map_or(1, |(_, runs)| runs.len());
        (0..count).map(move |index| self.run(id, level, index))
    }
}
