//! One account of all that an analysis spends: a clock, and a [`Budget`] that all its parts share.
//!
//! Whatever can be large keeps a [`Hold`] on the meter for as long as it lives, and whatever starts is given
//! only the [room](Meter::room) that is left. Whatever can take long [ticks](Meter::tick). A [`List`] does both.

mod list;

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use life_model::clock::Instant;
use life_model::error::{Error, ErrorKind, Result};
use life_model::memory::{Budget, return_freed_memory};
use life_model::monitor::Monitor;
pub(super) use list::List;

use super::options::{AnalysisOptions, MaxTime, Resource};

/// The ticks between two looks at the clock and the monitor.
const TICKS_PER_CHECK: usize = 1 << 14;

/// Why work ended without an answer.
#[derive(Debug)]
pub(super) enum Halt {
    Spent(Resource),
    Failed(Error),
}

/// The result of work that may run out of budget.
pub(super) type Budgeted<T> = Result<T, Halt>;

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::OutOfMemory | ErrorKind::TooLarge => Self::Spent(Resource::Memory),
            _ => Self::Failed(error),
        }
    }
}

/// Turns a spent budget into `None`, for details that an answer can do without. The first limit is `noted`.
pub(super) fn if_affordable<T>(result: Budgeted<T>, noted: &mut Option<Resource>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Halt::Spent(limit)) => {
            noted.get_or_insert(limit);
            Ok(None)
        }
        Err(Halt::Failed(error)) => Err(error),
    }
}

/// Clones share the account.
#[derive(Clone)]
pub(super) struct Meter(Rc<Account>);

struct Account {
    monitor: Monitor,
    deadline: Cell<Option<Instant>>,
    ticks: Cell<usize>,
    budget: Cell<Budget>,
    /// The bytes that have been let go, which the allocator may be keeping from the system.
    freed: Cell<u64>,
}

impl Meter {
    /// Starts the clock.
    pub fn new(options: &AnalysisOptions) -> Self {
        Self(Rc::new(Account {
            monitor: options.settings.limits.monitor.clone(),
            deadline: Cell::new(
                options.max_time.duration().and_then(|time| Instant::now().checked_add(time)),
            ),
            ticks: Cell::new(0),
            budget: Cell::new(options.settings.limits.budget()),
            freed: Cell::new(0),
        }))
    }

    /// Fails once the work is cancelled or the time is up.
    pub fn check(&self) -> Budgeted<()> {
        self.0.monitor.check("the analysis")?;
        if self.time_left().is_zero() { Err(Halt::Spent(Resource::Time)) } else { Ok(()) }
    }

    /// Counts so many small steps, such as cells visited, and now and then does a [`check`](Self::check).
    #[inline]
    pub fn tick(&self, steps: usize) -> Budgeted<()> {
        let ticks = self.0.ticks.get() + steps;
        if ticks < TICKS_PER_CHECK {
            self.0.ticks.set(ticks);
            return Ok(());
        }
        self.0.ticks.set(0);
        self.check()
    }

    pub fn time_left(&self) -> Duration {
        self.0.deadline.get().map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()))
    }

    /// The time for an analysis within this one.
    pub fn max_time(&self) -> MaxTime {
        self.0.deadline.get().map_or(MaxTime::Unlimited, |_| MaxTime::Of(self.time_left()))
    }

    /// Does `work` with only this `share` of the time that is left.
    pub fn within_share<T>(&self, share: f64, work: impl FnOnce() -> T) -> T {
        let Some(end) = self.0.deadline.get() else { return work() };
        let early = end.min(Instant::now() + self.time_left().mul_f64(share));
        self.0.deadline.set(Some(early));
        let result = work();
        self.0.deadline.set(self.0.deadline.get().map(|early_now| early_now + (end - early)));
        result
    }

    /// Does `work` with a `time` of its own, while the clock stands still.
    pub fn apart<T>(&self, time: Duration, work: impl FnOnce() -> T) -> T {
        let (end, start) = (self.0.deadline.get(), Instant::now());
        self.0.deadline.set(end.map(|_| start + time));
        let result = work();
        self.0.deadline.set(end.and_then(|end| end.checked_add(start.elapsed())));
        result
    }

    /// Ends the time that is left after `time` at the latest.
    pub fn shorten_to(&self, time: Duration) {
        self.0.deadline.set(Instant::now().checked_add(time.min(self.time_left())));
    }

    /// The account as it stands, for work that counts for itself while it lasts.
    pub fn budget(&self) -> Budget {
        self.0.budget.get()
    }

    /// The bytes that nothing holds.
    pub fn room(&self) -> u64 {
        self.budget().left()
    }

    /// The [budget](Self::budget), for work that may use it up.
    pub fn cleared(&self) -> Budget {
        self.make_way(self.room());
        self.budget()
    }

    /// A hold on bytes that are about to be allocated.
    pub fn reserve(&self, bytes: u64) -> Budgeted<Hold> {
        let mut hold = self.hold(0);
        hold.charge(bytes).map(|()| hold)
    }

    /// A hold on bytes that exist already.
    pub fn hold(&self, bytes: u64) -> Hold {
        self.0.budget.set(self.budget().less(bytes));
        Hold { meter: self.clone(), bytes }
    }

    /// Prepares for so many bytes. What the allocator keeps of many small blocks is of no use for a large one.
    pub fn make_way(&self, bytes: u64) {
        if bytes.saturating_add(self.0.freed.get()) > self.room() {
            self.0.return_freed();
        }
    }
}

impl Account {
    fn return_freed(&self) {
        if self.budget.get().would_miss(self.freed.get()) {
            return_freed_memory();
            self.freed.set(0);
        }
    }
}

/// The caller's next work may need the whole limit.
impl Drop for Account {
    fn drop(&mut self) {
        self.return_freed();
    }
}

/// Bytes that count against the limit until this is dropped.
pub(super) struct Hold {
    meter: Meter,
    bytes: u64,
}

impl Hold {
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Grows to `bytes` in all, if it is smaller and there is room.
    pub fn reserve(&mut self, bytes: u64) -> Budgeted<()> {
        self.charge(bytes.saturating_sub(self.bytes))
    }

    /// Grows by `more` bytes, if there is room.
    pub fn charge(&mut self, more: u64) -> Budgeted<()> {
        if more > self.meter.room() {
            return Err(Halt::Spent(Resource::Memory));
        }
        self.meter.make_way(more);
        self.set(self.bytes + more);
        Ok(())
    }

    /// Follows something that keeps to a limit of its own.
    pub fn set(&mut self, bytes: u64) {
        let Account { budget, freed, .. } = &*self.meter.0;
        budget.set(budget.get().plus(self.bytes).less(bytes));
        freed.set(freed.get().saturating_add(self.bytes.saturating_sub(bytes)));
        self.bytes = bytes;
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        self.set(0);
    }
}
