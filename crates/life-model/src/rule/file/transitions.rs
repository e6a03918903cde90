//! Turns transitions into a tree in which the first that matches wins.
//!
//! Each transition is a small diagram, and they are merged in pairs of like size, as in a merge sort. Adding them
//! one by one to the whole would rebuild its upper levels for every line.
//!
//! The centre is read first. That costs at most a subtree for each state, whereas reading it last would track the
//! conditions of all states at once, whose combinations multiply. The ring follows in order, because cells that
//! touch are the ones that transitions relate.

use super::diagram::{Diagram, Id, NO_MATCH};
use super::neighbourhood::{Neighbourhood, Symmetry};
use super::state_set::StateSet;
use crate::error::Result;
use crate::memory::Budget;
use crate::rule::tree::Tree;

/// Below this size, the nodes that merging leaves behind are not worth collecting.
const FIRST_COLLECTION: u64 = 1 << 20;
/// Short of memory they are collected sooner, so as to leave this many bytes for each run.
const ROOM_FOR_A_RUN: u64 = 128;

pub(super) struct Transitions {
    pub diagram: Diagram,
    neighbourhood: &'static Neighbourhood,
    symmetry: Symmetry,
    /// What has been added, earliest first: a diagram for each binary digit of `added` that is 1.
    parts: Vec<Id>,
    added: u64,
    first_collection: usize,
    next_collection: usize,
}

impl Transitions {
    pub fn new(
        states: u16,
        neighbourhood: &'static Neighbourhood,
        symmetry: Symmetry,
        budget: Budget,
    ) -> Self {
        let diagram = Diagram::new(states, budget);
        let first_collection = FIRST_COLLECTION.min(budget.left() / ROOM_FOR_A_RUN) as usize;
        Self {
            diagram,
            neighbourhood,
            symmetry,
            parts: Vec::new(),
            added: 0,
            first_collection,
            next_collection: first_collection,
        }
    }

    /// How many cells a transition lists before the next state.
    pub fn cells(&self) -> usize {
        self.neighbourhood.offsets.len()
    }

    /// Adds a transition with all of its images. `ring` may be left in another order.
    pub fn add(&mut self, centre: &StateSet, ring: &mut [StateSet], next: u8) -> Result<()> {
        let neighbours = match self.symmetry {
            Symmetry::Ring { turns, mirrors } => self.in_any_turn(ring, turns, mirrors, next)?,
            Symmetry::Permute => {
                ring.sort_unstable();
                let mut known = [None; 256];
                known[0] = Some(next.into());
                self.in_any_order(ring, (1 << ring.len()) - 1, &mut known)?
            }
        };
        let mut part = self.diagram.require(0, centre, neighbours)?;
        for earlier in self.parts.drain(self.parts.len() - self.added.trailing_ones() as usize..).rev() {
            part = self.diagram.first_of(earlier, part)?;
        }
        self.parts.push(part);
        self.added += 1;
        if self.diagram.size() > self.next_collection {
            self.diagram.keep_only(&mut self.parts)?;
            self.next_collection = self.first_collection.max(2 * self.diagram.size());
        }
        Ok(())
    }

    fn in_any_turn(&mut self, ring: &mut [StateSet], turns: usize, mirrors: bool, next: u8) -> Result<Id> {
        let mut any = NO_MATCH;
        for _ in 0..=usize::from(mirrors) {
            for _ in 0..turns {
                let mut image = next.into();
                for (place, states) in ring.iter().enumerate().rev() {
                    image = self.diagram.require(place as u8 + 1, states, image)?;
                }
                any = self.diagram.first_of(any, image)?;
                ring.rotate_left(ring.len() / turns);
            }
            // North, which is first, lies on the mirror.
            ring[1..].reverse();
        }
        Ok(any)
    }

    /// What matches if the last cells can be paired off with the entries of the sorted `ring` that are `left`,
    /// a bit each. That has at most 256 cases, which `known` holds, where there are 40,320 orders.
    fn in_any_order(&mut self, ring: &[StateSet], left: usize, known: &mut [Option<Id>; 256]) -> Result<Id> {
        if let Some(any) = known[left] {
            return Ok(any);
        }
        let level = (ring.len() + 1) as u8 - left.count_ones() as u8;
        let is_left = |entry: usize| left >> entry & 1 == 1;
        let repeats = |entry: usize| entry > 0 && is_left(entry - 1) && ring[entry - 1] == ring[entry];
        let mut any = NO_MATCH;
        for entry in (0..ring.len()).filter(|&entry| is_left(entry) && !repeats(entry)) {
            let rest = self.in_any_order(ring, left & !(1 << entry), known)?;
            let paired = self.diagram.require(level, &ring[entry], rest)?;
            any = self.diagram.first_of(any, paired)?;
        }
        known[left] = Some(any);
        Ok(any)
    }

    /// A cell that no transition matches stays as it is.
    pub fn tree(mut self) -> Result<Tree> {
        let mut root = self.diagram.node(0, 0..)?;
        while let Some(earlier) = self.parts.pop() {
            root = self.diagram.first_of(earlier, root)?;
        }
        self.diagram.into_tree(root, self.neighbourhood.offsets)
    }
}
