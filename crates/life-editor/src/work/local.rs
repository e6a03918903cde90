//! The runner for a face that has only one thread.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use super::runner::{Helper, Job, Priority, Runner};

/// Input waits for a slice, and then for a frame.
const SLICE: Duration = Duration::from_millis(15);

/// Keeps jobs until the face has time for a slice, as a Web Worker does between messages.
pub struct LocalRunner {
    clock: Box<dyn Fn() -> Duration>,
    /// Oldest first.
    jobs: RefCell<Vec<Job>>,
    helper: Option<Rc<dyn Helper>>,
}

impl LocalRunner {
    /// `clock` gives the time since any fixed moment.
    pub fn new(clock: impl Fn() -> Duration + 'static) -> Self {
        Self { clock: Box::new(clock), jobs: RefCell::default(), helper: None }
    }

    /// The same runner, with questions going to `helper`.
    pub fn with_helper(self, helper: Rc<dyn Helper>) -> Self {
        Self { helper: Some(helper), ..self }
    }

    /// Runs one slice of the most pressing job, and returns whether there was any.
    pub fn run_slice(&self) -> bool {
        let next =
            self.jobs.borrow().iter().enumerate().min_by_key(|(_, job)| job.priority()).map(|(at, _)| at);
        let Some(index) = next else { return false };
        let job = self.jobs.borrow_mut().remove(index);
        let rest = job.run_slice(&self.clock);
        self.jobs.borrow_mut().extend(rest);
        true
    }
}

impl Runner for LocalRunner {
    fn now(&self) -> Duration {
        (self.clock)()
    }

    fn start(&self, job: Job) {
        self.jobs.borrow_mut().push(job);
    }

    fn wait(&self, deadline: Duration) -> bool {
        let has_urgent_job = self.jobs.borrow().iter().any(|job| job.priority() == Priority::Urgent);
        has_urgent_job && self.now() < deadline && self.run_slice()
    }

    fn slice(&self) -> Duration {
        SLICE
    }

    fn helper(&self) -> Option<&dyn Helper> {
        self.helper.as_deref()
    }
}
