//! How threads share one jump.
//!
//! A thread claims the squares whose results it needs, and offers some of them to the others when it has
//! too many or they have none. While it waits for squares that others have claimed, it takes offers.
//!
//! It takes none above the level that it waits at. So every thread waits at a lower level than all of its
//! own claims, and no ring of threads can wait for each other.
//!
//! Helpers add nodes and results only for an offer. So while none is outstanding the first thread is alone, and pays nothing
//! for the team: a pattern that has few squares to do at once for most of the time loses nothing by it.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::nodes::Id;

/// After this many looks, a thread that this one waits for may need its core.
const SPINS: u32 = 200;
/// After this many, which take far longer than waking a thread does, it sleeps.
const LOOKS_AWAKE: u32 = 2000;
/// A sleeper is woken for an offer, and otherwise looks around this often.
const NAP: Duration = Duration::from_millis(1);

/// Claimed squares of one level, for whichever thread takes them.
pub(super) struct Offer {
    pub level: u32,
    pub squares: Vec<Id>,
}

/// A value with cache lines to itself.
#[derive(Default)]
#[repr(align(128))]
struct Apart<T>(T);

pub(super) struct Team {
    offers: Apart<Mutex<Vec<Offer>>>,
    /// The lowest level on offer, so that waiting threads need not take the lock to see it.
    lowest_offer: AtomicU32,
    /// The offers that have been made and not finished.
    outstanding: AtomicUsize,
    /// For each thread, the level that it waits at, or 0 while it works.
    waits: Vec<AtomicU32>,
    waiting: AtomicUsize,
    alarm: Condvar,
    sleepers: AtomicUsize,
    stopped: Apart<AtomicBool>,
}

impl Team {
    pub fn new(size: usize) -> Self {
        // All but the first start with nothing to do.
        let waits = (0..size).map(|thread| AtomicU32::new(if thread == 0 { 0 } else { u32::MAX })).collect();
        Self {
            offers: Apart::default(),
            lowest_offer: u32::MAX.into(),
            outstanding: 0.into(),
            waits,
            waiting: (size - 1).into(),
            alarm: Condvar::new(),
            sleepers: 0.into(),
            stopped: Apart::default(),
        }
    }

    pub fn is_solo(&self) -> bool {
        self.waits.len() == 1
    }

    /// Once this is false, the caller sees all that others have written, and they write no more until it offers.
    pub fn is_sharing(&self) -> bool {
        self.outstanding.load(Acquire) > 0
    }

    pub fn stop(&self) {
        self.stopped.0.store(true, Relaxed);
        let _offers = self.offers();
        if self.sleepers.load(Relaxed) > 0 {
            self.alarm.notify_all();
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.0.load(Relaxed)
    }

    /// How many threads have nothing to do, and could take an offer at `level`.
    pub fn takers(&self, level: u32) -> usize {
        if self.waiting.load(Relaxed) == 0 || self.lowest_offer.load(Relaxed) <= level {
            return 0;
        }
        self.waits.iter().filter(|wait| wait.load(Relaxed) >= level).count()
    }

    fn offers(&self) -> MutexGuard<'_, Vec<Offer>> {
        self.offers.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn offer(&self, offer: Offer) {
        let mut offers = self.offers();
        self.outstanding.fetch_add(1, Relaxed);
        self.lowest_offer.fetch_min(offer.level, Relaxed);
        offers.push(offer);
        drop(offers);
        if self.sleepers.load(Relaxed) > 0 {
            self.alarm.notify_one();
        }
    }

    /// Notes that an offer's squares have their results.
    pub fn finish_offer(&self) {
        self.outstanding.fetch_sub(1, Release);
    }

    /// The highest offer at or below `level`, which is the most work.
    fn take(&self, level: u32) -> Option<Offer> {
        if self.lowest_offer.load(Relaxed) > level {
            return None;
        }
        let mut offers = self.offers();
        let within = offers.iter().enumerate().filter(|(_, offer)| offer.level <= level);
        let (index, _) = within.max_by_key(|(_, offer)| offer.level)?;
        let offer = offers.swap_remove(index);
        self.lowest_offer.store(offers.iter().map(|offer| offer.level).min().unwrap_or(u32::MAX), Relaxed);
        Some(offer)
    }

    /// Waits at `level` for an offer, and gives `None` if the wait is over or the team stops first. It calls `idle`
    /// with the number of looks that have found nothing.
    fn look(
        &self,
        thread: usize,
        level: u32,
        is_over: impl Fn() -> bool,
        mut idle: impl FnMut(u32),
    ) -> Option<Offer> {
        let mut looks = 0;
        let offer = loop {
            if is_over() || self.is_stopped() {
                break None;
            }
            if let Some(offer) = self.take(level) {
                break Some(offer);
            }
            if looks == 0 && self.waits[thread].swap(level, Relaxed) == 0 {
                self.waiting.fetch_add(1, Relaxed);
            }
            looks = (looks + 1).min(LOOKS_AWAKE);
            if looks < SPINS { std::hint::spin_loop() } else { idle(looks) }
        };
        if self.waits[thread].load(Relaxed) != 0 {
            self.waits[thread].store(0, Relaxed);
            self.waiting.fetch_sub(1, Relaxed);
        }
        offer
    }

    /// Waits at `level` for an offer, or until another thread's square `is_done`.
    pub fn wait(&self, thread: usize, level: u32, is_done: impl Fn() -> bool) -> Option<Offer> {
        self.look(thread, level, is_done, |_| std::thread::yield_now())
    }

    /// Waits for any offer, as a helper that has none. It does a `chore` before each nap.
    pub fn rest(&self, thread: usize, mut chore: impl FnMut()) -> Option<Offer> {
        let idle = |looks| {
            if looks < LOOKS_AWAKE {
                return std::thread::yield_now();
            }
            chore();
            let offers = self.offers();
            if offers.is_empty() && !self.is_stopped() {
                self.sleepers.fetch_add(1, Relaxed);
                drop(self.alarm.wait_timeout(offers, NAP));
                self.sleepers.fetch_sub(1, Relaxed);
            }
        };
        self.look(thread, u32::MAX - 1, || false, idle)
    }

    /// The squares that were on offer when the team stopped.
    pub fn into_leftovers(self) -> impl Iterator<Item = Id> {
        self.offers
            .0
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .into_iter()
            .flat_map(|offer| offer.squares)
    }
}
