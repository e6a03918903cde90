//! The loop that joins the editor to whichever page connected last.

use std::io::Cursor;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use axum::extract::ws::Message;
use life_core::{Format, Pattern, check_write};
use tokio::sync::Notify;
use tokio::sync::mpsc::{Receiver, Sender};

use super::protocol::{FromPage, ToPage, packed};
use super::socket::Page;
use crate::editor::{Command, Editor, Event, LimitedBuffer, find_builtins};

/// How often to look for a signal.
const POLL: Duration = Duration::from_millis(50);
const MAX_DOWNLOAD_BYTES: usize = 512 << 20;

struct Session {
    page: Page,
    /// A frame is made only when the page has taken the last, so a slow page sees fewer, not older ones.
    is_ready: bool,
    /// Whether anything has happened since the last frame.
    is_stale: bool,
    /// The packed shades that the page has.
    shades: Vec<u8>,
}

pub async fn run(
    editor: &mut Editor,
    mut arrivals: Receiver<Page>,
    woken: &Notify,
    must_stop: &dyn Fn() -> bool,
) {
    let mut current: Option<Session> = None;
    while !must_stop() {
        // With nobody watching, a run waits.
        let due = current.as_mut().and_then(|session| session.update(editor));
        let pause = due.map_or(POLL, |due| due.saturating_duration_since(Instant::now()).min(POLL));
        tokio::select! {
            Some(page) = arrivals.recv() => {
                if let Some(old) = current.replace(Session::new(page)) {
                    old.send(ToPage::Replaced);
                }
                editor.apply(Command::Release);
            }
            is_open = receive(current.as_mut(), editor) => {
                if !is_open {
                    current = None;
                }
            }
            () = woken.notified() => current.iter_mut().for_each(|session| session.is_stale = true),
            () = tokio::time::sleep(pause) => {}
        }
    }
}

/// Waits for messages and acts on them. Returns whether the page is still there.
async fn receive(session: Option<&mut Session>, editor: &mut Editor) -> bool {
    let Some(session) = session else { return std::future::pending().await };
    let mut messages = Vec::new();
    let count = session.page.inbox.recv_many(&mut messages, usize::MAX).await;
    for message in messages {
        session.handle(message, editor);
    }
    count > 0
}

impl Session {
    fn new(page: Page) -> Self {
        // The page says that it is ready once it has told its size.
        let session = Self { page, is_ready: false, is_stale: true, shades: Vec::new() };
        session.send(ToPage::hello());
        session
    }

    fn send(&self, message: ToPage) {
        self.page.outbox.try_send(message.with(&[])).ok();
    }

    /// Returns when the editor next needs a tick.
    fn update(&mut self, editor: &mut Editor) -> Option<Instant> {
        let due = editor.tick(Instant::now());
        for event in editor.take_events() {
            match event {
                Event::Copied(text) => self.send(ToPage::Copied { text }),
                Event::Report(report) => self.send(ToPage::Report { report }),
                Event::Saved { .. } => {}
            }
        }
        if self.is_ready && self.is_stale {
            let (frame, status) = (editor.frame(), editor.status());
            let shades = packed(&frame.shades);
            let news = if shades == self.shades { &[] } else { &shades[..] };
            let message = ToPage::Frame { frame: &frame, status: &status, file_stem: editor.file_stem() };
            if self.page.outbox.try_send(message.with(news)).is_ok() {
                (self.is_ready, self.is_stale, self.shades) = (false, false, shades);
            }
        }
        due
    }

    fn handle(&mut self, message: Message, editor: &mut Editor) {
        let Message::Binary(message) = message else { return };
        match FromPage::decode(message) {
            Ok((FromPage::Ready, _)) => return self.is_ready = true,
            Ok((FromPage::Command(command), _)) => editor.apply(command),
            Ok((FromPage::Open(name), contents)) => editor.open_file(name, || Ok(Cursor::new(contents))),
            Ok((FromPage::Save(name), _)) => {
                let outbox = self.page.outbox.clone();
                editor.save(name.clone(), move |pattern| {
                    download(pattern, &name, &outbox).with_context(|| format!("cannot save {name}"))
                });
            }
            Ok((FromPage::Search(query), _)) => {
                self.send(ToPage::Found {
                    names: find_builtins(&query).iter().map(|entry| entry.name()).collect(),
                });
            }
            Err(error) => editor.complain(anyhow!("the page sent a message that makes no sense: {error}")),
        }
        self.is_stale = true;
    }
}

/// Sends the page a file to save, and returns what its format could not hold.
fn download(pattern: &Pattern, name: &str, outbox: &Sender<Message>) -> Result<Vec<String>> {
    let format = name.rsplit('.').next().and_then(Format::from_extension).context("its format is unknown")?;
    let (losses, mut contents) = (check_write(pattern, format)?, LimitedBuffer::new(MAX_DOWNLOAD_BYTES));
    life_core::write(pattern, format, &mut contents)?;
    outbox
        .blocking_send(ToPage::Download { name }.with(&contents.into_bytes()))
        .ok()
        .context("the page has gone")?;
    Ok(losses)
}
