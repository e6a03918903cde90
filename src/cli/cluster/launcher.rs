//! What the environment says of an MPI launcher.

use std::env;

/// Set, it makes each process that a launcher starts work by itself.
pub const OPT_OUT: &str = "LIFE_NO_MPI";

/// The variables in which launchers give a process its rank and the number of ranks: Open MPI, MPICH and
/// its kin, MVAPICH, and Slurm with PMIx.
const LAUNCHERS: [(&str, &str); 4] = [
    ("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"),
    ("PMI_RANK", "PMI_SIZE"),
    ("MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"),
    ("PMIX_RANK", "SLURM_STEP_NUM_TASKS"),
];

/// This process's rank, if it is one of several. Asking MPI would cost every run its start-up time.
pub fn rank() -> Option<u32> {
    let number = |name| env::var(name).ok()?.parse::<u32>().ok();
    let (rank, ranks) = LAUNCHERS.iter().find_map(|(rank, ranks)| number(rank).zip(number(ranks)))?;
    (ranks > 1 && env::var_os(OPT_OUT).is_none_or(|value| value.is_empty())).then_some(rank)
}
