//! The last check on a pattern that grows: its parts must predict its population, bounds and cells.
//!
//! The prediction is arithmetic on the parts, and the truth is a run of the whole. So it does not matter how the parts
//! were found, and a cell that was left out shows as much as a collision does.

use std::collections::BTreeSet;

use life_model::int::Int;
use life_model::point::Point;
use life_model::rect::Rect;
use life_patterns::pattern::Pattern;
use num_integer::lcm;

use super::Scene;
use super::machine::Machine;
use super::wick::Wick;
use crate::lab::{Lab, Snapshot};
use crate::meter::Budgeted;
use crate::objects::Orbit;
use crate::shape::Shape;

/// How far what moves may stray from a straight path, in units of the rule's range.
const STRAYING: i64 = 64;
/// Streams that cross meet in every way that they ever will within a few of their common periods.
const ROUNDS: u64 = 4;
const LONGEST_ROUND: u64 = 1 << 20;
/// The checks before the last, each at a quarter of the time of the next. A collision that sets off chaos is slow to
/// run, so it should show early.
const EARLY_CHECKS: u32 = 4;

/// Whether `scene` predicts `pattern` until everything in it has had time to meet.
pub(super) fn holds(lab: &Lab, scene: &Scene, pattern: &Snapshot) -> Budgeted<bool> {
    let horizon = horizon(lab, scene, pattern);
    // HashLife is fastest at small multiples of powers of two.
    let coarseness = (horizon.bits() as u32).saturating_sub(3);
    let horizon = ((horizon >> coarseness) + 1) << coarseness;
    let times = (0..=EARLY_CHECKS).rev().map(|early| &horizon >> (2 * early));
    let (mut experiment, mut now) = (lab.start_far(pattern), Int::ZERO);
    for time in [Int::ZERO].into_iter().chain(times).chain([&horizon + 1]) {
        experiment.advance(&time - &now)?;
        let truth = experiment.look(|run| Forecast { population: run.population(), bounds: run.bounds() })?;
        if Forecast::of(lab, scene, &time)? != truth {
            return Ok(false);
        }
        now = time;
    }
    is_in_place(lab, scene, &now, &*experiment.snapshot()?)
}

/// Whether `later` has each machine and bystander where it should be at `time`. A glider that hits the puffer train's
/// debris at generation 5,450 leaves just as many cells, within the same bounds.
fn is_in_place(lab: &Lab, scene: &Scene, time: &Int, later: &Pattern) -> Budgeted<bool> {
    let has = |cells: &Shape, place: Point, [x, y]: [Int; 2]| {
        let is_there =
            |(cell, state): (Point, u8)| later.state(&x + (cell + place).x, &y + (cell + place).y) == state;
        lab.meter.tick(16 * cells.len()).map(|()| cells.states().all(is_there))
    };
    for machine in &scene.machines {
        let (laps, rest) = divided(time, machine.period as i64);
        let body = lab.shape_after(&machine.body, rest as u64)?;
        if !has(&body, Point::ZERO, along(&machine.offset, machine.shift, &laps))? {
            return Ok(false);
        }
    }
    for (object, offset) in scene.bystanders.with_offsets() {
        let (laps, rest) = divided(time, object.orbit.period());
        let (phase, place) = object.at(rest);
        if !has(phase, place, along(&offset, object.orbit.shift, &laps))? {
            return Ok(false);
        }
    }
    Ok(true)
}

#[derive(Default, PartialEq)]
struct Forecast {
    population: Int,
    bounds: Option<Rect>,
}

impl Forecast {
    fn of(lab: &Lab, scene: &Scene, time: &Int) -> Budgeted<Self> {
        let mut forecast = Self::default();
        scene.machines.iter().try_for_each(|machine| forecast.add_machine(lab, machine, time))?;
        scene.wicks.iter().try_for_each(|wick| forecast.add_wick(lab, wick, time))?;
        for (object, offset) in scene.bystanders.with_offsets() {
            lab.meter.tick(object.orbit.phases[0].len())?;
            let (laps, rest) = divided(time, object.orbit.period());
            let (phase, place) = object.at(rest);
            forecast.population += phase.len();
            forecast.cover(phase, place, &along(&offset, object.orbit.shift, &laps));
        }
        Ok(forecast)
    }

