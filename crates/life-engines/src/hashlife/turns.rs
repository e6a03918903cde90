//! Finds out whether helpers speed up a jump whose batches are small.
//!
//! Threads then mostly pass nodes to each other, so the answer depends on how close their cores are: the same run
//! may gain a third or lose a third. The team and a lone thread therefore take turns, a long one for whichever
//! has been faster and a short one for the other.

use std::time::Duration;

/// A challenger's turn is long enough to outweigh starting the threads, and a tenth of the leader's.
const TRIAL: Duration = Duration::from_millis(5);
const LEAD: Duration = Duration::from_millis(50);

#[derive(Default)]
pub(super) struct Turns {
    is_solo: bool,
    /// In a challenger's turn, the squares a second that it has to beat.
    to_beat: Option<f64>,
    /// What this turn has done so far.
    squares: usize,
    time: Duration,
}

impl Turns {
    pub fn is_solo(&self) -> bool {
        self.is_solo
    }

    pub fn time_left(&self) -> Duration {
        if self.to_beat.is_some() { TRIAL } else { LEAD }.saturating_sub(self.time)
    }

    pub fn note(&mut self, squares: usize, time: Duration) {
        (self.squares, self.time) = (self.squares + squares, self.time + time);
        if self.time_left().is_zero() {
            let rate = self.squares as f64 / self.time.as_secs_f64();
            let (is_solo, to_beat) = match self.to_beat {
                None => (!self.is_solo, Some(rate)),
                Some(leader) if rate > leader => (self.is_solo, None),
                Some(_) => (!self.is_solo, None),
            };
            *self = Self { is_solo, to_beat, ..Self::default() };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_faster_gets_most_of_the_time_and_may_change() {
        let mut turns = Turns::default();
        let mut solo_share = |solo_rate: usize, team_rate: usize| {
            let millisecond = |_: &u32| {
                let is_solo = turns.is_solo();
                turns.note(if is_solo { solo_rate } else { team_rate }, Duration::from_millis(1));
                is_solo
            };
            (0..10_000).filter(millisecond).count() / 1000
        };
        assert_eq!([solo_share(3, 4), solo_share(4, 3), solo_share(3, 4)], [0, 9, 0]);
    }
}
