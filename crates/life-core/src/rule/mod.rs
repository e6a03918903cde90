//! Rules, and the grids that they run on.

mod counts;
mod grid;
mod hensel;
mod map;
mod names;
mod parse;
mod suffix;
mod table;
#[cfg(test)]
mod tests;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(crate) use grid::{Edges, Grid};
pub(crate) use table::{CENTRE, Table};

/// A two-state rule with its grid, such as `B3/S23` or `B36/S23:T100,80`. The default is B3/S23 on the
/// unbounded plane. It displays in canonical form.
///
/// It parses from B/S notation in any spelling, Hensel's isotropic notation, `MAP`, `W<n>` or a common
/// name. `LifeHistory` and its like give the two-state rule underneath.
///
/// ```
/// let rule: life_core::Rule = "HighLife:t64".parse()?;
/// assert_eq!(rule.to_string(), "B36/S23:T64,64");
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Rule {
    table: Table,
    /// The canonical spelling, without the grid.
    name: Arc<str>,
    grid: Grid,
    /// How many states a file may use: above 2 if the rule was spelled with `History` or `Super`. It is
    /// no part of the rule's identity.
    file_states: u8,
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

    pub(crate) fn file_states(&self) -> u8 {
        self.file_states
    }

    pub(crate) fn without_marks(self) -> Self {
        Self { file_states: 2, ..self }
    }

    /// The canonical spelling, without the grid.
    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// A rule with any table at all.
    #[cfg(test)]
    pub(crate) fn from_table(table: Table, grid: Grid) -> Self {
        Self { table, name: format!("{table:x?}").into(), grid, file_states: 2 }
    }

    /// See [`Table::phases`].
    pub(crate) fn phases(&self) -> [Table; 2] {
        self.table.phases()
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self { table: Table::life(), name: "B3/S23".into(), grid: Grid::default(), file_states: 2 }
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, self.grid) == (&other.name, other.grid)
    }
}

impl Eq for Rule {}

impl Hash for Rule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, self.grid).hash(state);
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", self.name, self.grid))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
