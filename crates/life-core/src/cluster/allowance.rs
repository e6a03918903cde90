//! A rank's part of its machine. What the user sets holds for each rank; the defaults are divided.

use life_engines::settings::Settings;
use life_model::machine_share::MachineShare;
use life_model::memory::default_memory_limit;
use serde::{Deserialize, Serialize};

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
            max_memory: Some(settings.limits.max_memory).filter(|&bytes| bytes != default_memory_limit()),
            pin_threads: settings.pin_threads,
        }
    }

    /// `settings` for one of so many ranks on this machine.
    pub fn limit(self, settings: Settings, ranks: usize) -> Settings {
        let share = MachineShare::get().among(ranks);
        // The default is divided already if the launcher gave the number of ranks.
        let fair_memory = || default_memory_limit() / ranks.div_ceil(MachineShare::get().ranks()) as u64;
        Settings {
            threads: self.threads.unwrap_or_else(|| share.threads()),
            limits: settings.limits.with_memory(self.max_memory.unwrap_or_else(fair_memory)),
            // MPI may know of ranks that the launcher did not mention.
            pin_threads: self.pin_threads && share.has_own_cores(),
            ..settings
        }
    }
}