    fn add_machine(&mut self, lab: &Lab, machine: &Machine, time: &Int) -> Budgeted<()> {
        let (laps, rest) = divided(time, machine.period as i64);
        let origin = along(&machine.offset, machine.shift, &laps);
        let body = lab.shape_after(&machine.body, rest as u64)?;
        self.population += body.len();
        self.cover(&body, Point::ZERO, &origin);
        for stream in &machine.streams {
            let (cycles, extra) = divided(&(&stream.length + &laps), stream.cycle());
            // The members in one phase lie in a row, so the first and the last bound them.
            for index in 0..stream.cycle() {
                let (count, (phase, place)) =
                    (&cycles + i64::from(index < extra), stream.member(index, rest));
                lab.meter.tick(phase.len())?;
                if !count.is_zero() {
                    let [x, y] = stream.distance(&(&count - 1));
                    self.population += count * phase.len();
                    self.cover(phase, place, &origin);
                    self.cover(phase, place, &[x + &origin[0], y + &origin[1]]);
                }
            }
        }
        Ok(())
    }

    /// Each period adds the same cells, and moves each edge as far.
    fn add_wick(&mut self, lab: &Lab, wick: &Wick, time: &Int) -> Budgeted<()> {
        let (laps, rest) = divided(time, wick.period as i64);
        let first = lab.shape_after(&wick.cells, rest as u64)?;
        let second = lab.shape_after(&wick.cells, rest as u64 + wick.period)?;
        self.population += &laps * (second.len() as i64 - first.len() as i64) + first.len();
        for (from, to) in first.corners().into_iter().zip(second.corners()) {
            let [x, y] = along(&[from.x.into(), from.y.into()], to - from, &laps);
            self.include(Rect::new(x, y, 1, 1));
        }
        Ok(())
    }

    fn cover(&mut self, cells: &Shape, place: Point, [x, y]: &[Int; 2]) {
        let [low, high] = cells.corners().map(|corner| corner + place);
        self.include(Rect::new(x + low.x, y + low.y, high.x - low.x + 1, high.y - low.y + 1));
    }

    fn include(&mut self, area: Rect) {
        self.bounds = Some(self.bounds.as_ref().map_or(area.clone(), |bounds| bounds.union(&area)));
    }
}

/// The quotient and the remainder.
fn divided(number: &Int, divisor: i64) -> (Int, i64) {
    let (quotient, rest) = number.div_mod(&divisor.into()).expect("a period is not 0");
    (quotient, rest.to_i64().expect("it is less than the divisor"))
}

/// Where so many steps lead from a place.
pub(super) fn along([x, y]: &[Int; 2], step: Point, steps: &Int) -> [Int; 2] {
    [x + steps * step.x, y + steps * step.y]
}

/// A time by which whatever is going to meet has met.
fn horizon(lab: &Lab, Scene { machines, wicks, bystanders }: &Scene, pattern: &Snapshot) -> Int {
    let output = machines.iter().flat_map(|machine| &machine.streams).map(|stream| &stream.first);
    let orbits = output.chain(bystanders.objects.iter()).map(|object| &*object.orbit);
    let sources = BTreeSet::from_iter(
        (machines.iter().map(|machine| (machine.period, machine.shift)))
            .chain(wicks.iter().flat_map(|wick| wick.ends.map(|end| (wick.period, end)))),
    );
    let mut motions = BTreeSet::from_iter(orbits.map(|orbit: &Orbit| (orbit.period() as u64, orbit.shift)));
    motions.extend(&sources);
    let velocity = |&(period, shift): &(u64, Point)| [shift.x, shift.y].map(|by| by as f64 / period as f64);
    let velocities = Vec::from_iter(motions.iter().map(velocity));
    let pace = sources.iter().map(|source| last_meeting(velocity(source), &velocities)).fold(1.0, f64::max);
    let round = motions.iter().fold(1, |round, &(period, _)| lcm(round, period).min(LONGEST_ROUND));
    let longest = sources.iter().map(|&(period, _)| period).max().unwrap_or(0);
    let size = pattern.bounds().map_or(Int::ZERO, |bounds| bounds.width.max(bounds.height));
    (size + (STRAYING + longest as i64) * lab.range()) * pace.ceil() as u64 + ROUNDS * round
}

/// The time by which things that start within a square of side 1 have met, if they ever do. Seen from an emitter that
/// moves with `frame`, each is on a ray from that square, and others may follow it.
fn last_meeting(frame: [f64; 2], velocities: &[[f64; 2]]) -> f64 {
    /// Any two real velocities differ by far more than this, unless they are equal.
    const ROUNDING: f64 = 1e-12;
    let rays = Vec::from_iter(velocities.iter().map(|[x, y]| [x - frame[0], y - frame[1]]));
    let pairs = rays.iter().flat_map(|a| rays.iter().map(move |b| (a, b)));
    let times = pairs.map(|(&[ax, ay], &[bx, by])| {
        let (closing, crossing) = ((ax - bx).abs().max((ay - by).abs()), (ax * by - ay * bx).abs());
        match (closing > ROUNDING, crossing > ROUNDING) {
            (false, _) => 0.0,
            (true, true) => (bx.abs() + by.abs()) / crossing,
            (true, false) => 1.0 / closing,
        }
    });
    times.fold(0.0, f64::max)
}
