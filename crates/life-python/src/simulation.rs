//! Simulations. They advance in slices, between which other threads and the callback can look at them.

use std::sync::{Arc, Mutex, PoisonError};

use life_core::{ErrorKind, Int};
use pyo3::prelude::*;

use crate::convert::{Area, Big, Outcome, to_area};
use crate::pattern::Pattern;
use crate::work::{Call, INTERVAL, Limits, watch};

/// Where an engine's bytes, times the square of the range, are no more than this, a step or a snapshot is brief.
const SMALL: u64 = 4 << 20;

/// Its lock is taken only without the interpreter's, and Python code never runs while it is held.
#[pyclass(frozen, module = "life_core._native")]
#[derive(Clone)]
pub struct Simulation(Arc<Mutex<life_core::Simulation>>);

impl Simulation {
    fn locked<T>(&self, work: impl FnOnce(&mut life_core::Simulation) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn look<T: Send>(&self, py: Python, look: impl FnOnce(&life_core::Simulation) -> T + Send) -> T {
        py.detach(|| self.locked(|simulation| look(simulation)))
    }

    /// Does `work` at once if the simulation is small, and otherwise so that Ctrl-C can cancel it.
    fn change<T: Send + 'static>(
        &self,
        py: Python,
        work: impl Fn(&mut life_core::Simulation) -> Outcome<T> + Send + Sync + 'static,
    ) -> Outcome<T> {
        let work = move |simulation: &mut life_core::Simulation| {
            simulation.monitor().resume();
            work(simulation)
        };
        let attempt = |simulation: &mut life_core::Simulation| {
            let size = simulation.memory().saturating_mul(simulation.rule().range().pow(2).into());
            if size <= SMALL { Ok(work(simulation)) } else { Err(simulation.monitor()) }
        };
        py.detach(|| self.locked(attempt)).unwrap_or_else(|monitor| {
            let shared = self.clone();
            watch(py, &monitor, || Ok(()), move || shared.locked(work))
        })
    }
}

/// The generations gained. A cancellation may be meant for another thread, so it only ends the slice.
fn advance_a_slice(simulation: &mut life_core::Simulation, at_most: &Int) -> Outcome<Int> {
    let start = simulation.generation().clone();
    match simulation.advance_for(at_most, INTERVAL) {
        Err(error) if error.kind() != ErrorKind::Cancelled => Err(error.into()),
        _ => Ok(simulation.generation() - start),
    }
}

#[pymethods]
impl Simulation {
    #[new]
    fn new(py: Python, pattern: &Pattern, limits: Limits) -> Outcome<Self> {
        let (pattern, limits) = (pattern.0.clone(), limits.without_progress());
        Call::new(&limits).on(&[&pattern]).run(py, |settings| {
            Ok(Self(Arc::new(Mutex::new(life_core::Simulation::with_settings(pattern, settings)?))))
        })
    }

    fn advance(&self, py: Python, generations: Big, limits: Limits) -> Outcome<()> {
        let (total, mut done) = (generations.0, Int::ZERO);
        loop {
            let left = &total - &done;
            done += self.change(py, move |simulation| advance_a_slice(simulation, &left))?;
            limits.report(py, || done.clone(), Some(&total))?;
            if done == total {
                return Ok(());
            }
            py.check_signals()?;
        }
    }

    fn snapshot(&self, py: Python) -> Outcome<Pattern> {
        self.change(py, |simulation| Ok(Pattern(simulation.snapshot()?)))
    }

    fn generation(&self, py: Python) -> Big {
        Big(self.look(py, |simulation| simulation.generation().clone()))
    }

    fn population(&self, py: Python) -> Big {
        Big(self.look(py, life_core::Simulation::population))
    }

    fn bounds(&self, py: Python) -> Option<Area> {
        self.look(py, life_core::Simulation::bounds).map(to_area)
    }
}
