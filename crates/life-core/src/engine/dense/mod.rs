//! Steps every cell of a finite grid, at the speed of the vector units.

pub(crate) mod contents;
mod layout;
mod plan;
mod relay;
mod seams;
mod strip;

use std::sync::{PoisonError, RwLock};
use std::time::{Duration, Instant};

pub(crate) use layout::Layout;
pub(crate) use plan::Plan;
use rayon::prelude::*;
use seams::Seams;
pub(crate) use strip::{Rim, Strip};

use super::kernel::Kernel;
use super::workers::Workers;
use super::{Engine, Run, Setup, Stepper};
use crate::error::{Error, Result};
use crate::int::Int;
use crate::memory::Budget;
use crate::pattern::{Block, Cells};
use crate::rect::Rect;
use crate::rule::{Edges, Grid};
use crate::settings::EngineKind;

/// About how long a step lasts. Threads wait for each other at its end, so it is longer with several.
const STEP: Duration = Duration::from_millis(2);
const SHARED_STEP: Duration = Duration::from_millis(16);
/// Nothing can stop a round, so on a huge grid it is shortened to about this.
const LONGEST_ROUND: Duration = Duration::from_millis(400);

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
    /// The seconds that a generation took in the last step.
    pace: f64,
    /// The time spent stepping. No step is planned longer, so that a brief trial stays brief.
    age: Duration,
    workers: Workers,
}

impl Dense {
    /// The most bytes that this grid would take.
    pub fn bytes(setup: &Setup) -> u64 {
        Self::plan(setup, &setup.kernel).bytes().saturating_add(Seams::bytes(setup.grid))
    }

    /// How many 64×64 blocks would take as much memory.
    pub fn blocks(setup: &Setup) -> u64 {
        Self::bytes(setup) / size_of::<Block>() as u64
    }

    fn plan(setup: &Setup, kernel: &Kernel) -> Plan {
        let layout = Layout::new(setup.grid.width as usize, kernel.lanes());
        let max_margin = if Seams::are_needed(setup.grid) { 1 } else { usize::MAX };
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
        let kernel = match setup.settings.instruction_set.narrower_for(grid.width) {
            Some(set) => Kernel::new(set, &setup.phases)?,
            None => setup.kernel.clone(),
        };
        let plan = Self::plan(setup, &kernel);
        let mut strips = plan.strips(0);
        contents::import(&mut strips, plan.layout, grid, cells)?;
        let mut rims = vec![Rim::default(); strips.len()];
        strips.iter().zip(&mut rims).for_each(|(strip, rim)| strip.lend(rim));
        Ok(Self {
            kernel,
            grid,
            plan,
            seams: Seams::are_needed(grid).then(|| Seams::new(grid, plan.layout, &strips)),
            strips,
            next_rims: rims.clone(),
            rims,
            pace: f64::INFINITY,
            age: Duration::ZERO,
            workers: Workers::new(plan.threads, &setup.settings),
        })
    }

    /// Exchanges margins and runs every strip for `generations`.
    fn run_round(&mut self, generations: usize, odd: bool, parallel: bool) {
        let (kernel, rims) = (&self.kernel, &self.rims);
        let wraps = self.grid.edges != Edges::Dead;
        let neighbours = |index: usize| Rim::facing(beside(index, rims, wraps));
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

    /// Runs a torus or a box for `generations`, `round` at a time, on the current pool.
    fn run_relay(&mut self, generations: u64, round: u64, odd: bool) {
        let (kernel, wraps) = (&self.kernel, self.grid.edges != Edges::Dead);
        let rounds = generations.div_ceil(round);
        // The relay's order means that nobody waits for these locks.
        let strips: Vec<_> = self.strips.iter_mut().map(RwLock::new).collect();
        let rims = [&mut self.rims, &mut self.next_rims]
            .map(|rims| Vec::from_iter(rims.iter_mut().map(RwLock::new)));
        relay::run(strips.len(), rounds, |index, number| {
            let (done, now) = (number * round, number as usize % 2);
            let mut strip = strips[index].write().unwrap_or_else(PoisonError::into_inner);
            let lent = beside(index, &rims[now], wraps)
                .map(|rim| Some(rim?.read().unwrap_or_else(PoisonError::into_inner)));
            let margins = Rim::facing(lent.each_ref().map(|rim| rim.as_deref().map(|rim| &**rim)));
            let length = round.min(generations - done) as usize;
            strip.advance(kernel, margins, wraps, length, odd ^ (done % 2 == 1));
            strip.lend(&mut rims[1 - now][index].write().unwrap_or_else(PoisonError::into_inner));
        });
        if rounds % 2 == 1 {
            std::mem::swap(&mut self.rims, &mut self.next_rims);
        }
    }
}

/// The items for the strips above and below strip `index`, or `None` at a dead edge.
fn beside<T>(index: usize, items: &[T], wraps: bool) -> [Option<&T>; 2] {
    let above = items[..index].last().or(items.last().filter(|_| wraps));
    [above, items.get(index + 1).or(items.first().filter(|_| wraps))]
}

impl Stepper for Dense {
    fn step(&mut self, at_most: u64, odd: bool) -> Result<u64> {
        let (pool, start) = (self.workers.pool(), Instant::now());
        let fitting = |time: Duration| ((time.as_secs_f64() / self.pace) as u64).max(1);
        let round = fitting(LONGEST_ROUND).min(self.plan.margin as u64);
        let generations = fitting(self.age.min(if pool.is_some() { SHARED_STEP } else { STEP }))
            .next_multiple_of(round)
            .min(at_most);
        let run_rounds = |dense: &mut Self, parallel| {
            for done in (0..generations).step_by(round as usize) {
                dense.run_round(round.min(generations - done) as usize, odd ^ (done % 2 == 1), parallel);
            }
        };
        match pool {
            Some(pool) if self.seams.is_none() => pool.install(|| self.run_relay(generations, round, odd)),
            Some(pool) => pool.install(|| run_rounds(self, true)),
            None => run_rounds(self, false),
        }
        // A coarse clock may show no time at all.
        let time = start.elapsed().max(Duration::from_micros(1));
        (self.pace, self.age) = (time.as_secs_f64() / generations as f64, self.age + time);
        Ok(generations)
    }
}

impl Engine for Dense {
    fn kind(&self) -> EngineKind {
        EngineKind::Dense
    }

    fn advance(&mut self, run: &mut Run) -> Result<()> {
        self.advance_in_steps(run)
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
