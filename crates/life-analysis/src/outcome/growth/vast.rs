//! Guns and puffers that have run for so long that their output cannot be listed.
//!
//! The output repeats, so its tree is small, and comparing whole trees is cheap. What does not move as the output does
//! shows where the machines are. Each is found in an excerpt, and then all that it has made is taken away.

use std::collections::BTreeSet;

use life_model::int::Int;
use life_model::point::Point;
use life_model::rect::Rect;
use num_integer::lcm;

use super::Scene;
use super::cores::clusters_where;
use super::forecast::along;
use super::hints::{Hint, sites};
use super::machine::{self, Machine};
use super::objects::objects_in;
use super::stream::{Stream, cells_of};
use crate::lab::{Lab, Snapshot, population};
use crate::meter::{Budgeted, List};
use crate::objects::{Catalogue, independent_parts};
use crate::shape::Shape;

/// The most cells of what is listed: the machines, an excerpt, or the bystanders.
const FEW: u64 = 1 << 16;
/// The longest period of a piece of output.
const SPAN: u64 = 96;
/// The room around a place that goes into its excerpt, in units of the rule's range.
const SURROUNDINGS: i64 = 256;
/// The least time for which an excerpt is watched. That is far quicker than to watch the whole.
const SHORTEST_WINDOW: u64 = 1024;
/// So many of the oldest members of a stream are counted one by one, as it may have gaps there. The second number is
/// for when the first proves too few.
const RAGGED: [i64; 2] = [32, 2048];

/// `None` if the pattern is not of that kind. It is at an even generation.
pub(super) fn scene(
    lab: &Lab,
    catalogue: &mut Catalogue,
    pattern: &Snapshot,
    window: u64,
) -> Budgeted<Option<Scene>> {
    let Some(restless) = unlike_output(lab, catalogue, pattern)? else { return Ok(None) };
    let ((restless, gaps), window) = (lab.shape_with_closed_gaps(&restless)?, window.max(SHORTEST_WINDOW));
    let (mut rest, mut machines) = (pattern.clone(), Vec::new());
    for [low, high] in sites(lab, &restless, SURROUNDINGS * lab.range())? {
        let is_inside =
            |cell: &Point| (low.x..=high.x).contains(&cell.x) && (low.y..=high.y).contains(&cell.y);
        let cell = restless.cells().find(is_inside).expect("a site is made for its cells");
        let [x, y] = gaps.as_ref().map(|gaps| gaps.offset(cell.x, cell.y)).unwrap_or_default();
        let area = Rect::new(x + low.x, y + low.y, high.x - low.x, high.y - low.y);
        let Some(mut cells) = excerpt(lab, &rest, &area)? else { return Ok(None) };
        let hint = Hint::of(lab, &lab.populations(&lab.pattern(&cells)?, window)?)?.unwrap_or(Hint::Rise);
        let periods = hint.periods(lab, catalogue, &cells, window)?;
        for machine in machine::take_all(lab, catalogue, &mut cells, &periods, window)? {
            let mut machine = Machine { offset: [area.x.clone(), area.y.clone()], ..machine };
            let mut tries =
                RAGGED.into_iter().map(|ragged| without_machine(lab, &rest, &mut machine, ragged));
            let Some(others) = tries.find_map(Result::transpose).transpose()? else { return Ok(None) };
            rest = others;
            machines.push(machine);
        }
    }
    if machines.is_empty() || population(&rest) > FEW {
        return Ok(None);
    }
    let (cells, gaps) = lab.shape_with_closed_gaps(&rest)?;
    let bystanders = objects_in(lab, catalogue, &cells, window)?;
    Ok(bystanders.map(|ash| Scene { machines, wicks: Vec::new(), bystanders: ash.with_gaps(gaps) }))
}

/// The cells that do not move as any of the bulk of `pattern` does, if they are few.
fn unlike_output(lab: &Lab, catalogue: &mut Catalogue, pattern: &Snapshot) -> Budgeted<Option<Snapshot>> {
    let (mut rest, mut motions) = (pattern.clone(), BTreeSet::new());
    // Each sample must show a new motion. A gun is unlike its ships, but they are few as soon as it is.
    while population(&rest) > FEW / 16 {
        let Some(sample) = excerpt(lab, pattern, &somewhere(lab, &rest)?)? else { return Ok(None) };
        let known = motions.len();
        for part in independent_parts(lab, &sample, SPAN, Point::ZERO)?.iter() {
            let Some(orbit) = catalogue.orbit(lab, part, SPAN)? else { continue };
            let time = lcm(orbit.period(), 4);
            let Point { x, y } = orbit.at(time).1;
            if motions.insert((time, x, y)) {
                let later = lab.after(pattern, time)?;
                rest = lab.derive(&rest, |rest| rest.difference(&later.translated(-x, -y)))?;
            }
        }
        if motions.len() == known {
            break;
        }
    }
    Ok((population(&rest) <= FEW).then_some(rest))
}

