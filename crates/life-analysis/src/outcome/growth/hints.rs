//! The periods that are worth trying in a pattern that grows.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use life_model::point::Point;
use num_integer::lcm;

use super::cores::clusters_where;
use crate::lab::Lab;
use crate::meter::{Budgeted, List};
use crate::objects::{Catalogue, independent_parts};
use crate::outcome::rhythm;
use crate::shape::Shape;

/// Nearly all that guns and puffers make has a period of at most this.
const SHORT_PERIOD: u64 = 4;
/// With more sites than this, those that are left are not run.
const MOST_SITES: usize = 32;

/// What the populations say.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::outcome) enum Hint {
    /// They gain the same in every run of so many generations.
    Rhythm(u64),
    /// They nearly do. The exact rhythm can be far longer, as it is a multiple of the output's periods too.
    Pulse(u64),
    /// They rise evenly, as they do where parts of several periods have no common one yet.
    Rise,
}

impl Hint {
    /// The rhythm or else the pulse, if there is one.
    pub fn of(lab: &Lab, populations: &[i64]) -> Budgeted<Option<Self>> {
        Ok(match rhythm::growing_period(lab, populations)? {
            Some(rhythm) => Some(Self::Rhythm(rhythm)),
            None => rhythm::growing_pulse(lab, populations)?.map(Self::Pulse),
        })
    }

    /// Glide reflections and rotations hide up to three quarters of a period from the population.
    pub(super) fn period(self) -> Option<u64> {
        match self {
            Self::Rhythm(rhythm) => Some(4 * rhythm),
            Self::Pulse(pulse) => Some(2 * lcm(pulse, 2)),
            Self::Rise => None,
        }
    }

    /// Multiples of the periods of the parts of `cells` that grow, if they can be told.
    pub(super) fn periods(
        self,
        lab: &Lab,
        catalogue: &mut Catalogue,
        cells: &Shape,
        window: u64,
    ) -> Budgeted<Vec<u64>> {
        match self.period() {
            Some(period) => Ok(vec![period]),
            None => periods_of_sites(lab, catalogue, cells, window),
        }
    }
}

/// Runs each place where something goes on by itself. There are none unless each of them has some rhythm.
fn periods_of_sites(lab: &Lab, catalogue: &mut Catalogue, cells: &Shape, window: u64) -> Budgeted<Vec<u64>> {
    let (restless, margin) = (restless(lab, catalogue, cells)?, margin(lab, window));
    let mut periods = BTreeSet::new();
    for site in sites(lab, &restless, margin)?.into_iter().take(MOST_SITES) {
        let populations = lab.populations(&lab.pattern(&reaching_into(lab, cells, site)?)?, window)?;
        if rhythm::steady_period(lab, &populations)?.is_none() {
            let Some(hint) = Hint::of(lab, &populations)? else { return Ok(Vec::new()) };
            periods.extend(hint.period());
        }
    }
    Ok(periods.into_iter().collect())
}

/// The cells of all that is no object of a short period.
pub(super) fn restless(lab: &Lab, catalogue: &mut Catalogue, cells: &Shape) -> Budgeted<Shape> {
    let mut restless = List::new(&lab.meter);
    for part in independent_parts(lab, cells, SHORT_PERIOD, Point::ZERO)?.iter() {
        if catalogue.orbit(lab, part, SHORT_PERIOD)?.is_none() {
            restless.extend(part.cells())?;
        }
    }
    Shape::collect(&lab.meter, restless.iter().copied())
}

/// How far from restless cells to look for what they need. A longer search looks further.
pub(super) fn margin(lab: &Lab, window: u64) -> i64 {
    32 * lab.range() + window as i64 / 32
}

/// The clusters that have a cell between these corners. None is cut, since a dense trail is one with what lays it.
pub(super) fn reaching_into(lab: &Lab, cells: &Shape, [low, high]: [Point; 2]) -> Budgeted<Shape> {
    let is_inside = |Point { x, y }| (low.x..=high.x).contains(&x) && (low.y..=high.y).contains(&y);
    cells.without(&clusters_where(cells, lab.reach(), |cell, _| !is_inside(cell))?)
}

/// The corners of a box around each group of `cells` that lie within about `margin` of each other, with that much room
/// to spare. The largest comes first.
pub(super) fn sites(lab: &Lab, cells: &[Point], margin: i64) -> Budgeted<Vec<[Point; 2]>> {
    let squares = cells.iter().map(|cell| Point::new(cell.x.div_euclid(margin), cell.y.div_euclid(margin)));
    let mut groups = Shape::collect(&lab.meter, squares)?.clusters(2)?;
    groups.sort_by_cached_key(|group| Reverse(group.len()));
    let corners = groups.iter().map(Shape::corners);
    Ok(corners
        .map(|[low, high]| [low - Point::new(1, 1), high + Point::new(2, 2)].map(|at| at * margin))
        .collect())
}
