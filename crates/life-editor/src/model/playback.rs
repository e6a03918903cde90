//! Whether the pattern is running, and how fast.

use std::time::Duration;

use life_core::Int;

use super::pace::Pace;

/// Times are by the runner's clock.
pub struct Playback {
    pub running: bool,
    pub speed: Pace,
    /// When to speed up next, while accelerating.
    pub next_speed_up: Option<Duration>,
    /// The generation that the simulator is heading for, and since when.
    pub goal: Option<(Int, Duration)>,
    /// For a goal that a link or stored work set: whether to run from there, once it is reached and fitted.
    pub runs_on_arrival: Option<bool>,
    /// When the last frame of the run was due.
    pub last_frame: Option<Duration>,
}

impl Playback {
    pub fn new() -> Self {
        Self {
            running: false,
            speed: Pace::default(),
            next_speed_up: None,
            goal: None,
            runs_on_arrival: None,
            last_frame: None,
        }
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
