//! What a pattern is.

use std::fmt;
use std::ops::RangeInclusive;

use num_integer::gcd;

use super::census::{Census, Ending};
use super::lab::{Lab, Snapshot, population};
use super::meter::{Budgeted, if_affordable};
use super::objects::{Ash, Catalogue, Coder, Label, name_of_pattern};
use super::options::{AnalysisOptions, Limit};
use super::outcome::{self, Cycle, History, Outcome, Source};
use crate::error::Result;
use crate::int::Int;
use crate::pattern::Pattern;
use crate::speed;

/// The kinds of behaviour. They display as `still-life`, `oscillator` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No cell lives.
    Empty,
    /// It never changes.
    StillLife,
    /// It recurs in the same place.
    Oscillator,
    /// It recurs somewhere else.
    Spaceship,
    /// It has, or comes to have, a part that stands still and repeats while it emits spaceships.
    Gun,
    /// It has, or comes to have, a part that moves and repeats while it leaves anything behind.
    Puffer,
    /// It becomes periodic objects that never interact again, or nothing.
    Settles,
    /// The budget ran out.
    Unknown,
}

/// The answer of [`identify`]. What does not apply, or did not fit in the budget, is `None`. It displays as
/// a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Identity {
    /// What it is.
    pub kind: Kind,
    /// The least period; for a gun or puffer, that of the repeating part.
    pub period: Option<u64>,
    /// How far one period moves it, right and down.
    pub displacement: Option<(i64, i64)>,
    /// The least and greatest population of a still life, oscillator or spaceship.
    pub population: Option<RangeInclusive<Int>>,
    /// The mean number of cells that change in a generation.
    pub heat: Option<f64>,
    /// Catagolue's code, such as `xq4_153`.
    pub apgcode: Option<String>,
    /// The common name.
    pub name: Option<&'static str>,
    /// What becomes of a pattern that does not simply recur.
    pub census: Option<Census>,
    /// The part of the budget that ran out, if one did.
    pub limit: Option<Limit>,
}

/// Says what `pattern` is. Every period is confirmed on the cells.
///
/// ```
/// let glider = "bo$2bo$3o!".parse()?;
/// let identity = life_core::identify(&glider, &Default::default())?;
/// assert_eq!(identity.to_string(), "glider: spaceship, period 4, c/4 diagonal");
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn identify(pattern: &Pattern, options: &AnalysisOptions) -> Result<Identity> {
    if pattern.is_empty() {
        return Ok(Identity { apgcode: Some("xs0_0".into()), ..Identity::bare(Kind::Empty) });
    }
    let (lab, mut catalogue) = (Lab::new(pattern.rule(), options), Catalogue::default());
    let (mut history, mut limit) = (History::new(&lab, pattern), None);
    let outcome = outcome::discover(&lab, &mut catalogue, &mut history)?;
    let cycle = match &outcome {
        Outcome::Cycle(cycle) => Some(cycle.clone()),
        Outcome::Ash(ash) => common_cycle(ash),
        _ => None,
    };
    if let Some(cycle) = cycle
        && if_affordable(history.starts_in(&lab, &cycle), &mut limit)? == Some(true)
    {
        let ship = if_affordable(lone_ship_on_grid(&lab, &mut catalogue, &outcome, &history), &mut limit)?;
        let start = history.first().clone();
        drop((outcome, history, catalogue));
        return ship.flatten().map_or_else(|| Identity::of_cycle(&lab, &start, &cycle, limit), Ok);
    }
    let census = Census::take(&lab, &mut catalogue, &outcome, &history)?;
    let identity = match &outcome {
        Outcome::Growth(growth) => Identity::of_source(&lab, &growth.sources[0]),
        _ => Identity::bare(if census.ending == Ending::Settles { Kind::Settles } else { Kind::Unknown }),
    };
    let (name, limit) = (name_of_pattern(pattern).or(identity.name), census.limit.or(limit));
    Ok(Identity { name, limit, census: Some(census), ..identity })
}

/// The cycle of objects that all move alike. It can be far longer than the run that found them.
fn common_cycle(ash: &Ash) -> Option<Cycle> {
    let (first, mut period) = (&ash.0.first()?.orbit, 1i64);
    for object in ash.0.iter() {
        let factor = object.orbit.period() / gcd(period, object.orbit.period());
        period = period.checked_mul(factor).filter(|_| object.orbit.velocity() == first.velocity())?;
    }
    let shift = first.shift * (period / first.period());
    Some(Cycle { period: period as u64, shift: [shift.x.into(), shift.y.into()] })
}

