//! What a process does when its environment says that it is one rank of several.

use crate::support::{Done, Folder};

fn as_rank(rank: u32, arguments: &str, opts_out: bool) -> Done {
    let folder = Folder::new();
    let mut command = folder.command(arguments);
    command.env("PMI_RANK", rank.to_string()).env("PMI_SIZE", "2");
    Done::from(command.env("LIFE_NO_MPI", if opts_out { "1" } else { "" }).spawn().unwrap())
}

#[test]
fn only_rank_0_speaks() {
    assert!(as_rank(0, "info glider", false).ok().contains("population"));
    as_rank(0, "run --nonsense", false).ends_with(2, &["--nonsense"]);
    for arguments in ["info glider", "run --nonsense", "--help"] {
        let done = as_rank(1, arguments, false).ends_with(0, &[]);
        assert_eq!(done.stdout + &done.stderr, "");
    }
}

#[test]
fn processes_can_be_told_to_work_alone() {
    assert_eq!(as_rank(1, "run glider -g 4 --json", true).json()["population"], "5");
}

#[cfg(not(feature = "mpi"))]
#[test]
fn a_build_without_mpi_says_how_to_get_it() {
    as_rank(0, "run glider -g 4", false).ends_with(1, &["--features mpi", "LIFE_NO_MPI"]);
    assert_eq!(as_rank(1, "run glider -g 4", false).ok(), "");
}
