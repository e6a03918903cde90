//! One rank's rows of a grid. Every rank calls these methods together, in the same order.

mod cells;

use std::ops::Range;

use life_engines::Setup;
use life_engines::dense::stack::{Stack, rounds};
use life_engines::dense::{Layout, Plan, Rim, contents};
use life_engines::settings::Settings;
use life_engines::workers::Workers;
use life_kernel::Kernel;
use life_model::cells::Cells;
use life_model::error::Result;
use life_model::limits::Limits;
use life_model::memory::Budget;
use life_model::monitor::Monitor;
use life_model::rect::Rect;
use life_model::rule::{Edges, Grid};
use life_patterns::soup::Soup;

use super::link::Link;
use super::message::GridOrder;

/// A share that every rank has room for. Until it is filled, the ranks can keep an earlier grid.
pub(super) struct SharePlan {
    link: Link,
    setup: Setup,
    kernel: Kernel,
    plan: Plan,
    soup: Option<Soup>,
}

pub(super) struct Share {
    link: Link,
    setup: Setup,
    /// It has no strips on a rank beyond the grid's last row.
    pub stack: Stack,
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

impl SharePlan {
    /// `saving` is what rank 0 has left for its share, if it keeps room for a snapshot.
    pub fn agree(link: Link, order: &GridOrder, saving: Option<Budget>, monitor: &Monitor) -> Result<Self> {
        let setup = || {
            let instruction_set = order.instruction_set.parse()?;
            let settings = Settings {
                instruction_set,
                ..Limits { monitor: monitor.clone(), ..Limits::default() }.into()
            };
            Setup::new(&order.rule.rule()?, &order.allowance.limit(settings, link.ranks_on_machine))
        };
        let setup = link.agree(setup())?;
        let rows = rows_of(link.rank, link, setup.grid);
        let kernel = link.agree(Kernel::for_rule(setup.settings.instruction_set, &setup.rule, false))?;
        let layout = Layout::new(setup.grid.width as usize, kernel.lanes());
        let mut plan = Plan::new(layout, rows.len().max(1), setup.threads, usize::MAX);
        let margins = link.share([plan.margin as u64]);
        plan.margin = margins.iter().fold(plan.margin, |least, &[margin]| least.min(margin as usize));
        let saves =
            saving.map_or(Ok(()), |budget| budget.check(plan.bytes(), "this grid, with room to save it,"));
        link.agree(setup.budget.check(plan.bytes(), "one rank's share of this grid").and(saves))?;
        Ok(Self { link, setup, kernel, plan, soup: order.soup.map(|recipe| recipe.soup()) })
    }

    /// Fills the rows from the soup, or else from the `cells` of rank 0.
    pub fn fill(self, cells: &Cells) -> Result<Share> {
        let Self { link, setup, kernel, plan, soup } = self;
        let rows = rows_of(link.rank, link, setup.grid);
        let parts = if rows.is_empty() { 0 } else { plan.threads };
        let strips = (0..parts).flat_map(|part| plan.strips(rows.start, part)).collect();
        let stack = Stack::new(kernel, plan, strips, setup.grid);
        let words = vec![0; plan.margin * plan.layout.words()];
        let (borrowed, workers) =
            (Rim { top: words.clone(), bottom: words }, Workers::new(plan.threads, &setup.settings));
        let mut share = Share { link, setup, stack, borrowed, workers };
        let outcome = match soup {
            Some(soup) => share.generate(soup),
            None => share.deal(cells),
        };
        share.stack.lend();
        link.agree(outcome).map(|()| share)
    }
}

impl Share {
    /// The population and bounds of the whole grid.
    pub fn measure(&self) -> (u64, Option<Rect>) {
        let population = contents::population(&self.stack.strips, self.stack.plan.layout, &self.stack.kernel);
        let bounds = contents::bounds(&self.stack.strips, self.stack.plan.layout, self.setup.grid);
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
        self.link.share([contents::fingerprint(&self.stack.strips, self.stack.plan.layout)])
    }

    /// Advances, and then cancels this rank's monitor if any rank's is cancelled.
    pub fn advance(&mut self, generations: u64, odd: bool) {
        for (generations, odd) in rounds(generations, self.stack.plan.margin as u64, odd) {
            self.run_round(generations, odd);
        }
        let monitor = &self.setup.settings.limits.monitor;
        let cancelled = self.link.share([monitor.is_cancelled().into()]).contains(&[1]);
        if cancelled && self.link.rank == 0 {
            monitor.cancel();
        }
    }

    /// Runs the inner strips while the outermost rims travel, and then the two strips that need them.
    fn run_round(&mut self, generations: usize, odd: bool) {
        let (link, (round, mut inner)) = (self.link, self.stack.round(generations, odd));
        let (Some(first), Some(last)) = (round.rims.first(), round.rims.last()) else { return };
        let (wraps, holders) = (self.setup.grid.edges != Edges::Dead, holders(link, self.setup.grid));
        let above = (wraps || link.rank > 0).then_some((link.rank + holders - 1) % holders);
        let below = (wraps || link.rank + 1 < holders).then_some((link.rank + 1) % holders);
        let beyond = |borrowed| [above.and(Some(borrowed)), below.and(Some(borrowed))];
        let outer = [inner.next(), inner.next_back()].into_iter().flatten();
        let (own, borrowed) = ([&first.top[..], &last.bottom[..]], &mut self.borrowed);
        if let Some(pool) = self.workers.pool() {
            pool.in_place_scope(move |scope| {
                inner.for_each(|turn| scope.spawn(move |_| round.take(turn, [None; 2])));
                link.swap_rims([above, below], own, borrowed, |_| ());
                let beyond = beyond(&*borrowed);
                outer.for_each(|turn| scope.spawn(move |_| round.take(turn, beyond)));
            });
        } else {
            link.swap_rims([above, below], own, borrowed, |swap| {
                for turn in inner {
                    round.take(turn, [None; 2]);
                    swap.poll();
                }
            });
            outer.for_each(|turn| round.take(turn, beyond(&*borrowed)));
        }
    }
}
