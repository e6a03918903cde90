//! How threads share one jump.
//!
//! A thread claims the squares whose results it needs, and offers some of them to the others when it has
//! too many or they have none. While it waits for squares that others have claimed, it takes offers.
//!
//! It takes none above the level that it waits at. So every thread waits at a lower level than all of its
//! own claims, and no ring of threads can wait for each other.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::nodes::Id;

/// Claimed squares of one level, for whichever thread takes them.
pub(super) struct Offer {
    pub level: u32,
    pub squares: Vec<Id>,
}

pub(super) struct Team {
    offers: Mutex<Vec<Offer>>,
    /// The lowest level on offer, so that waiting threads need not take the lock to see it.
    lowest_offer: AtomicU32,
    /// For each thread, the level that it waits at, or 0 while it works.
    waits: Vec<AtomicU32>,
    waiting: AtomicUsize,
    stopped: AtomicBool,
}

impl Team {
    pub fn new(size: usize) -> Self {
        // All but the first start with nothing to do.
        let waits = (0..size).map(|thread| AtomicU32::new(if thread == 0 { 0 } else { u32::MAX })).collect();
        Self {
            offers: Mutex::default(),
            lowest_offer: u32::MAX.into(),
            waits,
            waiting: (size - 1).into(),
            stopped: false.into(),
        }
    }

    pub fn is_solo(&self) -> bool {
        self.waits.len() == 1
    }

    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }

    /// How many threads have nothing to do, and could take an offer at `level`.
    pub fn takers(&self, level: u32) -> usize {
        if self.waiting.load(Relaxed) == 0 || self.lowest_offer.load(Relaxed) <= level {
            return 0;
        }
        self.waits.iter().filter(|wait| wait.load(Relaxed) >= level).count()
    }

    fn offers(&self) -> MutexGuard<'_, Vec<Offer>> {
        self.offers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn offer(&self, offer: Offer) {
        let mut offers = self.offers();
        self.lowest_offer.fetch_min(offer.level, Relaxed);
        offers.push(offer);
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

    /// Waits at `level` for an offer, and gives `None` if the wait is over or the team stops first.
    pub fn wait(&self, thread: usize, level: u32, is_over: impl Fn() -> bool) -> Option<Offer> {
        /// After this many looks, a thread that this one waits for may need its core.
        const SPINS: u32 = 200;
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
            looks = (looks + 1).min(SPINS);
            if looks < SPINS { std::hint::spin_loop() } else { std::thread::yield_now() }
        };
        if self.waits[thread].load(Relaxed) != 0 {
            self.waits[thread].store(0, Relaxed);
            self.waiting.fetch_sub(1, Relaxed);
        }
        offer
    }

    /// The squares that were on offer when the team stopped.
    pub fn into_leftovers(self) -> impl Iterator<Item = Id> {
        self.offers
            .into_inner()
            .unwrap_or_else(PoisonError::into_inner)
            .into_iter()
            .flat_map(|offer| offer.squares)
    }
}
