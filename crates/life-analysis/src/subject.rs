//! Which cells an analysis looks at. The choice to leave out the marks of History and Super rules is made here.
//!
//! Without walls, the live cells follow the two-state rule whatever the marks are, so they are analysed under that.
//! With walls they follow a rule of three states, which leaves no trail: see `lab/walls.rs`.

use life_engines::settings::{EngineKind, Settings};
use life_model::error::Result;
use life_model::rule::{Bare, Rule, WALL};
use life_patterns::pattern::Pattern;

use super::lab::{Lab, Snapshot};
use super::options::AnalysisOptions;
use crate::simulation::Simulation;

impl AnalysisOptions {
    /// The cells of `pattern` that an analysis compares and counts: those that
    /// [`without_marks`](Pattern::without_marks) gives, unless [marks are cells](Self::marks_are_cells).
    pub fn counted_cells(&self, pattern: &Pattern) -> Result<Pattern> {
        match self.rule_without_marks(pattern.rule()) {
            Some(rule) => Ok(self.mapped(pattern, |state| state % 2)?.with_rule(rule)),
            None => Ok(pattern.clone()),
        }
    }

    /// The two-state rule of the live cells, if the marks of `rule` are to be left out.
    pub(crate) fn rule_without_marks(&self, rule: &Rule) -> Option<Rule> {
        rule.without_marks().filter(|_| !self.marks_are_cells)
    }

    /// As [`Pattern::with_states_mapped`], within the memory limit.
    pub(crate) fn mapped(&self, pattern: &Pattern, change: impl Fn(u8) -> u8) -> Result<Pattern> {
        pattern.check_states()?;
        let room = self.settings.limits.max_memory.saturating_sub(pattern.memory());
        Ok(pattern.with_cells(pattern.clone().with_max_memory(room).with_states_mapped(change)?.cells))
    }
}

pub(super) struct Subject {
    pub lab: Lab,
    /// Under the lab's rule.
    pub cells: Pattern,
    /// The pattern as given, if it is under another rule than the lab's.
    pub marked: Option<Snapshot>,
}

impl Subject {
    pub fn new(pattern: &Pattern, options: &AnalysisOptions) -> Result<Self> {
        let rules = options.rule_without_marks(pattern.rule()).zip(pattern.rule().bare());
        let Some((plain, walled)) = rules else {
            return Ok(Self { lab: Lab::new(pattern.rule(), options), cells: pattern.clone(), marked: None });
        };
        let (cells, mut lab) = (options.mapped(pattern, Bare::of)?, Lab::new(&plain, options));
        if cells.highest_state() == Bare::WALL {
            lab = lab.with_walls(&walled, pattern.rule());
        }
        let marked = Some(Snapshot::new(&lab.meter, pattern.clone()));
        Ok(Self { cells: cells.with_rule(lab.rule.clone()), lab, marked })
    }

    /// The subject from the first generation at which its cells follow the lab's rule.
    ///
    /// A wall wipes out the higher marks of Super beside it, and nothing is born there as it does so. No such mark
    /// can come back, so only the first step can differ.
    pub fn regular(self) -> Result<Self> {
        let (lab, options) = (&self.lab, &self.lab.options);
        let may_differ = |marked: &&Snapshot| lab.has_walls() && marked.highest_state() > WALL;
        let Some(marked) = self.marked.as_ref().filter(may_differ) else { return Ok(self) };
        let next = |pattern: &Pattern, held: u64| {
            let max_memory = lab.meter.room().saturating_sub(held + self.cells.memory());
            let limits = options.settings.limits.with_memory(max_memory);
            let settings = Settings { engine: EngineKind::Auto, limits, ..options.settings.clone() };
            let mut simulation = Simulation::with_settings(pattern.clone(), settings)?;
            simulation.advance(1)?;
            simulation.snapshot()
        };
        let cells = options.mapped(&next(marked, 0)?, Bare::of)?.with_rule(lab.rule.clone());
        let is_regular = cells.same_cells(&next(&self.cells, cells.memory())?)?;
        Ok(if is_regular { self } else { Self { cells, ..self } })
    }
}
