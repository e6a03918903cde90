//! Rules, and the grids that they run on.

mod grid;
mod table;

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use grid::{Edges, Grid};
pub(crate) use table::{CENTRE, Table};

use crate::{Error, Result};

/// A two-state rule with its grid, such as `B3/S23` or `B36/S23:T100,80`. The default is B3/S23 on the
/// unbounded plane. It displays in canonical form.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    table: Table,
    /// The canonical spelling, without the grid.
    name: Arc<str>,
    grid: Grid,
}

impl Rule {
    /// The grid's width and height. `None` is an infinite side.
    pub fn grid_size(&self) -> (Option<u64>, Option<u64>) {
        let side = |size: u32| (size != 0).then_some(size.into());
        (side(self.grid.width), side(self.grid.height))
    }

    pub(crate) fn grid(&self) -> Grid {
        self.grid
    }

    pub(crate) fn with_grid(&self, grid: Grid) -> Self {
        Self { grid, ..self.clone() }
    }

    /// See [`Table::phases`].
    pub(crate) fn phases(&self) -> [Table; 2] {
        self.table.phases()
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self { table: Table::life(), name: "B3/S23".into(), grid: Grid::default() }
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Some(Self::default())
            .filter(|life| *life.name == *text)
            .ok_or_else(|| Error::unsupported("unknown rule"))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
