//! Simulations. They advance in slices on the caller's thread, so that a small step costs little.

use std::sync::{Arc, Mutex, PoisonError};

use life_core::Int;
use pyo3::prelude::*;

use crate::convert::{Area, Big, Outcome, to_area};
use crate::pattern::Pattern;
use crate::work::{Call, INTERVAL, Limits};

/// A snapshot of an engine that holds no more than this is brief.
const FEW_BYTES: u64 = 32 << 20;

/// Its lock is taken only without the interpreter's, and Python code never runs while it is held.
#[pyclass(frozen, module = "life_core._native")]
#[derive(Clone)]
pub struct Simulation(Arc<Mutex<life_core::Simulation>>);

impl Simulation {
    fn locked<T>(&self, work: impl FnOnce(&mut life_core::Simulation) -> T) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn with<T: Send>(&self, py: Python, work: impl FnOnce(&mut life_core::Simulation) -> T + Send) -> T {
        py.detach(|| self.locked(work))
    }
}

#[pymethods]
impl Simulation {
    #[new]
    fn new(py: Python, pattern: &Pattern, limits: Limits) -> Outcome<Self> {
        let settings = limits.settings();
        // The call's own monitor ends with the call.
        pattern.with(py, &[], |pattern, _| {
            Ok(Self(Arc::new(Mutex::new(life_core::Simulation::with_settings(pattern, settings)?))))
        })
    }

    fn advance(&self, py: Python, generations: Big, limits: Limits) -> Outcome<()> {
        let (total, mut done) = (generations.0, Int::ZERO);
        loop {
            done += self.with(py, |simulation| simulation.advance_for(&total - &done, INTERVAL))?;
            limits.report(py, || done.clone(), Some(&total))?;
            if done == total {
                return Ok(());
            }
            py.check_signals()?;
        }
    }

    fn snapshot(&self, py: Python) -> Outcome<Pattern> {
        let (is_brief, shared) = (self.with(py, |simulation| simulation.memory() <= FEW_BYTES), self.clone());
        let snapshot = move |_| Ok(Pattern(shared.locked(life_core::Simulation::snapshot)?));
        Call::new(&Limits::default()).brief_if(is_brief).run(py, snapshot)
    }

    fn generation(&self, py: Python) -> Big {
        Big(self.with(py, |simulation| simulation.generation().clone()))
    }

    fn population(&self, py: Python) -> Big {
        Big(self.with(py, |simulation| simulation.population()))
    }

    fn bounds(&self, py: Python) -> Option<Area> {
        self.with(py, |simulation| simulation.bounds()).map(to_area)
    }
}
