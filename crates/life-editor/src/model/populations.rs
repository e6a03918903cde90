//! The population along the timeline, as far as it has been counted.

use std::collections::BTreeMap;

use life_core::Int;
use life_picture::numbers::{ratio, readable};
use serde::Serialize;

use super::history::History;

const MAX_SAMPLES: usize = 1024;
/// Thinning leaves four samples in each of 2^this parts of the timeline.
const PARTS_LOG: u32 = 7;
/// Samples that are further apart than the timeline over 2^this are not joined. Thinning makes no such gap.
const GAP_LOG: u32 = PARTS_LOG - 1;
/// A gap is filled with a sample for every timeline over 2^this.
const FILLING_LOG: u32 = 9;
/// So many generations from the first are counted one by one, since that is where most peaks are.
const COUNTED_IN_FULL: u32 = 1 << 15;

pub struct Populations {
    /// The history that the samples are true of.
    history: History,
    samples: BTreeMap<Int, Int>,
    /// Every generation before this has been counted, so their peak is among the samples.
    first_uncounted: Int,
}

/// Generations to count: `from`, `to`, and every `stride` between them.
pub struct Stretch {
    pub from: Int,
    pub to: Int,
    pub stride: Int,
}

/// A graph of population against generation.
#[derive(Debug, Serialize)]
pub struct Plot {
    /// From left to right, with nothing known between one and the next. Both coordinates run from 0 to 1:
    /// across the timeline, and up to the peak.
    pub curves: Vec<Vec<[f32; 2]>>,
    /// As in "Population, from 0 to 319".
    pub caption: String,
}

impl Populations {
    pub fn new(history: &History) -> Self {
        let first_uncounted = history.first_generation().clone();
        Self { history: history.clone(), samples: BTreeMap::new(), first_uncounted }
    }

    pub fn record(&mut self, generation: &Int, population: &Int) {
        if *generation == self.first_uncounted {
            self.first_uncounted += 1;
        }
        self.samples.insert(generation.clone(), population.clone());
        if self.samples.len() > MAX_SAMPLES {
            self.thin_out();
        }
    }

    /// Keeps the samples that are true of `history` too, up to `latest`.
    pub fn change_to(&mut self, history: &History, latest: &Int) {
        let end =
            self.history.parts_from(history).map_or(latest + 1, |parting| parting.clone().min(latest + 1));
        // A dropped sample may have stood for others, and so the peak has to be found again.
        if !self.samples.split_off(&end).is_empty() || self.samples.is_empty() {
            self.first_uncounted = history.first_generation().clone();
        }
        self.history = history.clone();
    }

    /// What to count next: first the gaps, and then each of the early generations.
    pub fn missing(&self, latest: &Int) -> Option<Stretch> {
        let (first, span) = (self.history.first_generation(), latest - self.history.first_generation());
        let (before, after) = (first - 1, latest + 1);
        let known: Vec<&Int> = [&before].into_iter().chain(self.samples.keys()).chain([&after]).collect();
        let gaps: Vec<_> = known.windows(2).filter(|pair| is_gap(pair[0], pair[1], &span)).collect();
        if let Some((earliest, last)) = gaps.first().zip(gaps.last()) {
            // Powers of two suit HashLife.
            let stride = Int::power_of_two((span.bits() as u32).saturating_sub(FILLING_LOG + 1));
            return Some(Stretch {
                from: earliest[0].max(first).clone(),
                to: last[1].min(latest).clone(),
                stride,
            });
        }
        let to = (first + COUNTED_IN_FULL).min(latest.clone());
        (self.first_uncounted <= to).then(|| Stretch {
            from: self.first_uncounted.clone(),
            to,
            stride: 1.into(),
        })
    }

    pub fn plot(&self, latest: &Int) -> Plot {
        let (first, samples) = (self.history.first_generation(), Vec::from_iter(&self.samples));
        let (span, peak) = (latest - first, self.samples.values().max().cloned().unwrap_or_default());
        let point = |&(generation, population): &(&Int, &Int)| {
            [ratio(&(generation - first), &span) as f32, ratio(population, &peak) as f32]
        };
        let curves = samples.chunk_by(|a, b| !is_gap(a.0, b.0, &span));
        let proviso = if self.first_uncounted > *latest { "" } else { " in the generations sampled" };
        Plot {
            curves: curves.map(|curve| curve.iter().map(point).collect()).collect(),
            caption: format!("Population, from 0 to {}{proviso}", readable(&peak)),
        }
    }

    /// Keeps the first, the last, the lowest and the highest sample of each part.
    fn thin_out(&mut self) {
        let samples = Vec::from_iter(std::mem::take(&mut self.samples));
        let (first, last) = (&samples[0].0, &samples[samples.len() - 1].0);
        let width = ((last - first) >> PARTS_LOG) + 1;
        let part_of = |generation: &Int| (generation - first).div_mod(&width).map(|(part, _)| part);
        for part in samples.chunk_by(|a, b| part_of(&a.0) == part_of(&b.0)) {
            let extremes = [part.iter().min_by_key(|each| &each.1), part.iter().max_by_key(|each| &each.1)];
            self.samples.extend([part.first(), part.last()].into_iter().chain(extremes).flatten().cloned());
        }
    }
}

fn is_gap(from: &Int, to: &Int, span: &Int) -> bool {
    to - from > (span >> GAP_LOG) + 1
}
