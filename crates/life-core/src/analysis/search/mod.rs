//! The census of many random soups.
//!
//! Each thread runs a soup through its [`fast_path`], which settles ordinary soups on an engine of its own
//! ([`bricks`]), and gives the rest to the machinery behind [`census`](crate::census). Both are exact.

mod bricks;
mod fast_path;
mod harvest;
mod ships;
mod soup;
mod tally;
mod tools;
#[cfg(feature = "mpi")]
mod transfer;
mod worker;

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::thread;

pub use soup::soup_by_id;
pub(crate) use tally::Findings;
use tally::{Leaders, Tally};
#[cfg(feature = "mpi")]
pub(crate) use transfer::Report;
use worker::Worker;

use super::AnalysisOptions;
use crate::engine::Affinity;
use crate::error::{Error, Result};
use crate::monitor::{Event, Monitor};
use crate::rule::Rule;
use crate::settings::Settings;

/// The soups that a thread takes at a time, and finishes even if the search is cancelled.
pub(crate) const BATCH: u64 = 4;

/// How to [`search`]. Start from the default and assign to the fields that you want to change.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SearchOptions {
    /// The rule and grid. The default is B3/S23 on the unbounded plane.
    pub rule: Rule,
    /// A soup counts as `zz_UNKNOWN` if it is not understood within about this many generations. The
    /// default is 100,000.
    pub max_generations: u64,
    /// Or if it grows beyond about this many cells. The default is 20,000.
    pub max_population: u64,
    /// The threads, the memory limit for each, and the monitor that counts soups and cancels.
    pub settings: Settings,
}

impl Default for SearchOptions {
    fn default() -> Self {
        Self {
            rule: Rule::default(),
            max_generations: 100_000,
            max_population: 20_000,
            settings: Settings::default(),
        }
    }
}

/// What a [`search`] found. It does not depend on the number of threads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Haul {
    /// The numbers of the soups that were examined. After a cancellation it ends early.
    pub soups: Range<u64>,
    /// Commonest first.
    pub objects: Vec<Find>,
    /// The ten longest-lived soups, longest first.
    pub longest_lived: Vec<LongLived>,
}

/// The objects of one kind in a [`Haul`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Find {
    /// Catagolue's code, as in a [`Census`](crate::Census).
    pub apgcode: String,
    /// The common name.
    pub name: Option<&'static str>,
    /// How many there were.
    pub count: u64,
    /// The ids of the first few soups that hold one.
    pub samples: Vec<String>,
}

/// A soup that took long to settle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LongLived {
    /// What [`soup_by_id`] takes.
    pub id: String,
    /// Its exact lifespan.
    pub lifespan: u64,
}

/// Takes the census of each soup whose id is `root` followed by a number in `soups`.
///
/// Cancelling is not an error: the haul then covers the soups up to some number, with none left out.
///
/// ```
/// let haul = life_core::search("example", 0..100, &Default::default())?;
/// assert!(haul.objects.iter().any(|find| find.name == Some("glider")));
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn search(root: &str, soups: Range<u64>, options: &SearchOptions) -> Result<Haul> {
    let queue = Queue::new(soups, &options.settings.monitor);
    let findings = examine(root, &|| queue.take(BATCH), queue.left(), options)?;
    Ok(Haul::new(root, queue.taken(), findings))
}

