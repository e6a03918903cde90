//! Steps every cell of a finite grid, at the speed of the vector units.

pub(crate) mod contents;
mod layout;
mod seams;
mod strip;

use std::time::{Duration, Instant};

pub(crate) use layout::Layout;
use rayon::prelude::*;
use seams::Seams;
pub(crate) use strip::{Rim, Strip};

use super::kernel::Kernel;
use super::workers::Workers;
use super::{Engine, EngineKind, Run, Setup, Stepper};
use crate::memory::Budget;
use crate::pattern::Cells;
use crate::rule::{Edges, Grid};
use crate::{Error, Int, Rect, Result};

/// A strip of this size stays in a core's second-level cache.
const CACHED_BYTES: usize = 512 << 10;
/// Below this height, margins and the start of each sweep cost more than the cache saves.
const MIN_CACHED_ROWS: usize = 512;
/// A margin adds its own height to a strip's work, so it is kept to this fraction of the strip.
const ROWS_PER_MARGIN_ROW: usize = 48;
const MAX_MARGIN: usize = 32;
/// Cell updates in one round below which another thread costs more than it gives.
const WORK_PER_THREAD: usize = 1 << 21;
/// Cell updates in one step, so that a small grid does not look at the clock every generation.
const WORK_PER_STEP: u64 = 1 << 29;
/// Nothing can stop a round, so on a huge grid it is shortened to about this.
const LONGEST_ROUND: Duration = Duration::from_millis(400);

/// How a grid is cut into strips.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    pub layout: Layout,
    height: usize,
    strips: usize,
    pub margin: usize,
    pub threads: usize,
}

impl Plan {
    /// Strips for `height` rows, on up to `threads` threads and with at most `max_margin` rows of margin.
    pub fn new(layout: Layout, height: usize, threads: usize, max_margin: usize) -> Self {
        let cached = height.div_ceil((CACHED_BYTES / (8 * layout.words())).max(MIN_CACHED_ROWS));
        let with_threads = |threads: usize| {
            let strips = cached.next_multiple_of(threads).min(height);
            let margin = (height / strips / ROWS_PER_MARGIN_ROW).clamp(1, max_margin.min(MAX_MARGIN));
            Self { layout, height, strips, margin, threads }
        };
        let keeps_busy = |plan: &Self| {
            (64 * layout.words() * plan.margin).saturating_mul(height / plan.threads) >= WORK_PER_THREAD
        };
        (2..=threads).rev().map(with_threads).find(keeps_busy).unwrap_or(with_threads(1))
    }

    pub fn bytes(self) -> u64 {
        Strip::bytes(self.layout, self.height.div_ceil(self.strips), self.margin)
            .saturating_mul(self.strips as u64)
    }

    /// Empty strips whose first row is the grid's row `top`.
    pub fn strips(self, top: usize) -> Vec<Strip> {
        let start = |strip: usize| top + (strip as u64 * self.height as u64 / self.strips as u64) as usize;
        (0..self.strips)
            .map(|strip| Strip::new(self.layout, start(strip)..start(strip + 1), self.margin))
            .collect()
    }
}

pub(crate) struct Dense {
    kernel: Kernel,
    grid: Grid,
    plan: Plan,
    strips: Vec<Strip>,
    /// Each strip's rim as it is now, and the place for its next one.
    rims: Vec<Rim>,
    next_rims: Vec<Rim>,
    /// Only where edges are twisted or shifted.
    seams: Option<Seams>,
    /// The generations in a round, up to the margin.
    round: usize,
    workers: Workers,
}

impl Dense {
    /// The bytes that this grid would take.
    pub fn bytes(setup: &Setup) -> u64 {
        Self::plan(setup).bytes().saturating_add(Seams::bytes(setup.grid))
    }

    fn plan(setup: &Setup) -> Plan {
        let layout = Layout::new(setup.grid.width as usize, setup.kernel.lanes());
        let max_margin = if Seams::are_needed(setup.grid) { 1 } else { MAX_MARGIN };
        Plan::new(layout, setup.grid.height as usize, setup.threads, max_margin)
    }

