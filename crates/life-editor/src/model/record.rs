//! The form in which a browser stores the user's work. Every later version must read it.
//!
//! It is a line of JSON, which is a [`Record`], and then the macrocell text of each of its patterns.

use anyhow::{Context, Result, ensure};
use life_core::{Int, Pattern};
use serde::{Deserialize, Serialize};

use super::portable::{Portable, pattern_from_text};

pub const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    pub version: u32,
    /// The generation on screen.
    pub generation: Portable<Int>,
    /// The end of the timeline.
    pub latest: Portable<Int>,
    pub file_name: Option<String>,
    /// The pattern as opened and as left by each later edit, by rising generation.
    pub patterns: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
pub struct Entry {
    /// The length of its text.
    pub bytes: usize,
    #[serde(flatten)]
    pub standing: Standing,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    /// Whether no file can bring it back.
    pub unsaved: bool,
    /// Whether Reset has taken it out of the history.
    pub set_aside: bool,
}

impl Record {
    pub fn write(&self, texts: &[&str]) -> Result<Vec<u8>> {
        Ok((serde_json::to_string(self)? + "\n" + &texts.concat()).into_bytes())
    }

    /// There is at least one pattern.
    pub fn read(bytes: &[u8]) -> Result<(Self, Vec<(Pattern, Standing)>)> {
        const DAMAGED: &str = "it is damaged";
        let (line, mut texts) =
            bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').context(DAMAGED)? + 1);
        let header: serde_json::Value = serde_json::from_slice(line).context(DAMAGED)?;
        ensure!(header["version"].as_u64() <= Some(VERSION.into()), "a newer version of this page stored it");
        let record: Self = serde_json::from_value(header).context(DAMAGED)?;
        let mut patterns = Vec::new();
        for entry in &record.patterns {
            patterns
                .push((pattern_from_text(texts.split_off(..entry.bytes).context(DAMAGED)?)?, entry.standing));
        }
        let is_in_order = patterns.is_sorted_by(|a, b| a.0.generation() < b.0.generation());
        ensure!(!patterns.is_empty() && is_in_order, DAMAGED);
        Ok((record, patterns))
    }
}
