//! Periodic objects of unknown periods: a machine's output, or what stands by.

use std::iter::successors;

use life_model::point::Point;

use crate::lab::Lab;
use crate::meter::{Budgeted, List};
use crate::objects::{Ash, Catalogue, Placed, independent_parts};
use crate::outcome::rhythm;
use crate::shape::Shape;

/// The times for which to look. They take in the common objects, and then Corderships and frothing ships. Each
/// further one is four times the last.
const SHORT_SPANS: [u64; 2] = [4, 24];
const LONG_SPANS: [u64; 2] = [96, 384];
/// The least time in which populations with those periods are seen to be level.
const SHORTEST_WINDOW: u64 = 2048;

/// `cells` as objects at time 0, if they are. Each is looked at for no longer than it needs, and at most about `window`
/// generations: a short look tells apart objects whose paths cross, and a long one joins the parts of a Cordership.
pub(super) fn objects_in(
    lab: &Lab,
    catalogue: &mut Catalogue,
    cells: &Shape,
    window: u64,
) -> Budgeted<Option<Ash>> {
    let longer =
        successors(Some(4 * LONG_SPANS[1]), |span| Some(4 * span)).take_while(|&span| span <= window);
    let (mut objects, mut unresolved) = (List::<Placed>::new(&lab.meter), cells.copy()?);
    for span in SHORT_SPANS.into_iter().chain(LONG_SPANS).chain(longer) {
        // An engine shows far sooner than a list that there is no period to find.
        if span == LONG_SPANS[0] && !is_level(lab, cells, window.max(SHORTEST_WINDOW))? {
            break;
        }
        let (mut found, mut resolved) = (List::new(&lab.meter), List::new(&lab.meter));
        for part in independent_parts(lab, cells, span, Point::ZERO)?.iter() {
            if part.cells().any(|cell| unresolved.has(cell))
                && (span < LONG_SPANS[0] || may_recur(lab, part, span)?)
                && let Some(object) = Placed::of_part(lab, catalogue, part, 0, span)?
                && let (phase, place) = object.at(0)
                && phase.states().all(|(cell, state)| cells.state(cell + place) == state)
            {
                resolved.extend(object.cells_at(0))?;
                found.push(object)?;
            }
        }
        // What seemed to be an object may have turned out to be part of one.
        let resolved = Shape::collect(&lab.meter, resolved.iter().copied())?;
        objects.retain(|object| !object.cells_at(0).any(|cell| resolved.has(cell)));
        objects.extend(found.iter().cloned())?;
        unresolved = unresolved.without(&resolved)?;
        if unresolved.is_empty() {
            return Ok(Some(Ash::unchecked(objects)));
        }
    }
    Ok(None)
}

fn is_level(lab: &Lab, cells: &Shape, window: u64) -> Budgeted<bool> {
    let populations = lab.populations(&lab.pattern(cells)?, window)?;
    Ok(rhythm::is_level(&populations) || rhythm::steady_period(lab, &populations)?.is_some())
}

/// Whether the population repeats within `span` generations, once any sparks that it lacks are made again.
fn may_recur(lab: &Lab, cells: &Shape, span: u64) -> Budgeted<bool> {
    let populations = lab.populations(&lab.after(&lab.pattern(cells)?, span)?, 2 * span)?;
    Ok(rhythm::steady_period(lab, &populations)?.is_some())
}
