//! A rank's part of its machine. What the user sets holds for each rank; the defaults are divided.

use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, System};

use crate::memory::default_memory_limit;
use crate::settings::Settings;

/// `None` stands for a default, which each rank works out for its own machine.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Allowance {
    threads: Option<usize>,
    max_memory: Option<u64>,
    pin_threads: bool,
}

impl Allowance {
    pub fn new(settings: &Settings) -> Self {
        Self {
            threads: Some(settings.threads).filter(|&threads| threads != 0),
            max_memory: Some(settings.max_memory).filter(|&bytes| bytes != default_memory_limit()),
            pin_threads: settings.pin_threads,
        }
    }

    /// `settings` for one of so many ranks on this machine.
    pub fn limit(self, settings: Settings, ranks: usize) -> Settings {
        // A launcher may bind each rank to its own cores, or let several roam over the same ones.
        let fair_threads = || Settings::default().thread_count().min(machine_cores() / ranks).max(1);
        Settings {
            threads: self.threads.unwrap_or_else(fair_threads),
            max_memory: self.max_memory.unwrap_or_else(|| default_memory_limit() / ranks as u64),
            pin_threads: self.pin_threads,
            ..settings
        }
    }
}

fn machine_cores() -> usize {
    System::new().map_or(1, |mut system| {
        system.refresh_cpu_list(CpuRefreshKind::nothing());
        system.cpus().len()
    })
}
