//! Signals, checkpoints, and work that would otherwise be lost.

use std::io::{BufRead, BufReader, PipeReader, Write};
use std::process::{Child, Command};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec, poll};

use crate::support::{Done, ENDLESS, Folder, GLIDER, wait_until};

fn send(child: &Child, signal: &str) {
    assert!(Command::new("kill").args(["-s", signal, &child.id().to_string()]).status().unwrap().success());
}

/// Sends a signal and waits for the end, with the child's input still open.
fn stop(mut child: Child, signal: &str) -> Done {
    send(&child, signal);
    wait_until(|| child.try_wait().unwrap().is_some());
    Done::from(child)
}

/// Starts a command and waits for its first line, by when it is listening for signals.
fn start(folder: &Folder, arguments: &str) -> Child {
    let mut child = folder.command(arguments).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    child
}

#[test]
fn a_signal_stops_a_run_and_spares_its_output() {
    for signal in ["INT", "TERM"] {
        let folder = Folder::new();
        folder.write("out.rle", GLIDER);
        let child = start(&folder, &format!("{ENDLESS} --every 10^29 -o out.rle"));
        stop(child, signal).ends_with(130, &["interrupted"]);
        assert_eq!((folder.read("out.rle"), folder.names()), (GLIDER.into(), vec!["out.rle".into()]));
    }
}

#[test]
fn an_interrupted_solve_gives_its_answer_so_far_and_can_go_on() {
    let (folder, solve) = (Folder::new(), format!("{} --checkpoint c.json", crate::solve::ENDLESS));
    let child = folder.command(&format!("{solve} --checkpoint-interval 0.01s")).spawn().unwrap();
    wait_until(|| folder.path("c.json").exists());
    assert!(stop(child, "TERM").ends_with(130, &[]).stdout.starts_with("unknown: the search was stopped"));
    folder.life(&format!("{solve} --max-time 0.01s")).ends_with(0, &["going on from c.json"]);
}

