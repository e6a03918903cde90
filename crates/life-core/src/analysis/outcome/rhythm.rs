//! Periods that a run of populations suggests.

use crate::analysis::lab::Lab;
use crate::analysis::meter::Budgeted;

/// The least period with which the populations repeat, seen at least twice.
pub(super) fn steady_period(lab: &Lab, populations: &[u64]) -> Budgeted<Option<u64>> {
    least(lab, populations.len() / 2, |lag| populations.iter().zip(&populations[lag..]).all(|(a, b)| a == b))
}

/// The least period over which the population always gains the same. The gain may depend on the phase,
/// as it does when more and more oscillators beat in step.
pub(super) fn growing_period(lab: &Lab, populations: &[u64]) -> Budgeted<Option<u64>> {
    least(lab, populations.len() * 2 / 5, |lag| {
        let triples = populations.iter().zip(&populations[lag..]).zip(&populations[2 * lag..]);
        triples.rev().all(|((a, b), c)| a < b && b < c && b - a == c - b)
    })
}

fn least(lab: &Lab, longest: usize, fits: impl Fn(usize) -> bool) -> Budgeted<Option<u64>> {
    for lag in 1..=longest {
        if lag.is_multiple_of(64) {
            lab.meter.check()?;
        }
        if fits(lag) {
            return Ok(Some(lag as u64));
        }
    }
    Ok(None)
}
