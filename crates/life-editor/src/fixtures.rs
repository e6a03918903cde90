//! What the tests share.

use life_core::{Pattern, Simulation};

pub fn pattern(text: &str) -> Pattern {
    text.parse().unwrap()
}

pub fn evolved(pattern: &Pattern, generations: u32) -> Pattern {
    let mut simulation = Simulation::new(pattern.clone()).unwrap();
    simulation.advance(generations).unwrap();
    simulation.snapshot().unwrap()
}
