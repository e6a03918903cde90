//! Guns and puffers that have run for so long that their output cannot be listed.
//!
//! The output repeats, so its tree is small, and comparing whole trees is cheap. That shows where the emitter is. An
//! excerpt around it is then explained cell by cell, and the explanation is put to the test on the whole.

use std::collections::BTreeSet;

use life_model::int::Int;
use life_model::point::Point;
use life_model::rect::Rect;
use life_patterns::pattern::Pattern;
use num_integer::lcm;

use super::emitter::clusters_where;
use super::endurance::outlasts_crossings;
use super::listed::{Growth, Hint};
use crate::lab::{Lab, Snapshot, population};
use crate::meter::{Budgeted, List};
use crate::objects::{Catalogue, Label, independent_parts};
use crate::shape::Shape;

/// The most cells of what is listed: the emitter, a period's output, and the bystanders.
const FEW: u64 = 1 << 15;
/// The longest period of a bystander or of a piece of output.
const SPAN: u64 = 96;
/// How far around a cell its whole object is sought, in units of the rule's range.
const SURROUNDINGS: i64 = 96;

/// `None` if the pattern is not of that kind. It is at an even generation.
pub(super) fn explain(
    lab: &Lab,
    catalogue: &mut Catalogue,
    pattern: &Snapshot,
    rhythm: u64,
) -> Budgeted<Option<Growth>> {
    if population(pattern) <= 2 * FEW {
        return Ok(None);
    }
    let period = 4 * rhythm;
    let later = lab.after(pattern, period)?;
    let gain = (later.population() - pattern.population()).to_u64().unwrap_or(0);
    for shift in likely_shifts(pattern, &later) {
        let moved_back = later.translated(-shift.x, -shift.y);
        let added = lab.derive(&moved_back, |later| later.difference(pattern))?;
        if population(&added) > FEW {
            continue;
        }
        let Some(area) = unlike_output(lab, catalogue, pattern, &added)?.bounds() else { continue };
        let area = widened(&area, SURROUNDINGS * lab.range() + shift.length() as i64);
        let Some(excerpt) = excerpt(lab, pattern, &area)? else { continue };
        let excerpt = lab.pattern(&excerpt)?;
        let Some(mut growth) = Growth::among_cells(lab, catalogue, &excerpt, Hint::Rhythm(rhythm))? else {
            continue;
        };
        let offset = [area.x, area.y];
        if growth
            .emitters
            .iter()
            .all(|emitter| emitter.shift * period as i64 == shift * emitter.period as i64)
            && outlasts_crossings(lab, pattern, &growth.emitters, &offset, period, gain)?
        {
            let counted = excerpt.translated(&offset[0], &offset[1]);
            let others = lab.derive(pattern, |all| all.difference(&moved_back)?.difference(&counted))?;
            add_objects_at(lab, catalogue, pattern, &others, &mut growth.bystanders)?;
            return Ok(Some(growth));
        }
    }
    Ok(None)
}

/// The displacements that an emitter may have. One that moves leads some edge of the pattern.
fn likely_shifts(pattern: &Pattern, later: &Pattern) -> Vec<Point> {
    let Some((a, b)) = pattern.bounds().zip(later.bounds()) else { return Vec::new() };
    let choices = |edges: [Int; 2]| BTreeSet::from_iter(edges.iter().filter_map(Int::to_i64).chain([0]));
    let [columns, rows] =
        [[&b.x - &a.x, b.right() - a.right()], [&b.y - &a.y, b.bottom() - a.bottom()]].map(choices);
    columns.iter().flat_map(|&x| rows.iter().map(move |&y| Point::new(x, y))).collect()
}

/// The cells of `pattern` that do not move as any object among the `added` cells does.
fn unlike_output(
    lab: &Lab,
    catalogue: &mut Catalogue,
    pattern: &Snapshot,
    added: &Pattern,
) -> Budgeted<Snapshot> {
    let mut motions = BTreeSet::new();
    for part in independent_parts(lab, &lab.shape_with_closed_gaps(added)?.0, SPAN)?.iter() {
        if let Some(orbit) = catalogue.orbit(lab, part, SPAN)? {
            let time = lcm(orbit.period(), 4);
            motions.insert((time, orbit.at(time).1));
        }
    }
    motions.into_iter().try_fold(pattern.clone(), |rest, (time, shift)| {
        let moved_back = lab.after(pattern, time)?;
        lab.derive(&rest, |rest| rest.difference(&moved_back.translated(-shift.x, -shift.y)))
    })
}

fn widened(area: &Rect, margin: i64) -> Rect {
    let [margin, both] = [margin, 2 * margin].map(Int::from);
    Rect::new(&area.x - &margin, &area.y - &margin, &area.width + &both, &area.height + &both)
}

/// The clusters that lie wholly in `area`, counted from its corner, if they are few.
fn excerpt(lab: &Lab, pattern: &Pattern, area: &Rect) -> Budgeted<Option<Shape>> {
    let cropped = lab.derive(pattern, |all| all.cropped(&widened(area, lab.reach())))?;
    let size = area.width.to_i64().zip(area.height.to_i64());
    let Some((width, height)) = size.filter(|_| population(&cropped) <= 2 * FEW) else { return Ok(None) };
    let cells = lab.shape(&cropped.translated(-area.x.clone(), -area.y.clone()))?;
    let is_inside = |Point { x, y }, _| (0..width).contains(&x) && (0..height).contains(&y);
    clusters_where(lab, &cells, is_inside).map(Some)
}

/// Adds the labels of the objects of `pattern` that have a cell among `marks`.
fn add_objects_at(
    lab: &Lab,
    catalogue: &mut Catalogue,
    pattern: &Pattern,
    marks: &Pattern,
    labels: &mut List<Label>,
) -> Budgeted<()> {
    let ((marks, gaps), mut seen) = (lab.shape_with_closed_gaps(marks)?, BTreeSet::new());
    for mark in marks.clusters(lab.reach())?.iter().map(Shape::anchor) {
        let [x, y] = gaps.as_ref().map(|gaps| gaps.offset(mark.x, mark.y)).unwrap_or_default();
        let margin = SURROUNDINGS * lab.range();
        let area = widened(&Rect::new(x + Int::from(mark.x), y + Int::from(mark.y), 1, 1), margin);
        let Some(cells) = excerpt(lab, pattern, &area)? else { continue };
        for part in independent_parts(lab, &cells, SPAN / 3)?
            .iter()
            .filter(|part| part.has(Point::new(margin, margin)))
        {
            if seen.insert([&area.x + Int::from(part.anchor().x), &area.y + Int::from(part.anchor().y)])
                && let Some(orbit) = catalogue.orbit(lab, part, SPAN)?
            {
                labels.extend(orbit.labels(lab)?.iter().cloned())?;
            }
        }
    }
    Ok(())
}
