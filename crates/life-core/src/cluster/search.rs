//! A search on all ranks.
//!
//! Each rank asks rank 0 for another lot of soups when it runs out, so slow soups and slow machines hold
//! nobody up. Lots go out in order and are always finished, so a cancelled search has no gaps.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::Channel;
use super::allowance::Allowance;
use super::link::Link;
use super::message::{Order, Reader, Writer};
use crate::analysis::search::{BATCH, Findings, Queue, examine};
use crate::analysis::{Haul, SearchOptions};
use crate::error::Result;
use crate::monitor::Monitor;
use crate::settings::Settings;

/// About how long a lot should last: far longer than the wait for it, and short enough for Ctrl-C.
const LOT_TIME: Duration = Duration::from_millis(200);

/// The first word of a message to rank 0. A rank's last is one of the latter two.
const WANTS_MORE: u64 = 0;
const FINISHED: u64 = 1;
const FAILED: u64 = 2;

pub(super) fn lead(
    channel: &Channel,
    root: &str,
    soups: Range<u64>,
    options: &SearchOptions,
) -> Result<Haul> {
    let (link, settings) = (channel.link, &options.settings);
    let allowed = Allowance::to_words(settings.threads, settings.max_memory);
    let order = Writer::order(Order::Search).text(root).text(&options.rule.to_string()).words(allowed);
    channel.give(order.words([options.max_generations, options.max_population]));

    let allowed = Allowance::of(link, allowed);
    let settings = Settings { threads: allowed.threads, max_memory: allowed.max_memory, ..settings.clone() };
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
    others?.iter().for_each(|text| findings.merge_text(text));
    Ok(Haul::new(root, queue.taken(), findings))
}

/// Answers the other ranks until all have stopped, and returns their findings.
fn deal_lots(
    link: Link,
    lot: impl Fn(u64) -> Option<Range<u64>>,
    monitor: &Monitor,
    failure: &Monitor,
) -> Result<Vec<String>> {
    let mut reports = Vec::new();
    while reports.len() + 1 < link.ranks {
        let (rank, words) = link.receive_any();
        let mut message = Reader::new(words);
        match message.word() {
            WANTS_MORE => {
                let [wanted, done, is_cancelled] = message.words();
                monitor.report_soups(done);
                if is_cancelled == 1 {
                    monitor.cancel();
                }
                let lot = lot(wanted).unwrap_or_default();
                link.send(rank, &[lot.start, lot.end]);
            }
            FINISHED => reports.push(Ok(message.text())),
            _ => {
                failure.cancel();
                reports.push(message.error(rank));
            }
        }
    }
    reports.into_iter().collect()
}

/// Takes the part of any other rank in [`Order::Search`].
pub(super) fn help(link: Link, order: &mut Reader, monitor: &Monitor) {
    let report = match examine_lots(link, order, monitor) {
        Ok(findings) => Writer(vec![FINISHED]).text(&findings.to_text()),
        Err(error) => Writer(vec![FAILED]).error(&error),
    };
    link.send(0, &report.0);
}

fn examine_lots(link: Link, order: &mut Reader, monitor: &Monitor) -> Result<Findings> {
    let (root, rule, allowed) = (order.text(), order.text().parse()?, Allowance::of(link, order.words()));
    let [max_generations, max_population] = order.words();
    let settings =
        Settings { threads: allowed.threads, max_memory: allowed.max_memory, ..Settings::default() };
    let lot = Mutex::new(Lot { soups: 0..0, size: 0, since: Instant::now() });
    // The lock also keeps threads from calling MPI at the same time.
    let take = || lot.lock().unwrap_or_else(PoisonError::into_inner).take(link, monitor);
    examine(&root, &take, u64::MAX, &SearchOptions { rule, max_generations, max_population, settings })
}

/// What is left of a rank's lot, how large it was and when it came.
struct Lot {
    soups: Range<u64>,
    size: u64,
    since: Instant,
}

impl Lot {
    fn take(&mut self, link: Link, monitor: &Monitor) -> Option<Range<u64>> {
        if self.soups.is_empty() {
            let wanted = LOT_TIME.div_duration_f64(self.since.elapsed()).min(4.0) * self.size as f64;
            link.send(0, &[WANTS_MORE, wanted as u64, self.size, monitor.is_cancelled().into()]);
            let [start, end] = Reader::new(link.receive(0)).words();
            *self = Self { soups: start..end, size: end - start, since: Instant::now() };
        }
        let start = self.soups.start;
        self.soups.start = self.soups.end.min(start.saturating_add(BATCH));
        (start < self.soups.start).then_some(start..self.soups.start)
    }
}
