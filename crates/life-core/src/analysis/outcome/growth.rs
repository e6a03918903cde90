//! Guns and puffers.
//!
//! A gun with all that it has fired, or a puffer with its trail, turns after one period into a copy of
//! itself, moved or not, plus one more helping of output at the far end. Such a *core* is found among the
//! clusters that reappear, and is confirmed by running it alone. Something in flight could still hit it, so
//! the whole pattern is also run until everything has had time to cross it many times.

use num_integer::{gcd, lcm};
use rustc_hash::FxHashMap;

use crate::analysis::lab::{Budgeted, Lab, population};
use crate::analysis::objects::{Catalogue, Label, independent_parts};
use crate::analysis::shape::{Point, Shape};
use crate::pattern::Pattern;
use crate::rule::Table;

/// The long run lasts this many times the pattern's size, which is time enough to cross it at c/128.
const CROSSINGS: u64 = 128;
/// How many displacements to try.
const GUESSES: usize = 10;
/// A shape that occurs more often than this is taken for output, and has no say in the guesses.
const RARE: usize = 8;
/// How often to drop clusters that reappeared by coincidence.
const PEELINGS: usize = 4;
/// How much of a stretching cluster's tip must recur.
const TIP: u64 = 32;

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
    pub bystanders: Vec<Label>,
}

