//! What a process does when its environment says that it is one rank of several.

use crate::support::{Done, Folder, GLIDER};

fn as_rank(rank: u32, arguments: &str, opts_out: bool) -> Done {
    let folder = Folder::new();
    let mut command = folder.command(arguments);
    command.env("PMI_RANK", rank.to_string()).env("PMI_SIZE", "2");
    Done::from(command.env("LIFE_NO_MPI", if opts_out { "1" } else { "" }).spawn().unwrap())
}

#[test]
fn every_rank_does_the_work_that_is_not_split() {
    for rank in [0, 1] {
        assert!(as_rank(rank, "info glider", false).ok().contains("population"));
        assert!(as_rank(rank, "convert glider -", false).ok().ends_with(GLIDER));
        as_rank(rank, "info missing.rle", false).ends_with(1, &["missing.rle"]);
        as_rank(rank, "run --nonsense", false).ends_with(2, &["--nonsense"]);
    }
}

#[test]
fn ranks_that_save_one_file_at_once_leave_it_whole() {
    let folder = Folder::new();
    let ranks = [(); 6].map(|()| folder.command("soup 900x900 -o one.rle").spawn().unwrap());
    ranks.into_iter().for_each(|rank| drop(Done::from(rank).ok()));
    assert!(folder.read("one.rle") == folder.life("soup 900x900").ok() && folder.names() == ["one.rle"]);
}

#[test]
fn processes_can_be_told_to_work_alone() {
    assert_eq!(as_rank(1, "run glider -g 4 --json", true).json()["population"], "5");
}

#[test]
fn ranks_on_one_machine_divide_its_memory() {
    let refusal = |ranks: &str| {
        let folder = Folder::new();
        let mut command = folder.command("info soup:1e9x1e9");
        Done::from(command.env("MPI_LOCALNRANKS", ranks).spawn().unwrap())
            .ends_with(1, &["memory limit"])
            .stderr
    };
    assert!(refusal("131072").contains(" KiB"));
    assert!(!refusal("1").contains(" KiB"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_rank_with_a_share_of_one_core_starts_no_more_threads_than_with_threads_1() {
    use std::io::{BufRead, BufReader};

    let threads = |variables: &str, option: &str| {
        let folder = Folder::new();
        let run = "run soup:4000x4000 -r B3/S23:T4000,4000 -g 1e9 --engine dense --every 200";
        let script = format!("LIFE_NO_MPI=1 {variables} exec life {run} --max-memory 1G {option}");
        let mut child = folder.shell(&script).spawn().unwrap();
        BufReader::new(child.stdout.as_mut().unwrap()).lines().nth(2).unwrap().unwrap();
        let threads = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().count();
        child.kill().and_then(|()| child.wait()).unwrap();
        threads
    };
    let alone = threads("", "--threads 1");
    assert_eq!(threads("SLURM_CPUS_PER_TASK=1", ""), alone);
    assert_eq!(threads("OMPI_COMM_WORLD_LOCAL_SIZE=9999", ""), alone);
    assert!(threads("SLURM_CPUS_PER_TASK=1", "--threads 2") > alone);
}

/// Whether some of a process's threads may use other cores than the rest.
#[cfg(target_os = "linux")]
fn has_pinned_threads(child: &std::process::Child) -> bool {
    let cores = |task: std::fs::DirEntry| {
        let status = std::fs::read_to_string(task.path().join("status")).ok()?;
        status.lines().find(|line| line.starts_with("Cpus_allowed:")).map(String::from)
    };
    let tasks = std::fs::read_dir(format!("/proc/{}/task", child.id())).unwrap().flatten();
    std::collections::BTreeSet::from_iter(tasks.filter_map(cores)).len() > 1
}

#[cfg(target_os = "linux")]
#[test]
fn threads_are_pinned_unless_other_ranks_share_the_cores() {
    use std::io::{BufRead, BufReader};

    let has_two_cores = std::thread::available_parallelism().unwrap().get() > 1;
    let folder = Folder::new();
    let start = |arguments: &str, ranks: &str| {
        let mut command = folder.command(&format!("{arguments} --threads 2 --max-memory 1G"));
        command.env("LIFE_NO_MPI", "1").env("MPI_LOCALNRANKS", ranks).spawn().unwrap()
    };
    let run_pins = |ranks: &str| {
        let mut run =
            start("run soup:4000x4000 -r B3/S23:T4000,4000 -g 1e9 --engine dense --every 50", ranks);
        BufReader::new(run.stdout.as_mut().unwrap()).lines().nth(2).unwrap().unwrap();
        let pins = has_pinned_threads(&run);
        run.kill().and_then(|()| run.wait()).unwrap();
        pins
    };
    if has_two_cores {
        assert_eq!(["", "1", "9999"].map(run_pins), [true, true, false]);
        let mut search = start("search --soups 1e7", "");
        crate::support::wait_until(|| has_pinned_threads(&search));
        search.kill().and_then(|()| search.wait()).unwrap();
    }
}

#[cfg(not(feature = "mpi"))]
#[test]
fn a_build_without_mpi_says_how_to_get_it() {
    for rank in [0, 1] {
        as_rank(rank, "run glider -g 4", false).ends_with(1, &["--features mpi", "LIFE_NO_MPI"]);
    }
}
