//! A pattern as periodic objects, each going its own way, and whether they ever meet.

use std::ops::Range;
use std::rc::Rc;

use num_integer::lcm;

use super::evolution::Evolution;
use super::{Catalogue, Label, Orbit};
use crate::analysis::lab::Lab;
use crate::analysis::meter::{Budgeted, List};
use crate::analysis::shape::{Point, Shape};

/// Splits `cells`, which are at an even generation, into parts that keep clear of each other for `span`
/// generations. They are the clusters of the envelope: every cell that is alive at any of those times.
pub(in crate::analysis) fn independent_parts(lab: &Lab, cells: &Shape, span: u64) -> Budgeted<List<Shape>> {
    let (mut phase, mut envelope, mut evolution) = (cells.copy()?, cells.copy()?, Evolution::new(lab));
    for _ in 0..span {
        phase = evolution.after(&phase)?;
        envelope = envelope.union(&phase)?;
    }
    drop(evolution);
    let numbers = envelope.cluster_numbers(lab.reach())?;
    let number = |cell: Point| numbers[envelope.partition_point(|&other| other < cell)];
    let numbers_of_cells = List::collect(&lab.meter, cells.cells().map(number))?;
    drop((phase, envelope, numbers));
    cells.grouped(&numbers_of_cells)
}

/// An orbit at a place and time.
#[derive(Clone)]
pub(in crate::analysis) struct Placed {
    pub orbit: Rc<Orbit>,
    /// Where the orbit's origin is at generation `since`, when it is in its first phase.
    pub place: Point,
    pub since: i64,
}

impl Placed {
    /// The phase at `time`, and where its origin is.
    pub fn at(&self, time: i64) -> (&Shape, Point) {
        let (phase, travelled) = self.orbit.at(time - self.since);
        (phase, self.place + travelled)
    }

    pub fn cells_at(&self, time: i64) -> impl Iterator<Item = Point> {
        let (phase, place) = self.at(time);
        phase.cells().map(move |cell| cell + place)
    }

    fn track(&self) -> Track {
        let velocity = self.orbit.velocity();
        let start = |axis: usize, place: i64| {
            self.orbit.extent[axis].map(|edge| edge + place as f64 - velocity[axis] * self.since as f64)
        };
        Track { start: [start(0, self.place.x), start(1, self.place.y)], velocity, reach: self.orbit.reach }
    }

    /// The times within `times` at which the two might share a neighbour. If they move in step, only those of
    /// their first common period.
    pub fn times_near(&self, other: &Self, times: Range<i64>) -> Range<i64> {
        let mut times = self.track().overlap(&other.track(), times);
        if self.orbit.velocity() == other.orbit.velocity() && !times.is_empty() {
            times.end = times.end.min(times.start + lcm(self.orbit.period(), other.orbit.period()));
        }
        times
    }

    /// For each cell at `time`, whether it shares a neighbour with `other`.
    pub fn contacts(&self, other: &Self, time: i64) -> impl Iterator<Item = bool> {
        let (phase, place) = other.at(time);
        self.cells_at(time).map(move |cell| phase.is_near(cell - place, self.orbit.reach))
    }

    fn first_meeting(&self, lab: &Lab, other: &Self, times: Range<i64>) -> Budgeted<Option<i64>> {
        for time in self.times_near(other, times) {
            for is_contact in self.contacts(other, time) {
                lab.meter.tick(1)?;
                if is_contact {
                    return Ok(Some(time));
                }
            }
        }
        Ok(None)
    }
}

/// A box in uniform motion.
#[derive(Clone, Copy)]
struct Track {
    /// The ranges of x and y at generation 0.
    start: [[f64; 2]; 2],
    velocity: [f64; 2],
    reach: i64,
}

