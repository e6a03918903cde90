//! Snapshots of a run, from which the exact lifespan is found by bisection.

use std::cell::RefCell;

use life_model::int::Int;
use life_patterns::pattern::Pattern;

use super::Cycle;
use crate::lab::{Lab, Snapshot, population};
use crate::meter::{Budgeted, Halt};
use crate::objects::Ash;
use crate::options::Resource;

/// The snapshots between the first and the latest only save time, so they get one such part of the memory.
const SPARE_SHARE: u64 = 8;

/// The run's clock starts at 0 or 1, whichever has the parity of the pattern's generation.
pub(crate) struct History<'a> {
    /// The pattern's own generation at 0 on the clock, and how far it lies from where it is run.
    epoch: Int,
    offset: [Int; 2],
    /// In order, and never empty. Their generations are times on the clock.
    snapshots: Vec<Snapshot>,
    /// The time and population of every snapshot, dropped or not.
    populations: Vec<(u64, u64)>,
    /// How much of each population is walls.
    walls: u64,
    checkpoints: Option<RefCell<Checkpoints<'a>>>,
}

/// A caller who wants patterns to resume from.
struct Checkpoints<'a> {
    receive: &'a mut dyn FnMut(&Pattern),
    /// The caller is likely to keep it, so it stays on the meter.
    last: Snapshot,
    /// If the run leaves marks out: the pattern as given, and as it was last handed over.
    marked: Option<[Snapshot; 2]>,
}

impl Checkpoints<'_> {
    fn hand_over(&mut self, lab: &Lab, pattern: &Pattern) {
        lab.options.settings.limits.monitor.report_memory(lab.meter.budget().used());
        let _lent = lab.meter.hold(lab.meter.cleared().left());
        (self.receive)(pattern);
    }
}

impl<'a> History<'a> {
    pub fn new(lab: &Lab, pattern: &Pattern) -> Self {
        let start = u64::from(pattern.generation().is_odd());
        let placed = if lab.rule.grid().is_unbounded() { pattern.centred() } else { pattern.clone() };
        Self {
            epoch: pattern.generation() - start,
            offset: [&pattern.cells.x - &placed.cells.x, &pattern.cells.y - &placed.cells.y],
            snapshots: vec![Snapshot::new(&lab.meter, placed.with_generation(start))],
            populations: vec![(start, population(pattern))],
            walls: lab.count_walls(pattern).to_u64().unwrap_or(u64::MAX),
            checkpoints: None,
        }
    }

    /// `marked` is the pattern as given, if the run leaves its marks out.
    pub fn with_checkpoints(
        self,
        lab: &Lab,
        marked: Option<Snapshot>,
        receive: &'a mut dyn FnMut(&Pattern),
    ) -> Self {
        let given = marked.as_ref().map_or_else(|| self.in_place(self.first()), |marked| (**marked).clone());
        let marked = marked.map(|given| [given.clone(), given]);
        let mut checkpoints = Checkpoints { receive, last: self.first().clone(), marked };
        checkpoints.hand_over(lab, &given);
        Self { checkpoints: Some(RefCell::new(checkpoints)), ..self }
    }

    /// A snapshot at the pattern's own place and time.
    fn in_place(&self, snapshot: &Snapshot) -> Pattern {
        snapshot.translated(&self.offset[0], &self.offset[1]).with_generation(self.generation(snapshot))
    }

    pub fn first(&self) -> &Snapshot {
        &self.snapshots[0]
    }

    pub fn latest(&self) -> &Snapshot {
        &self.snapshots[self.snapshots.len() - 1]
    }

    pub fn now(&self) -> u64 {
        time(self.latest())
    }

    /// The generation of a snapshot, as the original pattern counts them.
    pub fn generation(&self, snapshot: &Pattern) -> Int {
        &self.epoch + snapshot.generation()
    }

