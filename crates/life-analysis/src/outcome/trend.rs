//! How fast a pattern grows, where nothing explains it.

use life_model::error::Result;

use super::History;
use crate::lab::Lab;
use crate::meter::{Budgeted, if_affordable};
use crate::simulation::Simulation;

/// Many patterns that settle are still growing before this generation.
const SHORTEST_RUN: f64 = 4096.0;
/// A look ahead stops here, by when the start has no more say in the estimate.
const LONGEST_RUN: u64 = 1 << 32;
/// How far the exponents over the last two doublings may differ, and the least that counts as growth.
const TOLERANCE: f64 = 0.5;
const LEAST_EXPONENT: f64 = 0.25;

/// An estimate of k, if the population seems to grow as t^k. If there is a time limit, what is left of it goes
/// to looking further ahead.
pub(crate) fn growth_exponent(lab: &Lab, history: &History) -> Result<Option<f64>> {
    if lab.rule.grid().is_finite() {
        return Ok(None);
    }
    let mut samples =
        Vec::from_iter(history.populations().iter().map(|&(time, cells)| (time as f64, cells as f64)));
    if lab.options.max_time.duration().is_some() {
        if_affordable(look_ahead(lab, history, &mut samples), &mut None)?;
    }
    Ok(estimate(&samples))
}

fn look_ahead(lab: &Lab, history: &History, samples: &mut Vec<(f64, f64)>) -> Budgeted<()> {
    let (mut experiment, mut run) = (lab.start(history.latest()), 0);
    while samples[samples.len() - 1].1 <= lab.options.max_population as f64 {
        // HashLife is fastest at powers of two.
        let jump = run.max(history.now().next_power_of_two() / 4).max(1);
        run += jump;
        if history.now() + run > lab.options.max_generations.min(LONGEST_RUN) {
            break;
        }
        experiment.advance(jump)?;
        samples.push(((history.now() + run) as f64, experiment.look(Simulation::population)?.to_f64()));
    }
    Ok(())
}

/// The slope of the cells gained against time, both as logarithms, over the last two doublings.
fn estimate(samples: &[(f64, f64)]) -> Option<f64> {
    let halfway_to = |(end, _): (f64, f64)| samples.iter().copied().rfind(|&(time, _)| time <= end / 2.0);
    let (start, last) = (samples[0].1, *samples.last()?);
    let middle = halfway_to(last)?;
    let first = halfway_to(middle)?;
    let slope = |a: (f64, f64), b: (f64, f64)| ((b.1 - start) / (a.1 - start)).ln() / (b.0 / a.0).ln();
    let (earlier, later) = (slope(first, middle), slope(middle, last));
    let is_steady = earlier > LEAST_EXPONENT && later > LEAST_EXPONENT && (earlier - later).abs() < TOLERANCE;
    (is_steady && first.1 > start && last.0 >= SHORTEST_RUN)
        .then(|| (slope(first, last) * 100.0).round() / 100.0)
}
