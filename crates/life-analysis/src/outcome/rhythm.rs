//! Periods that a run of populations suggests.

use crate::lab::Lab;
use crate::meter::{Budgeted, List};

/// The means of fewer populations would pass a test by chance.
const FEWEST: usize = 128;

/// The least period with which the populations repeat, seen at least twice.
pub(super) fn steady_period(lab: &Lab, populations: &[i64]) -> Budgeted<Option<u64>> {
    least(lab, populations.len() / 2, |lag| populations.iter().zip(&populations[lag..]).all(|(a, b)| a == b))
}

/// The least period over which the population always gains the same. The gain may depend on the phase,
/// as it does when more and more oscillators beat in step.
pub(super) fn growing_period(lab: &Lab, populations: &[i64]) -> Budgeted<Option<u64>> {
    least(lab, populations.len() * 2 / 5, |lag| {
        let triples = populations.iter().zip(&populations[lag..]).zip(&populations[2 * lag..]);
        triples.rev().all(|((a, b), c)| a < b && b < c && b - a == c - b)
    })
}

/// The lag at which the latest rises and falls are most like earlier ones, if it stands out and the population grows
/// over it. What a gun has fired stands as it did a period ago, so only the first ships spoil the likeness.
pub(super) fn growing_pulse(lab: &Lab, populations: &[i64]) -> Budgeted<Option<u64>> {
    /// How many of the latest generations are compared.
    const STRETCH: usize = 256;
    if populations.len() < 4 * STRETCH {
        return Ok(None);
    }
    let stretch = |lag: usize| &populations[populations.len() - lag - STRETCH..][..STRETCH];
    let mut misfits = List::new(&lab.meter);
    for lag in 1..=populations.len() - STRETCH {
        lab.meter.tick(STRETCH / 8)?;
        let gains: [i64; STRETCH] = std::array::from_fn(|time| stretch(0)[time] - stretch(lag)[time]);
        let misfit: u64 = gains.windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
        misfits.push((misfit, lag, gains.iter().all(|&gain| gain > 0)))?;
    }
    let middle = misfits.len() / 2;
    let usual = misfits.select_nth_unstable(middle).1.0;
    Ok(misfits
        .iter()
        .min()
        .filter(|&&(misfit, _, grows)| grows && misfit < usual / 2)
        .map(|&(_, lag, _)| lag as u64))
}

/// Whether the population rises about as much from each quarter to the next.
pub(super) fn rises_evenly(populations: &[i64]) -> bool {
    if populations.len() < FEWEST {
        return false;
    }
    let means = Vec::from_iter(populations.chunks_exact(populations.len() / 4).map(mean));
    let usual = (means[3] - means[0]) / 3.0;
    means.windows(2).all(|pair| (pair[1] - pair[0] - usual).abs() < usual / 2.0)
}

/// Whether the population only swings about a level, as a sum of short cycles does. Its mean over each quarter is
/// then the same to a small part of the swing, while that of a chaotic pattern wanders as far as it swings.
pub(super) fn is_level(populations: &[i64]) -> bool {
    let level = mean(populations);
    let swing =
        populations.iter().map(|&value| (value as f64 - level).abs()).sum::<f64>() / populations.len() as f64;
    populations.len() >= FEWEST
        && populations
            .chunks_exact(populations.len() / 4)
            .all(|quarter| (mean(quarter) - level).abs() < swing / 6.0)
}

fn mean(values: &[i64]) -> f64 {
    values.iter().map(|&value| value as f64).sum::<f64>() / values.len() as f64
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
