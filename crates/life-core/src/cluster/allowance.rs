//! A rank's part of its machine. What the user sets holds for each rank; the defaults are divided.

use sysinfo::{CpuRefreshKind, System};

use super::link::Link;
use crate::memory::default_memory_limit;
use crate::settings::Settings;

pub(super) struct Allowance {
    pub threads: usize,
    pub max_memory: u64,
}

impl Allowance {
    /// 0 stands for a default, which each rank works out for its own machine.
    pub fn to_words(threads: usize, max_memory: u64) -> [u64; 2] {
        [threads as u64, if max_memory == default_memory_limit() { 0 } else { max_memory.max(1) }]
    }

    pub fn of(link: Link, [threads, max_memory]: [u64; 2]) -> Self {
        // A launcher may bind each rank to its own cores, or let several roam over the same ones.
        let fair_threads =
            || Settings::default().thread_count().min(machine_cores() / link.ranks_on_machine).max(1);
        let fair_memory = || default_memory_limit() / link.ranks_on_machine as u64;
        Self {
            threads: if threads == 0 { fair_threads() } else { threads as usize },
            max_memory: if max_memory == 0 { fair_memory() } else { max_memory },
        }
    }
}

fn machine_cores() -> usize {
    System::new().map_or(1, |mut system| {
        system.refresh_cpu_list(CpuRefreshKind::nothing());
        system.cpus().len()
    })
}
