//! One rank's rows of a grid. Every rank calls these methods together, in the same order.

mod cells;

use std::ops::Range;

use super::link::Link;
use crate::engine::Setup;
use crate::engine::dense::{Layout, Plan, Rim, Strip, contents};
use crate::engine::workers::Workers;
use crate::error::Result;
use crate::rect::Rect;
use crate::rule::{Edges, Grid};

pub(super) struct Share {
    link: Link,
    setup: Setup,
    pub plan: Plan,
    /// None on a rank beyond the grid's last row.
    strips: Vec<Strip>,
    /// Each strip's rim as it is now, and the place for its next one.
    rims: Vec<Rim>,
    next_rims: Vec<Rim>,
    /// The top rim of the rank below, and the bottom rim of the rank above.
    borrowed: Rim,
    workers: Workers,
}

/// The ranks that hold any rows.
fn holders(link: Link, grid: Grid) -> usize {
    link.ranks.min(grid.height as usize)
}

fn rows_of(rank: usize, link: Link, grid: Grid) -> Range<usize> {
    let holders = holders(link, grid);
    let start = |rank: usize| (rank.min(holders) as u64 * u64::from(grid.height) / holders as u64) as usize;
    start(rank)..start(rank + 1)
}

impl Share {
    /// Empty rows, which [`generate`](Self::generate) or [`deal`](Self::deal) must fill.
    pub fn new(link: Link, setup: Setup) -> Result<Self> {
        let rows = rows_of(link.rank, link, setup.grid);
        let layout = Layout::new(setup.grid.width as usize, setup.kernel.lanes());
        let mut plan = Plan::new(layout, rows.len().max(1), setup.threads, usize::MAX);
        let margins = link.share([plan.margin as u64]);
        plan.margin = margins.iter().fold(plan.margin, |least, &[margin]| least.min(margin as usize));
        link.agree(setup.budget.check(plan.bytes(), "one rank's share of this grid"))?;
        let strips = if rows.is_empty() { Vec::new() } else { plan.strips(rows.start) };
        let words = vec![0; plan.margin * layout.words()];
        let borrowed = Rim { top: words.clone(), bottom: words };
        let (rims, next_rims) = (vec![borrowed.clone(); strips.len()], vec![borrowed.clone(); strips.len()]);
        let workers = Workers::new(plan.threads, &setup.settings);
        Ok(Self { link, setup, plan, strips, rims, next_rims, borrowed, workers })
    }

    /// The population and bounds of the whole grid.
    pub fn measure(&self) -> (u64, Option<Rect>) {
        let population = contents::population(&self.strips, self.plan.layout, &self.setup.kernel);
        let bounds = contents::bounds(&self.strips, self.plan.layout, self.setup.grid);
        let sides = bounds.map(|bounds| [bounds.right(), bounds.bottom(), bounds.x, bounds.y]);
        let [right, bottom, left, top] =
            sides.unwrap_or_default().map(|side| side.to_i64().unwrap_or(0) as u64);
        let mut all = self.link.share([population, left, top, right, bottom]);
        all.retain(|&[population, ..]| population > 0);
        let side = |index: usize| all.iter().map(move |facts| facts[index] as i64);
        let bounds = || {
            let (left, top) = (side(1).min()?, side(2).min()?);
            Some(Rect::new(left, top, side(3).max()? - left, side(4).max()? - top))
        };
        (all.iter().map(|facts| facts[0]).sum(), bounds())
    }

    /// Every rank's hash of its own rows.
    pub fn fingerprints(&self) -> Vec<[u64; 1]> {
        self.link.share([contents::fingerprint(&self.strips, self.plan.layout)])
    }

    /// Advances, and then cancels this rank's monitor if any rank's is cancelled.
    pub fn advance(&mut self, generations: u64, odd: bool) {
        let margin = self.plan.margin as u64;
        for done in (0..generations).step_by(self.plan.margin) {
            self.run_round(margin.min(generations - done) as usize, odd ^ (done % 2 == 1));
        }
        let monitor = &self.setup.settings.monitor;
        let cancelled = self.link.share([monitor.is_cancelled().into()]).contains(&[1]);
        if cancelled && self.link.rank == 0 {
            monitor.cancel();
        }
    }

    /// Runs the inner strips while the outermost rims travel, and then the two strips that need them.
    fn run_round(&mut self, generations: usize, odd: bool) {
        let (link, kernel, rims) = (self.link, &self.setup.kernel, &self.rims);
        let (Some(first), Some(last)) = (rims.first(), rims.last()) else { return };
        let (wraps, holders) = (self.setup.grid.edges != Edges::Dead, holders(link, self.setup.grid));
        let above = (wraps || link.rank > 0).then_some((link.rank + holders - 1) % holders);
        let below = (wraps || link.rank + 1 < holders).then_some((link.rank + 1) % holders);
        let run = |(index, (strip, rim)): (usize, (&mut Strip, &mut Rim)), borrowed: Option<&Rim>| {
            let upper = rims.get(index.wrapping_sub(1)).or(above.and(borrowed));
            let lower = rims.get(index + 1).or(below.and(borrowed));
            strip.advance(kernel, Rim::facing([upper, lower]), wraps, generations, odd);
            strip.lend(rim);
        };
        let mut inner = self.strips.iter_mut().zip(&mut self.next_rims).enumerate();
        let outer = [inner.next(), inner.next_back()].into_iter().flatten();
        let (own, borrowed) = ([&first.top[..], &last.bottom[..]], &mut self.borrowed);
        if let Some(pool) = self.workers.pool() {
            pool.in_place_scope(move |scope| {
                inner.for_each(|strip| scope.spawn(move |_| run(strip, None)));
                link.swap_rims([above, below], own, borrowed, |_| ());
                let borrowed = &*borrowed;
                outer.for_each(|strip| scope.spawn(move |_| run(strip, Some(borrowed))));
            });
        } else {
            link.swap_rims([above, below], own, borrowed, |swap| {
                for strip in inner {
                    run(strip, None);
                    swap.poll();
                }
            });
            outer.for_each(|strip| run(strip, Some(borrowed)));
        }
        std::mem::swap(&mut self.rims, &mut self.next_rims);
    }
}
