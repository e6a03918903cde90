//! The rule of a pattern that is being read, and what that makes of its states.
//!
//! An RLE file may define its rule after its cells, so a name is not looked up, and no state is refused, before
//! the end. Errors then name the line where the fault was.

use std::path::PathBuf;

use life_model::cells::Cells;
use life_model::error::{Error, Result};
use life_model::limits::Limits;
use life_model::memory::Budget;
use life_model::rule::{Family, Grid, Rule, WALL};

use super::embedded::Embedded;
use super::options::ReadOptions;
use super::warning::Warning;

/// No rule has more.
const MAX_STATES: u16 = 256;
/// A spelling may be a list of counts or weights, which takes this much to parse.
const MEMORY_PER_CHARACTER: u64 = 32;

pub(super) struct RuleSource {
    folders: Vec<PathBuf>,
    limits: Limits,
    /// The caller's rule, which replaces the file's.
    chosen: Option<Rule>,
    /// The file's rule, if it is known yet.
    stated: Option<Rule>,
    /// The file's spelling, with its line, until that has been looked up.
    pending: Option<(String, u64)>,
    pub embedded: Option<Embedded>,
    /// Whether the pattern's rule is the one that the file defines.
    pub is_defined_here: bool,
    /// The rules that it may name: the caller's, and that of an earlier pattern in the stream. The last comes first.
    pub known: Vec<Rule>,
    /// How many states the file may use, if they are History's or Super's marks and only the live cells are wanted.
    dropped_marks: Option<u16>,
    /// Each state that was higher than all before it, with its line.
    records: Vec<(u8, u64)>,
    has_walls: bool,
}

impl RuleSource {
    pub fn new(options: &ReadOptions) -> Self {
        Self {
            folders: options.rule_folders.clone(),
            limits: options.limits.clone(),
            chosen: options.rule.clone(),
            stated: None,
            pending: None,
            embedded: None,
            is_defined_here: false,
            known: options.known_rules.clone(),
            dropped_marks: None,
            records: Vec::new(),
            has_walls: false,
        }
    }

    /// Whether the caller replaces the file's rule.
    pub fn is_chosen(&self) -> bool {
        self.chosen.is_some()
    }

    /// Whether the file has named a rule.
    pub fn is_stated(&self) -> bool {
        self.stated.is_some() || self.pending.is_some()
    }

    /// The grid of the file's own rule.
    pub fn stated_grid(&self) -> Grid {
        self.stated.as_ref().map(Rule::grid).unwrap_or_default()
    }

    /// Takes the file's rule. A blank one says nothing, and a bad one does no harm if the caller replaces it.
    pub fn state_rule(&mut self, text: &str, line: u64) {
        match self.check_length(text).and_then(|()| text.parse()) {
            _ if text.trim().is_empty() => {}
            Err(_) if self.is_chosen() => {}
            notation => {
                self.pending = (!self.is_chosen()).then(|| (text.trim().to_owned(), line));
                self.set_stated(notation.ok());
            }
        }
    }

    fn check_length(&self, spelling: &str) -> Result<()> {
        self.limits.budget().check(MEMORY_PER_CHARACTER * spelling.len() as u64, "the rule")
    }

    /// Puts the file's rule on a grid, unless it has one. `suffix` is as after a colon.
    pub fn bound(&mut self, suffix: &str) -> Result<()> {
        if self.stated_grid().is_unbounded() {
            self.stated = Some(self.stated.take().unwrap_or_default().with_grid_of(suffix)?);
        }
        Ok(())
    }

    /// Looks the file's rule up, for a format that cannot define it later.
    pub fn look_up(&mut self) -> Result<()> {
        let Some((text, line)) = self.pending.take() else { return Ok(()) };
        self.check_length(&text)?;
        let (name, grid) = text.split_once(':').unwrap_or((&text, ""));
        let known = self.known.iter().rfind(|rule| rule.name() == name).cloned();
        let rule = known
            .map_or_else(|| Rule::find(&text, &self.folders, &self.limits), |rule| rule.with_grid_of(grid));
        self.set_stated(Some(rule.map_err(|error| error.at_line(line))?));
        Ok(())
    }

    fn set_stated(&mut self, rule: Option<Rule>) {
        self.stated = rule;
        let is_flattened = self.chosen.as_ref().is_some_and(|chosen| chosen.states() == 2);
        let marked = self.stated.as_ref().filter(|stated| is_flattened && stated.without_marks().is_some());
        self.dropped_marks = marked.map(Rule::states);
    }

