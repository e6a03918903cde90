//! The editor's face in a terminal.

pub mod app;
mod description;
mod dialog;
mod dialog_keys;
mod draw;
mod files;
mod input;
mod paste;
mod terminal;

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use app::App;
use crossterm::event;
use life_editor::Editor;
use terminal::Screen;

use crate::cli::exhaustion;
use crate::cli::failure::{Failure, Outcome};
use crate::runner::Waker;

/// How often to look for a signal.
const POLL: Duration = Duration::from_millis(50);
/// How long to spend on waiting input before drawing.
const INPUT_TIME: Duration = Duration::from_millis(20);

enum Message {
    Input(io::Result<Vec<event::Event>>),
    Wake,
}

/// Where the terminal's input and the editor's wake-up calls arrive.
pub struct Inbox {
    sender: Sender<Message>,
    receiver: Receiver<Message>,
}

impl Inbox {
    pub fn new() -> Self {
        let (sender, receiver) = mpsc::channel();
        Self { sender, receiver }
    }

    pub fn waker(&self) -> Waker {
        let sender = self.sender.clone();
        Arc::new(move || drop(sender.send(Message::Wake)))
    }

    fn listen(&self) {
        let sender = self.sender.clone();
        exhaustion::spawn(move || while sender.send(Message::Input(read_input())).is_ok() {});
    }
}

/// Waits for the user to do something.
fn read_input() -> io::Result<Vec<event::Event>> {
    let first = event::read()?;
    if terminal::MARKS_PASTES {
        return Ok(vec![first]);
    }
    paste::gather(first, |patience| event::poll(patience)?.then(event::read).transpose())
}

/// Runs until the user quits, or fails as interrupted once `must_stop` says so.
pub fn run(editor: &mut Editor, inbox: &Inbox, must_stop: &dyn Fn() -> bool) -> Outcome {
    let mut screen =
        Screen::enter().map_err(|error| Failure::stream(error).about("cannot use the terminal"))?;
    let mut app = App::new(editor);
    inbox.listen();
    loop {
        let due = app.editor.tick().map(|delay| Instant::now() + delay);
        app.take_events();
        app.copied.take().map_or(Ok(()), |text| screen.copy(&text)).map_err(Failure::stream)?;
        if app.has_quit {
            return Ok(());
        }
        screen.draw(|frame| app.draw(frame)).map_err(Failure::stream)?;
        let first = wait(inbox, due, must_stop)?;
        let start = Instant::now();
        for message in first.into_iter().chain(inbox.receiver.try_iter()) {
            if let Message::Input(events) = message {
                events.map_err(Failure::stream)?.into_iter().for_each(|event| app.handle(event));
            }
            if app.has_quit || start.elapsed() > INPUT_TIME {
                break;
            }
        }
    }
}

/// Waits for a message, or until `due`.
fn wait(inbox: &Inbox, due: Option<Instant>, must_stop: &dyn Fn() -> bool) -> Outcome<Option<Message>> {
    loop {
        if terminal::has_panicked() {
            return Err(Failure::new("stopped because of a bug"));
        }
        if must_stop() {
            return Err(Failure::interrupted("stopped by a signal"));
        }
        let left = due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
        let message = inbox.receiver.recv_timeout(left.min(POLL)).ok();
        if message.is_some() || left <= POLL {
            return Ok(message);
        }
    }
}
