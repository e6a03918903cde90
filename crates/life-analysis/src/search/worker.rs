//! One thread of a search.

use std::ops::Range;
use std::sync::PoisonError;

use life_engines::settings::Settings;
use life_model::error::Result;
use life_model::limits::Limits;
use life_model::memory::return_freed_memory;
use life_model::monitor::Monitor;
use life_patterns::pattern::Pattern;

use super::allotment::Allotment;
use super::fast_path::{Activity, FastPath};
use super::findings::Findings;
use super::options::SearchOptions;
use super::seeds::Seeds;
use super::soup::{Symmetry, soup_by_id};
use super::tally::{LabelId, Tally};
use crate::census::settled;
use crate::lab::Lab;
use crate::meter::{Budgeted, Halt};
use crate::objects::{Ash, Catalogue, Label};
use crate::options::{AnalysisOptions, MaxTime, Resource};
use crate::outcome::{self, History, Outcome};

/// How far before its bound to start looking for a lifespan. Each miss goes four times as far back.
const FIRST_REWIND: u64 = 256;
/// The phases of a longer period are left to the slow path, which counts their memory.
const LONGEST_GUESS: u64 = 256;
/// A wrong guess at the objects on a field is often right in another phase, or once a ship has arrived.
const GUESSES: usize = 5;
/// The labels to remember before starting afresh. Under some rules every soup has a new one.
const LABEL_BYTES: u64 = 1 << 20;

pub(super) struct Worker<'a> {
    allotment: &'a Allotment,
    /// For soups that the fast path hands on.
    lab: Lab,
    catalogue: Catalogue,
    /// The fast path bounds its own memory, so this has no limit that could make it fail.
    fast_lab: Lab,
    fast_path: Option<FastPath>,
    symmetry: Symmetry,
    seeds: Seeds<'a>,
    /// The soup in hand, unless it is on the fast path's field, and its objects.
    off_field: Option<Pattern>,
    found: Vec<LabelId>,
    tally: Tally,
}

impl<'a> Worker<'a> {
    /// Its work fails once `monitor` is cancelled or `max_time` is up.
    pub fn new(
        seeds: Seeds<'a>,
        options: &SearchOptions,
        allotment: &'a Allotment,
        monitor: &Monitor,
        max_time: MaxTime,
    ) -> Result<Self> {
        let SearchOptions { symmetry, max_generations, max_population, .. } = *options;
        let [lab, fast_lab] = [allotment.share, u64::MAX].map(|max_memory| {
            let settings = Settings {
                threads: 1,
                limits: Limits { max_memory, monitor: monitor.clone() },
                ..options.settings.clone()
            };
            let budget = AnalysisOptions {
                max_generations,
                max_population,
                max_time,
                settings,
                marks_are_cells: false,
                library: options.library.clone(),
            };
            Lab::new(&options.rule, &budget)
        });
        let (catalogue, found, tally) = Default::default();
        let fast_path = FastPath::new(&fast_lab)?;
        Ok(Self {
            allotment,
            lab,
            catalogue,
            fast_lab,
            fast_path,
            symmetry,
            seeds,
            off_field: None,
            found,
            tally,
        })
    }

    /// The findings for `soups`, or on a failure for those before it.
    pub fn examine(&mut self, mut soups: Range<u64>) -> (Findings, Budgeted<()>) {
        let mut findings = Findings::before(soups.start);
        let outcome = soups.try_for_each(|soup| {
            findings.leaders.pending.extend(self.count(soup)?.map(|bound| (bound, soup)));
            findings.soups.end = soup + 1;
            Ok(())
        });
        findings.tally = self.tally.take();
        (findings, outcome.and_then(|()| self.trim_labels()))
    }

    /// Works out the lifespans that are pending.
    pub fn decide(&mut self, findings: &mut Findings) -> Budgeted<()> {
        findings.leaders.decide(|bound, soup| match self.with_memory(|worker| worker.lifespan(bound, soup)) {
            Err(Halt::Spent(limit)) if limit != Resource::Time => Ok(None),
            outcome => outcome,
        })
    }

