//! The population at the generations that have been seen.

use std::collections::BTreeMap;

use life_core::Int;
use life_picture::numbers::{ratio, readable};
use serde::Serialize;

const MAX_SAMPLES: usize = 1024;

#[derive(Default)]
pub struct Populations(BTreeMap<Int, Int>);

/// A graph of population against generation.
#[derive(Debug, Serialize)]
pub struct Plot {
    /// From left to right. Both coordinates run from 0 to 1: across the timeline, and up to the peak.
    pub points: Vec<[f32; 2]>,
    /// The highest population, in words.
    pub peak: String,
}

impl Populations {
    pub fn record(&mut self, generation: &Int, population: &Int) {
        self.0.insert(generation.clone(), population.clone());
        if self.0.len() > MAX_SAMPLES {
            self.thin_out();
        }
    }

    /// Drops the samples that lie before `first`, or after `last`.
    pub fn keep_between(&mut self, first: &Int, last: &Int) {
        self.0.retain(|generation, _| (first..=last).contains(&generation));
    }

    pub fn plot(&self, first: &Int, last: &Int) -> Plot {
        let (span, peak) = (last - first, self.0.values().max().cloned().unwrap_or_default());
        let point = |(generation, population): (&Int, &Int)| {
            [ratio(&(generation - first), &span) as f32, ratio(population, &peak) as f32]
        };
        Plot { points: self.0.iter().map(point).collect(), peak: readable(&peak) }
    }

    /// Leaves at most about half of the samples, evenly spread.
    fn thin_out(&mut self) {
        let (Some(first), Some(last)) = (self.0.keys().next(), self.0.keys().next_back()) else { return };
        let (mut next, gap) = (first.clone(), ((last - first) >> (MAX_SAMPLES / 2).ilog2()) + 1);
        self.0.retain(|generation, _| {
            let keep = *generation >= next;
            if keep {
                next = generation + &gap;
            }
            keep
        });
    }
}
