//! Rules that are spelled with `History`, `Super` or `Investigator`.

use super::definition::{Rule, Source};
use super::family::Family;
use super::marked::{Marked, Marks};
use crate::error::{Error, Result};

impl Rule {
    /// The rule with all of its states, if it was spelled with `History` or `Super`. Any other stays as it is,
    /// and so does one with B0 but not S8, under which marks have no meaning.
    ///
    /// ```
    /// let rule: life_core::Rule = "LifeHistory".parse()?;
    /// assert_eq!((rule.to_string(), rule.states()), ("B3/S23".into(), 2));
    /// let rule = rule.keeping_states();
    /// assert_eq!((rule.to_string(), rule.states()), ("LifeHistory".into(), 7));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn keeping_states(self) -> Rule {
        self.marked().unwrap_or(self)
    }

    /// The same, but with an error where the marks have no meaning.
    pub(super) fn marked(&self) -> Result<Rule> {
        let (Source::TwoState { neighbourhood, marks: Some(marks) }, Family::TwoState(table)) =
            (&self.source, &self.family)
        else {
            return Ok(self.clone());
        };
        // Under B0 the marks go with the stored cells, which must follow one table at every generation.
        if table.lives(0) && !table.lives(511) {
            let suffix = marks.suffix();
            return Err(Error::invalid(format!("with {suffix}, B0 needs S8, or S6 for H and S4 for V")));
        }
        let marked = Marked { marks: *marks, table: table.phases()[0], neighbours: neighbourhood.mask() };
        let name = if self.name() == Rule::default().name() { "Life" } else { self.name() };
        let rule = Rule::new(Family::Marked(marked), &format!("{name}{}", marks.suffix()), Source::Notation)?;
        Ok(rule.with_grid(self.grid))
    }

    /// The rule as it is parsed with this suffix. Only Investigator's states change what the live cells do
    /// throughout, so only they are always kept.
    pub(super) fn with_marks(mut self, suffix: Marks) -> Result<Rule> {
        let Source::TwoState { marks, .. } = &mut self.source else {
            return Err(Error::invalid(format!(
                "{} follows only a rule of two states and range 1",
                suffix.suffix()
            )));
        };
        *marks = Some(suffix);
        if suffix == Marks::Investigator { self.marked() } else { Ok(self) }
    }

    /// How many states a file may use under a two-state rule: above 2 if it was spelled with `History` or `Super`.
    pub(crate) fn file_states(&self) -> u8 {
        match self.source {
            Source::TwoState { marks: Some(marks), .. } => marks.states() as u8,
            _ => 2,
        }
    }

    /// The rule, having forgotten any suffix whose states it does not keep.
    pub(crate) fn without_marks(mut self) -> Self {
        if let Source::TwoState { marks, .. } = &mut self.source {
            *marks = None;
        }
        self
    }
}
