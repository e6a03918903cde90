//! A search on all ranks.
//!
//! Each rank asks rank 0 for another lot of soups when it runs out, so slow soups and slow machines hold
//! nobody up. Lots go out in order and are always finished, so a cancelled search has no gaps.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::allowance::Allowance;
use super::link::Link;
use super::message::{Fault, Lot, Order, SearchNews, SearchOrder};
use crate::analysis::search::{BATCH, Findings, Queue, Report, examine};
use crate::analysis::{Haul, SearchOptions};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::settings::Settings;

/// About how long a lot should last: far longer than the wait for it, and short enough for Ctrl-C.
const LOT_TIME: Duration = Duration::from_millis(200);

pub(super) fn lead(link: Link, root: &str, soups: Range<u64>, options: &SearchOptions) -> Result<Haul> {
    let SearchOptions { max_generations, max_population, .. } = *options;
    let (rule, allowance) = (options.rule.to_string(), Allowance::new(&options.settings));
    link.give(&Order::Search(SearchOrder {
        root: root.into(),
        rule,
        max_generations,
        max_population,
        allowance,
    }));

    let settings = allowance.limit(options.settings.clone(), link.ranks_on_machine);
    let options = SearchOptions { settings, ..options.clone() };
    let (queue, failure) = (Queue::new(soups, &options.settings.monitor), Monitor::new());
    let take = |count| queue.take(count).filter(|_| !failure.is_cancelled());
    let (own, others) = thread::scope(|scope| {
        let own = scope.spawn(|| {
            examine(root, &|| take(BATCH), queue.left(), &options).inspect_err(|_| failure.cancel())
        });
        // Lots shrink toward the end, so that all ranks finish together.
        let lot = |wanted: u64| take(wanted.min(queue.left() / (2 * link.ranks as u64)).max(BATCH));
        let others = deal_lots(link, lot, &options.settings.monitor, &failure);
        (own.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)), others)
    });
    let mut findings = own?;
    others?.into_iter().for_each(|report| findings.merge_report(report));
    Ok(Haul::new(root, queue.taken(), findings))
}

/// Answers the other ranks until all have stopped, and returns their findings.
fn deal_lots(
    link: Link,
    lot: impl Fn(u64) -> Option<Lot>,
    monitor: &Monitor,
    failure: &Monitor,
) -> Result<Vec<Report>> {
    let mut reports = Vec::new();
    while reports.len() + 1 < link.ranks {
        match link.receive_any() {
            (rank, SearchNews::WantsMore { wanted, done, is_cancelled }) => {
                monitor.report_soups(done);
                if is_cancelled {
                    monitor.cancel();
                }
                link.send(rank, &lot(wanted).unwrap_or_default());
            }
            (rank, SearchNews::Finished(report)) => {
                reports.push(report.map_err(|fault| fault.on_rank(rank)).inspect_err(|_| failure.cancel()));
            }
        }
    }
    reports.into_iter().collect()
}

/// Takes the part of any other rank in [`Order::Search`].
pub(super) fn help(link: Link, order: SearchOrder, monitor: &Monitor) {
    let report = examine_lots(link, order, monitor).map(Findings::into_report);
    link.send(0, &SearchNews::Finished(report.map_err(|error| Fault::new(&error))));
}

fn examine_lots(link: Link, order: SearchOrder, monitor: &Monitor) -> Result<Findings> {
    let SearchOrder { root, rule, max_generations, max_population, allowance } = order;
    let settings = allowance.limit(Settings::default(), link.ranks_on_machine);
    let supply = Mutex::new(Supply { soups: 0..0, size: 0, since: Instant::now() });
    // The lock also keeps threads from calling MPI at the same time.
    let take = || supply.lock().unwrap_or_else(PoisonError::into_inner).take(link, monitor);
    let options = SearchOptions { rule: rule.parse()?, max_generations, max_population, settings };
    examine(&root, &take, u64::MAX, &options)
}

/// What is left of a rank's lot, how large it was and when it came.
struct Supply {
    soups: Lot,
    size: u64,
    since: Instant,
}

impl Supply {
    fn take(&mut self, link: Link, monitor: &Monitor) -> Option<Range<u64>> {
        if self.soups.is_empty() {
            let wanted = (LOT_TIME.div_duration_f64(self.since.elapsed()).min(4.0) * self.size as f64) as u64;
            link.send(
                0,
                &SearchNews::WantsMore { wanted, done: self.size, is_cancelled: monitor.is_cancelled() },
            );
            let soups: Lot = link.receive(0);
            *self = Self { size: soups.end - soups.start, soups, since: Instant::now() };
        }
        let start = self.soups.start;
        self.soups.start = self.soups.end.min(start.saturating_add(BATCH));
        (start < self.soups.start).then_some(start..self.soups.start)
    }
}
