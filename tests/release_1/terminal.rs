//! What needs a terminal: `life play`, and colour.

use std::io::{Read, Write};

use pty_process::Size;
use pty_process::blocking::{Command, Pty, open};

use crate::support::{Folder, Running};

fn start(folder: &Folder, arguments: &str, no_color: &str) -> (Pty, Running) {
    let (pty, other_end) = open().unwrap();
    pty.resize(Size::new(24, 120)).unwrap();
    let command = Command::new(env!("CARGO_BIN_EXE_life")).args(arguments.split_whitespace()).env_clear();
    let command = command.env("TERM", "xterm").env("NO_COLOR", no_color).current_dir(folder.path(""));
    (pty, Running(command.spawn(other_end).unwrap()))
}

/// All that the program writes until it ends. Some systems report that end as an error.
fn rest(pty: &mut Pty) -> Vec<u8> {
    let mut bytes = Vec::new();
    pty.read_to_end(&mut bytes).ok();
    bytes
}

#[test]
fn play_shows_its_pattern_until_q() {
    for arguments in
        ["play soup:37x21 --seed 7 --density 1 --max-memory 1G --rule HighLife", "play -r HighLife"]
    {
        let folder = Folder::new();
        let (mut pty, mut running) = start(&folder, arguments, "");
        // Keys are taken one at a time from the first byte of output, and the first screen comes before them.
        let mut shown = vec![0];
        pty.read_exact(&mut shown).unwrap();
        pty.write_all(b"q").unwrap();
        shown.extend(rest(&mut pty));
        let shown = String::from_utf8_lossy(&shown);
        assert!(shown.contains("B36/S23"), "{shown}");
        assert_eq!(shown.contains("777"), arguments.contains("37x21"), "{shown}");
        assert_eq!(running.0.wait().unwrap().code(), Some(0));
    }
}

#[test]
fn no_color_turns_colour_off() {
    for (no_color, has_escapes) in [("", true), ("1", false)] {
        let folder = Folder::new();
        let (mut pty, _running) = start(&folder, "run glider --nonsense", no_color);
        assert_eq!(rest(&mut pty).contains(&0x1b), has_escapes, "NO_COLOR={no_color}");
    }
}
