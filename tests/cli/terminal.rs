//! What the line-by-line commands do differently at a terminal.

use std::io::{Read, Write};

use rustix::process::Signal;

use crate::play::{Terminal, spawn_on_terminal};
use crate::support::{ENDLESS, Folder, wait_until};

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const LEFT_ARROW: &str = "\x1b[D";

#[test]
fn classic_takes_keys_without_enter_and_restores_the_terminal() {
    for (last_key, status) in [("Q", Some(0)), (CTRL_D, Some(0)), (CTRL_C, None)] {
        let folder = Folder::new();
        let mut terminal = Terminal::spawn(&folder, "classic");
        terminal.expect("Enter d to display");
        terminal.answer(&format!("d{LEFT_ARROW}xDw"), "Wrote generation 2 to life-2.txt");
        terminal.press(last_key);
        assert_eq!(terminal.finish(), status);
    }
}

#[test]
fn a_long_run_shows_progress_until_ctrl_c() {
    let folder = Folder::new();
    let mut terminal = Terminal::spawn(&folder, ENDLESS);
    terminal.expect(" of 1.000e30, ");
    terminal.answer(CTRL_C, "interrupted: ");
    assert_eq!((terminal.finish(), terminal.signal()), (None, Some(libc::SIGINT)));
}

/// Presses Ctrl-C in the first round of a loop, and gives the signal that ended the shell.
fn interrupt_loop(folder: &Folder, arguments: &str, sign_of_life: &str) -> Option<i32> {
    let mut terminal =
        Terminal::shell(folder, &format!("for round in 1 2; do life {arguments}; exit 7; done"));
    terminal.expect(sign_of_life);
    if arguments == "classic" {
        terminal.answer("w", "Wrote");
        terminal.wait_for_raw_mode();
    }
    terminal.press(CTRL_C);
    terminal.finish();
    terminal.signal()
}

#[test]
fn ctrl_c_stops_the_shell_around_us() {
    let folder = Folder::new();
    for (arguments, sign_of_life) in [
        (&*format!("{ENDLESS} --checkpoint state.mc"), "generation"),
        ("search --soups 1e12", "soups a second"),
        ("serve --no-open --port 0", "Ctrl-C"),
        ("info -", "paste a pattern"),
        ("classic", "Enter d"),
    ] {
        assert_eq!(interrupt_loop(&folder, arguments, sign_of_life), Some(libc::SIGINT), "{arguments}");
    }
    folder.life("info state.mc").ok();
}

#[test]
fn kill_gives_status_130_at_a_terminal_too() {
    let folder = Folder::new();
    let mut terminal = Terminal::spawn(&folder, ENDLESS);
    terminal.expect("generation");
    terminal.kill(Signal::INT);
    // Elsewhere a sender outside the terminal's session is taken for the terminal.
    assert_eq!(terminal.finish(), cfg!(target_os = "linux").then_some(130));
}

/// Types each of `steps` and waits for the text that comes with it, then closes the terminal.
fn hang_up(folder: &Folder, script: &str, steps: &[(&str, &str)]) -> Option<i32> {
    let (mut pty, mut child) = spawn_on_terminal(folder, script);
    let (mut parser, mut bytes) = (vt100::Parser::default(), [0; 4096]);
    for (keys, text) in steps {
        pty.write_all(keys.as_bytes()).unwrap();
        while !parser.screen().contents().contains(text) {
            let count = pty.read(&mut bytes).unwrap();
            parser.process(&bytes[..count]);
        }
    }
    drop(pty);
    wait_until(|| child.try_wait().unwrap().is_some());
    child.wait().unwrap().code()
}

#[test]
fn a_run_is_saved_when_its_terminal_is_closed() {
    for rows in ["", "--every 1"] {
        let folder = Folder::new();
        let run = format!("exec life {ENDLESS} --checkpoint state.mc {rows}");
        // A write may fail before the signal comes.
        assert!(matches!(hang_up(&folder, &run, &[("", ",")]), Some(130 | 1)));
        assert_eq!(folder.life("info state.mc --json").json()["population"], "5");
    }
}

#[test]
fn edits_are_rescued_when_the_terminal_is_closed_with_or_without_a_signal() {
    for script in ["exec life play", "trap '' HUP; exec life play"] {
        let folder = Folder::new();
        hang_up(&folder, script, &[("", "Paused"), ("d", "Population 1 ")]);
        assert_eq!(folder.life(&format!("info {} --json", folder.names()[0])).json()["population"], "1");
    }
}

#[test]
fn classic_ends_with_its_terminal_even_without_a_signal() {
    assert!(hang_up(&Folder::new(), "trap '' HUP; exec life classic", &[("", "Enter d")]).is_some());
}
