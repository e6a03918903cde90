//! The editor's face in a terminal.

mod dialog;
mod draw;
mod files;
mod input;
mod terminal;

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use crossterm::event;

use crate::cli::failure::{Failure, Outcome};
use crate::editor::{Editor, Event, Optics, Waker};
use dialog::Dialog;
use terminal::Screen;

/// A pixel is a braille dot, of which a character has two across and four down. So a cell of size 2 is a
/// half block, and one of size 4 is two whole characters.
pub static OPTICS: Optics = Optics { cell_sizes: &[1, 2, 4, 8, 16], drawing_size: 4, grain: [2, 4] };

/// How often to look for a signal.
const POLL: Duration = Duration::from_millis(50);
/// How long to spend on waiting input before drawing.
const INPUT_TIME: Duration = Duration::from_millis(20);

enum Message {
    Input(io::Result<event::Event>),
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
        std::thread::spawn(move || while sender.send(Message::Input(event::read())).is_ok() {});
    }
}

struct App<'a> {
    editor: &'a mut Editor,
    dialog: Option<Dialog>,
    /// Where things were last drawn.
    layout: draw::Layout,
    uses_braille: bool,
    /// Whether the mouse is dragging along the timeline.
    is_scrubbing: bool,
    /// The file last saved to, as the user spelled it.
    saved_as: Option<String>,
    quits_once_saved: bool,
    has_quit: bool,
}

/// Runs until the user quits, or fails as interrupted once `must_stop` says so.
pub fn run(editor: &mut Editor, inbox: Inbox, must_stop: &dyn Fn() -> bool) -> Outcome {
    let mut screen =
        Screen::enter().map_err(|error| Failure::from(error).about("cannot use the terminal"))?;
    let mut app = App::new(editor);
    inbox.listen();
    loop {
        let due = app.editor.tick(Instant::now());
        app.take_events(&mut screen)?;
        if app.has_quit {
            return Ok(());
        }
        screen.draw(|frame| app.draw(frame))?;
        let first = wait(&inbox, due, must_stop)?;
        let start = Instant::now();
        for message in first.into_iter().chain(inbox.receiver.try_iter()) {
            if let Message::Input(event) = message {
                app.handle(event?);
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

impl<'a> App<'a> {
    fn new(editor: &'a mut Editor) -> Self {
        Self {
            editor,
            dialog: None,
            layout: Default::default(),
            uses_braille: true,
            is_scrubbing: false,
            saved_as: None,
            quits_once_saved: false,
            has_quit: false,
        }
    }

    fn take_events(&mut self, screen: &mut Screen) -> io::Result<()> {
        for event in self.editor.take_events() {
            match event {
                Event::Copied(text) => screen.copy(&text)?,
                Event::Report(report) if self.dialog.is_none() => {
                    self.dialog = Some(Dialog::Report { report, scroll: 0 });
                }
                Event::Report(report) => self.editor.say(report.summary()),
                Event::Saved { name, has_warnings } => {
                    self.saved_as = Some(name);
                    if std::mem::take(&mut self.quits_once_saved) && !has_warnings {
                        self.quit();
                    }
                }
            }
        }
        Ok(())
    }

    fn quit(&mut self) {
        self.quits_once_saved = self.editor.is_saving();
        if self.quits_once_saved {
            self.editor.say("Quitting once the file is saved");
        } else if self.editor.is_unsaved() {
            self.dialog = Some(Dialog::Quit);
        } else {
            self.has_quit = true;
        }
    }
}