#[test]
fn a_signal_stops_a_wait_for_input() {
    let folder = Folder::new();
    stop(start(&folder, "serve --no-open --port 0"), "TERM").ends_with(130, &[]);
    stop(start(&folder, "classic"), "INT").ends_with(130, &[]);
    let mut loading = folder.command("info -").spawn().unwrap();
    // This is more than a pipe holds, so it returns only once the program is reading.
    loading.stdin.as_mut().unwrap().write_all("#C and so on\n".repeat(20_000).as_bytes()).unwrap();
    stop(loading, "TERM").ends_with(130, &[]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_during_a_save_leaves_no_trace() {
    for (signal, status) in [("INT", Some(130)), ("KILL", None)] {
        let folder = Folder::new();
        let render = "render soup:1000x1000 --frames 60000 --region 0,0,500,500 -o a.gif";
        let child = folder.command(render).spawn().unwrap();
        let open_files = || std::fs::read_dir(format!("/proc/{}/fd", child.id())).unwrap().flatten();
        let has_bytes =
            |open: std::fs::DirEntry| open.path().metadata().is_ok_and(|file| file.len() > 50_000);
        wait_until(|| open_files().any(has_bytes));
        let has_name = !folder.names().is_empty();
        assert_eq!(stop(child, signal).status, status);
        // Where a file system has no nameless files, a kill leaves one until the next save.
        assert_eq!(folder.names().is_empty(), !(has_name && signal == "KILL"));
        folder.life("render glider -o a.gif").ok();
        assert_eq!(folder.names(), ["a.gif"]);
    }
}

/// Checks that `file` resumes to what one run from the start gives, and returns its generation.
fn resumes(folder: &Folder, file: &str) -> u64 {
    let saved =
        folder.life(&format!("info {file} --json")).json()["generation"].as_str().unwrap().parse().unwrap();
    let end = |start| folder.life(&format!("run {start} --until {} -o -", saved + 1001)).ok();
    assert_eq!(end(file), end("glider"));
    saved
}

#[test]
fn an_interrupted_run_saves_the_generation_that_it_reached() {
    let folder = Folder::new();
    let mut child = start(&folder, &format!("{ENDLESS} --every 5000 --checkpoint state.rle"));
    BufReader::new(child.stdout.as_mut().unwrap()).lines().nth(2).unwrap().unwrap();
    let done =
        stop(child, "TERM").ends_with(130, &["life run state.rle --until 1000000000000000000000000000000"]);
    let saved = resumes(&folder, "state.rle");
    assert!(saved > 0 && done.stderr.contains(&format!("generation {saved}\n")), "{done:?}");
}

#[test]
fn a_killed_run_resumes_from_its_last_regular_checkpoint() {
    let folder = Folder::new();
    let child = folder
        .command(&format!("{ENDLESS} --checkpoint state.mc --checkpoint-interval 20ms"))
        .spawn()
        .unwrap();
    wait_until(|| folder.path("state.mc").exists());
    let first = folder.read("state.mc");
    wait_until(|| folder.read("state.mc") != first);
    assert_eq!(stop(child, "KILL").status, None);
    assert!(resumes(&folder, "state.mc") > 0);
    folder.life("run glider -g 10^30 --checkpoint state.mc").ends_with(0, &["going on from state.mc"]);
    assert_eq!(folder.names(), ["state.mc"]);
}

#[test]
fn a_failed_checkpoint_warns_and_the_run_goes_on() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("disk")).unwrap();
    let options = "--every 10^29 --checkpoint disk/state.rle --checkpoint-interval 20ms";
    let mut child = start(&folder, &format!("{ENDLESS} {options}"));
    std::fs::rename(folder.path("disk"), folder.path("unplugged")).unwrap();
    let warning = BufReader::new(child.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(warning.contains("no checkpoint was saved"), "{warning}");
    std::fs::create_dir(folder.path("disk")).unwrap();
    stop(child, "INT").ends_with(130, &["the work is saved"]);
    assert!(resumes(&folder, "disk/state.rle") > 0);
}

#[test]
fn hang_ups_and_the_warnings_of_schedulers_save_the_run() {
    for signal in ["HUP", "USR1", "USR2", "XCPU"] {
        let folder = Folder::new();
        let child = start(&folder, &format!("{ENDLESS} --every 10^29 --checkpoint state.mc"));
        stop(child, signal).ends_with(130, &["the work is saved"]);
        resumes(&folder, "state.mc");
    }
}

#[test]
fn signals_that_repeat_do_not_cut_the_save_short() {
    let folder = Folder::new();
    let run = "run soup:6000x6000 --rule B3/S23:T6000,6000 -g 10^30 --every 10^29 --checkpoint state.rle.gz";
    let mut child = start(&folder, run);
    send(&child, "TERM");
    wait_until(|| {
        ["HUP", "XCPU", "USR1"].into_iter().for_each(|signal| send(&child, signal));
        child.try_wait().unwrap().is_some()
    });
    Done::from(child).ends_with(130, &["the work is saved"]);
    assert_eq!(folder.names(), ["state.rle.gz", "state.rle.gz.samples"]);
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let folder = Folder::new();
    let mut child = folder.shell("trap '' HUP INT USR1; exec life classic").spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    // A signal that is heard is noted before the next command is read.
    ["HUP", "INT", "USR1"].into_iter().for_each(|signal| send(&child, signal));
    child.stdin.as_mut().unwrap().write_all(b"dq").unwrap();
    Done::from(child).ok();
}

/// Starts a command with both streams on a pipe that nobody reads, and waits until that is full.
fn start_unread(folder: &Folder, arguments: &str) -> (Child, PipeReader) {
    let (reader, writer) = std::io::pipe().unwrap();
    let [stdout, stderr] = [(); 2].map(|()| writer.try_clone().unwrap());
    let child = folder.command(arguments).stdout(stdout).stderr(stderr).spawn().unwrap();
    wait_until(|| poll(&mut [PollFd::new(&writer, PollFlags::OUT)], Some(&Timespec::default())) == Ok(0));
    (child, reader)
}

#[test]
fn a_signal_stops_a_command_whose_output_nobody_reads() {
    for arguments in ["run acorn -g 1e9 --every 1", "soup 1000x1000", "render soup:999x999 --to svg -o -"] {
        let folder = Folder::new();
        let (child, _reader) = start_unread(&folder, arguments);
        stop(child, "TERM").ends_with(130, &[]);
    }
}

#[test]
fn a_run_whose_output_nobody_reads_is_still_saved() {
    // With a pattern on standard output, the rows go to standard error.
    for options in ["", "-o -"] {
        let folder = Folder::new();
        let run = format!("{ENDLESS} --every 1 --json --checkpoint state.mc {options}");
        let (child, _reader) = start_unread(&folder, &run);
        stop(child, "USR1").ends_with(130, &[]);
        assert!(resumes(&folder, "state.mc") > 0);
    }
}

/// Starts a run that waits on its rows for long enough to be worth keeping, and takes its disk away.
fn start_and_unplug(folder: &Folder, options: &str) -> Child {
    std::fs::create_dir(folder.path("disk")).unwrap();
    let child = start(folder, &format!("run glider -g 40000 --every 1 {options}"));
    std::thread::sleep(Duration::from_millis(1100));
    std::fs::remove_dir_all(folder.path("disk")).unwrap();
    child
}

#[track_caller]
fn rescued_generation(folder: &Folder, done: Done) -> u64 {
    let name = &folder.names()[0];
    done.ends_with(1, &[name, "instead"]);
    resumes(folder, name)
}

#[test]
fn a_result_that_cannot_be_written_goes_to_the_temporary_folder() {
    for option in ["-o disk/a.rle", "--checkpoint disk/a.rle"] {
        let folder = Folder::new();
        let done = Done::from(start_and_unplug(&folder, option));
        assert_eq!(rescued_generation(&folder, done), 40000);
    }
}

#[test]
fn so_does_a_run_that_a_closed_pipe_cuts_short() {
    let folder = Folder::new();
    let mut child = start_and_unplug(&folder, "-o a.rle");
    drop(child.stdout.take());
    assert!(rescued_generation(&folder, Done::from(child)) > 0);
}

#[test]
fn a_run_until_stable_saves_regularly_and_at_a_signal() {
    let folder = Folder::new();
    let run =
        "run soup:16x16 --rule B2/S --until stable --max-time 1h --checkpoint c.mc --checkpoint-interval 1ms";
    let child = folder.command(run).spawn().unwrap();
    wait_until(|| folder.path("c.mc.start").exists());
    stop(child, "TERM").ends_with(130, &["life run c.mc --until stable"]);
    let generation = folder.life("info c.mc --json").json()["generation"].as_str().unwrap().to_owned();
    assert_ne!(generation, "0");
    let direct = folder.life(&format!("run soup:16x16 --rule B2/S -g {generation} --to life106")).ok();
    assert_eq!(folder.life("convert c.mc - --to life106").ok(), direct);
}
