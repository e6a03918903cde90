//! Ctrl-C, SIGTERM and checkpoints.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command};

use crate::support::{Done, ENDLESS, Folder, GLIDER, wait_until};

/// Sends a signal and waits for the end, with the child's input still open.
fn stop(mut child: Child, signal: &str) -> Done {
    assert!(Command::new("kill").args(["-s", signal, &child.id().to_string()]).status().unwrap().success());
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
fn a_signal_stops_a_wait_for_input() {
    let folder = Folder::new();
    stop(start(&folder, "classic"), "INT").ends_with(130, &[]);
    let mut loading = folder.command("info -").spawn().unwrap();
    // This is more than a pipe holds, so it returns only once the program is reading.
    loading.stdin.as_mut().unwrap().write_all("#C and so on\n".repeat(20_000).as_bytes()).unwrap();
    stop(loading, "TERM").ends_with(130, &[]);
}

#[test]
fn a_signal_during_a_save_leaves_no_trace() {
    let folder = Folder::new();
    let child =
        folder.command("render soup:1000x1000 --frames 60000 --region 0,0,500,500 -o a.gif").spawn().unwrap();
    let has_bytes = |name: &String| folder.path(name).metadata().is_ok_and(|file| file.len() > 0);
    wait_until(|| folder.names().iter().any(has_bytes));
    stop(child, "INT").ends_with(130, &[]);
    assert!(folder.names().is_empty());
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