    pub fn new(cells: &Cells, setup: &Setup) -> Result<Self> {
        let grid = setup.grid;
        if !grid.is_finite() {
            return Err(Error::unsupported(
                "the dense engine needs a finite grid, such as B3/S23:T1000,1000; the tiles engine runs any grid",
            ));
        }
        let what = "this grid, on the dense engine (the tiles engine stores only what lives),";
        setup.budget.less(cells.memory()).check(Self::bytes(setup), what)?;
        let plan = Self::plan(setup);
        let mut strips = plan.strips(0);
        contents::import(&mut strips, plan.layout, grid, cells)?;
        let mut rims = vec![Rim::default(); strips.len()];
        strips.iter().zip(&mut rims).for_each(|(strip, rim)| strip.lend(rim));
        Ok(Self {
            kernel: setup.kernel.clone(),
            grid,
            plan,
            seams: Seams::are_needed(grid).then(|| Seams::new(grid, plan.layout, &strips)),
            strips,
            next_rims: rims.clone(),
            rims,
            round: 1,
            workers: Workers::new(plan.threads),
        })
    }

    /// Exchanges margins and runs every strip for `generations`.
    fn run_round(&mut self, generations: usize, odd: bool, parallel: bool) {
        let (kernel, rims, count) = (&self.kernel, &self.rims, self.strips.len());
        let wraps = self.grid.edges != Edges::Dead;
        let neighbours = |index: usize| {
            let above = (wraps || index > 0).then(|| &rims[(index + count - 1) % count].bottom[..]);
            [above, (wraps || index + 1 < count).then(|| &rims[(index + 1) % count].top[..])]
        };
        if let Some(seams) = &self.seams {
            for (index, strip) in self.strips.iter_mut().enumerate() {
                let [above, below] = neighbours(index);
                strip.borrow(above, below);
            }
            seams.join(&mut self.strips, kernel);
        }
        let joined = self.seams.is_some();
        let run = |(index, (strip, rim)): (usize, (&mut Strip, &mut Rim))| {
            if joined {
                strip.sweep(kernel, 1, odd);
            } else {
                strip.advance(kernel, neighbours(index), wraps, generations, odd);
            }
            strip.lend(rim);
        };
        if parallel {
            self.strips.par_iter_mut().zip(&mut self.next_rims).enumerate().with_max_len(1).for_each(run);
        } else {
            self.strips.iter_mut().zip(&mut self.next_rims).enumerate().for_each(run);
        }
        std::mem::swap(&mut self.rims, &mut self.next_rims);
    }
}

impl Stepper for Dense {
    fn step(&mut self, at_most: u64, odd: bool) -> Result<u64> {
        let (round, start) = (self.round as u64, Instant::now());
        let work = (64 * self.plan.layout.words() as u64).saturating_mul(self.plan.height as u64 + 64);
        let generations = (WORK_PER_STEP / work).max(1).next_multiple_of(round).min(at_most);
        let pool = self.workers.pool();
        let mut run = |parallel| {
            for done in (0..generations).step_by(round as usize) {
                self.run_round(round.min(generations - done) as usize, odd ^ (done % 2 == 1), parallel);
            }
        };
        match pool {
            Some(pool) => pool.install(|| run(true)),
            None => run(false),
        }
        let affordable = LONGEST_ROUND.div_duration_f64(start.elapsed()) * generations as f64;
        self.round = (affordable as usize).clamp(1, self.plan.margin);
        Ok(generations)
    }
}

impl Engine for Dense {
    fn kind(&self) -> EngineKind {
        EngineKind::Dense
    }

    fn advance(&mut self, run: &mut Run) -> Result<()> {
        run.in_steps(self)
    }

    fn snapshot(&mut self, budget: Budget) -> Result<Cells> {
        contents::export(&self.strips, self.plan.layout, self.grid, budget.less(self.memory()))
    }

    fn population(&self) -> Int {
        contents::population(&self.strips, self.plan.layout, &self.kernel).into()
    }

    fn bounds(&self) -> Option<Rect> {
        contents::bounds(&self.strips, self.plan.layout, self.grid)
    }

    fn memory(&self) -> u64 {
        self.plan.bytes() + Seams::bytes(self.grid)
    }

    fn fingerprint(&self) -> Option<u64> {
        Some(contents::fingerprint(&self.strips, self.plan.layout))
    }
}
