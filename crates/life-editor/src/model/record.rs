//! The form in which a browser stores the user's work. Every later version must read it.
//!
//! It is a line of JSON, which is a [`Record`], and then the macrocell text of each of its patterns and of any
//! floating cells. Version 1 has no floating cells.

use anyhow::{Context, Result, ensure};
use life_core::{Int, Pattern, Rect};
use serde::{Deserialize, Serialize};

use super::floating::Floating;
use super::portable::{Portable, pattern_from_text, pattern_to_text};
use crate::command::PasteMode;

pub const VERSION: u32 = 2;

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
    pub floating: Option<FloatingEntry>,
}

/// The patterns of a record.
pub struct Contents {
    /// There is at least one.
    pub origins: Vec<(Pattern, Standing)>,
    pub floating: Option<Floating>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FloatingEntry {
    /// The length of the cells' text.
    bytes: usize,
    /// For lifted cells, that of the text of what is left, which follows.
    rest_bytes: Option<usize>,
    area: Portable<Rect>,
    mode: PasteMode,
}

impl FloatingEntry {
    /// Also returns its texts.
    pub fn new(Floating { cells, area, rest, mode, .. }: &Floating) -> Result<(Self, String)> {
        // They may lie off their grid.
        let cells = pattern_to_text(&cells.clone().with_rule(cells.rule().clone().with_grid_of("")?))?;
        let rest = rest.as_ref().map(pattern_to_text).transpose()?;
        let (bytes, rest_bytes) = (cells.len(), rest.as_ref().map(String::len));
        Ok((
            Self { bytes, rest_bytes, area: Portable(area.clone()), mode: *mode },
            cells + &rest.unwrap_or_default(),
        ))
    }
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

    pub fn read(bytes: &[u8]) -> Result<(Self, Contents)> {
        const DAMAGED: &str = "it is damaged";
        let (line, mut texts) =
            bytes.split_at(bytes.iter().position(|&byte| byte == b'\n').context(DAMAGED)? + 1);
        let header: serde_json::Value = serde_json::from_slice(line).context(DAMAGED)?;
        ensure!(header["version"].as_u64() <= Some(VERSION.into()), "a newer version of this page stored it");
        let record: Self = serde_json::from_value(header).context(DAMAGED)?;
        let mut next = |bytes: usize| pattern_from_text(texts.split_off(..bytes).context(DAMAGED)?);
        let origins = record.patterns.iter().map(|entry| Ok((next(entry.bytes)?, entry.standing)));
        let origins = origins.collect::<Result<Vec<_>>>()?;
        ensure!(
            !origins.is_empty() && origins.is_sorted_by(|a, b| a.0.generation() < b.0.generation()),
            DAMAGED
        );
        let mut floating = None;
        if let Some(FloatingEntry { bytes, rest_bytes, area, mode }) = &record.floating {
            let (cells, rest) = (next(*bytes)?, rest_bytes.map(next).transpose()?);
            floating = Some(Floating { grip: None, rest, mode: *mode, ..Floating::new(cells, &area.0) });
        }
        Ok((record, Contents { origins, floating }))
    }
}
