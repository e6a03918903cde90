//! Backtracking a row at a time.
//!
//! The rows of all generations make one sequence ([`order`]), in which the last two periods' worth, the *front*, decide
//! all that can follow. A pattern is a path from the empty front back to it. So a front that led nowhere need not be tried
//! again ([`memo`]), and as there are only so many, a search of any length can end in a proof.
//!
//! A strip is searched as a box that is made longer each time, until no path comes near its end.

mod columns;
mod memo;
mod narrow;
mod order;
mod walker;
mod wide;

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use life_model::cells::Transform;
use memo::Memo;
use narrow::Narrow;
pub use order::Order;
use order::Slot;
use wide::Wide;

use super::tree::{Branch, explore};
use super::{Method, Status, Turn};
use crate::checkpoint::Position;
use crate::problem::task::Task;
use crate::shape::has_symmetry;

/// The lines of a strip's first box. At high periods most paths die within it, and are then not walked twice.
const FIRST_LINES: usize = 16;

/// How to search.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    /// Whether the task's columns are the rows.
    pub swaps_axes: bool,
    /// Tables of whole rows are otherwise used where they pay.
    pub shuns_tables: bool,
}

/// The rows so far, as seen from the place of the next.
struct Front<'a, Hint> {
    rows: &'a [(u64, Hint)],
    period: usize,
    slot: &'a Slot,
    /// How many more rows may have live cells.
    room: usize,
}

impl<Hint: Copy> Front<'_, Hint> {
    #[inline]
    fn row(&self, back: usize) -> u64 {
        self.rows[self.rows.len() - back].0
    }

    #[inline]
    fn hint(&self, back: usize) -> Hint {
        self.rows[self.rows.len() - back].1
    }

    #[inline]
    fn must_be_empty(&self, ahead: usize) -> bool {
        ahead >= self.room
    }
}

/// A way to list the rows that can come next.
trait Successors: Send + Sync {
    /// What it keeps with each row.
    type Hint: Copy;

    /// That of the empty rows before a pattern.
    fn empty_hint(&self) -> Self::Hint;

    /// Puts into `found`, which is empty, the rows from `least` up with which the row above steps rightly. It may leave
    /// out any that cannot be continued. If it stops early, it returns where to go on.
    fn list(&self, front: &Front<Self::Hint>, least: u64, found: &mut Vec<(u64, Self::Hint)>) -> Option<u64>;
}

/// What the threads of a search share.
struct Ground<S> {
    order: Order,
    successors: S,
    memo: Memo,
    lines: usize,
    /// Whether each pattern's mirror image is a solution too, so that one of the two will do.
    has_free_mirror: bool,
    has_come_near_end: AtomicBool,
}

struct RowSearch<S> {
    ground: Ground<S>,
    branches: Vec<Branch>,
    memory: u64,
}

/// Goes on from `position`, if there is one.
pub fn search(task: &Task, layout: Layout, memory: u64, position: Option<Position>) -> Box<dyn Method> {
    let order =
        Order::of(task, layout.swaps_axes).expect("a plan chooses rows only where they have an order");
    let lines = if task.is_strip() { FIRST_LINES } else { order.height as usize };
    let position =
        position.unwrap_or(Position { lines, has_come_near_end: false, branches: vec![Branch::default()] });
    let room = if order.suits_tables() && !layout.shuns_tables { memory / 4 } else { 0 };
    let (bits, start) = (order.bits, Start { order, memory, position });
    match bits {
        ..=6 if Narrow::<1>::memory(&start.order) <= room => start.with(Narrow::<1>::new),
        7 if Narrow::<2>::memory(&start.order) <= room => start.with(Narrow::<2>::new),
        8 if Narrow::<4>::memory(&start.order) <= room => start.with(Narrow::<4>::new),
        ..=14 => start.with(Wide::<16>::new),
        _ => start.with(Wide::<64>::new),
    }
}

/// A search that lacks only its [`Successors`].
struct Start {
    order: Order,
    memory: u64,
    position: Position,
}

impl Start {
    fn with<S: Successors + 'static>(self, successors: fn(&Order) -> S) -> Box<dyn Method> {
        let Self { order, memory, position } = self;
        let is_rule_mirrored = has_symmetry(&order.table, Transform::FlipLeftRight);
        let ground = Ground {
            successors: successors(&order),
            memo: Memo::new(memory / 2),
            lines: position.lines,
            has_free_mirror: !order.is_mirrored && order.dx == 0 && is_rule_mirrored,
            has_come_near_end: position.has_come_near_end.into(),
            order,
        };
        Box::new(RowSearch { ground, branches: position.branches, memory })
    }
}

impl<S: Successors> Method for RowSearch<S> {
    fn take_turn(&mut self, turn: &Turn) -> Status {
        while !turn.is_over() {
            let each = walker::memory::<S>(&self.ground);
            let threads = (self.memory / 4 / each).min(turn.threads as u64) as usize;
            if threads == 0 {
                return Status::OutOfMemory;
            }
            explore(&mut self.branches, &Turn { threads, ..*turn }, || {
                walker::RowWalker::new(&self.ground, turn.findings)
            });
            if self.branches.is_empty() {
                if self.ground.order.height > 0 || !self.ground.has_come_near_end.swap(false, Relaxed) {
                    return Status::Exhausted;
                }
                self.ground.lines += self.ground.lines / 2;
                self.ground.memo.lengthen();
                self.branches.push(Branch::default());
            }
        }
        Status::Paused
    }

    fn position(&self) -> Option<Position> {
        let has_come_near_end = self.ground.has_come_near_end.load(Relaxed);
        Some(Position { lines: self.ground.lines, has_come_near_end, branches: self.branches.clone() })
    }
}
