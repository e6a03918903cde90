//! The ways to search. Each is exact and complete, and each is far the fastest at some kind of task.
//!
//! | Method | Idea | Suits |
//! |---|---|---|
//! | `sat` | Clauses for a SAT solver, which learns from each dead end | Predecessors; large areas with local causes |
//! | `cells` | Backtracking a cell at a time, with all that each choice forces | Any box, drawing or symmetry; listing all |
//! | `rows` | Backtracking a row at a time, remembering the fronts that lead nowhere | Narrow boxes, and any length |

mod cells;
mod logic;
mod network;
pub mod rows;
mod sat;
pub mod tree;

use std::thread;

use life_engines::Affinity;
use life_model::clock::Instant;
use life_model::error::Result;
use life_model::monitor::Monitor;
use network::Network;

use crate::checkpoint::Position;
use crate::findings::{Findings, Wish};
use crate::problem::task::Task;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Way {
    Sat,
    Cells,
    /// Only for a task that has such an [`Order`](rows::Order).
    Rows(rows::Layout),
}

impl Way {
    /// Fails if the task contradicts itself.
    pub fn start(
        self,
        task: &Task,
        wish: Wish,
        memory: u64,
        position: Option<Position>,
    ) -> Result<Box<dyn Method>> {
        if let Self::Rows(layout) = self {
            return Ok(rows::search(task, layout, memory, position));
        }
        let Some(spare) = memory.checked_sub(Network::memory(task)) else { return Ok(Box::new(TooLarge)) };
        let network = Network::new(task)?;
        Ok(match self {
            Self::Sat => Box::new(sat::SatSearch::new(task, network, spare)),
            _ => Box::new(cells::CellSearch::new(task, network, wish, spare)),
        })
    }
}

/// Stands in for a search that would not fit the memory.
struct TooLarge;

impl Method for TooLarge {
    fn take_turn(&mut self, _: &Turn) -> Status {
        Status::OutOfMemory
    }
}

/// A search that can be paused.
pub trait Method: Send {
    /// Searches until the turn is over, or it is.
    fn take_turn(&mut self, turn: &Turn) -> Status;

    /// How far it has got, if it could go on from that.
    fn position(&self) -> Option<Position> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    Paused,
    /// It has offered every solution that is wanted.
    Exhausted,
    OutOfMemory,
}

#[derive(Clone, Copy)]
pub struct Turn<'a> {
    pub findings: &'a Findings,
    pub monitor: &'a Monitor,
    pub end: Instant,
    pub threads: usize,
    pub pins_threads: bool,
}

impl Turn<'_> {
    pub fn is_over(&self) -> bool {
        self.findings.wants_pause() || self.monitor.is_cancelled() || Instant::now() >= self.end
    }

    /// Gives each item a thread, and the first this one. If the system refuses a thread, its item gets no work.
    fn share<T: Send>(&self, items: &mut [T], work: impl Fn(&mut T) + Sync) {
        let (affinity, work) = (Affinity::new(items.len(), self.pins_threads), &work);
        let Some((own, others)) = items.split_first_mut() else { return };
        thread::scope(|scope| {
            for (index, item) in (1..).zip(others) {
                affinity.spawn(scope, index, move || work(item));
            }
            work(own);
        });
    }
}