impl Track {
    /// The part of `times` outside which the boxes are surely out of each other's reach.
    fn overlap(&self, other: &Self, times: Range<i64>) -> Range<i64> {
        let margin = self.reach as f64 + 0.5;
        let (mut from, mut until) = (f64::MIN, f64::MAX);
        for axis in 0..2 {
            let ([low, high], [other_low, other_high]) = (self.start[axis], other.start[axis]);
            let (least, most) = (other_low - high - margin, other_high - low + margin);
            let speed = self.velocity[axis] - other.velocity[axis];
            if speed != 0.0 {
                let (a, b) = (least / speed, most / speed);
                (from, until) = (from.max(a.min(b)), until.min(a.max(b) + 1.0));
            } else if least > 0.0 || most < 0.0 {
                return 0..0;
            }
        }
        times.start.max(from as i64)..times.end.min(until as i64)
    }

    /// The box around two that stand still.
    fn around(self, other: Self) -> Self {
        let range = |axis: usize| {
            let ([low, high], [other_low, other_high]) = (self.start[axis], other.start[axis]);
            [low.min(other_low), high.max(other_high)]
        };
        Self { start: [range(0), range(1)], ..self }
    }
}

/// Periodic objects on the unbounded plane. Those that stand still are out of each other's reach.
pub(in crate::analysis) struct Ash(pub List<Placed>);

impl Ash {
    /// Takes apart `cells`, which are at the even generation `time`, if every part has a period of at most
    /// `span`.
    pub fn find(
        lab: &Lab,
        catalogue: &mut Catalogue,
        cells: &Shape,
        time: i64,
        span: u64,
    ) -> Budgeted<Option<Self>> {
        let parts = independent_parts(lab, cells, span)?;
        let mut objects = List::with_capacity(&lab.meter, parts.len())?;
        for part in parts.iter() {
            let Some(orbit) = catalogue.orbit(lab, part, span)? else { return Ok(None) };
            objects.push(Placed { orbit, place: part.anchor(), since: time })?;
        }
        Ok(Some(Self(objects)))
    }

    /// Whether `cells` are just what the objects are at `time`, supposing that they pass through each other.
    pub fn is_at(&self, time: i64, cells: &Shape) -> Budgeted<bool> {
        let places = Shape::collect(self.0.meter(), self.0.iter().flat_map(|object| object.cells_at(time)))?;
        if places[..] != cells[..] {
            return Ok(false);
        }
        for (phase, place) in self.0.iter().map(|object| object.at(time)) {
            cells.meter().tick(phase.len())?;
            let has_states = phase.has_states() || cells.has_states();
            if has_states && phase.states().any(|(cell, state)| cells.state(cell + place) != state) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub fn population_at(&self, time: i64) -> u64 {
        self.0.iter().map(|object| object.at(time).0.len() as u64).sum()
    }

    /// The first time within `times` at which two objects share a neighbour.
    pub fn first_meeting(&self, lab: &Lab, mut times: Range<i64>) -> Budgeted<Option<i64>> {
        let (mut ships, mut fixed) = (List::new(&lab.meter), List::new(&lab.meter));
        for object in self.0.iter() {
            (if object.orbit.moves() { &mut ships } else { &mut fixed }).push((object, object.track()))?;
        }
        let field = fixed.iter().map(|&(_, track)| track).reduce(Track::around);
        let mut first = None;
        for (index, (ship, track)) in ships.iter().enumerate() {
            let crosses_field = field.is_some_and(|field| !track.overlap(&field, times.clone()).is_empty());
            for (other, other_track) in
                ships[..index].iter().chain(if crosses_field { &fixed[..] } else { &[] })
            {
                lab.meter.tick(1)?;
                if !track.overlap(other_track, times.clone()).is_empty()
                    && let Some(time) = ship.first_meeting(lab, other, times.clone())?
                {
                    (first, times.end) = (Some(time), time);
                }
            }
        }
        Ok(first)
    }

    pub fn labels(&self, lab: &Lab) -> Budgeted<List<Label>> {
        let mut labels = List::with_capacity(&lab.meter, self.0.len())?;
        for object in self.0.iter() {
            labels.extend(object.orbit.labels(lab)?.iter().cloned())?;
        }
        Ok(labels)
    }
}