    fn trim_labels(&mut self) -> Budgeted<()> {
        if self.tally.bytes() > LABEL_BYTES {
            (self.tally, self.fast_path) = (Tally::default(), FastPath::new(&self.fast_lab)?);
        }
        Ok(())
    }

    /// Tallies a soup, and gives a bound on its lifespan if it settles.
    fn count(&mut self, soup: u64) -> Budgeted<Option<u64>> {
        self.found.clear();
        let bound = match self.find_objects(soup) {
            Err(Halt::Spent(limit)) => {
                self.tally.unsettled.push((soup, limit));
                self.found = vec![self.tally.id(&Label::unknown())];
                None
            }
            outcome => outcome?,
        };
        self.tally.add(soup, &self.found);
        Ok(bound)
    }

    /// Fills in `found`, and gives a bound on the lifespan if the soup settles.
    fn find_objects(&mut self, soup: u64) -> Budgeted<Option<u64>> {
        let until = self.lab.options.max_generations;
        let mut activity = self.run_fast(soup, until)?;
        for _ in 0..GUESSES {
            let (Activity::Repeating(period), Some(fast_path)) = (activity, &mut self.fast_path) else {
                break;
            };
            if let Some(ash) = fast_path.repeating_ash(&self.fast_lab, period.min(LONGEST_GUESS))? {
                let bound = fast_path.time as u64;
                self.note(&ash.labels(&self.fast_lab)?);
                return Ok(Some(bound));
            }
            activity = fast_path.run(&self.fast_lab, &mut self.tally, until)?;
        }
        let Some(fast_path) = self.fast_path.as_mut().filter(|_| activity == Activity::Quiet) else {
            return self.with_memory(Self::find_slowly);
        };
        let bound = fast_path.last_change as u64;
        if !fast_path.harvest(&self.fast_lab, &mut self.tally, &mut self.found)? {
            self.with_memory(Self::find_on_field)?;
        }
        Ok(Some(bound))
    }

    /// Does `work` in this thread's share of the memory, or else again in the whole of it.
    fn with_memory<T>(&mut self, work: impl Fn(&mut Self) -> Budgeted<T>) -> Budgeted<T> {
        let turn = self.allotment.turns.read().unwrap_or_else(PoisonError::into_inner);
        let outcome = work(self);
        self.catalogue.trim();
        drop(turn);
        if !matches!(outcome, Err(Halt::Spent(Resource::Memory))) {
            return outcome;
        }
        let is_shared = self.allotment.share < self.allotment.whole;
        let _turn = is_shared.then(|| self.allotment.turns.write().unwrap_or_else(PoisonError::into_inner));
        // With a new lab and catalogue, the room does not depend on the soups that this thread had before.
        let mut options = AnalysisOptions { max_time: self.lab.meter.max_time(), ..self.lab.options.clone() };
        options.settings.limits.max_memory = self.allotment.whole;
        let usual = std::mem::replace(&mut self.lab, Lab::new(&self.fast_lab.rule, &options));
        self.catalogue = Catalogue::default();
        // Each thread's allocator may still have its share.
        return_freed_memory();
        let outcome = work(self);
        (self.lab, self.catalogue) = (usual, Catalogue::default());
        // Time that runs out in a leaner engine passes for a lack of memory.
        self.lab.meter.check().and(outcome)
    }

    /// Counts what is on a quiet field.
    fn find_on_field(&mut self) -> Budgeted<()> {
        let Some(fast_path) = &mut self.fast_path else { return Ok(()) };
        let cells = fast_path.field_shape(&self.lab.meter)?;
        match Ash::find(&self.lab, &mut self.catalogue, &cells, 0, 2)? {
            Some(ash) => self.note(&ash.labels(&self.lab)?),
            None => self.note(&[Label::unknown()]),
        }
        Ok(())
    }

    fn find_slowly(&mut self) -> Budgeted<Option<u64>> {
        let (outcome, history) = self.discover()?;
        let labels = outcome.labels(&self.lab, &mut self.catalogue, &history)?;
        self.note(&labels);
        Ok(history
            .generation(history.latest())
            .to_u64()
            .filter(|_| matches!(outcome, Outcome::Ash(_) | Outcome::Cycle(_))))
    }

