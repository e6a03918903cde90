//! A rule with its grid, and what it can be asked.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::family::Family;
use super::grid::Grid;
use super::table::Table;
use crate::error::{Error, Result};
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
    pub(super) family: Family,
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

    /// How many states a cell can be in, from 2 to 256.
    pub fn states(&self) -> u16 {
        self.family.states()
    }

    /// How far a cell looks along each axis: 1, except in Larger than Life.
    pub fn range(&self) -> u32 {
        match &self.family {
            Family::Ranged(ranged) => ranged.range as u32,
            _ => 1,
        }
    }

    /// The next state of a cell, given the state of the cell at each offset (dx, dy) from it. The cell itself
    /// is at (0, 0), and y grows downward. 0 is dead. A state that the rule lacks counts as its last, so in a
    /// two-state rule as 1.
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
        let last = (self.states() - 1) as u8;
        self.family.next_state(|dx, dy| state_at(dx, dy).min(last))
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
        let lives_among = |state: u8| self.next_state(|_, _| state) == 1;
        u8::from(lives_among(0) && (generation.is_odd() || lives_among(1)))
    }

    pub(crate) fn family(&self) -> &Family {
        &self.family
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
        Self::from_family(Family::TwoState(table), &format!("{table:x?}"), grid)
    }

    /// A rule with any transitions at all.
    #[cfg(test)]
    pub(crate) fn from_family(family: Family, name: &str, grid: Grid) -> Self {
        Self { family, name: name.into(), grid, ..Self::default() }
    }

    /// See [`Table::phases`]. Only a rule of two states and range 1 has them, so `who`, the subject of the
    /// error's sentence, can take no other.
    pub(crate) fn phases(&self, who: &str) -> Result<[Table; 2]> {
        let excess = match &self.family {
            Family::TwoState(table) => return Ok(table.phases()),
            _ if self.states() > 2 => format!("{} states", self.states()),
            _ => format!("range {}", self.range()),
        };
        Err(Error::unsupported(format!(
            "{who} takes only rules of two states and range 1, and {self} has {excess}"
        )))
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self {
            family: Family::TwoState(Table::life()),
            name: "B3/S23".into(),
            grid: Grid::default(),
            file_states: 2,
        }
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
