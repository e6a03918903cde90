//! Objects on a bounded grid, where they can lie across an edge or lean on one.

use num_integer::lcm;
use rustc_hash::FxHashSet;

use super::{Catalogue, Label};
use crate::analysis::lab::{Budgeted, Lab};
use crate::analysis::shape::{Point, REACH, Sets, Shape};
use crate::pattern::Pattern;
use crate::rule::{Edges, Grid};

/// Tries at different times, for a spaceship may be brushing past something.
const TRIES: usize = 8;

/// The objects in a cycle of `period` generations, whose population repeats every `rhythm`. `start` is at
/// an even generation.
pub(in crate::analysis) fn objects_on_grid(
    lab: &Lab,
    catalogue: &mut Catalogue,
    start: &Pattern,
    period: u64,
    rhythm: u64,
) -> Budgeted<Option<Vec<Label>>> {
    let mut simulation = lab.start_stepping(start)?;
    let spans = (0..TRIES).map(|tried| lcm(rhythm, 4) << (tried / 2)).filter(|&span| span < period);
    for span in spans.chain([lcm(period, 4)]) {
        let mut history = vec![lab.shape(&simulation.snapshot()?)?];
        for _ in 0..span {
            lab.check_room(history.len() * history[0].len())?;
            lab.advance(&mut simulation, 1)?;
            history.push(lab.shape(&simulation.snapshot()?)?);
        }
        if let Some(labels) = objects_in(lab, catalogue, &history)? {
            return Ok(Some(labels));
        }
    }
    Ok(None)
}

fn objects_in(lab: &Lab, catalogue: &mut Catalogue, history: &[Shape]) -> Budgeted<Option<Vec<Label>>> {
    let grid = lab.rule.grid();
    let envelope = history.iter().fold(Shape::default(), |envelope, phase| envelope.union(phase));
    let mut labels = Vec::new();
    for area in envelope.grouped(&cluster_numbers(grid, &envelope)) {
        lab.check()?;
        let flat = unfolded(grid, &area);
        let phase =
            |whole: &Shape| flat.filtered(|cell| fold(grid, cell).is_some_and(|cell| whole.has(cell)));
        let phases = Vec::from_iter(history.iter().map(phase));
        let free = catalogue.orbit(lab, &phases[0], phases.len() as u64 - 1)?.filter(|orbit| {
            phases.iter().zip(0..).all(|(phase, time)| {
                let (expected, travelled) = orbit.at(time);
                expected.offset_to(phase) == Some(phases[0].anchor() + travelled)
            })
        });
        let recurs =
            |&period: &usize| (period as u64).is_multiple_of(lab.beat()) && phases[period] == phases[0];
        match (free, (1..phases.len()).find(recurs)) {
            (Some(orbit), _) => labels.extend_from_slice(orbit.labels(lab)?),
            // It needs the grid, so it is one object, coded as it lies.
            (None, Some(period)) => labels.push(Label::of(lab, &phases[..period], false)?),
            (None, None) => return Ok(None),
        }
    }
    Ok(Some(labels))
}

/// As [`Shape::cluster_numbers`], with links across the edges.
fn cluster_numbers(grid: Grid, cells: &Shape) -> Vec<usize> {
    let numbers = cells.cluster_numbers();
    let mut sets = Sets::new(cells.len());
    let neighbours = |cell: Point| cell.around(1).filter_map(|neighbour| fold(grid, neighbour));
    for (cell, &number) in cells.cells().zip(&numbers) {
        let corners = [-REACH, REACH].map(|step| cell + Point::new(step, step));
        if corners.iter().any(|&corner| fold(grid, corner) != Some(corner)) {
            let linked =
                neighbours(cell).flat_map(neighbours).filter_map(|other| cells.binary_search(&other).ok());
            linked.for_each(|other| sets.join(number, numbers[other]));
        }
    }
    let joined = sets.numbers();
    numbers.iter().map(|&number| joined[number]).collect()
}

/// The cells of a cluster laid out on the plane, so that [`fold`] takes each back to its place.
fn unfolded(grid: Grid, area: &Shape) -> Shape {
    let (mut flat, mut seen) = (vec![area.anchor()], FxHashSet::from_iter([area.anchor()]));
    let mut next = 0;
    while let Some(&cell) = flat.get(next) {
        let is_new =
            |&near: &Point| fold(grid, near).is_some_and(|place| area.has(place) && seen.insert(place));
        flat.extend(cell.around(REACH).filter(is_new));
        next += 1;
    }
    if flat.len() == area.len() { flat.into_iter().collect() } else { area.clone() }
}

/// The cell of the grid that a cell of the plane stands for.
fn fold(grid: Grid, cell: Point) -> Option<Point> {
    let (left, top) = grid.corner();
    let (i, j, side) = (cell.x - left, cell.y - top, i64::from(grid.width));
    let is_inside = |index: i64| (0..side).contains(&index);
    let reflected = |index: i64| (-1 - index).rem_euclid(side);
    // The sphere's edge map holds only one step out, and an object reaches further.
    let (i, j) = match grid.edges {
        Edges::Sphere if is_inside(i) && !is_inside(j) => (reflected(j), i),
        Edges::Sphere if is_inside(j) && !is_inside(i) => (j, reflected(i)),
        _ => grid.source(i, j)?,
    };
    Some(Point::new(i + left, j + top))
}
