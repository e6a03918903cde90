//! The memory limit, and the bookkeeping that holds work to it.

use std::sync::OnceLock;

use sysinfo::{CGroupLimits, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::error::{Error, ErrorKind, Result};

/// Half of the memory that the machine or its control group allows, in bytes.
pub fn default_memory_limit() -> u64 {
    static LIMIT: OnceLock<u64> = OnceLock::new();
    *LIMIT.get_or_init(|| allowed_memory().map_or(2 << 30, |bytes| bytes / 2))
}

fn allowed_memory() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory();
    // A container shows its limit at the root, and a batch job in the process's own group.
    let groups = [system.cgroup_limits(), own_group(&mut system)].map(|limits| Some(limits?.total_memory));
    groups.into_iter().flatten().chain([system.total_memory()]).filter(|&bytes| bytes > 0).min()
}

fn own_group(system: &mut System) -> Option<CGroupLimits> {
    let process = sysinfo::get_current_pid().ok().filter(|_| cfg!(target_os = "linux"))?;
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[process]),
        false,
        ProcessRefreshKind::nothing().without_tasks(),
    );
    system.process(process)?.cgroup_limits()
}

/// What is left of a memory limit. Work charges it before allocating.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    limit: u64,
    used: u64,
}

impl Budget {
    pub fn new(limit: u64) -> Self {
        Self { limit, used: 0 }
    }

    /// This budget with `bytes` set aside for something that exists already.
    pub fn less(self, bytes: u64) -> Self {
        Self { used: self.used.saturating_add(bytes), ..self }
    }

    pub fn left(self) -> u64 {
        self.limit.saturating_sub(self.used)
    }

    /// Fails unless `bytes` more would fit. `what` is the subject of the error's sentence.
    pub fn check(self, bytes: u64, what: &str) -> Result<()> {
        if bytes <= self.left() { Ok(()) } else { Err(self.exceeded(what)) }
    }

    pub fn charge(&mut self, bytes: u64, what: &str) -> Result<()> {
        self.check(bytes, what)?;
        self.used += bytes;
        Ok(())
    }

    pub fn exceeded(self, what: &str) -> Error {
        let limit = format_bytes(self.limit);
        Error::new(ErrorKind::OutOfMemory, format!("{what} does not fit in the memory limit of {limit}"))
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new(default_memory_limit())
    }
}

pub(crate) fn format_bytes(bytes: u64) -> String {
    let units = ["bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];
    let unit = bytes.max(1).ilog2() / 10;
    let amount = format!("{:.1}", bytes as f64 / (1u64 << (10 * unit)) as f64);
    format!("{} {}", amount.trim_end_matches(".0"), units[unit as usize])
}
