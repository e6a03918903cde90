//! Gosper's HashLife: equal squares are stored once, and each remembers its own future.
//!
//! A run is a series of jumps that double in length. A jump that is stopped, for lack of room or of time,
//! leaves its finished parts in the cache, so it is simply started again and soon finds its place.

mod attempt;
mod collect;
mod jump;
mod node;
mod nodes;
mod pages;
mod recursion;
mod store;
mod team;
mod tree;

use std::time::{Duration, Instant};

use attempt::{Attempt, Stop, ThreadState};
use collect::{Keep, collect};
use jump::Jump;
use node::{EMPTY, Id};
use store::{Full, Store};
use tree::{Import, Tree};

use super::kernel::Kernel;
use super::{Engine, Run, Setup};
use crate::error::{Error, ErrorKind, Result};
use crate::int::Int;
use crate::memory::Budget;
use crate::pattern::{Cells, MAX_LEVEL, check_level};
use crate::rect::Rect;
use crate::settings::EngineKind;

/// Other threads are started for a jump that has taken this long, or follows one that did.
const WIDE_WORTH_SHARING: Duration = Duration::from_micros(500);
/// The same for a jump whose batches are small, where threads mostly wait for each other.
const NARROW_WORTH_SHARING: Duration = Duration::from_millis(30);
/// The least average batch that counts as wide.
const WIDE_BATCH: usize = 24;
/// Jumps stop doubling when one takes this long, and longer than `PATIENCE` allows, so that an
/// interrupted run has most of its work to show.
const SLOW_JUMP: Duration = Duration::from_millis(500);
/// A slow jump may take this share of all the time so far.
const PATIENCE: f64 = 0.15;
/// If a collection leaves the store fuller than this, the jump is too long for the memory.
const CRAMPED: f64 = 0.9;
/// The exponent of the shortest full jump.
const MIN_EXPONENT: u32 = 4;
/// Every jump walks the upper levels of the tree, which is most of the cost of a short one. So a run boldly
/// starts with jumps of this exponent, and goes back to the shortest if one takes longer than `BOLD_JUMP`.
const BOLD_EXPONENT: u32 = 10;
const BOLD_JUMP: Duration = Duration::from_millis(100);
const WHAT: &str = "the pattern, on the hashlife engine,";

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
    kernel: Kernel,
    /// Whether the rule differs between even and odd generations.
    alternates: bool,
    store: Store,
    tree: Tree,
    /// One for each thread.
    threads: Vec<ThreadState>,
    pins: bool,
    /// The squares that the last attempt left unfinished, which a collection must keep.
    in_progress: Vec<Id>,
    /// The exponent of the longest jump to try next.
    reach: u32,
    /// Whether a jump may go beyond the reach, up to `BOLD_EXPONENT`.
    is_bold: bool,
    /// The time spent on the unfinished jump, on the last finished one, and on all.
    this_jump: Duration,
    last_jump: Duration,
    all_jumps: Duration,
    /// The generations in the last finished jump, and in the unfinished one.
    lengths: [f64; 2],
    /// Whether the last attempt had large batches.
    is_wide: bool,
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
        // The rest is for the collector's marks, and for counting the population.
        let mut store = Store::new(setup.budget.left() / 16 * 15)?;
        let mut threads = vec![ThreadState::default(); setup.threads];
        let mut import =
            Import { store: &mut store, reserve: &mut threads[0].reserve, memo: Default::default() };
        let root = import.quad(&cells.root, cells.level).map_err(|Full| setup.budget.exceeded(WHAT))?;
        Ok(Self {
            kernel: setup.kernel.clone(),
            alternates: setup.phases[0] != setup.phases[1],
            store,
            tree: Tree { root, level: cells.level, x: cells.x.clone(), y: cells.y.clone() },
            threads,
            pins: setup.settings.pin_threads,
            in_progress: Vec::new(),
            reach: MIN_EXPONENT,
            is_bold: true,
            this_jump: Duration::ZERO,
            last_jump: Duration::ZERO,
            all_jumps: Duration::ZERO,
            lengths: [1.0; 2],
            is_wide: true,
            budget: setup.budget,
        })
    }

    /// The low bits of the count go first, while the pattern is smallest. That also makes jumps double.
    fn next_jump(&self, run: &Run) -> Jump {
        let (remaining, odd) = (run.remaining(), self.alternates && run.generation().is_odd());
        let reach = if self.is_bold { self.reach.max(BOLD_EXPONENT) } else { self.reach };
        match remaining.low_bits(MIN_EXPONENT) {
            0 => Jump::long((MIN_EXPONENT..reach).find(|&bit| remaining.bit(bit)).unwrap_or(reach), odd),
            generations => Jump::short(generations, odd),
        }
    }

    /// Works on a jump until it is done or must stop.
    fn attempt(&mut self, jump: Jump, run: &Run) -> Result<Landing, Stop> {
        let padded = self.tree.padded(jump.exponent(), self.store.nodes(), &mut self.threads[0].reserve)?;
        let (store, kernel) = (&self.store, &self.kernel);
        let (could_share, time) = (self.threads.len() > 1, self.this_jump.max(self.last_jump));
        let patience = if self.is_wide { WIDE_WORTH_SHARING } else { NARROW_WORTH_SHARING };
        let shares = could_share && time >= patience;
        let pauses = [(could_share && !shares, patience), (jump.exponent() > self.reach, BOLD_JUMP)];
        let pause = pauses.into_iter().filter_map(|(applies, time)| applies.then_some(time)).min();
        let pause = pause.map(|time| Instant::now() + time.saturating_sub(self.this_jump));
        let poll = &|| {
            run.monitor.report_memory(store.bytes());
            run.is_interrupted() || pause.is_some_and(|time| Instant::now() >= time)
        };
        let size = if shares { self.threads.len() } else { 1 };
        let outcome = Attempt { nodes: store.nodes(), kernel, jump, pins: self.pins, poll }.run(
            padded.root,
            padded.level,
            &mut self.threads[..size],
        );
        self.in_progress = self.threads.iter_mut().flat_map(|state| state.in_progress.drain(..)).collect();
        let ThreadState { squares, batches, .. } = &mut self.threads[0];
        // Sharing divides the batches.
        self.is_wide = std::mem::take(squares) * size >= WIDE_BATCH * std::mem::take(batches);
        outcome.map(|result| Landing {
            tree: padded.middle(result),
            is_unchanged: padded.has_middle(result, self.store.nodes()),
        })
    }

    fn finish_jump(&mut self, jump: Jump, tree: Tree) {
        self.tree = tree;
        self.in_progress.clear();
        self.last_jump = std::mem::take(&mut self.this_jump);
        self.all_jumps += self.last_jump;
        self.lengths[0] = self.lengths[1];
        if self.last_jump < SLOW_JUMP.max(self.all_jumps.mul_f64(PATIENCE)) {
            self.reach = self.reach.max(jump.exponent() + 1);
        } else {
            (self.reach, self.is_bold) = (jump.exponent(), false);
        }
    }

    fn collect(&mut self, keep: Keep) -> Result<()> {
        self.threads.iter_mut().for_each(|state| self.store.cancel(&mut state.reserve));
        collect(&mut self.store, &mut self.tree.root, &mut self.in_progress, keep)
    }

    /// Enlarges the table, or else collects, or else shortens the jump.
    fn make_room(&mut self, jump: Jump) -> Result<()> {
        self.threads.iter_mut().for_each(|state| self.store.cancel(&mut state.reserve));
        if self.store.grow()? {
            return Ok(());
        }
        self.collect(Keep::Caches)?;
        if self.store.has_room(CRAMPED, self.threads.len()) {
            return Ok(());
        }
        self.in_progress.clear();
        if self.threads.len() > 1 {
            self.threads.truncate(1);
        } else if jump.exponent() > MIN_EXPONENT {
            (self.reach, self.is_bold) = (self.reach.min(jump.exponent() - 1), false);
        } else {
            return Err(self.budget.exceeded(WHAT));
        }
        self.collect(Keep::Caches)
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
            let (jump, start) = (self.next_jump(run), Instant::now());
            self.lengths[1] = jump.generations().to_f64();
            let outcome = self.attempt(jump, run);
            self.this_jump += start.elapsed();
            match outcome {
                Ok(Landing { tree, is_unchanged }) => {
                    check_level(tree.level.into()).map_err(|_| too_far())?;
                    self.finish_jump(jump, tree);
                    run.record(jump.generations());
                    if is_unchanged && jump.exponent() > MIN_EXPONENT {
                        run.skip_cycles(&jump.generations());
                    }
                }
                Err(_) if jump.exponent() > self.reach && self.this_jump >= BOLD_JUMP => {
                    (self.is_bold, self.this_jump) = (false, Duration::ZERO);
                }
                Err(Stop::Full) if !run.monitor.is_cancelled() => self.make_room(jump)?,
                Err(_) => {}
            }
            if run.is_over() || run.is_interrupted() {
                return Ok(());
            }
        }
    }

    fn snapshot(&mut self, budget: Budget) -> Result<Cells> {
        match self.tree.export(self.store.nodes(), budget.less(self.memory())) {
            Err(error) if error.kind() == ErrorKind::OutOfMemory => {
                self.collect(Keep::Nothing)?;
                self.tree.export(self.store.nodes(), budget.less(self.memory()))
            }
            outcome => outcome,
        }
    }

    fn population(&self) -> Int {
        self.tree.population(self.store.nodes(), |words| self.kernel.count(words))
    }

    fn bounds(&self) -> Option<Rect> {
        self.tree.bounds(self.store.nodes())
    }

    fn memory(&self) -> u64 {
        self.store.bytes()
    }

    fn seconds_per_generation(&self) -> Option<f64> {
        let [last, this] = self.lengths;
        Some((self.last_jump.as_secs_f64() / last).max(self.this_jump.as_secs_f64() / this))
    }
}
