//! What the system allows, and how it counts memory.

use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

#[cfg(not(target_family = "wasm"))]
use sysinfo::{CGroupLimits, ProcessRefreshKind, ProcessesToUpdate, System};

/// The default of [`Limits::max_memory`](crate::limits::Limits::max_memory).
pub fn default_memory_limit() -> u64 {
    static LIMIT: OnceLock<u64> = OnceLock::new();
    *LIMIT.get_or_init(|| allowed_memory().map_or(2 << 30, |bytes| bytes / 2))
}

/// A browser does not tell, and may be on a phone.
#[cfg(target_family = "wasm")]
fn allowed_memory() -> Option<u64> {
    Some(512 << 20)
}

#[cfg(not(target_family = "wasm"))]
fn allowed_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    // A container shows its limit at the root, and a batch job in the process's own group.
    let groups = [system.cgroup_limits(), own_group(&mut system)].map(|limits| Some(limits?.total_memory));
    let shared = groups.into_iter().flatten().chain([system.total_memory()]);
    let own = shared.map(|bytes| bytes / crate::machine_share::MachineShare::get().ranks() as u64);
    own.chain(address_space_limit()).filter(|&bytes| bytes > 0).min()
}

#[cfg(not(target_family = "wasm"))]
fn own_group(system: &mut System) -> Option<CGroupLimits> {
    let process = sysinfo::get_current_pid().ok().filter(|_| cfg!(target_os = "linux"))?;
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[process]),
        false,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    system.process(process)?.cgroup_limits()
}

/// `ulimit -v`, or `ulimit -d`, which on Linux counts mappings too.
#[cfg(unix)]
fn address_space_limit() -> Option<u64> {
    use rustix::process::{Resource, getrlimit};
    let resources = [Resource::As, Resource::Data];
    resources.into_iter().filter_map(|resource| getrlimit(resource).current).min()
}

#[cfg(not(unix))]
fn address_space_limit() -> Option<u64> {
    None
}

/// Leave to map as much as a whole memory limit, and touch only what is needed.
pub struct Reservation(());

static RESERVATIONS: AtomicUsize = AtomicUsize::new(0);

impl Reservation {
    /// There is none where that would cost something: Windows commits a mapping in full, and `ulimit -v` counts
    /// it in full. And there are only a few, since hundreds of them could use up a process's addresses.
    pub fn take() -> Option<Self> {
        const MOST: usize = 8;
        let is_free = cfg!(unix) && address_space_limit().is_none();
        let one_more = |taken: usize| (is_free && taken < MOST).then_some(taken + 1);
        RESERVATIONS.fetch_update(Relaxed, Relaxed, one_more).ok().map(|_| Self(()))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        RESERVATIONS.fetch_sub(1, Relaxed);
    }
}

/// Hands the allocator's free pages back to the system. glibc keeps them otherwise, for the thread that took
/// them, so a dropped pattern would still count beside an engine that grows on other threads or maps its own.
pub fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[allow(unsafe_code)]
    // SAFETY: it takes no pointer, touches only free pages, and may be called from any thread.
    unsafe {
        libc::malloc_trim(0);
    }
}
