//! Which searches to try, and how much of the time each gets.
//!
//! A proof needs the whole task. But a solution is far sooner met in a part of it, such as a narrower box or the
//! symmetric patterns, so a little of the time goes to those *shortcuts*.

use std::collections::VecDeque;
use std::time::Duration;

use life_model::cells::Transform;

use crate::findings::Wish;
use crate::methods::Way;
use crate::methods::rows::{Layout, Order};
use crate::problem::task::{Aim, Task, WIDEST, group};
use crate::shape::{Area, Point, swaps_axes};

/// A search that follows a ship from its front needs only one phase and one of two mirror images, and meets dead ends
/// sooner. It keeps up with a search across the ship whose lines are about this many times shorter.
const FRONT_ADVANTAGE: f64 = 1.55;

/// Searches to make one after another.
pub struct Lane {
    pub attempts: VecDeque<(Task, Way)>,
    /// Whether its one attempt is the whole task, and so can end in a proof.
    pub is_complete: bool,
    /// The first lane gets so many times as much time.
    pub slowness: u32,
    /// How long the first lane runs before this one starts.
    pub delay: Duration,
}

impl Lane {
    fn main(task: &Task, way: Way) -> Self {
        Self { attempts: [(task.clone(), way)].into(), is_complete: true, slowness: 1, delay: Duration::ZERO }
    }

    /// For a method that seldom wins, but then by far.
    fn outsider(task: &Task, way: Way) -> Self {
        Self { slowness: 8, delay: Duration::from_secs(1), ..Self::main(task, way) }
    }

    fn shortcut(attempts: impl Iterator<Item = (Task, Way)>) -> Self {
        Self {
            attempts: attempts.collect(),
            is_complete: false,
            slowness: 8,
            delay: Duration::from_millis(30),
        }
    }
}

/// The first is complete.
pub fn lanes(task: &Task, wish: Wish) -> Vec<Lane> {
    let main = |way| Lane::main(task, way);
    match task.aim {
        Aim::Become { .. } if !wish.all => return vec![main(Way::Sat), Lane::outsider(task, Way::Cells)],
        // Either may win by far: SAT where the cause is local, and cells where there are many solutions to go through.
        _ if task.free_shift().is_none() => return vec![main(Way::Sat), main(Way::Cells)],
        _ => {}
    }
    let ways = best_ways(task);
    let mut lanes = vec![main(ways[0])];
    // Rows can rule a path out by its cells only when every phase has too many, and cells as soon as one has.
    let counts_sooner = wish.counts_cells() && ways[1..].contains(&Way::Cells);
    lanes.extend(
        ways.get(1).map(|&way| if counts_sooner { main(Way::Cells) } else { Lane::outsider(task, way) }),
    );
    if !wish.all {
        let with_way = |part: Task| {
            let way = best_ways(&part)[0];
            (part, way)
        };
        let ladders = narrower(task).into_iter().chain(mirrored(task));
        lanes.extend(ladders.map(|parts| Lane::shortcut(parts.into_iter().map(with_way))));
        lanes.extend((!task.is_strip()).then(|| Lane::outsider(task, Way::Sat)));
    }
    lanes.retain(|lane| !lane.attempts.is_empty());
    lanes
}

/// From the best, for a periodic pattern that is free to move. The time grows exponentially with the *breadth* of what advances.
fn best_ways(task: &Task) -> Vec<Way> {
    let rows = [false, true].into_iter().filter_map(|swaps_axes| {
        let order = Order::of(task, swaps_axes).filter(|_| !(swaps_axes && is_own_transpose(task)))?;
        let breadth = match (order.goes_across(), order.bits) {
            // The smallest tables make up for about half of it.
            (true, ..=6) => order.bits as f64 * FRONT_ADVANTAGE.sqrt(),
            // Without them, rows look ahead poorly at what moves along them.
            (true, _) => return None,
            (_, 8..) if order.dx.abs() > 1 => return None,
            _ => order.bits as f64,
        };
        Some((breadth, Way::Rows(Layout { swaps_axes, ..Layout::default() })))
    });
    let cells = (task.area.width.min(task.area.height) as f64 * FRONT_ADVANTAGE, Way::Cells);
    let mut ways = Vec::from_iter(rows.chain((!task.is_strip()).then_some(cells)));
    ways.sort_by_cached_key(|way| way.0.to_bits());
    ways.into_iter().map(|way| way.1).collect()
}

/// Lists of narrower boxes, each from the quickest to search.
fn narrower(task: &Task) -> Vec<Vec<Task>> {
    let (Area { width, height, .. }, is_symmetric) = (task.area, task.symmetries.len() > 1);
    let ladder = |side: i64, size: &dyn Fn(i64) -> Point| {
        // One cell less saves too little to repay a shortcut's small share of the time. A smaller box must have the same
        // middle, if a symmetry is about that.
        let sides = (2..(side - 1).min(WIDEST)).filter(|less| !is_symmetric || (side - less) % 2 == 0);
        Vec::from_iter(sides.map(|side| part(task, size(side), &task.symmetries)))
    };
    if task.symmetries.iter().any(|&turn| swaps_axes(turn)) {
        return vec![ladder(width, &|side| (side, side))];
    }
    let lower = (!is_own_transpose(task)).then(|| ladder(height, &|height| (width, height)));
    [ladder(width, &|width| (width, height))].into_iter().chain(lower).collect()
}

/// Likewise, of boxes with a mirror.
fn mirrored(task: &Task) -> Vec<Vec<Task>> {
    use Transform::{FlipLeftRight, FlipTopBottom, SwapXy, SwapXyFlip};

    let (Area { width, height, .. }, (dx, dy)) = (task.area, task.free_shift().unwrap_or_default());
    let ladder = |mirror: Transform, most: i64, size: &dyn Fn(i64) -> Point| {
        let suits = task.symmetries.len() == 1 && task.rule_has(mirror) && mirror.apply(dx, dy) == (dx, dy);
        suits.then(|| Vec::from_iter((3..=most.min(WIDEST)).map(|side| part(task, size(side), &[mirror]))))
    };
    let diagonal = |mirror| ladder(mirror, width.min(height), &|side| (side, side));
    let ladders = [
        ladder(FlipLeftRight, width, &|width| (width, height)),
        ladder(FlipTopBottom, height, &|height| (width, height)).filter(|_| !is_own_transpose(task)),
        diagonal(SwapXy).or_else(|| diagonal(SwapXyFlip)),
    ];
    ladders.into_iter().flatten().collect()
}

fn part(task: &Task, (width, height): Point, symmetries: &[Transform]) -> Task {
    Task { area: Area::of_size(width, height), symmetries: group(symmetries), ..task.clone() }
}

/// Whether a search of its columns would only repeat one of its rows.
fn is_own_transpose(task: &Task) -> bool {
    let (dx, dy) = task.free_shift().unwrap_or_default();
    task.area.width == task.area.height && dx.abs() == dy.abs() && task.rule_has(Transform::SwapXy)
}
