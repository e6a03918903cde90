//! Running under an MPI launcher, which starts one process for each rank.

pub mod launcher;
#[cfg_attr(not(feature = "mpi"), path = "absent.rs")]
pub mod ranks;

use crate::cli::failure::{Outcome, exit_status};

/// Runs `command`, and gives the exit status. If it `spans_ranks`, rank 0 runs it and the others help. Any
/// other command runs in every process, since each may have been given arguments of its own.
pub fn run(spans_ranks: bool, command: impl FnOnce() -> Outcome) -> u8 {
    if spans_ranks && launcher::rank().is_some() {
        ranks::lead(command).unwrap_or_else(|failure| failure.report())
    } else {
        exit_status(command())
    }
}
