//! The scale of speeds: first more frames a second, then ever longer jumps between frames.

use std::fmt;
use std::time::Duration;

use life_core::Int;
use life_picture::numbers::{grouped, power_of_two};

const FRAME_RATES: [u32; 6] = [1, 2, 5, 10, 20, 60];
const TOP_RATE: u32 = FRAME_RATES.len() as u32 - 1;
const MAX_EXPONENT: u32 = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Pace(u32);

impl Default for Pace {
    fn default() -> Self {
        Self(4)
    }
}

impl Pace {
    /// Levels count from 0, the slowest.
    pub fn at_level(level: u32) -> Self {
        Self(level.min(TOP_RATE + MAX_EXPONENT))
    }

    pub fn level(self) -> u32 {
        self.0
    }

    pub fn faster(self) -> Self {
        Self::at_level(self.0 + 1)
    }

    pub fn slower(self) -> Self {
        Self(self.0.saturating_sub(1))
    }

    /// The generations from one frame to the next.
    pub fn step(self) -> Int {
        Int::power_of_two(self.exponent())
    }

    /// The time from one frame to the next.
    pub fn interval(self) -> Duration {
        Duration::from_secs(1) / self.frame_rate()
    }

    fn frame_rate(self) -> u32 {
        FRAME_RATES[self.0.min(TOP_RATE) as usize]
    }

    fn exponent(self) -> u32 {
        self.0.saturating_sub(TOP_RATE)
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent() {
            0 => write!(f, "{} gen/s", self.frame_rate()),
            exponent => write!(f, "{} gen/step", power_of_two(exponent, grouped)),
        }
    }
}
