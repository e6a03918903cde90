//! Shares rounds of work on a ring of strips between threads, with no barrier between the rounds.
//!
//! A strip starts a round as soon as it and its two neighbours have finished the one before. So a faster
//! core takes more turns, where a barrier would make it wait for a slower one.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::ScopeFifo;

/// Calls `turn(strip, round)` once for each pair, on the current pool. There is at least one round.
pub(super) fn run(strips: usize, rounds: u64, turn: impl Fn(usize, u64) + Sync) {
    let relay = &Relay { rounds, arrivals: (0..strips).map(|_| Default::default()).collect(), turn };
    rayon::scope_fifo(|scope| (0..strips).for_each(|strip| relay.start(scope, strip, 0)));
}

struct Relay<F> {
    rounds: u64,
    /// For each strip, how many of the turns that it waits for have ended, in even and in odd rounds.
    /// Neighbours are never more than a round apart, so two counts are enough.
    arrivals: Vec<[AtomicUsize; 2]>,
    turn: F,
}

impl<F: Fn(usize, u64) + Sync> Relay<F> {
    fn start<'a>(&'a self, scope: &ScopeFifo<'a>, strip: usize, round: u64) {
        scope.spawn_fifo(move |scope| {
            (self.turn)(strip, round);
            if round + 1 == self.rounds {
                return;
            }
            let count = self.arrivals.len();
            // Its own next turn comes first, while its cells are in this core's cache.
            for waiting in [strip, (strip + 1) % count, (strip + count - 1) % count] {
                if self.arrivals[waiting][round as usize % 2].fetch_add(1, Ordering::AcqRel) % 3 == 2 {
                    self.start(scope, waiting, round + 1);
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    #[test]
    fn each_turn_comes_once_and_after_its_neighbours() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
        for strips in [1, 2, 3, 4, 17] {
            let finished = Mutex::new(vec![0; strips]);
            let turn = |strip: usize, round| {
                let before = finished.lock().unwrap().clone();
                assert_eq!(before[strip], round);
                assert!(before[(strip + 1) % strips].min(before[(strip + strips - 1) % strips]) >= round);
                std::thread::yield_now();
                finished.lock().unwrap()[strip] += 1;
            };
            pool.install(|| super::run(strips, 200, turn));
            assert_eq!(finished.into_inner().unwrap(), vec![200; strips]);
        }
    }
}
