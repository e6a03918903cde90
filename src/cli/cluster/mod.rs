//! Running under an MPI launcher, which starts one process for each rank. Only rank 0 speaks.

pub mod launcher;
#[cfg_attr(not(feature = "mpi"), path = "absent.rs")]
pub mod ranks;

use crate::cli::failure::{Outcome, exit_status};

/// Runs `command` once in the whole job, and gives the exit status. The other ranks help if it `spans_ranks`.
pub fn run_once(spans_ranks: bool, command: impl FnOnce() -> Outcome) -> u8 {
    match launcher::rank() {
        Some(_) if spans_ranks => ranks::lead(command).unwrap_or_else(|failure| failure.report()),
        None | Some(0) => exit_status(command()),
        Some(_) => 0,
    }
}
