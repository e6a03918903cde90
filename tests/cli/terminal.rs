//! What the line-by-line commands do differently at a terminal.

use crate::play::Terminal;
use crate::support::{ENDLESS, Folder};

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const LEFT_ARROW: &str = "\x1b[D";

#[test]
fn classic_takes_keys_without_enter_and_restores_the_terminal() {
    for (last_key, status) in [("Q", 0), (CTRL_D, 0), (CTRL_C, 130)] {
        let folder = Folder::new();
        let mut terminal = Terminal::spawn(&folder, "classic");
        terminal.expect("Enter d to display");
        terminal.answer(&format!("d{LEFT_ARROW}xDw"), "Wrote generation 2 to life-2.txt");
        terminal.press(last_key);
        assert_eq!(terminal.finish(), Some(status));
    }
}

#[test]
fn a_long_run_shows_progress_until_ctrl_c() {
    let folder = Folder::new();
    let mut terminal = Terminal::spawn(&folder, ENDLESS);
    terminal.expect(" of 1.000e30, ");
    terminal.answer(CTRL_C, "interrupted: ");
    assert_eq!(terminal.finish(), Some(130));
}
