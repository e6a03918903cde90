//! Guns and puffers.
//!
//! A gun with all that it has fired, or a puffer with its trail, turns after one period into a copy of
//! itself, moved or not, plus one more helping of output at the far end. Such a *core* is found among the
//! clusters that reappear, and is confirmed by running it alone. Something in flight could still hit it, so
//! the whole pattern is also run until everything has had time to cross it many times.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use num_integer::{gcd, lcm};
use rustc_hash::FxHashMap;

use crate::analysis::lab::{Lab, Snapshot, population};
use crate::analysis::meter::{Budgeted, List};
use crate::analysis::objects::{Catalogue, Label, independent_parts};
use crate::analysis::shape::{Point, Shape};

/// The long run lasts this many times the pattern's size, which is time enough to cross it at 1/128 of the
/// greatest speed, the rule's range.
const CROSSINGS: u64 = 128;
/// How many displacements to try.
const GUESSES: usize = 10;
/// A shape that occurs more often than this is taken for output, and has no say in the guesses.
const RARE: usize = 8;
/// How often to drop clusters that reappeared by coincidence.
const PEELINGS: usize = 4;
/// How much of a stretching cluster's tip must recur, in units of the rule's range.
const TIP: u64 = 32;
/// The most that a shape with its places, and a displacement with its votes, take in a growing table.
const PLACES_BYTES: u64 = 768;
const VOTE_BYTES: u64 = 96;

/// A part that repeats while it makes the pattern grow.
pub(in crate::analysis) struct Source {
    pub period: u64,
    pub shift: Point,
    /// The cells gained in a period.
    pub gain: u64,
    core: Shape,
}

pub(in crate::analysis) struct Growth {
    /// Never empty.
    pub sources: Vec<Source>,
    /// The periodic objects that are no part of a source or its regular output.
    pub bystanders: List<Label>,
}

impl Growth {
    /// Explains `pattern`, at an even generation, whose population gains the same every `rhythm`.
    pub fn find(
        lab: &Lab,
        catalogue: &mut Catalogue,
        pattern: &Snapshot,
        rhythm: u64,
    ) -> Budgeted<Option<Self>> {
        let cells = lab.shape(pattern)?;
        // Glide reflections and rotations hide up to three quarters of a period from the population.
        for (period, is_last) in [(lcm(rhythm, 2), false), (4 * rhythm, true)] {
            let later = lab.shape(&*lab.after(pattern, period)?)?;
            let gain = later.len().saturating_sub(cells.len()) as u64;
            let mut sources = sources(lab, &cells, &later, period, gain)?;
            if sources.is_empty() && is_last {
                sources.extend(stretcher(lab, &cells, &later, period, gain)?);
            }
            if sources.is_empty() || !(is_last || total_gain(&sources) == gain) {
                continue;
            }
            if !lasts(lab, pattern, &cells, &sources, gain)? {
                break;
            }
            let bystanders = bystanders(lab, catalogue, &cells, &sources, lcm(period, 4))?;
            let sources =
                sources.into_iter().map(|source| source.shortest(lab, pattern)).collect::<Budgeted<_>>()?;
            return Ok(Some(Self { sources, bystanders }));
        }
        Ok(None)
    }
}

fn total_gain(sources: &[Source]) -> u64 {
    sources.iter().map(|source| source.gain).sum()
}

/// The sources that turn `cells` into `later`, until they account for `gain`.
fn sources(lab: &Lab, cells: &Shape, later: &Shape, period: u64, gain: u64) -> Budgeted<Vec<Source>> {
    let mut found = Vec::new();
    for shift in likely_shifts(lab, cells, later, period)? {
        if total_gain(&found) < gain {
            found.extend(Source::confirm(lab, reappearing(lab, cells, later, shift)?, period, shift)?);
        }
    }
    Ok(found)
}

