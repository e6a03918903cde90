//! Making room in the store: for a jump to go on, and for a snapshot.

use life_model::cells::{Cells, LEAF_LEVEL, node_bytes};
use life_model::clock::Instant;
use life_model::error::{ErrorKind, Result};
use life_model::memory::Budget;
use life_model::monitor::Event;

use super::HashLife;
use super::collect::{Keep, collect};
use super::jump::Jump;
use super::policy::{CRAMPED, ROOMY, Strain};
use super::tree::Tree;
use crate::Run;

/// Writing a snapshot takes up to this share of its size again.
const WRITING_SHARE: f64 = 0.5;

impl HashLife {
    fn withdraw_reserves(&mut self) {
        self.threads.iter_mut().for_each(|state| self.store.cancel(&mut state.reserve));
    }

    fn collect(&mut self, keep: Keep, stops: impl Fn() -> bool) -> Result<()> {
        self.withdraw_reserves();
        self.settings.limits.monitor.note(Event::Collected);
        Ok(collect(&mut self.store, &mut self.tree.root, &mut self.in_progress, keep, stops)?)
    }

    /// Enlarges the store, or else collects, or else asks for less.
    pub(super) fn make_room(&mut self, jump: Jump, run: &Run) -> Result<()> {
        let (stops, start) = (|| run.monitor.is_cancelled(), Instant::now());
        self.withdraw_reserves();
        if self.store.grow(stops) {
            return Ok(());
        }
        self.collect(Keep::Caches, stops)?;
        if self.store.capacity.load_with(self.policy.threads) > CRAMPED && !stops() {
            self.in_progress.clear();
            if !self.policy.economises(jump) {
                return Err(self.store.capacity.exhausted(self.budget));
            }
            self.collect(Keep::Caches, stops)?;
        }
        match self.policy.note_collection(start.elapsed(), &run.remaining()) {
            Strain::Bearable => {}
            Strain::ShortOfMemory => run.monitor.report_short_of_memory(),
            Strain::Stalled => {
                return Err(self.budget.exceeded("the cache that HashLife needs to go this far"));
            }
        }
        Ok(())
    }

    /// Only between jumps: within one, giving them up again could take the place of shortening it for ever.
    pub(super) fn recall_helpers(&mut self) {
        if self.store.capacity.load_with(self.threads.len()) < ROOMY {
            self.policy.threads = self.threads.len();
        }
    }

    /// Whether there would be room to save `tree`, if the settings ask for that. A pattern's leaves are larger
    /// than ours and share less, so its copy can be many times the size.
    pub(super) fn could_save(&self, tree: &Tree) -> Result<bool> {
        let fits = |copy: u64, store: u64| {
            (copy as f64 * (1.0 + WRITING_SHARE)) as u64 + store <= self.budget.left()
        };
        let largest_copy =
            self.store.capacity.counts().branches as u64 * node_bytes(LEAF_LEVEL) * self.layers;
        if !self.settings.room_to_save || fits(largest_copy, self.store.capacity.bytes()) {
            return Ok(true);
        }
        let [copy, nodes] = tree.sizes(&self.store, self.leaves)?;
        // The smallest table for these nodes takes less than they do.
        Ok(fits(copy * self.layers, 2 * nodes))
    }

    /// Gives up a jump whose end could not be saved.
    pub(super) fn stop_short_of(&mut self, jump: Jump) -> Result<()> {
        if self.policy.shortens(jump) {
            Ok(())
        } else {
            Err(self.budget.exceeded("the pattern, with room to save it,"))
        }
    }

    /// Copies the cells out. If they do not fit, it drops the cache, and then the unfinished jump as well.
    pub(super) fn export(&mut self, budget: Budget) -> Result<Cells> {
        let writing = if self.settings.room_to_save { WRITING_SHARE / (1.0 + WRITING_SHARE) } else { 0.0 };
        for keeps_jump in [true, false] {
            let room = budget.less(self.store.capacity.bytes());
            match self.tree.export(
                self.store.nodes(),
                self.leaves,
                room.less((room.left() as f64 * writing) as u64),
            ) {
                Err(error) if error.kind() == ErrorKind::OutOfMemory => {}
                outcome => return outcome,
            }
            if !keeps_jump {
                self.in_progress.clear();
            }
            self.collect(Keep::Nothing, || false)?;
            self.store.shrink_arena();
        }
        self.tree.export(self.store.nodes(), self.leaves, budget.less(self.store.capacity.bytes()))
    }
}
