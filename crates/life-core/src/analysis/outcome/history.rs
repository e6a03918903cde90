//! Snapshots of a run, from which the exact lifespan is found by bisection.

use super::Cycle;
use crate::analysis::Limit;
use crate::analysis::lab::{Budgeted, Halt, Lab, population};
use crate::analysis::objects::Ash;
use crate::int::Int;
use crate::pattern::Pattern;

/// The run's clock starts at 0 or 1, whichever has the parity of the pattern's generation.
pub(in crate::analysis) struct History {
    /// The pattern's own generation at 0 on the clock.
    epoch: Int,
    /// In order, and never empty. Their generations are times on the clock.
    snapshots: Vec<Pattern>,
}

impl History {
    pub fn new(lab: &Lab, pattern: &Pattern) -> Self {
        let start = u64::from(pattern.generation().is_odd());
        let placed = if lab.rule.grid().is_unbounded() { pattern.centred() } else { pattern.clone() };
        Self { epoch: pattern.generation() - start, snapshots: vec![placed.with_generation(start)] }
    }

    pub fn first(&self) -> &Pattern {
        &self.snapshots[0]
    }

    pub fn latest(&self) -> &Pattern {
        &self.snapshots[self.snapshots.len() - 1]
    }

    pub fn now(&self) -> u64 {
        time(self.latest())
    }

    /// The generation of a snapshot, as the original pattern counts them.
    pub fn generation(&self, snapshot: &Pattern) -> Int {
        &self.epoch + snapshot.generation()
    }

    pub(super) fn record(&mut self, lab: &Lab, snapshot: Pattern) -> Budgeted<()> {
        self.snapshots.push(snapshot);
        if population(self.latest()) > lab.options.max_population {
            return Err(Halt::Spent(Limit::Population));
        }
        Ok(())
    }

    /// Whether the population ended well above anything seen in the first half of the run.
    pub fn is_growing(&self) -> bool {
        let early = self.snapshots.iter().filter(|snapshot| time(snapshot) <= self.now() / 2);
        let peak = early.map(population).max().unwrap_or(u64::MAX);
        population(self.latest()) > peak.saturating_add(peak / 4)
    }

    /// The pattern at the first generation of its cycle.
    pub fn start_of_cycle(&self, lab: &Lab, cycle: &Cycle) -> Budgeted<Pattern> {
        self.earliest(lab, self.first().clone(), |before| cycle.holds_from(lab, before))
    }

    /// Whether the pattern as given is part of the cycle that the run found.
    pub fn starts_in(&self, lab: &Lab, cycle: &Cycle) -> Budgeted<bool> {
        Ok(self.snapshots.len() == 1 || cycle.holds_from(lab, self.first())?)
    }

    /// The pattern at the first generation from which it is always just the objects of `ash`.
    pub fn start_of_ash(&self, lab: &Lab, ash: &Ash) -> Budgeted<Pattern> {
        let is_ash = |snapshot: &Pattern| -> Budgeted<bool> {
            let time = time(snapshot) as i64;
            Ok(population(snapshot) == ash.population_at(time) && lab.shape(snapshot)? == ash.cells_at(time))
        };
        let mut start = self.earliest(lab, self.first().clone(), is_ash)?;
        // Objects can react and then come out as if they had not, so look again wherever they meet.
        let mut checked = start.clone();
        while let Some(meeting) = ash.first_meeting(lab, time(&checked) as i64..self.now() as i64)? {
            checked = lab.after(&checked, meeting as u64 + 1 - time(&checked))?;
            if !is_ash(&checked)? {
                start = self.earliest(lab, checked, is_ash)?;
                checked = start.clone();
            }
        }
        Ok(start)
    }

    /// `from` if it passes `test`, or else a later generation that passes while the one before it fails.
    /// The latest snapshot is known to pass.
    fn earliest(
        &self,
        lab: &Lab,
        from: Pattern,
        test: impl Fn(&Pattern) -> Budgeted<bool>,
    ) -> Budgeted<Pattern> {
        if time(&from) == self.now() || test(&from)? {
            return Ok(from);
        }
        let (mut failing, mut passing) = (from, self.latest().clone());
        for snapshot in self.snapshots.iter().rev().skip(1) {
            if time(snapshot) <= time(&failing) {
                break;
            }
            *(if test(snapshot)? { &mut passing } else { &mut failing }) = snapshot.clone();
        }
        while time(&passing) - time(&failing) > 1 {
            let middle = lab.after(&failing, (time(&passing) - time(&failing)) / 2)?;
            *(if test(&middle)? { &mut passing } else { &mut failing }) = middle.clone();
        }
        Ok(passing)
    }
}

fn time(snapshot: &Pattern) -> u64 {
    snapshot.generation().to_u64().unwrap_or(u64::MAX)
}
