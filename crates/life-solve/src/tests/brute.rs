//! Trying every pattern, with none of the solver's code.

use life_model::cells::Transform;
use life_model::rule::Rule;

use super::Cells;
use crate::shape::Point;

pub fn rectangle((x, y): Point, (width, height): Point) -> Vec<Point> {
    (0..width * height).map(|n| (x + n % width, y + n / width)).collect()
}

/// Every way to choose among `groups`, each of which lives or dies as one.
pub fn subsets(groups: &[Cells]) -> impl Iterator<Item = Cells> {
    let chosen = move |bits: u32| (0..).zip(groups).filter(move |(n, _)| bits >> n & 1 == 1);
    (0..1 << groups.len())
        .map(move |bits| chosen(bits).flat_map(|(_, group)| group.iter().copied()).collect())
}

pub fn step(cells: &Cells, rule: &Rule) -> Cells {
    let near = Cells::from_iter(cells.iter().flat_map(|&(x, y)| rectangle((x - 1, y - 1), (3, 3))));
    near.into_iter().filter(|&point| lives(rule, point, |point| cells.contains(&point))).collect()
}

pub fn lives(rule: &Rule, (x, y): Point, is_alive: impl Fn(Point) -> bool) -> bool {
    rule.next_state(|dx, dy| is_alive((x + i64::from(dx), y + i64::from(dy))).into()) == 1
}

pub fn moved(cells: &Cells, (dx, dy): Point) -> Cells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

pub fn corner(cells: &Cells) -> Point {
    let least = |of: fn(&Point) -> i64| cells.iter().map(of).min().unwrap_or(0);
    (least(|cell| cell.0), least(|cell| cell.1))
}

pub fn at_origin(cells: &Cells) -> Cells {
    moved(cells, (-corner(cells).0, -corner(cells).1))
}

pub fn turned(cells: &Cells, turn: Transform) -> Cells {
    cells.iter().map(|&(x, y)| turn.apply(x, y)).collect()
}

/// About the middle of a box at (0, 0).
pub fn turned_in(cells: &Cells, turn: Transform, size: Point) -> Cells {
    let (x, y) = corner(&turned(&Cells::from([(0, 0), (size.0 - 1, size.1 - 1)]), turn));
    moved(&turned(cells, turn), (-x, -y))
}

/// The cells of a box that `turns` make equal.
pub fn orbits(size: Point, turns: &[Transform]) -> Vec<Cells> {
    let orbit = |point| {
        let grow = |cells: Cells, &turn| &cells | &turned_in(&cells, turn, size);
        turns.iter().cycle().take(4 * turns.len()).fold(Cells::from([point]), grow)
    };
    let all = std::collections::BTreeSet::from_iter(rectangle((0, 0), size).into_iter().map(orbit));
    all.into_iter().collect()
}

/// The period and the move of a pattern that recurs within six generations, before which all of them are `allowed`.
pub fn recurrence(start: &Cells, rule: &Rule, allowed: impl Fn(&Cells) -> bool) -> Option<(u32, Point)> {
    let mut cells = start.clone();
    for period in 1..=6 {
        if cells.is_empty() || !allowed(&cells) {
            break;
        }
        cells = step(&cells, rule);
        if cells.len() == start.len() && at_origin(&cells) == at_origin(start) {
            return Some((period, (corner(&cells).0 - corner(start).0, corner(&cells).1 - corner(start).1)));
        }
    }
    None
}
