//! The engine that rank 0 holds for a grid that is split over all ranks.

use std::hash::BuildHasher;
use std::sync::MutexGuard;

use life_engines::auto::CycleFinder;
use life_engines::settings::{EngineKind, Settings};
use life_engines::step_length::StepLength;
use life_engines::{Engine, Run, Setup, Stepper};
use life_model::cells::{Builder, Cells};
use life_model::clock::Instant;
use life_model::error::{Error, Result};
use life_model::int::Int;
use life_model::memory::Budget;
use life_model::rect::Rect;
use life_patterns::pattern::Pattern;
use life_patterns::soup::Soup;
use rustc_hash::FxBuildHasher;

use super::allowance::Allowance;
use super::channel::{Channel, ChannelState};
use super::message::{GridOrder, Order};
use super::share::{Share, SharePlan};

/// Steps all ranks together. Its population and bounds are those of the last [`measure`](Self::measure).
struct Ranks {
    channel: Channel,
    /// Which of the cluster's grids this is.
    serial: u64,
    share: Share,
    step_length: StepLength,
    measured: (u64, Option<Rect>),
}

impl Ranks {
    /// Sends `order` to the other ranks. This rank must do its own part while it holds the channel.
    fn give(channel: &Channel, serial: u64, order: Order) -> Result<MutexGuard<'_, ChannelState>> {
        let channel = channel.lock()?;
        if channel.grids != serial {
            return Err(Error::unsupported("the ranks have dropped this grid for a newer one"));
        }
        channel.link.give(&order);
        Ok(channel)
    }

    fn measure(&mut self) -> Result<()> {
        let _channel = Self::give(&self.channel, self.serial, Order::Measure)?;
        self.measured = self.share.measure();
        Ok(())
    }
}

impl Stepper for Ranks {
    fn step(&mut self, at_most: u64, odd: bool) -> Result<u64> {
        let (generations, start) = (self.step_length.generations.min(at_most), Instant::now());
        let _channel = Self::give(&self.channel, self.serial, Order::Advance { generations, odd })?;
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
        let _channel = Self::give(&self.channel, self.serial, Order::Gather)?;
        self.share.gather(budget.less(self.memory()))
    }

    fn population(&self) -> Int {
        self.measured.0.into()
    }

    fn bounds(&self) -> Option<Rect> {
        self.measured.1.clone()
    }

    fn memory(&self) -> u64 {
        self.share.stack.plan.bytes()
    }

    fn fingerprint(&self) -> Option<u64> {
        let _channel = Self::give(&self.channel, self.serial, Order::Fingerprint).ok()?;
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
        channel: &Channel,
        pattern: &Pattern,
        soup: Option<Soup>,
        settings: &Settings,
    ) -> Result<Self> {
        Self::after(channel, pattern, soup, settings, || ())
    }

    /// Calls `make_room` once every rank has agreed that the new grid fits.
    fn after(
        channel: &Channel,
        pattern: &Pattern,
        soup: Option<Soup>,
        settings: &Settings,
        make_room: impl FnOnce(),
    ) -> Result<Self> {
        let order = GridOrder {
            rule: pattern.rule().into(),
            instruction_set: settings.instruction_set.to_string(),
            allowance: Allowance::new(settings),
            soup: soup.map(Into::into),
        };
        let grid = pattern.rule().grid();
        let snapshot = Builder::most_bytes(grid.width.into(), grid.height.into());
        let saving = settings.room_to_save.then(|| settings.limits.budget().less(snapshot));
        let mut state = channel.lock()?;
        state.link.give(&Order::Start(order.clone()));
        let plan = SharePlan::agree(state.link, &order, saving, &settings.limits.monitor)?;
        state.grids += 1;
        make_room();
        let (serial, share) = (state.grids, plan.fill(&pattern.cells)?);
        drop(state);
        let step_length = StepLength::new(share.stack.plan.margin);
        let mut ranks = Ranks { channel: channel.clone(), serial, share, step_length, measured: (0, None) };
        ranks.measure()?;
        let cycles = (settings.engine == EngineKind::Auto).then(|| CycleFinder::new(pattern.generation()));
        Ok(Self { ranks, cycles, budget: settings.limits.budget() })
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

    fn successor(
        &mut self,
        cells: &Cells,
        generation: &Int,
        setup: &Setup,
    ) -> Option<Result<Box<dyn Engine>>> {
        let pattern = &Pattern::default()
            .with_rule(setup.rule.clone())
            .with_generation(generation)
            .with_cells(cells.clone());
        let settings = &setup.settings;
        let Ranks { channel, share, .. } = &mut self.ranks;
        let split = || {
            Ok(Box::new(Self::after(channel, pattern, None, settings, || share.stack.strips.clear())?) as _)
        };
        let rule = pattern.rule();
        (rule.grid().is_torus_or_box() && rule.phases("a rank").is_ok()).then(split)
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
