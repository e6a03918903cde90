//! The part of a gun or puffer that repeats, and what it makes.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use life_model::point::Point;
use num_integer::gcd;
use rustc_hash::FxHashMap;

use crate::lab::{Lab, Snapshot, population};
use crate::meter::{Budgeted, List};
use crate::objects::{Ash, Catalogue, Label};
use crate::shape::Shape;

/// How many displacements to try.
const GUESSES: usize = 10;
/// A shape that occurs more often than this is taken for output, and has no say in the guesses.
const RARE: usize = 8;
/// The periods up to which to look for objects. A short look tells apart those whose paths cross, and the long one takes
/// in Corderships and frothing ships.
const OBJECT_SPANS: [u64; 3] = [6, 32, 288];
/// How often to drop clusters that reappeared by coincidence.
const PEELINGS: usize = 4;
/// How much of a stretching cluster's tip must recur, in units of the rule's range.
const TIP: u64 = 32;
/// The most that a shape with its places, and a displacement with its votes, take in a growing table.
const PLACES_BYTES: u64 = 768;
const VOTE_BYTES: u64 = 96;

/// A part that repeats while it makes the pattern grow.
pub(crate) struct Emitter {
    pub period: u64,
    pub shift: Point,
    /// The objects that a period adds, if it adds separate ones.
    pub output: Option<List<Label>>,
    /// The cells gained in the first period.
    pub(super) gain: u64,
    pub(super) core: Shape,
    /// Those cells, as objects at time 0.
    pub(super) helping: Option<Ash>,
}

pub(super) fn total_gain(emitters: &[Emitter]) -> u64 {
    emitters.iter().map(|emitter| emitter.gain).sum()
}

/// The emitters that turn `cells` into `later`, until they account for `gain`.
pub(super) fn emitters(
    lab: &Lab,
    catalogue: &mut Catalogue,
    cells: &Shape,
    later: &Shape,
    period: u64,
    gain: u64,
) -> Budgeted<Vec<Emitter>> {
    let mut found = Vec::new();
    for shift in likely_shifts(lab, cells, later, period)? {
        if total_gain(&found) < gain {
            found.extend(Emitter::confirm(
                lab,
                catalogue,
                reappearing(lab, cells, later, shift)?,
                period,
                shift,
            )?);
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

/// `cells` as periodic objects, if they are.
pub(super) fn objects_in(lab: &Lab, catalogue: &mut Catalogue, cells: &Shape) -> Budgeted<Option<Ash>> {
    OBJECT_SPANS
        .into_iter()
        .find_map(|span| Ash::find(lab, catalogue, cells, 0, span).transpose())
        .transpose()
}

/// The clusters of `cells` that are in `later` too, moved by `shift`.
fn reappearing(lab: &Lab, cells: &Shape, later: &Shape, shift: Point) -> Budgeted<Shape> {
    clusters_where(lab, cells, |cell, state| later.state(cell + shift) == state)
}

/// The clusters in which every cell, with its state, passes `test`.
pub(super) fn clusters_where(lab: &Lab, cells: &Shape, test: impl Fn(Point, u8) -> bool) -> Budgeted<Shape> {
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

impl Emitter {
    pub fn label(&self, lab: &Lab) -> Label {
        Label { apgcode: format!("yl{}", self.period).into(), name: self.name(lab) }
    }

    /// Names the two puffers that occur naturally in Life, by their period, speed and rate of growth.
    fn name(&self, lab: &Lab) -> Option<&'static str> {
        let is_life = lab.plain().is_life();
        match (self.period, self.shift.x.abs(), self.shift.y.abs(), self.gain) {
            (288, 24, 24, 32) if is_life => Some("block-laying switch engine"),
            (384, 32, 32, 59) if is_life => Some("glider-producing switch engine"),
            _ => None,
        }
    }

    /// Runs `core` alone. It is an emitter if it copies itself twice over, and adds objects or else as many cells again.
    fn confirm(
        lab: &Lab,
        catalogue: &mut Catalogue,
        mut core: Shape,
        period: u64,
        shift: Point,
    ) -> Budgeted<Option<Self>> {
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
            if !once_cells.missing_from(&twice, shift)?.is_empty() {
                break;
            }
            let helping = objects_in(lab, catalogue, &once_cells.missing_from(&core, shift * -1)?)?;
            let second_gain = helping.as_ref().map_or(gain, |helping| helping.population_at(period as i64));
            let goes_on = [gain, second_gain].contains(&((twice.len() - once_cells.len()) as u64));
            return Ok(goes_on.then_some(Self { period, shift, output: None, gain, core, helping }));
        }
        Ok(None)
    }

    /// The same emitter with its least period, and the output of that. `whole` is the pattern that it is part of.
    pub(super) fn shortest(mut self, lab: &Lab, whole: &Snapshot) -> Budgeted<Self> {
        let most_laps = gcd(self.period / lab.beat(), gcd(self.shift.x, self.shift.y).unsigned_abs());
        let (mut experiment, mut time) = (lab.start(whole), 0);
        self.output = self.helping.take().map(|helping| helping.labels(lab)).transpose()?;
        for laps in (2..=most_laps).rev().filter(|&laps| most_laps.is_multiple_of(laps)) {
            let (period, shift) =
                (self.period / laps, Point::new(self.shift.x / laps as i64, self.shift.y / laps as i64));
            experiment.advance(period - time)?;
            time = period;
            let core = reappearing(lab, &self.core, &lab.shape(&*experiment.snapshot()?)?, shift)?;
            if core.len() > self.core.len() / 2 && self.repeats_as(lab, &core, period, shift)? {
                let output = self.output.map(|labels| share_of(labels, laps as usize)).transpose()?.flatten();
                return Ok(Self { period, shift, output, gain: self.gain / laps, core, helping: None });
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

/// One of so many equal parts, if the labels fall into them.
fn share_of(mut labels: List<Label>, parts: usize) -> Budgeted<Option<List<Label>>> {
    labels.sort_unstable();
    let is_even = labels.chunk_by(PartialEq::eq).all(|alike| alike.len().is_multiple_of(parts));
    is_even.then(|| List::collect(labels.meter(), labels.iter().step_by(parts).cloned())).transpose()
}

/// The faster tip of the largest cluster, if that cluster grows. A wickstretcher's output is joined to it,
/// so no core can be run alone.
pub(super) fn stretcher(
    lab: &Lab,
    cells: &Shape,
    later: &Shape,
    period: u64,
    gain: u64,
) -> Budgeted<Option<Emitter>> {
    let largest = |whole: &Shape| {
        let whole = lab.without_walls(whole)?;
        whole.clusters(lab.reach())?.iter().max_by_key(|part| part.len()).unwrap_or(&whole).copy()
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
        tips.extend(shift.map(|shift| Emitter { period, shift, output: None, gain, core, helping: None }));
    }
    let Some(tip) = tips.into_iter().max_by_key(|emitter| emitter.shift.length()) else { return Ok(None) };
    // Where cells leave marks, the first ship of a gun draws a line, and the population shows nothing of the gun
    // or the ships that follow. So there the tip must be all that changes.
    let is_alone = lab.plain().rule.states() == 2
        || cells.missing_from(later, Point::ZERO)?.filtered(|cell| !tip.core.has(cell))?.is_empty();
    Ok(is_alone.then_some(tip))
}
