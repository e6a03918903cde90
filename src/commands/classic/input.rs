//! The user's commands: one character each, with no need for Enter.

use std::io::{self, IsTerminal, Read};
use std::time::Duration;

use crossterm::event::{self, KeyCode, KeyModifiers};
use crossterm::terminal;

use crate::cli::failure::{Failure, Outcome};
use crate::cli::interrupt;
use crate::cli::system::signals;

/// How often to see whether the terminal is still there.
const POLL: Duration = Duration::from_millis(100);

pub enum Choice {
    Display,
    Write,
    Quit,
}

/// Waits for a command, passing over anything else. The end of the input quits.
pub fn next_choice() -> Outcome<Choice> {
    let choice = if io::stdin().is_terminal() { from_keyboard() } else { from_pipe() };
    let choice = choice.map_err(|error| Failure::stream(error).about("cannot read standard input"))?;
    if choice.is_none() {
        signals::pass_on_ctrl_c();
    }
    choice.filter(|_| !signals::has_come()).ok_or_else(|| Failure::interrupted("stopped at the prompt"))
}

fn choice(character: char) -> Option<Choice> {
    match character.to_ascii_lowercase() {
        'd' => Some(Choice::Display),
        'w' => Some(Choice::Write),
        'q' => Some(Choice::Quit),
        _ => None,
    }
}

fn from_pipe() -> io::Result<Option<Choice>> {
    for byte in io::stdin().lock().bytes() {
        if let Some(choice) = choice(byte?.into()) {
            return Ok(Some(choice));
        }
    }
    Ok(Some(Choice::Quit))
}

/// Reads keys and not bytes, since the left arrow arrives as an escape sequence that ends in `D`.
/// `None` is Ctrl-C.
fn from_keyboard() -> io::Result<Option<Choice>> {
    let _restore = interrupt::on_exit(|| drop(terminal::disable_raw_mode()));
    terminal::enable_raw_mode()?;
    // A closed terminal gives no event, and no signal either if SIGHUP is ignored.
    while io::stdin().is_terminal() {
        if !event::poll(POLL)? {
            continue;
        }
        let Some(key) = event::read()?.as_key_press_event() else { continue };
        match (key.code, key.modifiers.contains(KeyModifiers::CONTROL)) {
            (KeyCode::Char('c'), true) => return Ok(None),
            // A Ctrl-D typed just before raw mode began is left behind as a zero byte, or Ctrl-Space.
            (KeyCode::Char('d' | ' '), true) => return Ok(Some(Choice::Quit)),
            (KeyCode::Char(character), false) if choice(character).is_some() => return Ok(choice(character)),
            _ => {}
        }
    }
    Ok(Some(Choice::Quit))
}
