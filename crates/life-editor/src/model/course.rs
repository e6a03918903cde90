//! The steady motion that the camera follows.

use std::sync::Arc;

use life_core::{Edges, Int, Rect, Rule};
use serde::{Deserialize, Serialize};

use super::camera::{Cell, PARTS, Point, floor};
use super::snapshot::Snapshot;

/// The room around a ship for its other phases.
const MARGIN: u32 = 4;

/// So many cells right and down in so many generations.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Velocity {
    pub shift: [i64; 2],
    /// It is not 0.
    pub period: u64,
}

/// A course, and how far it can be trusted.
pub struct Following {
    pub course: Course,
    /// The id of the origin that the course is true of, and the last generation of it that was shown.
    pub seen: (u64, Arc<Snapshot>),
    /// Whether the speed is being found again.
    pub is_in_doubt: bool,
}

#[derive(Clone)]
pub struct Course {
    pub velocity: Velocity,
    /// Where the point that is followed was, and when.
    start: (Point, Int),
    /// Where it is at the generation that the camera has kept up with.
    place: Point,
    /// How far the ship reaches from there, if it is a ship.
    reach: Option<Int>,
}

impl Course {
    pub fn new(velocity: Velocity, start: Point, generation: &Int, ship: Option<&Rect>, rule: &Rule) -> Self {
        let reach = ship.map(|ship| ((&ship.width).max(&ship.height) >> 1) + MARGIN);
        Self { velocity, place: onto_grid(start.clone(), rule), start: (start, generation.clone()), reach }
    }

    /// Goes to where it is at `generation`, and returns how far that is.
    pub fn advance(&mut self, generation: &Int, rule: &Rule) -> Point {
        let (Velocity { shift, period }, (start, since)) = (self.velocity, &self.start);
        let travelled = |axis: usize| floor(&((generation - since) * shift[axis] * PARTS), &period.into());
        let place = onto_grid([0, 1].map(|axis| &start[axis] + travelled(axis)), rule);
        let before = std::mem::replace(&mut self.place, place);
        [0, 1].map(|axis| &self.place[axis] - &before[axis])
    }

    /// A square that holds the ship, whichever way it is turned.
    pub fn ship(&self) -> Option<Rect> {
        let (Cell { x, y }, reach) = (Cell::at(&self.place), self.reach.as_ref()?);
        Some(Rect::new(x - reach, y - reach, reach * 2 + 1, reach * 2 + 1))
    }
}

/// Whether something that crosses an edge of the rule's grid comes back mirrored or turned.
pub fn is_twisted(rule: &Rule) -> bool {
    rule.grid().is_finite() && !matches!(rule.grid().edges, Edges::Dead | Edges::Torus { .. })
}

/// Where something comes to that would be at `point` if the grid had no edges.
fn onto_grid(point: Point, rule: &Rule) -> Point {
    let grid = rule.grid();
    if !is_twisted(rule) {
        let laps = Cell::at(&point).laps_onto(rule);
        return [0, 1].map(|axis| &point[axis] + &laps[axis] * PARTS);
    }
    // Every twist comes undone in two laps. So the point is brought within one lap before the grid's corner, or on it.
    let parts = i64::from(PARTS);
    let corner = <[i64; 2]>::from(grid.corner()).map(|cells| cells * parts);
    let sides @ [width, height] = [grid.width, grid.height].map(|cells| i64::from(cells) * parts);
    let [x, y] = [0, 1].map(|axis| {
        let (_, rest) = (&point[axis] - corner[axis] + sides[axis])
            .div_mod(&(2 * sides[axis]).into())
            .unwrap_or_default();
        rest.to_i64().unwrap_or(0) - sides[axis]
    });
    let mirrored = |is_so: bool, place: i64, shifted: bool| {
        if is_so { -place - i64::from(shifted) * parts } else { place }
    };
    let (x, y) = match grid.edges {
        Edges::Klein { mirrors_x: true, shifted } => (mirrored(y < 0, x, shifted), y),
        Edges::Klein { shifted, .. } => (x, mirrored(x < 0, y, shifted)),
        // A sphere's edges are joined by a turn about the corner.
        Edges::Sphere if (x < 0) != (y < 0) => (y.abs(), x.abs()),
        Edges::Sphere => (x.abs(), y.abs()),
        _ => (mirrored(y < 0, x, false), mirrored(x < 0, y, false)),
    };
    [corner[0] + x.rem_euclid(width), corner[1] + y.rem_euclid(height)].map(Int::from)
}
