//! Finds what a pattern looks like at any generation, earlier or later than the last one asked for.
//!
//! Life cannot run backward, so going back means running forward again from an earlier snapshot. Every
//! result is kept until there are too many. Then they are thinned out, to lie densely around the present
//! and sparsely far from it.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use life_core::{Int, Result, Settings, Simulation};
use life_picture::numbers::log2;

use super::runner::Clock;
use crate::model::snapshot::Snapshot;

const MAX_SNAPSHOTS: usize = 256;
/// The least time between the snapshots that are taken on the way to a generation.
const SNAPSHOT_INTERVAL: Duration = Duration::from_millis(100);

pub struct Replay {
    settings: Settings,
    /// The simulation, with the id of the snapshot that its history starts from.
    current: Option<(u64, Simulation)>,
    /// Results by generation, each with the id of the snapshot that its history starts from.
    kept: BTreeMap<Int, (u64, Arc<Snapshot>)>,
    max_kept_bytes: u64,
    /// When to take the next snapshot on the way.
    next_snapshot: Duration,
}

impl Replay {
    pub fn new(settings: Settings, max_kept_bytes: u64) -> Self {
        Self { settings, current: None, kept: BTreeMap::new(), max_kept_bytes, next_snapshot: Duration::ZERO }
    }

    /// Works for a `slice` toward what `origin` becomes at `target`, and returns the generation
    /// reached if it is a new one. Repeated calls get there.
    pub fn approach(
        &mut self,
        origin: &Arc<Snapshot>,
        target: &Int,
        slice: Duration,
        clock: Clock,
    ) -> Result<Option<Arc<Snapshot>>> {
        let mut earlier = self.kept.range(..=target).rev().map(|(_, entry)| entry);
        let nearest = earlier.find(|(id, _)| *id == origin.id).map_or(origin, |(_, kept)| kept).clone();
        if nearest.generation() >= target {
            return Ok(Some(nearest));
        }
        // A simulation that is under way has warm caches, which are worth going twice as far for.
        let is_handy = |(id, simulation): &(u64, Simulation)| {
            let distance = target - simulation.generation();
            *id == origin.id && !distance.is_negative() && distance <= (target - nearest.generation()) << 1
        };
        let simulation = match self.current.take().filter(is_handy) {
            Some((_, simulation)) => simulation,
            None => Simulation::with_settings(nearest.pattern.clone(), self.settings.clone())?,
        };
        let (_, simulation) = self.current.insert((origin.id, simulation));
        simulation.advance_for(target - simulation.generation(), slice)?;
        let (reached, start) = (simulation.generation(), clock());
        if reached <= nearest.generation() || reached < target && start < self.next_snapshot {
            return Ok(None);
        }
        let snapshot = Snapshot::of(simulation)?;
        // Slow snapshots are kept to a ninth of the time.
        self.next_snapshot = clock() + SNAPSHOT_INTERVAL.max(8 * clock().saturating_sub(start));
        self.kept.insert(snapshot.generation().clone(), (origin.id, snapshot.clone()));
        self.thin_out(snapshot.generation());
        Ok(Some(snapshot))
    }

    fn kept_bytes(&self) -> u64 {
        self.kept.values().map(|(_, snapshot)| snapshot.bytes).sum()
    }

    fn thin_out(&mut self, present: &Int) {
        while self.kept.len() > MAX_SNAPSHOTS || self.kept_bytes() > self.max_kept_bytes {
            let generations: Vec<&Int> = self.kept.keys().collect();
            // The gap that dropping a snapshot would leave, relative to its distance from the present.
            let loss = |around: &[&Int]| log2(&(around[2] - around[0])) - log2(&(around[1] - present));
            let losses = generations.windows(3).map(|around| (loss(around), around[1]));
            let least = losses.min_by(|a, b| a.0.total_cmp(&b.0));
            let dropped = least.map_or(generations[0], |(_, generation)| generation).clone();
            self.kept.remove(&dropped);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::{evolved, pattern};

    fn start(text: &str) -> Arc<Snapshot> {
        Snapshot::new(pattern(text), &Settings::default())
    }

    fn reach(replay: &mut Replay, origin: &Arc<Snapshot>, target: u32) -> Arc<Snapshot> {
        let target = Int::from(target);
        let reached = std::iter::repeat_with(|| {
            replay.approach(origin, &target, Duration::MAX, &|| Duration::ZERO).unwrap()
        });
        reached.flatten().find(|snapshot| *snapshot.generation() == target).unwrap()
    }

    #[test]
    fn any_generation_is_reached_whatever_was_thinned_out() {
        let origin = start("b2o$2o$bo!");
        for max_bytes in [0, 20_000, u64::MAX] {
            let mut replay = Replay::new(Settings::default(), max_bytes);
            (1..=400).for_each(|generation| drop(reach(&mut replay, &origin, generation)));
            assert!(replay.kept_bytes() <= max_bytes && replay.kept.len() <= MAX_SNAPSHOTS);
            for target in [399, 398, 7, 0, 250, 401] {
                let expected = evolved(&origin.pattern, target);
                assert!(reach(&mut replay, &origin, target).pattern.same_cells(&expected).unwrap());
            }
        }
    }

    #[test]
    fn snapshots_lie_densely_near_the_present() {
        let (origin, mut replay) = (start("3o!"), Replay::new(Settings::default(), u64::MAX));
        (1..=2000).for_each(|generation| drop(reach(&mut replay, &origin, generation)));
        let kept_between = |from: u32, to: u32| replay.kept.range(Int::from(from)..Int::from(to)).count();
        assert_eq!(kept_between(1980, 2000), 20);
        assert!((4..40).contains(&kept_between(0, 500)));
    }

    #[test]
    fn another_origin_never_gets_the_snapshots_of_the_first() {
        let mut replay = Replay::new(Settings::default(), u64::MAX);
        assert_eq!(reach(&mut replay, &start("3o!"), 4).population, 3);
        assert_eq!(reach(&mut replay, &start("2o$2o!"), 4).population, 4);
    }
}
