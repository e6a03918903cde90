//! Whether a pattern's population swings wildly, as a replicator's does.
//!
//! A long window is then almost sure to find nothing, and costs hundreds of times what a jump does. But a large gun or
//! puffer with an odd, long period swings so too, which is why only a search goes by this.

use crate::lab::{Lab, Snapshot};
use crate::meter::Budgeted;
use crate::simulation::Simulation;

/// The populations that are taken in a jump. Their lags take in periods with a factor of 5, 7 or 9.
const SAMPLES: usize = 16;
/// What comes out of a soup strays from steady growth by fewer cells than this.
const WIDE: f64 = 256.0;
/// Growth is steady if it has not bent so many times running. A replicator passes for two by chance.
const STEADY_BENDS: usize = 4;

/// What `pattern` is `generations` later, and whether it was wild on the way. One that `was_wild` is likely to
/// replicate, which suits HashLife.
pub(super) fn watched_jump(
    lab: &Lab,
    pattern: &Snapshot,
    generations: u64,
    was_wild: bool,
) -> Budgeted<(Snapshot, bool)> {
    let mut experiment = if was_wild { lab.start_far(pattern) } else { lab.start(pattern) };
    let mut populations = [0.0; SAMPLES];
    for population in &mut populations {
        experiment.advance(generations / SAMPLES as u64)?;
        *population = experiment.look(Simulation::population)?.to_f64();
    }
    experiment.advance(generations % SAMPLES as u64)?;
    Ok((experiment.snapshot()?, is_wild(&populations)))
}

/// Whether the swings are wide, and at no lag is the growth steady.
fn is_wild(populations: &[f64; SAMPLES]) -> bool {
    let bends = |lag: usize| {
        populations.windows(2 * lag + 1).map(move |run| (run[0] - 2.0 * run[lag] + run[2 * lag]).abs())
    };
    bends(1).any(|bend| bend > WIDE)
        && (1..SAMPLES / 2).all(|lag| bends(lag).rev().take(STEADY_BENDS).any(|bend| bend > 0.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_wide_swings_that_do_not_repeat_are_wild() {
        let wild = |cells: fn(usize) -> usize| is_wild(&std::array::from_fn(|time| cells(time) as f64));
        assert!(wild(|time| 100 << (time + 37).count_ones()));
        // A HighLife replicator's, whose last two bends at a lag of 5 are 0.
        assert!(wild(|time| [
            5558, 5524, 5745, 5626, 6119, 6663, 6765, 6714, 6952, 7190, 7445, 6969, 7887, 8074, 8261, 8227
        ][time]));
        assert!(!wild(|time| 1000 * time + 900 * (time % 7)));
        assert!(!wild(|time| 1000 * time + time * time % 17));
    }
}
