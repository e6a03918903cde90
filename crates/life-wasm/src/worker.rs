//! The editor, its page and its helper, on one thread.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use life_core::{Monitor, Pattern, Settings};
use life_editor::page::{SCREEN, Session, Transport};
use life_editor::{Editor, FileRef, Helper, LocalRunner, Reply};

/// What an instance sends out. `page/standalone/worker.js` has the same order.
#[derive(Clone, Copy)]
pub enum Post {
    /// For the page.
    Message,
    /// For a new helper.
    Question,
    /// The helper is no longer wanted.
    Cancel,
    /// From a helper, for the editor.
    Answer,
    Panic,
}

/// Sends bytes out, with the number of the question that they concern.
pub type Outlet = fn(Post, u32, &[u8]);

pub struct Worker {
    editor: Editor,
    session: Session,
    runner: Rc<LocalRunner>,
    errands: Rc<Errands>,
}

impl Worker {
    pub fn new(seed: u64, clock: fn() -> Duration, outlet: Outlet) -> Self {
        let errands = Rc::new(Errands { outlet, asked: Cell::new(0), awaited: RefCell::new(None) });
        let runner = Rc::new(LocalRunner::new(clock).with_helper(errands.clone()));
        let mut editor = Editor::new(
            Pattern::default(),
            FileRef::default(),
            Settings::default(),
            &SCREEN,
            seed,
            runner.clone(),
        );
        editor.advise_for_more_memory(
            "save it and use the life program, since this page keeps to what a phone can bear",
        );
        let session = Session::new(&mut editor, Arc::new(Page(outlet)));
        Self { editor, session, runner, errands }
    }

    pub fn receive(&mut self, message: Vec<u8>) {
        self.session.receive(&mut self.editor, message);
    }

    pub fn take_answer(&mut self, number: u32, answer: Result<Vec<u8>, String>) {
        if let Some((_, reply)) =
            self.errands.awaited.borrow_mut().take_if(|_| number == self.errands.asked.get())
        {
            reply(answer);
        }
    }

    /// Answers the page before it does a slice. Returns how soon to call it again, if no message comes first.
    pub fn work(&mut self) -> Option<Duration> {
        let delay = self.session.update(&mut self.editor);
        if self.errands.awaited.borrow_mut().take_if(|(monitor, _)| monitor.is_cancelled()).is_some() {
            (self.errands.outlet)(Post::Cancel, self.errands.asked.get(), &[]);
        }
        if self.runner.run_slice() { Some(Duration::ZERO) } else { delay }
    }
}

struct Page(Outlet);

impl Transport for Page {
    fn try_send(&self, message: Vec<u8>) -> bool {
        self.0(Post::Message, 0, &message);
        true
    }

    fn send_file(&self, message: Vec<u8>) -> bool {
        self.try_send(message)
    }
}

/// The questions that go to a helper. They are numbered, since the answer to one may cross the next.
struct Errands {
    outlet: Outlet,
    asked: Cell<u32>,
    awaited: RefCell<Option<(Monitor, Reply)>>,
}

impl Helper for Errands {
    fn ask(&self, question: Vec<u8>, monitor: Monitor, reply: Reply) {
        self.asked.update(|asked| asked + 1);
        self.awaited.replace(Some((monitor, reply)));
        (self.outlet)(Post::Question, self.asked.get(), &question);
    }
}
