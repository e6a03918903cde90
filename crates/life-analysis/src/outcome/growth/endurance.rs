//! Whether guns and puffers go on for ever, or are hit by something.

use std::collections::BTreeSet;

use life_model::int::Int;
use life_model::point::Point;
use num_integer::{gcd, lcm};

use super::emitter::{Emitter, clusters_where, objects_in};
use crate::lab::{Lab, Snapshot};
use crate::meter::Budgeted;
use crate::objects::{Ash, Catalogue};
use crate::shape::Shape;

/// Where the speeds are unknown, the run lasts this many times the pattern's size. That is time enough to cross it
/// at 1/128 of the greatest speed, the rule's range.
const CROSSINGS: u64 = 128;
/// How far what moves may stray from a straight path, in units of the rule's range.
const STRAYING: f64 = 64.0;
/// The most periods after which everything must be in its first phase again.
const LONGEST_ROUND: u64 = 1 << 12;

/// Whether every core is where it should be, and the population exactly as predicted, once everything has had time
/// to meet. `steady_gain` is what every period adds, if that is known to be the same.
pub(super) fn lasts(
    lab: &Lab,
    catalogue: &mut Catalogue,
    pattern: &Snapshot,
    cells: &Shape,
    emitters: &[Emitter],
    steady_gain: Option<u64>,
) -> Budgeted<bool> {
    let period = emitters[0].period;
    let helpings: Option<Vec<&Ash>> = emitters.iter().map(|emitter| emitter.helping.as_ref()).collect();
    let loose = clusters_where(lab, cells, |cell, _| !emitters.iter().any(|emitter| emitter.core.has(cell)))?;
    let loose = if helpings.is_some() { objects_in(lab, catalogue, &loose)? } else { None };
    let unknown_speeds = |gain| outlasts_crossings(lab, pattern, emitters, &Default::default(), period, gain);
    let Some((helpings, loose)) = helpings.zip(loose) else {
        return steady_gain.map_or(Ok(false), unknown_speeds);
    };

    let orbits = helpings
        .iter()
        .copied()
        .chain([&loose])
        .flat_map(|ash| ash.objects.iter().map(|object| &object.orbit));
    let laps_of = |other: u64| other / gcd(other, period);
    let round =
        orbits.clone().fold(1, |round, orbit| lcm(round, laps_of(orbit.period() as u64)).min(LONGEST_ROUND));
    if round == LONGEST_ROUND {
        return steady_gain.map_or(Ok(false), unknown_speeds);
    }
    let added = |lap: u64| helpings.iter().map(|ash| ash.population_at((lap * period) as i64)).sum::<u64>();
    let gain = steady_gain.map_or_else(|| (0..round).map(added).sum(), |gain| round * gain);
    let frames =
        emitters.iter().map(|emitter| [emitter.shift.x, emitter.shift.y].map(|by| by as f64 / period as f64));
    let velocities = BTreeSet::from_iter(
        orbits.map(|orbit| orbit.velocity()).chain(frames.clone()).map(|v| v.map(f64::to_bits)),
    );
    let velocities = Vec::from_iter(velocities.into_iter().map(|bits| bits.map(f64::from_bits)));
    let [low, high] = cells.corners();
    let size = (high - low).length() as f64 + STRAYING * lab.range() as f64;
    let time = frames.map(|frame| last_meeting(frame, &velocities, size, period as f64)).fold(0.0, f64::max);
    // In one more round, streams that cross meet in every way that they ever will.
    let rounds = (time / (round * period) as f64) as u64 + 2;
    let later = lab.after(pattern, Int::from(rounds) * Int::from(round * period))?;
    is_as_predicted(lab, pattern, &later, emitters, &Default::default(), Int::from(rounds) * Int::from(gain))
}

/// The time by which things that start within a square of side `size` have met, if they ever do. Seen from an emitter
/// that moves with `frame`, each is on a ray from that square, and another may follow it each `period`.
fn last_meeting(frame: [f64; 2], velocities: &[[f64; 2]], size: f64, period: f64) -> f64 {
    /// Any two real velocities differ by far more than this, unless they are equal.
    const ROUNDING: f64 = 1e-12;
    let rays = Vec::from_iter(velocities.iter().map(|[x, y]| [x - frame[0], y - frame[1]]));
    let pairs = rays.iter().flat_map(|a| rays.iter().map(move |b| (a, b)));
    let times = pairs.map(|(&[ax, ay], &[bx, by])| {
        let (closing, crossing) = ((ax - bx).abs().max((ay - by).abs()), (ax * by - ay * bx).abs());
        match (closing > ROUNDING, crossing > ROUNDING) {
            (false, _) => 0.0,
            (true, true) => size * (bx.abs() + by.abs()) / crossing,
            (true, false) => (size + period * ax.abs().max(ay.abs())) / closing,
        }
    });
    times.fold(0.0, f64::max)
}

/// The test where the speeds are unknown. The population gains `gain` in each `period`, which is a multiple of the
/// emitters' own. `offset` takes their cores to their places in `pattern`.
pub(super) fn outlasts_crossings(
    lab: &Lab,
    pattern: &Snapshot,
    emitters: &[Emitter],
    offset: &[Int; 2],
    period: u64,
    gain: u64,
) -> Budgeted<bool> {
    let size = pattern.bounds().map_or(Int::ZERO, |bounds| bounds.width.max(bounds.height));
    let (laps, _) =
        (size * Int::from(CROSSINGS)).div_mod(&(period * lab.range() as u64).into()).unwrap_or_default();
    let laps = Int::power_of_two(laps.max((CROSSINGS - 1).into()).bits() as u32);
    let later = lab.far_after(pattern, &laps * Int::from(period))?;
    is_as_predicted(lab, pattern, &later, emitters, offset, laps * Int::from(gain))
}

fn is_as_predicted(
    lab: &Lab,
    pattern: &Snapshot,
    later: &Snapshot,
    emitters: &[Emitter],
    offset: &[Int; 2],
    gain: Int,
) -> Budgeted<bool> {
    if later.population() != pattern.population() + gain {
        return Ok(false);
    }
    for Emitter { core, period, shift: Point { x, y }, .. } in emitters {
        let (laps, _) =
            (later.generation() - pattern.generation()).div_mod(&(*period).into()).unwrap_or_default();
        let moved = lab
            .pattern(core)?
            .translated(&offset[0] + &laps * Int::from(*x), &offset[1] + &laps * Int::from(*y));
        if lab.count_missing(&moved, later)? > 0 {
            return Ok(false);
        }
    }
    Ok(true)
}
