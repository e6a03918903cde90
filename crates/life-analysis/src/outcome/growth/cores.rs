//! Cells that copy themselves and add to the copy.
//!
//! A gun with all that it has fired, or a puffer with its trail, turns after one period into itself, moved or not,
//! plus one more helping of output at the far end. Such a *core* is found among the clusters that reappear.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use life_model::point::Point;
use rustc_hash::FxHashMap;

use crate::lab::{Lab, population};
use crate::meter::{Budgeted, List};
use crate::shape::Shape;

/// How many displacements to try.
const GUESSES: usize = 10;
/// A shape that occurs more often than this is taken for output, and has no say in the guesses.
const COMMON: usize = 32;
/// How often to drop clusters that reappeared by coincidence.
const PEELINGS: u32 = 14;
/// The most that a shape with its places, and a displacement with its votes, take in a growing table.
const PLACES_BYTES: u64 = 384;
const PLACE_BYTES: u64 = 32;
const VOTE_BYTES: u64 = 96;

/// No displacement, and then those by which the most cells have moved. The rarer a cluster, the more it counts.
pub(super) fn likely_shifts(lab: &Lab, cells: &Shape, later: &Shape, period: u64) -> Budgeted<Vec<Point>> {
    let (mut places, mut hold) = (FxHashMap::<Shape, [Vec<Point>; 2]>::default(), lab.meter.hold(0));
    for (time, whole) in [cells, later].into_iter().enumerate() {
        for cluster in whole.clusters(lab.reach())?.iter() {
            let seen = &mut places.entry(cluster.anchored()?).or_default()[time];
            if seen.len() <= COMMON {
                hold.charge(if seen.is_empty() { PLACES_BYTES } else { PLACE_BYTES })?;
                seen.push(cluster.anchor());
            }
        }
    }
    let (mut votes, mut hold) = (FxHashMap::<Point, usize>::default(), lab.meter.hold(0));
    for (shape, [before, after]) in &places {
        let pairs = before.len() * after.len();
        lab.meter.tick(1 + pairs)?;
        if before.len().max(after.len()) <= COMMON {
            hold.reserve((votes.len() + pairs) as u64 * VOTE_BYTES)?;
            let shifts = before.iter().flat_map(|&from| after.iter().map(move |&to| to - from));
            for shift in shifts.filter(|shift| (1..=period * lab.range() as u64).contains(&shift.length())) {
                *votes.entry(shift).or_default() += shape.len() * COMMON * COMMON / pairs;
            }
        }
    }
    let mut best = BTreeSet::new();
    for (shift, votes) in votes.into_iter().chain([(Point::ZERO, usize::MAX)]) {
        lab.meter.tick(1)?;
        best.insert((Reverse(votes), shift));
        if best.len() > GUESSES {
            best.pop_last();
        }
    }
    Ok(best.into_iter().map(|(_, shift)| shift).collect())
}

/// A motion, and how finely a pattern is taken apart to find what has it.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub period: u64,
    pub shift: Point,
    /// Cells this close stay together.
    pub link: i64,
}

impl Guess {
    /// The core among `cells`, which become `later` in a period, with what it becomes by itself.
    pub fn core(self, lab: &Lab, cells: &Shape, later: &Shape) -> Budgeted<Option<[Shape; 2]>> {
        let mut core = self.reappearing(cells, later, 1)?;
        for peeling in 0..PEELINGS {
            if core.is_empty() {
                break;
            }
            let once = lab.shape_after(&core, self.period)?;
            let kept = self.reappearing(&core, &once, 1)?;
            if kept.len() == core.len() {
                // A piece of an oscillator can grow into the whole of it, but only once.
                let grows = once.len() > core.len()
                    && population(&*lab.after(&lab.pattern(&once)?, self.period)?) > once.len() as u64;
                return Ok(grows.then_some([core, once]));
            }
            core = kept;
            // A row of objects that nothing adds to loses only its last in each period.
            if peeling > 1 {
                let laps = 1 << peeling;
                core = self.reappearing(&core, &lab.shape_after(&core, self.period * laps)?, laps as i64)?;
            }
        }
        Ok(None)
    }

    fn reappearing(self, cells: &Shape, later: &Shape, laps: i64) -> Budgeted<Shape> {
        clusters_where(cells, self.link, |cell, state| later.state(cell + self.shift * laps) == state)
    }
}

/// The clusters of cells within `link` of each other in which every cell, with its state, passes `test`.
pub(super) fn clusters_where(cells: &Shape, link: i64, test: impl Fn(Point, u8) -> bool) -> Budgeted<Shape> {
    let numbers = cells.cluster_numbers(link)?;
    let mut is_whole = List::collect(cells.meter(), numbers.iter().map(|_| true))?;
    for ((cell, state), &number) in cells.states().zip(numbers.iter()) {
        cells.meter().tick(1)?;
        is_whole[number] = is_whole[number] && test(cell, state);
    }
    let kept =
        cells.states().zip(numbers.iter()).filter(|&(_, &number)| is_whole[number]).map(|(cell, _)| cell);
    Shape::in_order(cells.meter(), kept.clone().count(), kept)
}