    fn note(&mut self, labels: &[Label]) {
        self.found.extend(labels.iter().map(|label| self.tally.id(label)));
    }

    fn lifespan(&mut self, bound: u64, soup: u64) -> Budgeted<Option<u64>> {
        let mut rewind = FIRST_REWIND;
        loop {
            self.run_fast(soup, bound.saturating_sub(rewind))?;
            let (outcome, history) = self.discover()?;
            let Some(ash) = settled(&self.lab, &outcome, &history)? else { return Ok(None) };
            let (lifespan, start) = (history.generation(&ash), history.generation(history.first()));
            if lifespan != start || start.is_zero() || self.off_field.is_some() {
                return Ok(lifespan.to_u64());
            }
            rewind = rewind.saturating_mul(4);
        }
    }

    /// Runs the soup in hand on from where it is, until its outcome is known.
    fn discover(&mut self) -> Budgeted<(Outcome, History<'static>)> {
        let pattern = self.pattern()?;
        let mut history = History::new(&self.lab, &pattern);
        match outcome::discover_in_haste(&self.lab, &mut self.catalogue, &mut history)? {
            Outcome::Unknown(limit, _) => Err(Halt::Spent(limit)),
            outcome => Ok((outcome, history)),
        }
    }

    /// Takes a soup in hand, and runs it as far towards generation `until` as the fast path can.
    fn run_fast(&mut self, soup: u64, until: u64) -> Budgeted<Activity> {
        let rule = &self.lab.rule;
        self.off_field = match (self.seeds, &mut self.fast_path) {
            (Seeds::Hashed(root), Some(fast_path)) => {
                fast_path.start(self.symmetry, &format!("{root}{soup}"));
                None
            }
            (Seeds::Hashed(root), None) => Some(soup_by_id(&format!("{root}{soup}"), self.symmetry, rule)),
            (Seeds::Given(first, patterns), fast_path) => {
                let pattern = &patterns[(soup - first) as usize];
                let is_on_field = fast_path.as_mut().is_some_and(|fast_path| fast_path.start_with(pattern));
                // Where the background flashes, the generation says which way round the cells are.
                let start = u64::from(self.lab.beat() == 2 && pattern.generation().is_odd());
                (!is_on_field).then(|| pattern.clone().with_rule(rule.clone()).with_generation(start))
            }
        };
        let fast_path = self.fast_path.as_mut().filter(|_| self.off_field.is_none());
        fast_path
            .map_or(Ok(Activity::Busy), |fast_path| fast_path.run(&self.fast_lab, &mut self.tally, until))
    }

    /// The soup in hand, as far as it has been run.
    fn pattern(&mut self) -> Budgeted<Pattern> {
        let Some(fast_path) = self.fast_path.as_mut().filter(|_| self.off_field.is_none()) else {
            return Ok(self.off_field.clone().unwrap_or_default());
        };
        let snapshot = self.lab.pattern(&fast_path.shape(&self.lab.meter)?)?;
        Ok((*snapshot).clone().with_generation(fast_path.time))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::{Haul, search};

    #[test]
    fn a_soup_that_outgrows_its_share_gets_the_whole() {
        // A bounded grid has no fast path.
        let options = SearchOptions { rule: "B3/S23:T20,20".parse().unwrap(), ..SearchOptions::default() };
        let haul = |whole| {
            let allotment = Allotment { share: 100, whole, ..Allotment::new(&options, 1) };
            let mut worker = Worker::new(
                Seeds::Hashed("share"),
                &options,
                &allotment,
                &Monitor::new(),
                MaxTime::Unlimited,
            )
            .unwrap();
            let mut findings = worker.examine(0..20).0;
            worker.decide(&mut findings).unwrap();
            Haul::new("share", &options, findings)
        };
        assert_eq!(haul(100).unsettled.iter().filter(|soup| soup.limit == Resource::Memory).count(), 20);
        assert_eq!(haul(8 << 20), search("share", 0..20, &options).unwrap());
    }
}
