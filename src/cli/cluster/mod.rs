//! Running under an MPI launcher, which starts one process for each rank. Only rank 0 speaks.

#[cfg_attr(not(feature = "mpi"), path = "absent.rs")]
mod ranks;

use std::env;

pub use ranks::{search, simulate, split_soup};

use super::Outcome;

/// Set, it makes each process that a launcher starts work by itself.
const OPT_OUT: &str = "LIFE_NO_MPI";

/// The variables in which launchers give a process its rank and the number of ranks: Open MPI, MPICH and
/// its kin, MVAPICH, and Slurm with PMIx.
const LAUNCHERS: [(&str, &str); 4] = [
    ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    ("PMI_RANK", "PMI_SIZE"),
    ("MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"),
    ("PMIX_RANK", "SLURM_STEP_NUM_TASKS"),
];

/// This process's rank, if it is one of several. Asking MPI would cost every run its start-up time.
fn rank() -> Option<u32> {
    let number = |name| env::var(name).ok()?.parse::<u32>().ok();
    let (rank, ranks) = LAUNCHERS.iter().find_map(|(rank, ranks)| number(rank).zip(number(ranks)))?;
    (ranks > 1 && env::var_os(OPT_OUT).is_none_or(|value| value.is_empty())).then_some(rank)
}

/// Whether another process speaks for this one.
pub fn is_silent() -> bool {
    rank().is_some_and(|rank| rank != 0)
}

/// Runs `command` once in the whole job, and gives the exit status. The other ranks help if it `spans_ranks`.
pub fn run_once(spans_ranks: bool, command: impl FnOnce() -> Outcome) -> u8 {
    match rank() {
        Some(_) if spans_ranks => ranks::lead(command).unwrap_or_else(|failure| failure.report()),
        None | Some(0) => conclude(command()),
        Some(_) => 0,
    }
}

/// Reports any failure, and gives the exit status.
fn conclude(outcome: Outcome) -> u8 {
    outcome.map_or_else(|failure| failure.report(), |()| 0)
}