impl Growth {
    /// Explains `pattern`, at an even generation, whose population gains the same every `rhythm`.
    pub fn find(
        lab: &Lab,
        catalogue: &mut Catalogue,
        pattern: &Pattern,
        rhythm: u64,
    ) -> Budgeted<Option<Self>> {
        let cells = lab.shape(pattern)?;
        // Glide reflections and rotations hide up to three quarters of a period from the population.
        for (period, is_last) in [(lcm(rhythm, 2), false), (4 * rhythm, true)] {
            let later = lab.shape(&lab.after(pattern, period)?)?;
            let gain = later.len().saturating_sub(cells.len()) as u64;
            let mut sources = sources(lab, &cells, &later, period, gain)?;
            if sources.is_empty() && is_last {
                sources.extend(stretcher(&cells, &later, period, gain));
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
    for shift in likely_shifts(cells, later, period) {
        if total_gain(&found) < gain {
            found.extend(Source::confirm(lab, reappearing(cells, later, shift), period, shift)?);
        }
    }
    Ok(found)
}

/// No displacement, and then those by which the most cells of uncommon clusters have moved.
fn likely_shifts(cells: &Shape, later: &Shape, period: u64) -> Vec<Point> {
    let mut places: FxHashMap<Shape, [Vec<Point>; 2]> = FxHashMap::default();
    for (time, whole) in [cells, later].into_iter().enumerate() {
        for cluster in whole.clusters() {
            places.entry(cluster.anchored()).or_default()[time].push(cluster.anchor());
        }
    }
    let mut votes: FxHashMap<Point, usize> = FxHashMap::default();
    for (shape, [before, after]) in &places {
        if before.len() <= RARE && after.len() <= RARE {
            let shifts = before.iter().flat_map(|&from| after.iter().map(move |&to| to - from));
            shifts.for_each(|shift| *votes.entry(shift).or_default() += shape.len());
        }
    }
    let mut ranked =
        Vec::from_iter(votes.into_iter().filter(|(shift, _)| (1..=period).contains(&shift.length())));
    ranked.sort_by_key(|&(shift, votes)| (std::cmp::Reverse(votes), shift));
    [Point::ZERO].into_iter().chain(ranked.into_iter().map(|(shift, _)| shift)).take(GUESSES).collect()
}

/// The clusters of `cells` that are alive in `later`, moved by `shift`.
fn reappearing(cells: &Shape, later: &Shape, shift: Point) -> Shape {
    let clusters = cells.clusters();
    let kept = clusters.iter().filter(|cluster| cluster.cells().all(|cell| later.has(cell + shift)));
    kept.flat_map(Shape::cells).collect()
}

impl Source {
    pub fn label(&self, lab: &Lab) -> Label {
        Label { apgcode: format!("yl{}", self.period), name: self.name(lab) }
    }

    /// Names the two puffers that occur naturally in Life, by their period, speed and rate of growth.
    fn name(&self, lab: &Lab) -> Option<&'static str> {
        let is_life = *lab.table(0) == Table::life();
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
            let kept = reappearing(&core, &once_cells, shift);
            if kept != core {
                core = kept;
                continue;
            }
            let gain = (once_cells.len() - core.len()) as u64;
            if gain == 0 {
                break;
            }
            let twice = lab.shape(&lab.after(&once, period)?)?;
            let goes_on = twice.len() as u64 == once_cells.len() as u64 + gain
                && once_cells.cells().all(|cell| twice.has(cell + shift));
            return Ok(goes_on.then_some(Self { period, shift, gain, core }));
        }
        Ok(None)
    }

    /// The same source with its least period. `whole` is the pattern that it is part of.
    fn shortest(self, lab: &Lab, whole: &Pattern) -> Budgeted<Self> {
        let most_laps = gcd(self.period / lab.beat(), gcd(self.shift.x, self.shift.y).unsigned_abs());
        let (mut simulation, mut time) = (lab.start(whole)?, 0);
        for laps in (2..=most_laps).rev().filter(|&laps| most_laps.is_multiple_of(laps)) {
            let (period, shift) =
                (self.period / laps, Point::new(self.shift.x / laps as i64, self.shift.y / laps as i64));
            lab.advance(&mut simulation, period - time)?;
            time = period;
            let core = reappearing(&self.core, &lab.shape(&simulation.snapshot()?)?, shift);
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
        Ok(is_whole && grown.translated(shift.x, shift.y).difference(&lab.after(&grown, period)?)?.is_empty())
    }
}

/// The faster tip of the largest cluster, if that cluster grows. A wickstretcher's output is joined to it,
/// so no core can be run alone.
fn stretcher(cells: &Shape, later: &Shape, period: u64, gain: u64) -> Option<Source> {
    let [before, after] =
        [cells, later].map(|whole| whole.clusters().into_iter().max_by_key(|part| part.len()));
    let (before, after) = before.zip(after).filter(|(before, after)| before.len() < after.len())?;
    let tips = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter().filter_map(|(x, y)| {
        let furthest = |cluster: &Shape| {
            cluster.cells().max_by_key(|cell| (cell.x * x + cell.y * y, cell.x * y + cell.y * x))
        };
        let (tip, next_tip) = (furthest(&before)?, furthest(&after)?);
        let near = |whole: &Shape, tip: Point| whole.filtered(|cell| (cell - tip).length() <= TIP);
        let core = near(&before, tip);
        let shift = core.offset_to(&near(&after, next_tip)).filter(|&shift| shift != Point::ZERO)?;
        Some(Source { period, shift, gain, core })
    });
    tips.max_by_key(|source| source.shift.length())
}

/// Whether, much later, every core is where it should be and the population is exactly as predicted.
fn lasts(lab: &Lab, pattern: &Pattern, cells: &Shape, sources: &[Source], gain: u64) -> Budgeted<bool> {
    let ([low, high], period) = (cells.corners(), sources[0].period);
    let laps = (CROSSINGS * (high - low).length()).div_ceil(period).max(CROSSINGS).next_power_of_two();
    let far = lab.far_after(pattern, laps * period)?;
    for source in sources {
        let travelled = source.shift * laps as i64;
        if !lab.pattern(&source.core.moved(travelled))?.difference(&far)?.is_empty() {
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
) -> Budgeted<Vec<Label>> {
    // A gun's core includes whatever stands still, but its envelope joins only what takes part.
    let is_trail = |cell| sources.iter().any(|source| source.shift != Point::ZERO && source.core.has(cell));
    let mut labels = Vec::new();
    for part in independent_parts(lab, &cells.filtered(|cell| !is_trail(cell)), span)? {
        if let Some(orbit) = catalogue.orbit(lab, &part, span)? {
            labels.extend_from_slice(orbit.labels(lab)?);
        }
    }
    Ok(labels)
}
