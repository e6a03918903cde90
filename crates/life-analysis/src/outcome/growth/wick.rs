//! Growth that stays joined to what makes it, as a wickstretcher's does.
//!
//! No part of that can be run alone. But the wick between its two ends repeats along its length, so it seems to move
//! with either end. What does not move with one end is therefore the other, and must recur.
//!
//! A growing spaceship is much the same: a puffer in front, and behind it something slower that burns the trail.

use std::cmp::Reverse;

use life_model::point::Point;

use super::cores::clusters_where;
use super::emitter::{Emitter, shorter_motions};
use super::hints::{margin, reaching_into, restless, sites};
use crate::lab::Lab;
use crate::meter::Budgeted;
use crate::objects::{Catalogue, independent_parts};
use crate::shape::Shape;

/// Cells that come this close within so many generations are one wick.
const JOINED_WITHIN: u64 = 4;

pub(super) struct Wick {
    /// The wick and both of its ends.
    pub cells: Shape,
    /// The least in which both ends recur.
    pub period: u64,
    /// How far each end moves in that.
    pub ends: [Point; 2],
}

/// Takes out of `rest` the wicks whose periods divide one of `periods`.
pub(super) fn take_all(
    lab: &Lab,
    catalogue: &mut Catalogue,
    rest: &mut Shape,
    periods: &[u64],
    window: u64,
) -> Budgeted<Vec<Wick>> {
    let mut wicks = Vec::new();
    for &period in periods {
        while let later = lab.shape_after(rest, period)?
            && later.len() > rest.len()
        {
            let wick = match Wick::joined(lab, rest, &later, period, window)? {
                None => Wick::growing_ship(lab, catalogue, rest, period, window)?,
                wick => wick,
            };
            let Some(wick) = wick else { break };
            *rest = rest.without(&wick.cells)?;
            wicks.push(wick);
        }
    }
    Ok(wicks)
}

impl Wick {
    /// One among `cells`, which become `later` in `period`, that is joined from end to end.
    fn joined(lab: &Lab, cells: &Shape, later: &Shape, period: u64, window: u64) -> Budgeted<Option<Self>> {
        let (seeds, later) = (longest_parts(lab, cells)?, longest_parts(lab, later)?);
        if later.iter().map(length).sum::<u64>() <= seeds.iter().map(length).sum() {
            return Ok(None);
        }
        // An end may need ships that it meets only now and then.
        let spans = std::iter::successors(Some(period), |span| Some(4 * span).filter(|&span| span <= window));
        for span in spans.take(3) {
            let parts = independent_parts(lab, cells, span, Point::ZERO)?;
            for seed in seeds.iter() {
                let Some(part) = parts.iter().find(|part| part.has(seed.anchor())) else { continue };
                // A gun and its ships have two ends as well, but are not joined.
                if 2 * length(seed) > length(part)
                    && let Some(wick) = Self::of(lab, part, period)?
                {
                    return wick.with_debris(lab, cells).map(Some);
                }
            }
        }
        Ok(None)
    }

    /// One that spans all the restless cells, or else two groups of them.
    fn growing_ship(
        lab: &Lab,
        catalogue: &mut Catalogue,
        cells: &Shape,
        period: u64,
        window: u64,
    ) -> Budgeted<Option<Self>> {
        const MOST_SITES: usize = 6;
        let sites = sites(lab, &restless(lab, catalogue, cells)?, margin(lab, window))?;
        let largest = &sites[..sites.len().min(MOST_SITES)];
        let pairs = (0..largest.len()).flat_map(|a| (0..=a).map(move |b| vec![largest[a], largest[b]]));
        let mut tried = Vec::new();
        for group in std::iter::once(sites.clone()).chain(pairs) {
            let area = Shape::collect(&lab.meter, group.into_iter().flatten())?.corners();
            if !tried.contains(&area)
                && let Some(ships) = Self::as_ship(lab, &reaching_into(lab, cells, area)?, period)?
            {
                return Self::as_ship(lab, &ships.first_lane(lab)?, period);
            }
            tried.push(area);
        }
        Ok(None)
    }

    /// `cells` as a wick whose ends both move the same way. The ends of a gun's stream do not, and the first of a
    /// rake's ships is no end: it would fly as well alone.
    fn as_ship(lab: &Lab, cells: &Shape, period: u64) -> Budgeted<Option<Self>> {
        let Some(ship) = Self::of(lab, cells, period)? else { return Ok(None) };
        let (once, [a, b]) = (lab.shape_after(&ship.cells, ship.period)?, ship.ends);
        let is_ship = a.x * b.y == a.y * b.x
            && a.x * b.x + a.y * b.y > 0
            && !ship.cells.missing_from(&once, a)?.is_empty()
            && !ship.cells.missing_from(&once, b)?.is_empty();
        Ok(is_ship.then_some(ship))
    }

