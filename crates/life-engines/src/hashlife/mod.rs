//! Gosper's HashLife: equal squares are stored once, and each remembers its own future.
//!
//! A run is a series of jumps that double in length. A jump that is stopped, for lack of room or of time,
//! leaves its finished parts in the cache, so it is simply started again and soon finds its place.
//!
//! This file drives the jumps, and [`policy`] makes every choice in them. An [`attempt`] runs the
//! [`recursion`] on a [`team`] of threads, over the [`store`], in which [`room`] makes room. Only
//! the [`leaves`] differ between rules.

mod allocation;
mod attempt;
mod capacity;
mod collect;
mod export;
mod import;
mod jump;
mod leaves;
mod marks;
mod node;
mod nodes;
mod pages;
mod policy;
mod population;
mod recursion;
mod room;
mod store;
mod team;
#[cfg(test)]
mod tests;
mod tree;
mod turns;

use attempt::{Attempt, Stop, ThreadState};
use capacity::{Full, affordable_threads, share_for_store};
use import::import;
use jump::Jump;
use leaves::Leaves;
use life_kernel::AnyKernel;
use life_model::cells::{Cells, MAX_LEVEL, check_level};
use life_model::clock::Instant;
use life_model::error::{Error, Result};
use life_model::int::Int;
use life_model::machine_share::own_cores;
use life_model::memory::Budget;
use life_model::rect::Rect;
use node::{EMPTY, Id};
use policy::Policy;
use store::Store;
use tree::Tree;

use super::workers::Workers;
use super::{Engine, Run, Setup};
use crate::settings::{EngineKind, Settings};

/// Where a jump ends.
struct Landing {
    tree: Tree,
    is_unchanged: bool,
}

fn too_far() -> Error {
    Error::too_large(format!(
        "going further would take a universe wider than the limit of 2^{MAX_LEVEL} cells"
    ))
}

pub(crate) struct HashLife {
    kernel: AnyKernel,
    leaves: Leaves,
    /// The most trees in a snapshot.
    layers: u64,
    /// Whether the rule differs between even and odd generations.
    alternates: bool,
    store: Store,
    tree: Tree,
    /// One for each thread.
    threads: Vec<ThreadState>,
    workers: Workers,
    /// The squares that the last attempt left unfinished, which a collection must keep.
    in_progress: Vec<Id>,
    policy: Policy,
    settings: Settings,
    budget: Budget,
}

impl HashLife {
    pub fn new(cells: &Cells, setup: &Setup) -> Result<Self> {
        if !setup.grid.is_unbounded() {
            let other = if setup.grid.is_finite() {
                "the dense and tiles engines run"
            } else {
                "the tiles engine runs"
            };
            return Err(Error::unsupported(format!(
                "the hashlife engine needs the unbounded plane; {other} this grid"
            )));
        }
        if setup.rule.range() > 1 {
            return Err(Error::unsupported(format!(
                "the hashlife engine takes only rules of range 1; the tiles engine runs range {}",
                setup.rule.range()
            )));
        }
        let mut store = Store::new(share_for_store(setup.budget.limit(), 0))?;
        // The pattern stays in memory while it is copied.
        store.capacity.set_limit(share_for_store(setup.budget.less(cells.memory()).left(), 0));
        // Threads wait for each other's squares, so one without a core holds up the rest.
        let count = if setup.settings.stress { setup.threads } else { setup.threads.min(own_cores()) };
        let mut threads = vec![ThreadState::default(); count];
        let leaves = Leaves::of(&setup.kernel);
        let reserve = &mut threads[0].reserve;
        let root = import(cells, leaves, &mut store, reserve)
            .map_err(|Full| store.capacity.exhausted(setup.budget))?;
        let tree = Tree { root, level: cells.level, x: cells.x.clone(), y: cells.y.clone() };
        // That is only faster, so a store that happens to be full does without.
        let tree = tree.off_centre(store.nodes(), reserve).unwrap_or(tree);
        let mut hashlife = Self {
            kernel: setup.kernel.clone(),
            leaves,
            layers: setup.layers(),
            alternates: setup.alternates,
            store,
            tree,
            threads,
            workers: Workers::beside_caller(count, &setup.settings),
            settings: setup.settings.clone(),
            in_progress: Vec::new(),
            policy: Policy::new(count, leaves.level() - 1),
            budget: setup.budget,
        };
        hashlife.set_budget(setup.budget);
        Ok(hashlife)
    }

