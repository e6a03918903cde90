//! The engine that rank 0 holds for a grid that is split over all ranks.

use std::hash::BuildHasher;
use std::sync::MutexGuard;
use std::time::Instant;

use rustc_hash::FxBuildHasher;

use super::allowance::Allowance;
use super::link::Link;
use super::message::{Order, Reader, Writer};
use super::share::Share;
use super::{Channel, Cluster};
use crate::engine::auto::CycleFinder;
use crate::engine::step_length::StepLength;
use crate::engine::{Engine, Run, Setup, Stepper};
use crate::error::{Error, Result};
use crate::int::Int;
use crate::memory::Budget;
use crate::monitor::Monitor;
use crate::pattern::{Cells, Pattern};
use crate::rect::Rect;
use crate::settings::{EngineKind, Settings};
use crate::soup::Soup;

/// Takes a rank's part in [`Order::Start`]. Only rank 0 has any `cells`.
pub(super) fn start(link: Link, order: &mut Reader, cells: &Cells, monitor: &Monitor) -> Result<Share> {
    let (rule, instruction_set, allowed) = (order.text(), order.text(), Allowance::of(link, order.words()));
    let soup = (order.word() == 1).then(|| Soup::from_words(order.words()));
    let setup = || {
        let settings = Settings {
            threads: allowed.threads,
            max_memory: allowed.max_memory,
            // Rims are exchanged as they lie in memory, so all ranks need vectors of one width.
            instruction_set: instruction_set.parse()?,
            monitor: monitor.clone(),
            ..Settings::default()
        };
        Setup::new(&rule.parse()?, &settings)
    };
    let mut share = Share::new(link, link.agree(setup())?)?;
    match soup {
        Some(soup) => share.generate(soup)?,
        None => share.deal(cells)?,
    }
    Ok(share)
}

/// Steps all ranks together. Its population and bounds are those of the last [`measure`](Self::measure).
struct Ranks {
    cluster: Cluster,
    /// Which of the cluster's grids this is.
    serial: u64,
    share: Share,
    step_length: StepLength,
    measured: (u64, Option<Rect>),
}

impl Ranks {
    /// Sends `order` to the other ranks. This rank must do its own part while it holds the channel.
    fn give(cluster: &Cluster, serial: u64, order: Writer) -> Result<MutexGuard<'_, Channel>> {
        let channel = cluster.channel()?;
        if channel.grids != serial {
            return Err(Error::unsupported("the ranks have dropped this grid for a newer one"));
        }
        channel.give(order);
        Ok(channel)
    }

    fn measure(&mut self) -> Result<()> {
        let _channel = Self::give(&self.cluster, self.serial, Writer::order(Order::Measure))?;
        self.measured = self.share.measure();
        Ok(())
    }
}

impl Stepper for Ranks {
    fn step(&mut self, at_most: u64, odd: bool) -> Result<u64> {
        let (generations, start) = (self.step_length.generations.min(at_most), Instant::now());
        let order = Writer::order(Order::Advance).words([generations, odd.into()]);
        let _channel = Self::give(&self.cluster, self.serial, order)?;
        self.share.advance(generations, odd);
        self.step_length.learn(generations, start.elapsed());
        Ok(generations)
    }
}

impl Engine for Ranks {
    fn kind(&self) -> EngineKind {
        EngineKind::Dense
    }

    fn advance(&mut self, run: &mut Run) -> Result<()> {
        self.advance_in_steps(run)
    }

    fn snapshot(&mut self, budget: Budget) -> Result<Cells> {
        let _channel = Self::give(&self.cluster, self.serial, Writer::order(Order::Gather))?;
        self.share.gather(budget.less(self.memory()))
    }

    fn population(&self) -> Int {
        self.measured.0.into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.measured.1.clone()
    }

    fn memory(&self) -> u64 {
        self.share.plan.bytes()
    }

    fn fingerprint(&self) -> Option<u64> {
        let _channel = Self::give(&self.cluster, self.serial, Writer::order(Order::Fingerprint)).ok()?;
        Some(FxBuildHasher.hash_one(self.share.fingerprints()))
    }
}

/// Measures after each advance, so that asking for the population cannot fail, and skips cycles as a
/// single process would.
pub(super) struct Split {
    ranks: Ranks,
    /// Only if the choice of engine was left open.
    cycles: Option<CycleFinder>,
    budget: Budget,
}

impl Split {
    /// Starts from `soup` if there is one, and otherwise from the cells of `pattern`.
    pub fn new(
        cluster: &Cluster,
        pattern: &Pattern,
        soup: Option<Soup>,
        settings: &Settings,
    ) -> Result<Self> {
        let order = Writer::order(Order::Start)
            .text(&pattern.rule().to_string())
            .text(&settings.instruction_set.to_string())
            .words(Allowance::to_words(settings.threads, settings.max_memory))
            .words([soup.is_some().into()])
            .words(soup.into_iter().flat_map(Soup::to_words));
        let mut channel = cluster.channel()?;
        channel.grids += 1;
        let share = start(channel.link, &mut channel.give(order), &pattern.cells, &settings.monitor)?;
        let (serial, step_length) = (channel.grids, StepLength::new(share.plan.margin));
        drop(channel);
        let mut ranks = Ranks { cluster: cluster.clone(), serial, share, step_length, measured: (0, None) };
        ranks.measure()?;
        let cycles = (settings.engine == EngineKind::Auto).then(|| CycleFinder::new(pattern.generation()));
        Ok(Self { ranks, cycles, budget: Budget::new(settings.max_memory) })
    }
}

impl Engine for Split {
    fn kind(&self) -> EngineKind {
        self.ranks.kind()
    }

    fn advance(&mut self, run: &mut Run) -> Result<()> {
        loop {
            match &mut self.cycles {
                Some(cycles) => cycles.advance(&mut self.ranks, run, self.budget)?,
                None => self.ranks.advance(run)?,
            }
            if run.is_over() || run.is_interrupted() {
                return self.ranks.measure();
            }
        }
    }

    fn snapshot(&mut self, budget: Budget) -> Result<Cells> {
        self.ranks.snapshot(budget)
    }

    fn population(&self) -> Int {
        self.ranks.population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.ranks.bounds()
    }

    fn memory(&self) -> u64 {
        self.ranks.memory()
    }
}
