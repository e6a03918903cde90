//! What patterns of more than two states add.

use life_model::cells::{Builder, Cells, LEAF_LEVEL, Operation, Quad};
use life_model::error::{Error, Result};
use life_model::int::Int;
use life_model::memory::Budget;
use life_model::rule::{Rule, WALL};
use rustc_hash::FxHashMap;

use super::Pattern;

impl Pattern {
    /// The given cells as (x, y, state), at generation 0 under `rule`. Of two at one place, the later counts.
    ///
    /// Fails if the rule lacks a state.
    ///
    /// ```
    /// let ship = life_core::Pattern::from_states("/2/3".parse()?, [(0, 0, 1), (1, 0, 1), (0, 1, 2), (1, 1, 2)])?;
    /// assert_eq!((ship.state(1, 1), ship.population()), (2, 4.into()));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn from_states(rule: Rule, cells: impl IntoIterator<Item = (i64, i64, u8)>) -> Result<Self> {
        let cells = FxHashMap::from_iter(cells.into_iter().map(|(x, y, state)| ((x, y), state)));
        let mut builder = Builder::new(Budget::default());
        cells
            .into_iter()
            .try_for_each(|((x, y), state)| builder.add_state_run(x.into(), y.into(), 1, state))?;
        let pattern = Self::default().with_rule(rule).with_cells(builder.finish()?);
        pattern.check_states().map(|()| pattern)
    }

    /// The state of the cell at (`x`, `y`).
    pub fn state(&self, x: impl Into<Int>, y: impl Into<Int>) -> u8 {
        self.cells.state(&x.into(), &y.into())
    }

    /// The highest state of any cell, which is 0 if none lives.
    pub fn highest_state(&self) -> u8 {
        self.cells.highest_state()
    }

    /// The live cells as (x, y, state), row by row. Fails if a coordinate is beyond `i64`.
    pub fn live_states(&self) -> Result<impl Iterator<Item = (i64, i64, u8)>> {
        self.check_listable()?;
        let bands = self.cells.state_bands(&Int::ZERO, &Int::ZERO)?;
        Ok(bands.flat_map(|band| band.into_states().map(|(x, y, state)| (x as i64, y as i64, state))))
    }

    /// The pattern with one cell in `state`. Fails if the rule lacks it.
    pub fn with_state(&self, x: impl Into<Int>, y: impl Into<Int>, state: u8) -> Result<Self> {
        self.check_state(state)?;
        let mut rows = [0; 64];
        rows[0] = 1;
        let cell = Cells::new(Quad::leaf(rows), LEAF_LEVEL, x.into(), y.into());
        match state {
            0 => self.combined(&cell, Operation::Difference),
            _ => self.combined(&cell.all_in(state), Operation::Union),
        }
    }

    /// The pattern with each live cell in the state that `change` gives for its own. 0 kills it.
    pub fn with_states_mapped(&self, change: impl Fn(u8) -> u8) -> Result<Self> {
        let highest = self.highest_state();
        let table =
            std::array::from_fn(
                |state| if (1..=highest.into()).contains(&state) { change(state as u8) } else { 0 },
            );
        let cells = match highest {
            0 | 1 => self.cells.all_in(table[1]),
            _ => self.cells.with_states_mapped(&table, &mut self.budget())?.trimmed(),
        };
        Ok(self.with_cells(cells))
    }

    /// The live cells of a History or Super pattern, which are those in odd states, under
    /// [its two-state rule](Rule::without_marks). Walls go with the marks. Any other pattern stays as it is.
    pub fn without_marks(&self) -> Result<Self> {
        match self.rule.without_marks() {
            Some(rule) => Ok(self.with_states_mapped(|state| state % 2)?.with_rule(rule)),
            None => Ok(self.clone()),
        }
    }

    /// Whether it is a History or Super pattern with walls (state 6), which kill their neighbours. Other marks change
    /// no live cell.
    ///
    /// ```
    /// let has_walls = |rle: &str| rle.parse::<life_core::Pattern>()?.has_walls();
    /// assert!(has_walls("x = 2, y = 1, rule = LifeHistory\nAF!")?);
    /// assert!(!has_walls("x = 2, y = 1, rule = LifeSuper\nAG!")?);
    /// assert!(!has_walls("x = 2, y = 1, rule = 345/2/8\nAF!")?);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn has_walls(&self) -> Result<bool> {
        Ok(self.rule.without_marks().is_some()
            && self.highest_state() >= WALL
            && !self.with_states_mapped(|state| (state == WALL).into())?.is_empty())
    }

    /// As [`with_rule`](Self::with_rule), but under a rule of two states a History or Super pattern is its live cells,
    /// as it is when a file is read.
    ///
    /// ```
    /// let marked: life_core::Pattern = "x = 3, y = 1, rule = LifeHistory\nCBA!".parse()?;
    /// assert_eq!(marked.put_under("HighLife".parse()?)?.population(), 2);
    /// assert_eq!(marked.put_under("LifeSuper".parse()?)?.population(), 3);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn put_under(&self, rule: Rule) -> Result<Self> {
        Ok(if rule.states() == 2 { self.without_marks()? } else { self.clone() }.with_rule(rule))
    }

    /// Fails if a cell is in a state that the rule lacks.
    #[doc(hidden)]
    pub fn check_states(&self) -> Result<()> {
        // So many planes cannot spell too high a state.
        let is_bounded = 1 << self.cells.planes.len() < self.rule.states();
        if is_bounded { Ok(()) } else { self.check_state(self.highest_state()) }
    }

    fn check_state(&self, state: u8) -> Result<()> {
        let (rule, last) = (&self.rule, self.rule.states() - 1);
        if u16::from(state) > last {
            return Err(Error::invalid(format!(
                "a cell is in state {state}, but the states of {rule} are 0 to {last}"
            )));
        }
        Ok(())
    }
}
