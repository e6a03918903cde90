//! Speeds. The keys and the slider go along a scale: first more frames a second, then ever longer jumps between frames.

use std::fmt;
use std::time::Duration;

use life_core::Int;
use life_picture::numbers::{grouped, power_of_two};

const FRAME_RATES: [f64; 6] = [1.0, 2.0, 5.0, 10.0, 20.0, 60.0];
const TOP_RATE: u32 = FRAME_RATES.len() as u32 - 1;
const MAX_RATE: f64 = FRAME_RATES[TOP_RATE as usize];
const MIN_RATE: f64 = 0.01;
const MAX_LEVEL: u32 = TOP_RATE + 1000;
/// A longer step is a power of two.
const MAX_FREE_STEP: f64 = u32::MAX as f64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace {
    /// Frames a second.
    rate: f64,
    /// Generations from one frame to the next. It is whole.
    step: f64,
}

impl Default for Pace {
    fn default() -> Self {
        Self::at_level(4)
    }
}

impl Pace {
    /// The nearest that there is to so many frames a second, each so many generations on.
    pub fn new(rate: f64, step: f64) -> Self {
        let step = if step > MAX_FREE_STEP { 2f64.powi(step.log2().round() as i32) } else { step.round() };
        Self { rate: rate.clamp(MIN_RATE, MAX_RATE), step: step.clamp(1.0, Self::at_level(MAX_LEVEL).step) }
    }

    /// So many generations a second, in the shortest steps that give them.
    pub fn of_speed(speed: f64) -> Self {
        let step = Self::new(MAX_RATE, (speed / MAX_RATE).ceil()).step;
        Self::new(speed / step, step)
    }

    /// Levels count from 0, the slowest.
    pub fn at_level(level: u32) -> Self {
        let exponent = level.min(MAX_LEVEL).saturating_sub(TOP_RATE);
        Self { rate: FRAME_RATES[level.min(TOP_RATE) as usize], step: 2f64.powi(exponent as i32) }
    }

    /// The last level that is no faster, or else 0.
    pub fn level(self) -> u32 {
        (1..=MAX_LEVEL).take_while(|&level| Self::at_level(level).speed() <= self.speed()).count() as u32
    }

    pub fn faster(self) -> Self {
        Self::at_level(self.level() + u32::from(self.speed() >= FRAME_RATES[0]))
    }

    pub fn slower(self) -> Self {
        let below = Self::at_level(self.level());
        if below.speed() < self.speed() { below } else { Self::at_level(self.level().saturating_sub(1)) }
    }

    /// Generations a second.
    pub fn speed(self) -> f64 {
        self.rate * self.step
    }

    /// The generations from one frame to the next.
    pub fn step(self) -> Int {
        self.exponent().map_or((self.step as u64).into(), Int::power_of_two)
    }

    /// The time from one frame to the next.
    pub fn interval(self) -> Duration {
        Duration::from_secs_f64(1.0 / self.rate)
    }

    /// If the step is a power of two.
    fn exponent(self) -> Option<u32> {
        Some(self.step.log2().round() as u32).filter(|&exponent| 2f64.powi(exponent as i32) == self.step)
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exponent() {
            Some(exponent @ 1..) if self.rate == MAX_RATE || self.step > MAX_FREE_STEP => {
                write!(f, "{} gen/step", power_of_two(exponent, grouped))
            }
            _ if self.speed() < 1000.0 => write!(f, "{} gen/s", (self.speed() * 100.0).round() / 100.0),
            _ => write!(f, "{} gen/s", grouped(self.speed().round() as u64)),
        }
    }
}
