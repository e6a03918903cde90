//! Whether the pattern is running, and how fast.

use std::time::Duration;

use life_core::Int;

use super::pace::Pace;
use super::staging::Staging;

/// Times are by the runner's clock.
#[derive(Default)]
pub struct Playback {
    pub running: bool,
    pub speed: Pace,
    /// A run goes back to the first generation in place of reaching this one.
    pub loops_at: Option<Int>,
    /// A run pauses when it reaches this generation.
    pub stops_at: Option<Int>,
    /// While nobody can see it, a run waits.
    pub is_unseen: bool,
    /// When to speed up next, while accelerating.
    pub next_speed_up: Option<Duration>,
    /// The generation that the simulator is heading for, and since when.
    pub goal: Option<(Int, Duration)>,
    /// For a goal that a link or stored work set: what to do once it is reached.
    pub on_arrival: Option<Box<Staging>>,
    /// When the last frame of the run was due.
    pub last_frame: Option<Duration>,
}

impl Playback {
    pub fn pause(&mut self) {
        self.running = false;
        (self.next_speed_up, self.goal, self.on_arrival, self.last_frame) = (None, None, None, None);
    }

    /// The generation that a run shows after `shown`, or `None` if it goes back to the start.
    pub fn next_after(&self, shown: &Int) -> Option<Int> {
        let stop = self.stops_at.iter().filter(|stop| *stop > shown).cloned();
        let next = stop.fold(shown + self.speed.step(), Int::min);
        self.loops_at.as_ref().is_none_or(|end| next < *end).then_some(next)
    }

    pub fn is_active(&self) -> bool {
        self.running || self.goal.is_some()
    }

    /// The generation that the user asked for, while it is being worked out.
    pub fn destination(&self) -> Option<&Int> {
        self.goal.as_ref().filter(|_| !self.running).map(|(generation, _)| generation)
    }

    pub fn change_speed(&mut self, change: impl FnOnce(Pace) -> Pace) {
        self.speed = change(self.speed);
        self.next_speed_up = None;
    }
}
