//! A rule with its grid, and what it can be asked.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::grid::Grid;
use super::table::Table;
use crate::int::Int;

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
    pub(super) table: Table,
    /// The canonical spelling, without the grid.
    pub(super) name: Arc<str>,
    pub(super) grid: Grid,
    /// How many states a file may use: above 2 if the rule was spelled with `History` or `Super`. It is
    /// no part of the rule's identity.
    pub(super) file_states: u8,
}

impl Rule {
    /// The grid's width and height. `None` is an infinite side.
    pub fn grid_size(&self) -> (Option<u64>, Option<u64>) {
        let side = |size: u32| (size != 0).then_some(size.into());
        (side(self.grid.width), side(self.grid.height))
    }

    /// The next state of a cell, given the state of the cell at each offset (dx, dy) from it. The cell itself
    /// is at (0, 0), and y grows downward. 0 is dead and 1 is alive; in a two-state rule, any other state
    /// counts as 1.
    ///
    /// These are true states, which under a B0 rule can differ from the stored ones: see
    /// [`background`](Self::background). The grid plays no part, so `state_at` decides what lies over an edge.
    ///
    /// ```
    /// let life = life_core::Rule::default();
    /// let row_above = |_dx: i32, dy: i32| u8::from(dy == -1);
    /// assert_eq!(life.next_state(row_above), 1);
    /// ```
    pub fn next_state(&self, state_at: impl Fn(i32, i32) -> u8) -> u8 {
        let states = (0..9).map(|place| state_at(place % 3 - 1, place / 3 - 1));
        self.table.lives(states.fold(0, |cells, state| cells << 1 | usize::from(state != 0))).into()
    }

    /// The true state of the cells that a pattern does not store, at this generation. It is 0 unless the rule
    /// has B0. Where it is 1, the cells that are stored and counted are the dead ones.
    ///
    /// ```
    /// let flashing: life_core::Rule = "B03/S23".parse()?;
    /// assert_eq!([0, 1, 2].map(|generation| flashing.background(&generation.into())), [0, 1, 0]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn background(&self, generation: &Int) -> u8 {
        let (empty_fills, full_stays) = (self.table.lives(0), self.table.lives(511));
        u8::from(empty_fills && (full_stays || generation.is_odd()))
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
