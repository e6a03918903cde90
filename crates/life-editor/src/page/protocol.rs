//! The messages between the page and the editor. The two are always built together.
//!
//! Each is binary: a line of JSON, then any bytes that go with it. `page/types.d.ts` mirrors these types.

use life_core::{Builtin, builtins};
use serde::{Deserialize, Serialize};

use crate::command::Command;
use crate::editor::frame::Frame;
use crate::editor::status::Status;
use crate::event::Report;
use crate::keys::{Binding, GROUPS};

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
    /// Comes with the [`packed`] shades, unless they are the same as last time.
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
    /// Also returns where the bytes that go with it start.
    pub fn decode(message: &[u8]) -> serde_json::Result<(Self, usize)> {
        let end = message.iter().position(|&byte| byte == b'\n').map_or(message.len(), |index| index + 1);
        Ok((serde_json::from_slice(&message[..end])?, end))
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

    pub fn with(&self, bytes: &[u8]) -> Vec<u8> {
        let mut message = serde_json::to_vec(self).expect("every key is a string");
        message.push(b'\n');
        message.extend_from_slice(bytes);
        message
    }
}

/// Shades in groups of eight: a byte with a bit for each that is not 0, and then those. Most of any
/// picture is empty, and a browser is slow to take in large messages.
pub fn packed(shades: &[u8]) -> Vec<u8> {
    let (groups, rest) = shades.as_chunks::<8>();
    let last = std::array::from_fn(|index| rest.get(index).copied().unwrap_or(0));
    // Writing every shade, and moving on only past those that count, avoids a branch that nothing predicts.
    let (mut bytes, mut end) = (vec![0; 9 * (groups.len() + 1)], 0);
    for group in groups.iter().chain([&last]) {
        let (start, mut mask) = (end, 0);
        end += 1;
        if *group != [0; 8] {
            for (bit, &shade) in group.iter().enumerate() {
                bytes[end] = shade;
                end += usize::from(shade != 0);
                mask |= u8::from(shade != 0) << bit;
            }
        }
        bytes[start] = mask;
    }
    bytes.truncate(end);
    bytes
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_shades_of_life_are_sent() {
        let shades = [[0; 8].as_slice(), &[7, 0, 0, 0, 0, 0, 0, 9], &[0, 5]].concat();
        assert_eq!(super::packed(&shades), [0, 0b1000_0001, 7, 9, 0b10, 5]);
    }
}
