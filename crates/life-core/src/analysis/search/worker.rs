//! One thread of a search.

use std::fmt::Write;

use super::fast_path::{Activity, FastPath};
use super::soup::{self, SoupRows, soup_by_id};
use super::tally::{LabelId, Leaders, Tally};
use crate::analysis::lab::{Budgeted, Lab, if_affordable};
use crate::analysis::objects::{Ash, Catalogue, Label};
use crate::analysis::outcome::{self, Outcome};
use crate::analysis::{AnalysisOptions, Census};
use crate::error::Result;
use crate::pattern::Pattern;
use crate::rule::Rule;

/// How far before its bound to start looking for a lifespan. Each miss goes four times as far back.
const FIRST_REWIND: u64 = 256;

pub(super) struct Worker {
    lab: Lab,
    catalogue: Catalogue,
    fast_path: Option<FastPath>,
    root_length: usize,
    /// The id of the soup in hand, and its objects.
    id: String,
    found: Vec<LabelId>,
    pub tally: Tally,
    pub leaders: Leaders,
}

impl Worker {
    pub fn new(root: &str, rule: &Rule, options: &AnalysisOptions) -> Result<Self> {
        let lab = Lab::new(rule, options);
        let (catalogue, found, tally, leaders) = Default::default();
        let (fast_path, id) = (FastPath::new(&lab)?, root.to_owned());
        Ok(Self { lab, catalogue, fast_path, root_length: root.len(), id, found, tally, leaders })
    }

    pub fn examine(&mut self, soup: u64) -> Result<()> {
        self.found.clear();
        match if_affordable(self.find_objects(soup))? {
            Some(bound) => bound.into_iter().for_each(|bound| self.leaders.consider(bound, soup)),
            None => self.found = vec![self.tally.id(&Label::unknown())],
        }
        self.tally.add(soup, &self.found);
        if self.leaders.is_full() { self.decide_leaders() } else { Ok(()) }
    }

    pub fn decide_leaders(&mut self) -> Result<()> {
        let mut leaders = std::mem::take(&mut self.leaders);
        leaders.decide(|bound, soup| Ok(if_affordable(self.lifespan(bound, soup))?.flatten()))?;
        self.leaders = leaders;
        Ok(())
    }

    /// Fills in `found`, and gives a bound on the lifespan if the soup settles.
    fn find_objects(&mut self, soup: u64) -> Budgeted<Option<u64>> {
        let activity = self.run_fast(soup, self.lab.options.max_generations)?;
        let Some(fast_path) = self.fast_path.as_mut().filter(|_| activity == Activity::Quiet) else {
            return self.find_slowly();
        };
        let bound = fast_path.last_change as u64;
        if let Some(cells) = fast_path.harvest(&self.lab, &mut self.tally, &mut self.found)? {
            let ash = Ash::find(&self.lab, &mut self.catalogue, &cells, 0, 2)?;
            let labels = ash.map_or_else(|| Ok(vec![Label::unknown()]), |ash| ash.labels(&self.lab))?;
            self.found.extend(labels.iter().map(|label| self.tally.id(label)));
        }
        Ok(Some(bound))
    }

    fn find_slowly(&mut self) -> Budgeted<Option<u64>> {
        let pattern = self.pattern()?;
        let (outcome, history) = outcome::discover(&self.lab, &mut self.catalogue, &pattern)?;
        let labels = outcome.labels(&self.lab, &mut self.catalogue, &history)?;
        self.found.extend(labels.iter().map(|label| self.tally.id(label)));
        Ok(history
            .generation(history.latest())
            .to_u64()
            .filter(|_| matches!(outcome, Outcome::Ash(_) | Outcome::Cycle(_))))
    }

    fn lifespan(&mut self, bound: u64, soup: u64) -> Budgeted<Option<u64>> {
        let mut rewind = FIRST_REWIND;
        loop {
            self.run_fast(soup, bound.saturating_sub(rewind))?;
            let pattern = self.pattern()?;
            let (outcome, history) = outcome::discover(&self.lab, &mut self.catalogue, &pattern)?;
            let lifespan = Census::take(&self.lab, &mut self.catalogue, &outcome, &history)?.lifespan;
            if lifespan.as_ref() != Some(pattern.generation()) || pattern.generation().is_zero() {
                return Ok(lifespan.and_then(|lifespan| lifespan.to_u64()));
            }
            rewind = rewind.saturating_mul(4);
        }
    }

    /// Takes a soup in hand, and runs it as far towards generation `until` as the fast path can.
    fn run_fast(&mut self, soup: u64, until: u64) -> Budgeted<Activity> {
        self.id.truncate(self.root_length);
        write!(self.id, "{soup}").expect("a string takes any text");
        let rows: SoupRows = soup::rows(&self.id);
        let until = i64::try_from(until).unwrap_or(i64::MAX);
        self.fast_path
            .as_mut()
            .map_or(Ok(Activity::Busy), |fast_path| fast_path.run(&self.lab, &mut self.tally, &rows, until))
    }

    /// The soup in hand, as far as it has been run.
    fn pattern(&mut self) -> Budgeted<Pattern> {
        Ok(match &mut self.fast_path {
            Some(fast_path) => self.lab.pattern(&fast_path.shape())?.with_generation(fast_path.time),
            None => soup_by_id(&self.id).with_rule(self.lab.rule.clone()),
        })
    }
}
