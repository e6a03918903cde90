//! Exit statuses. Every other test checks for 0.

use std::io::{BufRead, BufReader};

use crate::support::{Folder, Running};

/// Work that no test outlasts, in the engine that cannot skip any of it.
const ENDLESS: &str = "run glider -g 10^30 --engine bitmap";

#[track_caller]
fn assert_fails(arguments: &str, input: &str, status: i32) {
    let output = Folder::new().output(arguments, input);
    assert_eq!(output.status.code(), Some(status), "life {arguments}");
    assert!(output.stdout.is_empty() && !output.stderr.is_empty(), "life {arguments}: {output:?}");
}

/// Waits for the first line of output, by when the program listens for signals.
fn start(folder: &Folder, arguments: &str) -> Running {
    let mut running = Running(folder.command(arguments).spawn().unwrap());
    BufReader::new(running.0.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    running
}

#[test]
fn a_failure_is_1() {
    assert_fails("info missing.rle", "", 1);
    assert_fails("info -", "#Life 1.06\n0 0\n1 x\n2 0\n", 1);
    assert_fails("convert glider missing/a.rle", "", 1);
    assert_fails("run - --until 5", "#CXRLE Gen=9\nx = 3, y = 1\n3o!\n", 1);
    assert_fails("run gosper-gun --until stable --max-time 1h", "", 1);
    assert_fails("patterns nothing-mentions-this", "", 1);
    assert_fails("play glider", "", 1);
}

#[test]
fn wrong_usage_is_2() {
    for arguments in [
        "nonsense",
        "info glider --nonsense",
        "run glider -g 1.5",
        "run glider -g 1 --until 2",
        "run glider -g 1 --rule B3/S23:T8,8,8,8",
        "convert glider a.nonsense",
        "soup 8x8 --density 2",
    ] {
        assert_fails(arguments, "", 2);
    }
}

#[test]
fn a_closed_pipe_is_0_unless_it_cost_a_file() {
    for (option, status) in [("", 0), ("-o a.rle", 1)] {
        let folder = Folder::new();
        let mut running = start(&folder, &format!("{ENDLESS} --every 1 {option}"));
        drop(running.0.stdout.take());
        assert_eq!(running.0.wait().unwrap().code(), Some(status), "{option}");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_is_130_and_leaves_a_checkpoint() {
    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::INT, Signal::TERM] {
        let folder = Folder::new();
        let run = format!("{ENDLESS} --every 10^29 --checkpoint state.mc");
        for arguments in [&run, "classic", "serve --no-open --port 0"] {
            let mut running = start(&folder, arguments);
            // Waiting would close standard input, at which classic quits by itself.
            let _input = running.0.stdin.take();
            kill_process(Pid::from_child(&running.0), signal).unwrap();
            assert_eq!(running.0.wait().unwrap().code(), Some(130), "{arguments}");
        }
        folder.expect("run state.mc --until 4e12", serde_json::json!({"bounds": {"x": "1000000000000"}}));
    }
}
