//! The messages between the page and the editor. They are private: the page comes from the same binary.
//!
//! Each is binary: a line of JSON, then any bytes that go with it. `page/types.d.ts` mirrors these types.

use axum::body::Bytes;
use axum::extract::ws::Message;
use life_core::{Builtin, builtins};
use serde::{Deserialize, Serialize};

use crate::editor::keys::{Binding, GROUPS};
use crate::editor::{Command, Frame, Report, Status};

/// The most that a page may send at once, and so the largest file that it can open.
pub const MAX_MESSAGE_BYTES: usize = 64 << 20;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FromPage {
    /// The page has taken a frame, and can be sent another.
    Ready,
    /// Comes with the contents of the file of this name.
    Open(String),
    /// Asks for a file of this name, whose extension picks the format.
    Save(String),
    /// Asks which built-in patterns match.
    Search(String),
    Command(Command),
}

#[derive(Serialize)]
#[serde(rename_all = "kebab-case", rename_all_fields = "camelCase", tag = "type")]
pub enum ToPage<'a> {
    Hello {
        keys: Vec<(&'static str, Vec<&'static Binding>)>,
        patterns: Vec<Entry>,
        max_bytes: usize,
    },
    /// Comes with the shades, unless they are the same as last time.
    Frame {
        frame: &'a Frame,
        status: &'a Status,
        file_stem: String,
    },
    Found {
        names: Vec<&'static str>,
    },
    Copied {
        text: String,
    },
    Report {
        report: Report,
    },
    /// Comes with the contents of the file.
    Download {
        name: &'a str,
    },
    /// Another page has taken over.
    Replaced,
}

/// A built-in pattern.
#[derive(Serialize)]
pub struct Entry {
    name: &'static str,
    behaviour: String,
    description: &'static str,
    credit: &'static str,
    cells: Vec<(i64, i64)>,
}

impl FromPage {
    pub fn decode(message: Bytes) -> serde_json::Result<(Self, Bytes)> {
        let end = message.iter().position(|&byte| byte == b'\n').map_or(message.len(), |index| index + 1);
        Ok((serde_json::from_slice(&message[..end])?, message.slice(end..)))
    }
}

impl ToPage<'_> {
    pub fn hello() -> Self {
        let in_browser =
            |bindings: &'static [Binding]| bindings.iter().filter(|each| !each.is_for_terminal_only());
        let entry = |builtin: &Builtin| Entry {
            name: builtin.name(),
            behaviour: builtin.behaviour(),
            description: builtin.description(),
            credit: builtin.credit(),
            cells: builtin.pattern().live_cells().into_iter().flatten().collect(),
        };
        Self::Hello {
            keys: GROUPS.iter().map(|&(title, bindings)| (title, in_browser(bindings).collect())).collect(),
            patterns: builtins().iter().map(entry).collect(),
            max_bytes: MAX_MESSAGE_BYTES,
        }
    }

    pub fn with(&self, bytes: &[u8]) -> Message {
        let mut message = serde_json::to_vec(self).expect("every key is a string");
        message.push(b'\n');
        message.extend_from_slice(bytes);
        Message::Binary(message.into())
    }
}
