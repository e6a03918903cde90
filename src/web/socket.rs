//! One page's connection, on a task of its own, so that a page that stops reading holds up nothing else.

use axum::extract::ws::{Message, WebSocket};
use life_editor::page::Transport;
use tokio::sync::mpsc::{self, Receiver, Sender};

/// Frames wait for the page's word, so only a page that asks for things and never reads them has this
/// many messages waiting. It misses the rest.
const MAX_WAITING: usize = 16;

pub struct Page {
    pub inbox: Receiver<Message>,
    pub outbox: Outbox,
}

impl Page {
    pub fn new(mut socket: WebSocket) -> Self {
        let ((received, inbox), (outbox, mut waiting)) =
            (mpsc::channel(MAX_WAITING), mpsc::channel(MAX_WAITING));
        tokio::spawn(async move {
            loop {
                tokio::select! {
                    biased;
                    message = waiting.recv() => match message {
                        Some(message) => drop(socket.send(message).await),
                        None => return drop(socket.send(Message::Close(None)).await),
                    },
                    message = socket.recv() => match message {
                        Some(Ok(message)) => drop(received.send(message).await),
                        _ => return,
                    },
                }
            }
        });
        Self { inbox, outbox: Outbox(outbox) }
    }
}

/// Dropping it closes the connection, once what is waiting has been sent.
pub struct Outbox(Sender<Message>);

impl Transport for Outbox {
    fn try_send(&self, message: Vec<u8>) -> bool {
        self.0.try_send(Message::Binary(message.into())).is_ok()
    }

    fn send_file(&self, message: Vec<u8>) -> bool {
        self.0.blocking_send(Message::Binary(message.into())).is_ok()
    }
}