/// Examines the batches of soups that `take` gives, in rising order, until it gives none. There are at
/// most `soups` in all.
pub(crate) fn examine(
    root: &str,
    take: &(dyn Fn() -> Option<Range<u64>> + Sync),
    soups: u64,
    options: &SearchOptions,
) -> Result<Findings> {
    let (width, height) = options.rule.grid_size();
    if [width, height].into_iter().flatten().any(|side| side < 16) {
        return Err(Error::invalid(format!("a soup is 16×16, too large for the grid of {}", options.rule)));
    }
    let each_soup = AnalysisOptions {
        max_generations: options.max_generations,
        max_population: options.max_population,
        max_time: None,
        settings: Settings { threads: 1, monitor: Monitor::new(), ..options.settings.clone() },
    };
    let failed = AtomicBool::new(false);
    let work = |worker: &mut Worker| -> Result<()> {
        while !failed.load(Relaxed)
            && let Some(batch) = take()
        {
            let outcome = batch.clone().try_for_each(|soup| worker.examine(soup));
            outcome.inspect_err(|_| failed.store(true, Relaxed))?;
            options.settings.monitor.report_soups(batch.end - batch.start);
        }
        Ok(())
    };
    let new_worker = || Worker::new(root, &options.rule, &each_soup);
    let helpers = soups.div_ceil(BATCH).min(options.settings.thread_count() as u64).saturating_sub(1);
    let mut worker = new_worker()?;
    let affinity = Affinity::new(1 + helpers as usize, options.settings.pin_threads);
    thread::scope(|scope| {
        let help = || -> Result<(Tally, Leaders)> {
            let mut worker = new_worker()?;
            work(&mut worker)?;
            if !worker.tally.entries.is_empty() {
                options.settings.monitor.note(Event::HelperWorked);
            }
            Ok((worker.tally, worker.leaders))
        };
        // If the system refuses a thread, the others do its share.
        let helpers =
            Vec::from_iter((1..=helpers as usize).map_while(|index| affinity.spawn(scope, index, help)));
        work(&mut worker)?;
        for helper in helpers {
            let (tally, leaders) = helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            worker.tally.merge(tally);
            worker.leaders.merge(leaders);
        }
        worker.decide_leaders()
    })?;
    Ok(Findings { tally: worker.tally, leaders: worker.leaders })
}

/// Hands out soups in order, until it is cancelled.
pub(crate) struct Queue<'a> {
    soups: Range<u64>,
    next: AtomicU64,
    monitor: &'a Monitor,
}

impl<'a> Queue<'a> {
    pub fn new(soups: Range<u64>, monitor: &'a Monitor) -> Self {
        Self { next: soups.start.into(), soups, monitor }
    }

    pub fn left(&self) -> u64 {
        self.soups.end.saturating_sub(self.next.load(Relaxed))
    }

    pub fn taken(&self) -> Range<u64> {
        self.soups.start..self.next.load(Relaxed)
    }

    pub fn take(&self, at_most: u64) -> Option<Range<u64>> {
        let end_of = |start: u64| start.saturating_add(at_most).min(self.soups.end);
        let advance = |start| (start < self.soups.end && !self.monitor.is_cancelled()).then(|| end_of(start));
        self.next.fetch_update(Relaxed, Relaxed, advance).ok().map(|start| start..end_of(start))
    }
}

impl Haul {
    pub(crate) fn new(root: &str, soups: Range<u64>, Findings { tally, leaders }: Findings) -> Self {
        let id = |soup: u64| format!("{root}{soup}");
        let mut entries = tally.entries;
        entries.retain(|entry| entry.count > 0);
        entries.sort_by(|a, b| (Reverse(a.count), &a.label).cmp(&(Reverse(b.count), &b.label)));
        let objects = entries.into_iter().map(|entry| Find {
            apgcode: entry.label.apgcode,
            name: entry.label.name,
            count: entry.count,
            samples: entry.samples.into_iter().map(id).collect(),
        });
        let longest_lived =
            leaders.known.iter().map(|&(lifespan, soup)| LongLived { id: id(soup), lifespan });
        Self { soups, objects: objects.collect(), longest_lived: longest_lived.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn helpers_take_soups_and_change_nothing() {
        let on = |threads| SearchOptions {
            settings: Settings { threads, ..Settings::default() },
            ..Default::default()
        };
        let alone = search("helped", 0..200, &on(1)).unwrap();
        let was_helped = |_| {
            let options = on(3);
            assert_eq!(search("helped", 0..200, &options).unwrap(), alone);
            options.settings.monitor.count(Event::HelperWorked) > 0
        };
        assert!((0..100).any(was_helped));
    }
}
