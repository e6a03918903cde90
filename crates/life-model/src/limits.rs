//! What any piece of work is allowed.

use crate::memory::{Budget, default_memory_limit};
use crate::monitor::Monitor;

/// How much memory work may take, where it shows its progress, and how it is cancelled.
///
/// Reading, running, analysis and writing all take these, so one value can govern a whole job. Its clones share the
/// monitor, and each may take the whole of the memory. To save work that was cancelled, [resume](Monitor::resume) first.
///
/// ```
/// use life_core::{ErrorKind, Limits, Settings, Simulation};
///
/// let limits = Limits::memory(64 << 20);
/// let settings = Settings { threads: 1, ..limits.clone().into() };
/// let mut simulation = Simulation::with_settings("b2o$2o$bo!".parse()?, settings)?;
/// limits.monitor.cancel();
/// assert_eq!(simulation.advance(1000).unwrap_err().kind(), ErrorKind::Cancelled);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Limits {
    /// The most bytes. The default is half of what the machine, its control group and `ulimit -v` or `-d` allow. The
    /// ranks that an MPI launcher or Slurm starts on one machine divide that among them. In WebAssembly it is 256 MiB.
    pub max_memory: u64,
    /// Where progress is reported and cancellation is read.
    pub monitor: Monitor,
}

impl Limits {
    /// So many bytes, and a new monitor.
    pub fn memory(bytes: u64) -> Self {
        Self { max_memory: bytes, monitor: Monitor::new() }
    }

    /// So many bytes, and the same monitor.
    pub fn with_memory(&self, bytes: u64) -> Self {
        Self { max_memory: bytes, monitor: self.monitor.clone() }
    }

    #[doc(hidden)]
    pub fn budget(&self) -> Budget {
        Budget::new(self.max_memory)
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::memory(default_memory_limit())
    }
}
