//! The loop that joins the editor to whichever page connected last.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::Message;
use life_editor::Editor;
use life_editor::page::Session;
use tokio::sync::Notify;
use tokio::sync::mpsc::Receiver;

use super::socket::Page;

/// How often to look for a signal.
const POLL: Duration = Duration::from_millis(50);

pub struct Connection {
    session: Session,
    inbox: Receiver<Message>,
}

impl Connection {
    /// Says farewell, and waits until that has been sent.
    pub async fn close(mut self, lines: &[String]) {
        self.session.end_as_stopped(lines);
        while self.inbox.recv().await.is_some() {}
    }
}

/// Returns the page that is there at the end.
pub async fn run(
    editor: &mut Editor,
    mut arrivals: Receiver<Page>,
    woken: &Notify,
    must_stop: &dyn Fn() -> bool,
) -> Option<Connection> {
    let mut current: Option<Connection> = None;
    while !must_stop() {
        // With nobody watching, a run waits.
        let delay = current.as_mut().and_then(|connection| connection.session.update(editor));
        tokio::select! {
            Some(Page { inbox, outbox }) = arrivals.recv() => {
                let session = Session::new(editor, Arc::new(outbox));
                if let Some(old) = current.replace(Connection { session, inbox }) {
                    old.session.end_as_replaced();
                }
            }
            is_open = receive(current.as_mut(), editor) => {
                if !is_open {
                    current = None;
                }
            }
            () = woken.notified() => {}
            () = tokio::time::sleep(delay.unwrap_or(POLL).min(POLL)) => {}
        }
    }
    current
}

/// Waits for messages and acts on them. Returns whether the page is still there.
async fn receive(connection: Option<&mut Connection>, editor: &mut Editor) -> bool {
    let Some(Connection { session, inbox }) = connection else { return std::future::pending().await };
    let mut messages = Vec::new();
    let count = inbox.recv_many(&mut messages, usize::MAX).await;
    for message in messages {
        if let Message::Binary(bytes) = message {
            session.receive(editor, bytes);
        }
    }
    count > 0
}
