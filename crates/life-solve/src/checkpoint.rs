//! How far a search for a ship has got, in a form that can be stored.

use life_model::error::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::methods::tree::Branch;
use crate::shape::{Point, Shape};

/// A branch names rows by their cells, so it keeps its meaning for as long as the sequence of rows does, and each node's
/// rows are tried in rising order. Pruning may change freely.
const VERSION: u32 = 1;

/// What a [`Solver`](crate::Solver) needs to go on with a search of a [width](crate::Space::Width). Store it with `serde`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    life_solve: u32,
    /// The problem and what is wanted of it, in words.
    problem: String,
    /// `None` once the search is over.
    pub(crate) position: Option<Position>,
    solutions: Vec<Vec<Point>>,
    partial: Option<(usize, Vec<Point>)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position {
    /// The length of the box that is being searched.
    pub lines: usize,
    pub has_come_near_end: bool,
    pub branches: Vec<Branch>,
}

impl Checkpoint {
    pub(crate) fn new<'a>(
        problem: String,
        position: Option<Position>,
        solutions: impl Iterator<Item = &'a Shape>,
        partial: Option<(usize, Shape)>,
    ) -> Self {
        let list = |shape: &Shape| Vec::from_iter(shape.cells());
        let (solutions, partial) =
            (solutions.map(list).collect(), partial.map(|(reach, shape)| (reach, list(&shape))));
        Self { life_solve: VERSION, problem, position, solutions, partial }
    }

    /// Fails unless a search for `problem` could have stored it.
    pub(crate) fn check(&self, problem: &str) -> Result<()> {
        if self.life_solve > VERSION {
            return Err(Error::unsupported("the checkpoint is from a later version of life"));
        }
        if self.problem != problem {
            return Err(Error::invalid(format!(
                "the checkpoint is of another search, for {:?}",
                self.problem
            )));
        }
        let is_sound = |Position { lines, branches, .. }: &Position| {
            let rows_are_sound =
                |branch: &Branch| branch.path.iter().chain([&branch.next]).all(|&row| row < 1 << 60);
            (2..1 << 24).contains(lines)
                && !branches.is_empty()
                && branches.iter().all(|branch| branch.floor <= branch.path.len() && rows_are_sound(branch))
        };
        let cells = self.solutions.iter().chain(self.partial.iter().map(|partial| &partial.1)).flatten();
        let are_near = cells.flat_map(|&(x, y)| [x, y]).all(|place| i32::try_from(place).is_ok());
        if !(are_near && self.position.as_ref().is_none_or(is_sound)) {
            return Err(Error::invalid("the checkpoint is damaged"));
        }
        Ok(())
    }

    pub(crate) fn solutions(&self) -> impl Iterator<Item = Shape> {
        self.solutions.iter().map(|cells| cells.iter().copied().collect())
    }

    pub(crate) fn partial(&self) -> Option<(usize, Shape)> {
        self.partial.as_ref().map(|(reach, cells)| (*reach, cells.iter().copied().collect()))
    }
}
