//! A simulation that draws on an analysis's budget.

use life_engines::settings::{EngineKind, Settings};
use life_model::int::Int;

use super::snapshot::Snapshot;
use crate::meter::{Budgeted, Halt, Hold, Meter};
use crate::options::Resource;
use crate::simulation::Simulation;

/// A simulation's engine and memory limit are fixed when it starts. So when either must change, because the
/// engine ran out of memory or something else has taken its room, it is dropped and run again from the start.
/// That needs no memory for a copy, at a time when there is none.
pub(crate) struct Experiment {
    meter: Meter,
    start: Snapshot,
    /// How far it has been asked to go from the start, and how far the simulation has gone.
    wanted: Int,
    done: Int,
    settings: Settings,
    /// The engine to try if that of the settings runs out of memory.
    fallback: Option<EngineKind>,
    has_run_out: bool,
    simulation: Option<Simulation>,
    hold: Hold,
}

impl Experiment {
    /// It runs in the first of two engines that has the memory, unless the settings name another.
    pub(super) fn new(
        meter: &Meter,
        start: &Snapshot,
        settings: &Settings,
        [first, second]: [EngineKind; 2],
    ) -> Self {
        let (engine, fallback) = match settings.engine {
            EngineKind::Auto => (first, (second != first).then_some(second)),
            named => (named, None),
        };
        // The rest is for the notes that are taken on it, which would otherwise force a new start.
        let max_memory = meter.room() / 16 * 15;
        Self {
            meter: meter.clone(),
            start: start.clone(),
            wanted: Int::ZERO,
            done: Int::ZERO,
            settings: Settings {
                engine,
                limits: settings.limits.with_memory(max_memory),
                ..settings.clone()
            },
            fallback,
            has_run_out: false,
            simulation: None,
            hold: meter.hold(0),
        }
    }

    pub fn advance(&mut self, generations: impl Into<Int>) -> Budgeted<()> {
        self.wanted += generations.into();
        self.look(|_| ())
    }

    /// Reads the simulation's present state.
    pub fn look<T>(&mut self, read: impl Fn(&Simulation) -> T) -> Budgeted<T> {
        self.with_simulation(|simulation| Ok(read(simulation)))
    }

    pub fn snapshot(&mut self) -> Budgeted<Snapshot> {
        let pattern = self.with_simulation(|simulation| Ok(simulation.snapshot()?))?;
        Ok(Snapshot::new(&self.meter, pattern))
    }

    fn with_simulation<T>(&mut self, work: impl Fn(&mut Simulation) -> Budgeted<T>) -> Budgeted<T> {
        let room = self.meter.room() + self.hold.bytes();
        if self.settings.limits.max_memory > room {
            self.discard();
            self.settings.limits.max_memory = room / 4 * 3;
        }
        loop {
            let outcome = self.catch_up().and_then(&work);
            let is_out_of_memory = matches!(outcome, Err(Halt::Spent(Resource::Memory)));
            if is_out_of_memory {
                // It took all that it could, and the meter must learn that this has been freed.
                self.hold.set(self.settings.limits.max_memory);
            }
            self.hold.set(self.simulation.as_ref().map_or(0, Simulation::memory));
            let Some(engine) = self.fallback.take_if(|_| is_out_of_memory) else {
                // The first engine might have been in time, so more memory is the better advice.
                return outcome.map_err(|halt| match halt {
                    Halt::Spent(Resource::Time) if self.has_run_out => Halt::Spent(Resource::Memory),
                    halt => halt,
                });
            };
            self.discard();
            (self.settings.engine, self.has_run_out) = (engine, true);
        }
    }

    fn catch_up(&mut self) -> Budgeted<&mut Simulation> {
        let simulation = match &mut self.simulation {
            Some(simulation) => simulation,
            none => {
                self.meter.check()?;
                self.meter.make_way(self.settings.limits.max_memory);
                none.insert(Simulation::with_settings((*self.start).clone(), self.settings.clone())?)
            }
        };
        while self.done < self.wanted {
            self.meter.check()?;
            self.done += simulation.advance_for(&self.wanted - &self.done, self.meter.time_left())?;
        }
        Ok(simulation)
    }

    fn discard(&mut self) {
        (self.simulation, self.done) = (None, Int::ZERO);
        self.hold.set(0);
    }
}