/// No displacement, and then those by which the most cells of uncommon clusters have moved.
fn likely_shifts(lab: &Lab, cells: &Shape, later: &Shape, period: u64) -> Budgeted<Vec<Point>> {
    let (mut places, mut hold) = (FxHashMap::<Shape, [Vec<Point>; 2]>::default(), lab.meter.hold(0));
    for (time, whole) in [cells, later].into_iter().enumerate() {
        for cluster in whole.clusters(lab.reach())?.iter() {
            hold.reserve(places.len() as u64 * PLACES_BYTES)?;
            let seen = &mut places.entry(cluster.anchored()?).or_default()[time];
            seen.extend((seen.len() <= RARE).then(|| cluster.anchor()));
        }
    }
    let (mut votes, mut hold) = (FxHashMap::<Point, usize>::default(), lab.meter.hold(0));
    for (shape, [before, after]) in &places {
        lab.meter.tick(1)?;
        if before.len() <= RARE && after.len() <= RARE {
            hold.reserve(votes.len() as u64 * VOTE_BYTES)?;
            let shifts = before.iter().flat_map(|&from| after.iter().map(move |&to| to - from));
            for shift in shifts.filter(|shift| (1..=period * lab.range() as u64).contains(&shift.length())) {
                *votes.entry(shift).or_default() += shape.len();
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

/// The clusters of `cells` that are in `later` too, moved by `shift`.
fn reappearing(lab: &Lab, cells: &Shape, later: &Shape, shift: Point) -> Budgeted<Shape> {
    clusters_where(lab, cells, |cell, state| later.state(cell + shift) == state)
}

/// The clusters in which every cell, with its state, passes `test`.
fn clusters_where(lab: &Lab, cells: &Shape, test: impl Fn(Point, u8) -> bool) -> Budgeted<Shape> {
    let numbers = cells.cluster_numbers(lab.reach())?;
    let mut is_whole = List::collect(cells.meter(), numbers.iter().map(|_| true))?;
    for ((cell, state), &number) in cells.states().zip(numbers.iter()) {
        cells.meter().tick(1)?;
        is_whole[number] &= test(cell, state);
    }
    let kept =
        cells.states().zip(numbers.iter()).filter(|&(_, &number)| is_whole[number]).map(|(cell, _)| cell);
    Shape::in_order(cells.meter(), kept.clone().count(), kept)
}

impl Source {
    pub fn label(&self, lab: &Lab) -> Label {
        Label { apgcode: format!("yl{}", self.period).into(), name: self.name(lab) }
    }

    /// Names the two puffers that occur naturally in Life, by their period, speed and rate of growth.
    fn name(&self, lab: &Lab) -> Option<&'static str> {
        let is_life = lab.is_life();
        match (self.period, self.shift.x.abs(), self.shift.y.abs(), self.gain) {
            (288, 24, 24, 32) if is_life => Some("block-laying switch engine"),
            (384, 32, 32, 59) if is_life => Some("glider-producing switch engine"),
            _ => None,
        }
    }

    /// Runs `core` alone. It is a source if it copies itself twice over, with the same gain each time.
    fn confirm(lab: &Lab, mut core: Shape, period: u64, shift: Point) -> Budgeted<Option<Self>> {
        for _ in 0..=PEELINGS {
            let once = lab.after(&lab.pattern(&core)?, period)?;
            let once_cells = lab.shape(&once)?;
            let kept = reappearing(lab, &core, &once_cells, shift)?;
            if kept != core {
                core = kept;
                continue;
            }
            let gain = (once_cells.len() - core.len()) as u64;
            if gain == 0 {
                break;
            }
            let twice = lab.shape(&*lab.after(&once, period)?)?;
            let goes_on = twice.len() as u64 == once_cells.len() as u64 + gain
                && once_cells.missing_from(&twice, shift)?.is_empty();
            return Ok(goes_on.then_some(Self { period, shift, gain, core }));
        }
        Ok(None)
    }

    /// The same source with its least period. `whole` is the pattern that it is part of.
    fn shortest(self, lab: &Lab, whole: &Snapshot) -> Budgeted<Self> {
        let most_laps = gcd(self.period / lab.beat(), gcd(self.shift.x, self.shift.y).unsigned_abs());
        let (mut experiment, mut time) = (lab.start(whole), 0);
        for laps in (2..=most_laps).rev().filter(|&laps| most_laps.is_multiple_of(laps)) {
            let (period, shift) =
                (self.period / laps, Point::new(self.shift.x / laps as i64, self.shift.y / laps as i64));
            experiment.advance(period - time)?;
            time = period;
            let core = reappearing(lab, &self.core, &lab.shape(&*experiment.snapshot()?)?, shift)?;
            if core.len() > self.core.len() / 2 && self.repeats_as(lab, &core, period, shift)? {
                return Ok(Self { period, shift, gain: self.gain / laps, core });
            }
        }
        Ok(self)
    }

    /// Whether `part` of the core makes all of the output, and repeats with it after a shorter `period`. The
    /// rest of the core is then unrelated, such as an oscillator nearby.
    fn repeats_as(&self, lab: &Lab, part: &Shape, period: u64, shift: Point) -> Budgeted<bool> {
        let grown = lab.after(&lab.pattern(part)?, self.period)?;
        let is_whole = *part == self.core || population(&grown) == part.len() as u64 + self.gain;
        Ok(is_whole
            && lab.count_missing(&grown.translated(shift.x, shift.y), &*lab.after(&grown, period)?)? == 0)
    }
}

/// The faster tip of the largest cluster, if that cluster grows. A wickstretcher's output is joined to it,
/// so no core can be run alone.
fn stretcher(lab: &Lab, cells: &Shape, later: &Shape, period: u64, gain: u64) -> Budgeted<Option<Source>> {
    let largest = |whole: &Shape| {
        whole.clusters(lab.reach())?.iter().max_by_key(|part| part.len()).unwrap_or(whole).copy()
    };
    let (before, after) = (largest(cells)?, largest(later)?);
    if before.len() >= after.len() {
        return Ok(None);
    }
    let mut tips = Vec::new();
    for (x, y) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        let tip = |cluster: &Shape| {
            let furthest =
                cluster.cells().max_by_key(|cell| (cell.x * x + cell.y * y, cell.x * y + cell.y * x));
            cluster.filtered(|cell| {
                furthest.is_some_and(|furthest| (cell - furthest).length() <= TIP * lab.range() as u64)
            })
        };
        let core = tip(&before)?;
        let shift = core.offset_to(&tip(&after)?).filter(|&shift| shift != Point::ZERO);
        tips.extend(shift.map(|shift| Source { period, shift, gain, core }));
    }
    let Some(tip) = tips.into_iter().max_by_key(|source| source.shift.length()) else { return Ok(None) };
    // Where cells leave marks, the first ship of a gun draws a line, and the population shows nothing of the gun
    // or the ships that follow. So there the tip must be all that changes.
    let is_alone = lab.rule.states() == 2
        || cells.missing_from(later, Point::ZERO)?.filtered(|cell| !tip.core.has(cell))?.is_empty();
    Ok(is_alone.then_some(tip))
}

/// Whether, much later, every core is where it should be and the population is exactly as predicted.
fn lasts(lab: &Lab, pattern: &Snapshot, cells: &Shape, sources: &[Source], gain: u64) -> Budgeted<bool> {
    let ([low, high], period) = (cells.corners(), sources[0].period);
    let laps = (CROSSINGS * (high - low).length())
        .div_ceil(period * lab.range() as u64)
        .max(CROSSINGS)
        .next_power_of_two();
    let far = lab.far_after(pattern, laps * period)?;
    for source in sources {
        let travelled = source.shift * laps as i64;
        if lab.count_missing(&lab.pattern(&source.core)?.translated(travelled.x, travelled.y), &far)? > 0 {
            return Ok(false);
        }
    }
    Ok(laps.checked_mul(gain) == population(&far).checked_sub(cells.len() as u64))
}

fn bystanders(
    lab: &Lab,
    catalogue: &mut Catalogue,
    cells: &Shape,
    sources: &[Source],
    span: u64,
) -> Budgeted<List<Label>> {
    // A gun's core includes whatever stands still, but its envelope joins only what takes part.
    let is_moving = |cell| sources.iter().any(|source| source.shift != Point::ZERO && source.core.has(cell));
    // A stretcher's core is only the tip of its trail.
    let rest = clusters_where(lab, cells, |cell, _| !is_moving(cell))?;
    let mut labels = List::new(&lab.meter);
    for part in independent_parts(lab, &rest, span)?.iter() {
        if let Some(orbit) = catalogue.orbit(lab, part, span)? {
            labels.extend(orbit.labels(lab)?.iter().cloned())?;
        }
    }
    Ok(labels)
}