/// An area around some of the bulk of `cells`. It shuns the edges and the middle, where the machines tend to be.
fn somewhere(lab: &Lab, cells: &Snapshot) -> Budgeted<Rect> {
    let (mut cells, side) = (cells.clone(), Int::from(SURROUNDINGS * lab.range()));
    loop {
        let all = cells.bounds().expect("each part that is chosen has cells");
        let length = all.width.clone().max(all.height.clone());
        if length <= &side * 2 {
            return Ok(widened(&all, SURROUNDINGS / 4 * lab.range()));
        }
        let strip = |start: Int, width: Int| {
            let area = match all.width == length {
                true => Rect::new(&all.x + start, &all.y, width, &all.height),
                false => Rect::new(&all.x, &all.y + start, &all.width, width),
            };
            lab.derive(&cells, |cells| cells.cropped(&area))
        };
        let cut = (&length * 3) >> 3;
        let [before, within, after] =
            [strip(Int::ZERO, cut.clone())?, strip(cut.clone(), side.clone())?, strip(cut, length.clone())?];
        cells = match (within.is_empty(), before.population() > after.population()) {
            (false, _) => within,
            (true, true) => before,
            (true, false) => after,
        };
    }
}

fn widened(area: &Rect, margin: i64) -> Rect {
    Rect::new(&area.x - margin, &area.y - margin, &area.width + 2 * margin, &area.height + 2 * margin)
}

/// What lies in `area`, counted from its corner, if that is few cells. No object is cut through.
fn excerpt(lab: &Lab, pattern: &Snapshot, area: &Rect) -> Budgeted<Option<Shape>> {
    /// A larger cluster is a dense stream, which is cut between cells that do not touch.
    const LARGEST_OBJECT: usize = 64;
    let cropped = lab.derive(pattern, |all| all.cropped(&widened(area, lab.reach())))?;
    let size = area.width.to_i64().zip(area.height.to_i64());
    let Some((width, height)) = size.filter(|_| population(&cropped) <= FEW) else { return Ok(None) };
    let cells = lab.shape(&cropped.translated(-&area.x, -&area.y))?;
    let is_inside = |Point { x, y }| (0..width).contains(&x) && (0..height).contains(&y);
    let mut kept = List::new(&lab.meter);
    for cluster in cells.clusters(lab.reach())?.iter() {
        let link = if cluster.len() > LARGEST_OBJECT { lab.range() } else { lab.reach() };
        kept.extend(clusters_where(cluster, link, |cell, _| is_inside(cell))?.states())?;
    }
    kept.sort_unstable();
    Shape::in_order(&lab.meter, kept.len(), kept.iter().copied()).map(Some)
}

/// `pattern` without a machine and its streams, whose lengths are found on the way.
fn without_machine(
    lab: &Lab,
    pattern: &Snapshot,
    machine: &mut Machine,
    ragged: i64,
) -> Budgeted<Option<Snapshot>> {
    let origin = machine.offset.clone();
    let place = |stream: &Stream, cycles: &Int| {
        let [x, y] = stream.distance(cycles);
        [x + &origin[0], y + &origin[1]]
    };
    let stands = |stream: &Stream, cycles: &Int| {
        let [x, y] = place(stream, cycles);
        lab.meter.check().map(|()| stream.stands(lab, 0, |cell| pattern.state(&x + cell.x, &y + cell.y)))
    };
    // The bulk is what the machine makes in so many periods, which is whole cycles of every stream.
    let (round, mut laps) =
        (machine.streams.iter().fold(1, |round, stream| lcm(round, stream.cycle())), None);
    for stream in &machine.streams {
        let rounds = last_that_passes(|rounds| stands(stream, &(rounds * (round / stream.cycle()))))?;
        let bulk = (rounds - (ragged / round + 1)).max(Int::ZERO) * round;
        laps = laps.into_iter().chain([bulk]).min();
    }
    let laps = laps.unwrap_or_default();
    let [x, y] = along(&origin, machine.shift * -1, &laps);
    let bulk = lab.far_after(&lab.pattern(&machine.body)?, &laps * machine.period)?.translated(x, y);
    let mut rest = lab.derive(pattern, |all| all.difference(&bulk))?;
    if rest.population() + bulk.population() != pattern.population() {
        return Ok(None);
    }
    for stream in &mut machine.streams {
        let [x, y] = place(stream, &laps.div_mod(&stream.cycle().into()).unwrap_or_default().0);
        let count = stream.count_standing(lab, 0..FEW as i64, |cell| rest.state(&x + cell.x, &y + cell.y))?;
        let oldest = lab.pattern(&cells_of(lab, [(&*stream, count)].into_iter())?)?;
        rest = lab.derive(&rest, |rest| rest.difference(&oldest.translated(x, y)))?;
        stream.length = &laps + count;
    }
    Ok(Some(rest))
}

/// 0, or a number that passes `test` while the next one fails.
fn last_that_passes(test: impl Fn(&Int) -> Budgeted<bool>) -> Budgeted<Int> {
    let (mut passing, mut failing) = (Int::ZERO, Int::from(1));
    while test(&failing)? {
        (passing, failing) = (failing.clone(), failing << 1);
    }
    while &failing - &passing != 1 {
        let middle = (&passing + &failing) >> 1;
        *(if test(&middle)? { &mut passing } else { &mut failing }) = middle.clone();
    }
    Ok(passing)
}