/// A spaceship alone on a grid is still a spaceship, though the grid's own cycle is a whole lap.
fn lone_ship_on_grid(
    lab: &Lab,
    catalogue: &mut Catalogue,
    outcome: &Outcome,
    history: &History,
) -> Budgeted<Option<Identity>> {
    /// Larger patterns are not taken apart just to see whether they are one spaceship.
    const MOST_CELLS: u64 = 10_000;
    if !lab.rule.grid().is_finite() || population(history.first()) > MOST_CELLS {
        return Ok(None);
    }
    let labels = outcome.labels(lab, catalogue, history)?;
    let code = match &labels[..] {
        [only] if only.apgcode.starts_with("xq") => &*only.apgcode,
        _ => return Ok(None),
    };
    // Its direction can be read only while it does not lie across an edge.
    let (plane, mut phase) = (lab.rule.with_grid(Default::default()), history.first().clone());
    let mut options =
        AnalysisOptions { max_generations: 4096, max_population: 4 * MOST_CELLS, ..lab.options.clone() };
    for _ in 0..64 {
        options.settings.max_memory = lab.meter.cleared_room();
        let identity = identify(&(*phase).clone().with_rule(plane.clone()), &options)?;
        if identity.apgcode.as_deref() == Some(code) {
            return Ok(Some(identity));
        }
        phase = lab.after(&phase, 4)?;
    }
    Ok(None)
}

impl Identity {
    fn bare(kind: Kind) -> Self {
        let (period, displacement, population, heat) = (None, None, None, None);
        Self {
            kind,
            period,
            displacement,
            population,
            heat,
            apgcode: None,
            name: None,
            census: None,
            limit: None,
        }
    }

    fn of_source(lab: &Lab, source: &Source) -> Self {
        let Label { apgcode, name } = source.label(lab);
        Self {
            period: Some(source.period),
            displacement: Some((source.shift.x, source.shift.y)),
            apgcode: Some(apgcode.to_string()),
            name,
            ..Self::bare(if source.shift.length() == 0 { Kind::Gun } else { Kind::Puffer })
        }
    }

    fn of_cycle(lab: &Lab, start: &Snapshot, cycle: &Cycle, limit: Option<Limit>) -> Result<Self> {
        let kind = match (cycle.moves(), cycle.period) {
            (true, _) => Kind::Spaceship,
            (false, 1) => Kind::StillLife,
            (false, _) => Kind::Oscillator,
        };
        let displacement = cycle.shift[0].to_i64().zip(cycle.shift[1].to_i64());
        let mut identity = Self { period: Some(cycle.period), displacement, limit, ..Self::bare(kind) };
        if let Some((population, heat, label)) =
            if_affordable(survey(lab, start, cycle), &mut identity.limit)?
        {
            (identity.population, identity.heat) = (Some(population), Some(heat));
            (identity.apgcode, identity.name) = (Some(label.apgcode.to_string()), label.name);
        }
        // The list of names is Life's.
        if lab.table(0).is_none() {
            identity.name = identity.name.or_else(|| name_of_pattern(start));
        }
        Ok(identity)
    }

    /// The speed of what moves, as people write it: `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6`.
    pub fn speed(&self) -> Option<String> {
        let (dx, dy) = self.displacement.filter(|&shift| shift != (0, 0))?;
        Some(speed::describe(dx, dy, self.period?))
    }
}

/// The population range, heat and label, from every phase of a cycle.
fn survey(lab: &Lab, start: &Snapshot, cycle: &Cycle) -> Budgeted<(RangeInclusive<Int>, f64, Label)> {
    let (mut experiment, mut phase, mut coder) = (lab.start_stepping(start), start.clone(), Coder::default());
    let (mut least, mut most, mut changes) = (start.population(), start.population(), 0.0);
    for _ in 0..cycle.period {
        let sides = phase.bounds().and_then(|area| area.width.to_i64().zip(area.height.to_i64()));
        let is_coded = lab.beat() == 1 || !phase.generation().is_odd();
        if is_coded && sides.is_some_and(|(width, height)| Coder::accepts(width, height)) {
            coder.consider(lab, &lab.shape(&phase.centred())?)?;
        }
        experiment.advance(1)?;
        let next = experiment.snapshot()?;
        changes += lab.count_changes(&phase, &next)?;
        (least, most, phase) = (least.min(next.population()), most.max(next.population()), next);
    }
    let label = coder.finish(lab, cycle.period, cycle.moves(), &least)?;
    Ok((least..=most, changes / cycle.period as f64, label))
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Empty => "empty",
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Settles => "settles",
            Self::Unknown => "unknown",
        })
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.map_or(Ok(()), |name| write!(f, "{name}: "))?;
        match (self.kind, self.period, &self.census) {
            (Kind::StillLife, ..) => f.write_str("still life")?,
            (kind, Some(period), _) => write!(f, "{kind}, period {period}")?,
            (_, None, Some(census)) => write!(f, "{census}")?,
            (kind, None, None) => write!(f, "{kind}")?,
        }
        self.speed().map_or(Ok(()), |speed| write!(f, ", {speed}"))
    }
}