    /// Works on a jump until it is done or must stop.
    fn attempt(&mut self, jump: Jump, run: &Run) -> Result<Landing, Stop> {
        let padded = self.tree.padded(jump.exponent(), self.store.nodes(), &mut self.threads[0].reserve)?;
        let (store, kernel) = (&self.store, &self.kernel);
        let terms = self.policy.terms(jump, affordable_threads(self.budget.left(), padded.level));
        let start = Instant::now();
        let pause = terms.time.map(|time| start + time);
        let poll = &|| {
            run.monitor.report_memory(store.capacity.bytes());
            run.is_interrupted() || pause.is_some_and(|time| Instant::now() >= time)
        };
        let outcome = Attempt { nodes: store.nodes(), kernel, jump, settings: &self.settings, poll }.run(
            padded.root,
            padded.level,
            &mut self.threads[..terms.threads],
            &mut self.workers,
        );
        self.in_progress = self.threads.iter_mut().flat_map(|state| state.in_progress.drain(..)).collect();
        let batches = std::mem::take(&mut self.threads[0].batches);
        let squares = self.threads.iter_mut().map(|state| std::mem::take(&mut state.squares)).sum();
        // Sharing divides the batches, so the first thread's stand for those that it would have had alone.
        self.policy.note_squares(&terms, squares, batches, start.elapsed());
        outcome.map(|result| Landing {
            tree: padded.middle(result),
            is_unchanged: padded.has_middle(result, self.store.nodes()),
        })
    }
}

impl Engine for HashLife {
    fn kind(&self) -> EngineKind {
        EngineKind::HashLife
    }

    fn advance(&mut self, run: &mut Run) -> Result<()> {
        loop {
            if self.tree.root == EMPTY {
                run.record(run.remaining());
                return Ok(());
            }
            if !self.store.list_nodes_with(&mut self.workers, self.policy.threads, || run.is_interrupted()) {
                return Ok(());
            }
            let odd = self.alternates && run.generation().is_odd();
            let (jump, start) = (self.policy.next_jump(&run.remaining(), odd), Instant::now());
            let outcome = self.attempt(jump, run);
            self.policy.note_attempt(jump, start.elapsed());
            match outcome {
                Ok(Landing { tree, .. }) if !self.could_save(&tree)? => self.stop_short_of(jump)?,
                Ok(Landing { tree, is_unchanged }) => {
                    check_level(tree.level.into()).map_err(|_| too_far())?;
                    self.tree = tree;
                    self.set_budget(self.budget);
                    self.in_progress.clear();
                    self.policy.note_landing(jump);
                    self.recall_helpers();
                    run.record(jump.generations());
                    if is_unchanged && jump.is_longer_than_base() {
                        run.skip_cycles(&jump.generations());
                    }
                }
                Err(_) if self.policy.abandons(jump) => {}
                Err(Stop::Full) if !run.monitor.is_cancelled() => self.make_room(jump, run)?,
                Err(_) => {}
            }
            if run.is_over() || run.is_interrupted() {
                return Ok(());
            }
        }
    }

    fn snapshot(&mut self, budget: Budget) -> Result<Cells> {
        self.export(budget)
    }

    fn population(&self) -> Int {
        population::population(self.store.nodes(), self.tree.root, self.tree.level, |words| {
            leaves::count(&self.kernel, words)
        })
    }

    fn bounds(&self) -> Option<Rect> {
        self.tree.bounds(self.store.nodes(), self.leaves)
    }

    fn memory(&self) -> u64 {
        self.store.capacity.bytes()
    }

    fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
        self.store.capacity.set_limit(share_for_store(budget.left(), self.tree.level));
    }

    fn seconds_per_generation(&self) -> Option<f64> {
        Some(self.policy.seconds_per_generation())
    }
}