    /// Ships that fly abreast have the same two ends. This is the first that grows by itself, seen from one side.
    fn first_lane(&self, lab: &Lab) -> Budgeted<Shape> {
        let (cells, Point { x, y }) = (&self.cells, self.ends[0]);
        let across = |cell: Point| Point::new(cell.x * y - cell.y * x, 0);
        let places = Shape::collect(&lab.meter, cells.cells().map(across))?;
        let gaps = places.windows(2).filter(|pair| pair[1].x - pair[0].x > lab.reach() * (x.abs() + y.abs()));
        let (later, mut start) = (lab.shape_after(cells, self.period)?, i64::MIN);
        for end in gaps.map(|pair| pair[1].x).chain([i64::MAX]) {
            let lane = clusters_where(cells, lab.reach(), |cell, _| (start..end).contains(&across(cell).x))?;
            let own = lab.shape_after(&lane, self.period)?;
            if own.union(&lab.shape_after(&cells.without(&lane)?, self.period)?)? == later {
                if own.len() > lane.len() {
                    return Ok(lane);
                }
                start = end;
            }
        }
        cells.copy()
    }

    /// `cells` as a wick whose period divides `period`. Its ends are at opposite corners of its bounds.
    fn of(lab: &Lab, cells: &Shape, period: u64) -> Budgeted<Option<Self>> {
        let later = lab.shape_after(cells, period)?;
        if later.len() <= cells.len() {
            return Ok(None);
        }
        let [low, high] = [0, 1].map(|corner| later.corners()[corner] - cells.corners()[corner]);
        for ends in [[low, high], [Point::new(low.x, high.y), Point::new(high.x, low.y)]] {
            if low == high || !has_ends(lab, cells, period, ends)? {
                continue;
            }
            for (shorter, _) in shorter_motions(lab, period, ends[0]) {
                let laps = (period / shorter) as i64;
                let steps = ends.map(|end| Point::new(end.x / laps, end.y / laps));
                if steps[1] * laps == ends[1] && has_ends(lab, cells, shorter, steps)? {
                    return Ok(Some(Self { cells: cells.copy()?, period: shorter, ends: steps }));
                }
            }
        }
        Ok(None)
    }

    /// The same with the separate objects among `all` that its ends have left along it.
    fn with_debris(self, lab: &Lab, all: &Shape) -> Budgeted<Self> {
        let laps = length(&self.cells) / (self.ends[0] - self.ends[1]).length() + 1;
        let older = lab.shape_after(&self.cells, laps * self.period)?;
        let is_regular = |cell: Point, state| {
            self.cells.has(cell)
                || self.moving_ends().any(|(end, _)| older.state(cell + end * laps as i64) == state)
        };
        let cells = clusters_where(all, lab.reach(), is_regular)?;
        let is_better = cells.len() > self.cells.len() && has_ends(lab, &cells, self.period, self.ends)?;
        Ok(if is_better { Self { cells, ..self } } else { self })
    }

    /// The shift of each end that moves away from the other and so stretches the wick, with that other's.
    fn moving_ends(&self) -> impl Iterator<Item = (Point, Point)> {
        let [a, b] = self.ends;
        [(a, b), (b, a)].into_iter().filter(|&(end, other)| {
            let away = end - other;
            end.x * away.x + end.y * away.y > 0
        })
    }

    pub fn emitters(&self, lab: &Lab) -> Budgeted<Vec<Emitter>> {
        let cells = lab.pattern(&self.cells)?;
        let emitter = |(shift, other)| {
            let (period, output_motions) = (self.period, vec![(self.period, other)]);
            Emitter {
                period,
                shift,
                output: None,
                cells: cells.clone(),
                output_motions,
                portrait: Default::default(),
            }
            .shortest(lab)
        };
        self.moving_ends().map(emitter).collect()
    }
}

/// The longest few runs of joined cells, since a large still life may stand by.
fn longest_parts(lab: &Lab, cells: &Shape) -> Budgeted<Vec<Shape>> {
    const FEW: usize = 3;
    let mut parts = independent_parts(lab, cells, JOINED_WITHIN, Point::ZERO)?;
    parts.sort_by_cached_key(|part| Reverse(length(part)));
    parts.iter().take(FEW).map(Shape::copy).collect()
}

fn length(cells: &Shape) -> u64 {
    let [low, high] = cells.corners();
    (high - low).length()
}

/// Whether `cells` gain as many in two periods running, and all that does not move with one end moves with the other.
fn has_ends(lab: &Lab, cells: &Shape, period: u64, [a, b]: [Point; 2]) -> Budgeted<bool> {
    let once = lab.shape_after(cells, period)?;
    let twice = lab.shape_after(&once, period)?;
    if once.len() <= cells.len() || cells.len() + twice.len() != 2 * once.len() {
        return Ok(false);
    }
    for (end, other) in [(a, b), (b, a)] {
        if cells.missing_from(&once, other)?.moved(end)? != once.missing_from(&twice, other)? {
            return Ok(false);
        }
    }
    Ok(true)
}