    /// The rule that the pattern gets, as far as it is known.
    pub fn rule(&self) -> Rule {
        self.chosen.as_ref().or(self.stated.as_ref()).cloned().unwrap_or_default()
    }

    /// How many states the file may use, as far as that is known.
    pub fn states(&self) -> u16 {
        match self.dropped_marks {
            Some(states) => states,
            None if self.stated.is_none() && self.pending.is_some() => MAX_STATES,
            None => self.rule().states(),
        }
    }

    /// The state to store for one that stands on this line of the file.
    #[inline]
    pub fn cell(&mut self, state: u64, line: u64) -> Result<u8> {
        let Ok(state) = u8::try_from(state) else {
            return Err(Error::invalid(format!(
                "a cell is in state {state}, but no rule has more than {MAX_STATES} states"
            )));
        };
        if state > self.records.last().map_or(1, |record| record.0) {
            self.records.push((state, line));
        }
        self.has_walls |= state == WALL;
        Ok(if self.dropped_marks.is_some() { state % 2 } else { state })
    }

    /// Settles the rule at the end of the file. Gives back an embedded text that plays no part in it.
    pub fn settle(
        &mut self,
        warnings: &mut Vec<Warning>,
        dropped: &mut Vec<String>,
    ) -> Result<Option<Embedded>> {
        let Some(embedded) = self.embedded.take() else { return self.look_up().map(|()| None) };
        if !embedded.defines_rule() {
            return self.look_up().map(|()| Some(embedded));
        }
        if let Some(chosen) = &self.chosen {
            self.is_defined_here = embedded.is_text_of(chosen);
            dropped.extend(
                (!self.is_defined_here).then(|| format!("its definition of the rule {}", embedded.name())),
            );
            return Ok(None);
        }
        let spelling = self.pending.as_ref().map_or("", |(text, _)| text);
        let (name, grid) = spelling.split_once(':').unwrap_or((spelling, ""));
        if name.is_empty() || embedded.is_named(name) {
            let line = self.pending.as_ref().map_or(embedded.line, |&(_, line)| line);
            let rule =
                embedded.rule(&self.limits)?.with_grid_of(grid).map_err(|error| error.at_line(line))?;
            self.set_stated(Some(rule));
            (self.pending, self.is_defined_here) = (None, true);
            return Ok(None);
        }
        let mismatch =
            format!("the file's rule is {name:?}, but the rule that it defines is {:?}", embedded.name());
        if !self.stated.as_ref().is_some_and(|rule| matches!(rule.family(), Family::TwoState(_))) {
            return Err(Error::invalid(mismatch).at_line(embedded.line));
        }
        warnings.push(Warning::Assumed {
            line: Some(embedded.line),
            reading: mismatch + ", so that was taken as a comment",
        });
        self.look_up().map(|()| Some(embedded))
    }

    /// The cells in the states of the settled rule.
    pub fn conform(
        &self,
        cells: Cells,
        budget: Budget,
        warnings: &mut Vec<Warning>,
        dropped: &mut Vec<String>,
    ) -> Result<Cells> {
        let (rule, states) = (self.rule(), self.states());
        if let Some(&(state, line)) = self.records.iter().find(|record| u16::from(record.0) >= states) {
            let (name, advice) = match self.dropped_marks {
                Some(_) => ("the rule".into(), ""),
                None if self.is_stated() || self.is_chosen() => (rule.to_string(), ""),
                None => (
                    rule.to_string(),
                    "; the file names no rule, so give it one, such as LifeHistory or WireWorld",
                ),
            };
            let message = format!("a cell is in state {state}, but {name} has {states} states{advice}");
            return Err(Error::invalid(message).at_line(line));
        }
        if self.dropped_marks.is_none() || self.records.is_empty() {
            return Ok(cells);
        }
        warnings.push(Warning::MarksDropped { rule });
        dropped.push("its marks".into());
        warnings.extend(self.has_walls.then_some(Warning::WallsDropped));
        if cells.planes.is_empty() {
            return Ok(cells);
        }
        // The rule came after these cells.
        cells.with_states_mapped(
            &std::array::from_fn(|state| state as u8 % 2),
            &mut budget.less(cells.memory()),
        )
    }
}