    pub(super) fn record(&mut self, lab: &Lab, snapshot: Snapshot) -> Budgeted<()> {
        self.populations.push((time(&snapshot), population(&snapshot)));
        self.snapshots.push(snapshot);
        // The oldest are the quickest to make again.
        while self.spare_bytes() > lab.options.settings.limits.max_memory / SPARE_SHARE {
            self.snapshots.remove(1);
        }
        if population(self.latest()).saturating_sub(self.walls) > lab.options.max_population {
            return Err(Halt::Spent(Resource::Population));
        }
        Ok(())
    }

    fn spare_bytes(&self) -> u64 {
        self.snapshots.iter().skip(1).rev().skip(1).map(Snapshot::bytes).sum()
    }

    pub(super) fn has_checkpoints(&self) -> bool {
        self.checkpoints.is_some()
    }

    /// Hands over a snapshot that is not thought to lie beyond the lifespan. Marks that the run leaves out are
    /// made by running the pattern as given.
    pub fn checkpoint(&self, lab: &Lab, snapshot: &Snapshot) -> Budgeted<()> {
        let Some(mut checkpoints) = self.checkpoints.as_ref().map(RefCell::borrow_mut) else { return Ok(()) };
        let mut pattern = self.in_place(snapshot);
        if let Some([given, latest]) = &mut checkpoints.marked {
            let from = if latest.generation() <= pattern.generation() { &*latest } else { &*given };
            *latest = lab.after(from, pattern.generation() - from.generation())?;
            pattern = (**latest).clone();
        }
        checkpoints.last = snapshot.clone();
        checkpoints.hand_over(lab, &pattern);
        Ok(())
    }

    /// The time and population of every snapshot so far.
    pub(super) fn populations(&self) -> &[(u64, u64)] {
        &self.populations
    }

    /// Whether the population ended well above anything seen in the first half of the run.
    pub fn is_growing(&self) -> bool {
        let early = self.populations.iter().filter(|&&(time, _)| time <= self.now() / 2);
        let peak = early.map(|&(_, population)| population).max().unwrap_or(u64::MAX);
        population(self.latest()) > peak.saturating_add(peak.saturating_sub(self.walls) / 4)
    }

    /// The pattern at the first generation of its cycle.
    pub fn start_of_cycle(&self, lab: &Lab, cycle: &Cycle) -> Budgeted<Snapshot> {
        self.earliest(lab, self.first().clone(), |before| cycle.holds_from(lab, before))
    }

    /// Whether the pattern as given is part of the cycle that the run found.
    pub fn starts_in(&self, lab: &Lab, cycle: &Cycle) -> Budgeted<bool> {
        Ok(self.snapshots.len() == 1 || cycle.holds_from(lab, self.first())?)
    }

    /// Whether the pattern as given is the objects of `ash`, which but for walls all move alike and so never meet.
    pub fn starts_as(&self, lab: &Lab, ash: &Ash) -> Budgeted<bool> {
        let start = time(self.first());
        // A ship can meet a wall and come out as if it had not.
        Ok(ash.is_at(lab, start as i64, self.first())?
            && (!lab.has_walls() || time(&*self.start_of_ash(lab, ash)?) == start))
    }

    /// The pattern at the first generation from which it is always just the objects of `ash`.
    pub fn start_of_ash(&self, lab: &Lab, ash: &Ash) -> Budgeted<Snapshot> {
        let is_ash = |snapshot: &Snapshot| ash.is_at(lab, time(snapshot) as i64, snapshot);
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
        from: Snapshot,
        test: impl Fn(&Snapshot) -> Budgeted<bool>,
    ) -> Budgeted<Snapshot> {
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
            let unsure = time(&failing)..time(&passing);
            if self.checkpoints.as_ref().is_some_and(|sent| !unsure.contains(&time(&sent.borrow().last))) {
                self.checkpoint(lab, &failing)?;
            }
            let middle = lab.after(&failing, (time(&passing) - time(&failing)) / 2)?;
            *(if test(&middle)? { &mut passing } else { &mut failing }) = middle.clone();
        }
        Ok(passing)
    }
}

fn time(snapshot: &Pattern) -> u64 {
    snapshot.generation().to_u64().unwrap_or(u64::MAX)
}
