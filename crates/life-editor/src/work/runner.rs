//! How a face lends the editor its time and its threads.

use std::time::Duration;

use life_core::Monitor;

/// The time since some fixed moment. It never goes back.
pub type Clock<'a> = &'a dyn Fn() -> Duration;

/// Runs the editor's [`Job`]s, on other threads or between the face's other duties.
///
/// After each slice of a job, the face calls [`Editor::tick`](crate::Editor::tick) to take in its results.
pub trait Runner {
    /// The time since some fixed moment. It never goes back.
    fn now(&self) -> Duration;

    /// Takes a job, and returns without running any of it.
    fn start(&self, job: Job);

    /// Lets [`Priority::Urgent`] jobs get on, until one may have ended or it is `deadline`. Returns whether
    /// to look for a result and wait again. A runner that always says no only makes edits show a frame later.
    fn wait(&self, deadline: Duration) -> bool;

    /// How long the simulation runs before it looks for new orders.
    fn slice(&self) -> Duration {
        Duration::from_millis(50)
    }

    /// Where to send questions about the pattern, if they must not be run as jobs.
    fn helper(&self) -> Option<&dyn Helper> {
        None
    }
}

/// Answers questions elsewhere, with no shared memory. An analysis cannot be paused, so a face with one thread
/// needs this to stay alive during one.
pub trait Helper {
    /// Has [`answer`](crate::answer) called on `question`, and gives `reply` its result or the reason that there
    /// is none. It gives up any earlier question, and this one once `monitor` is cancelled.
    fn ask(&self, question: Vec<u8>, monitor: Monitor, reply: Reply);
}

/// Takes a [`Helper`]'s answer. The face then calls [`Editor::tick`](crate::Editor::tick).
pub type Reply = Box<dyn FnOnce(Result<Vec<u8>, String>)>;

/// Which job goes first when they cannot all run at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Priority {
    /// A change to the pattern, for which later commands wait.
    Urgent,
    /// A question about the pattern, a save, or counting for the plot.
    Normal,
    /// The simulation, which may go on for ever. These jobs must run one at a time, and should give way to
    /// drawing.
    Background,
}

/// Work that is done a slice at a time.
///
/// A slice of the simulation or of the plot lasts about [`Runner::slice`]. Any other job is one slice, however long it takes, since
/// `life-core` cannot pause an edit, a file or an analysis. If a job is dropped unfinished, as when it
/// panics, the editor tells the user and carries on.
pub struct Job {
    priority: Priority,
    slice: Slice,
}

type Slice = Box<dyn FnOnce(Clock) -> Option<Job> + Send>;

impl Job {
    /// `slice` does the first slice, and returns the rest.
    pub(crate) fn new(
        priority: Priority,
        slice: impl FnOnce(Clock) -> Option<Self> + Send + 'static,
    ) -> Self {
        Self { priority, slice: Box::new(slice) }
    }

    /// How soon it is wanted.
    pub fn priority(&self) -> Priority {
        self.priority
    }

    /// Does one slice, and returns what is left of the job.
    #[must_use]
    pub fn run_slice(self, clock: Clock) -> Option<Self> {
        (self.slice)(clock)
    }
}
