//! Keeps a team's threads on different cores.
//!
//! Linux may pack a process's threads onto one core for a second or more, in virtual machines above all,
//! and that is longer than most runs. So, if asked, each thread that we start gets its own share of the
//! cores that the process may use. The caller's thread is never restricted.

use std::thread::{Builder, Scope, ScopedJoinHandle};

use life_model::machine_share::MachineShare;

#[derive(Clone)]
pub struct Affinity {
    /// The allowed cores, from the one that the caller is on. Empty if they are unknown, or no
    /// thread is to be pinned.
    cores: Vec<usize>,
    threads: usize,
}

impl Affinity {
    /// A share of the cores for each of so many threads. Thread 0 has the core that the calling thread is on.
    ///
    /// Ranks that share their cores would all choose alike, so there no thread is pinned, whatever `pins` asks.
    pub fn new(threads: usize, pins: bool) -> Self {
        let pins = pins && threads > 1 && MachineShare::get().has_own_cores();
        Self { cores: if pins { system::allowed_cores() } else { Vec::new() }, threads }
    }

    /// Restricts the calling thread to the cores of thread `index`, if there are enough to go round.
    pub fn pin(&self, index: usize) {
        if self.threads <= self.cores.len() {
            system::restrict_to(self.cores.iter().copied().skip(index).step_by(self.threads));
        }
    }

    /// Starts thread `index` on its cores, unless the system will give no more.
    pub fn spawn<'scope, T: Send + 'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        index: usize,
        work: impl FnOnce() -> T + Send + 'scope,
    ) -> Option<ScopedJoinHandle<'scope, T>> {
        let thread = Builder::new().spawn_scoped(scope, move || {
            self.pin(index);
            work()
        });
        // It may have been queued behind this thread, and must run before it can move.
        std::thread::yield_now();
        thread.ok()
    }
}

#[cfg(target_os = "linux")]
mod system {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    pub fn allowed_cores() -> Vec<usize> {
        let Ok(allowed) = sched_getaffinity(None) else { return Vec::new() };
        let here = sched_getcpu().min(CpuSet::MAX_CPU);
        (here..CpuSet::MAX_CPU).chain(0..here).filter(|&core| allowed.is_set(core)).collect()
    }

    pub fn restrict_to(cores: impl Iterator<Item = usize>) {
        let mut set = CpuSet::new();
        cores.for_each(|core| set.set(core));
        // A refusal costs only speed.
        sched_setaffinity(None, &set).ok();
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub fn allowed_cores() -> Vec<usize> {
        Vec::new()
    }

    pub fn restrict_to(_: impl Iterator<Item = usize>) {}
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;
    use crate::settings::Settings;
    use crate::workers::Workers;

    #[test]
    fn threads_are_pinned_only_if_asked() {
        let cores_of_helpers = |settings: Settings| {
            let affinity = Affinity::new(2, settings.pin_threads);
            let spawned =
                std::thread::scope(|scope| affinity.spawn(scope, 1, system::allowed_cores).unwrap().join());
            let in_pool = Workers::beside_caller(2, &settings).pool().unwrap().install(system::allowed_cores);
            [spawned.unwrap().len(), in_pool.len()]
        };
        let cores = system::allowed_cores().len();
        assert_eq!(cores_of_helpers(Settings::default()), [cores; 2]);
        assert_eq!(
            cores_of_helpers(Settings { pin_threads: true, ..Settings::default() }),
            [(cores / 2).max(1); 2]
        );
    }
}
