//! Patterns and numbers in a form that can leave this memory: for a helper, or for a browser's storage.

use anyhow::Result;
use life_core::files::{Format, ReadOptions};
use life_core::{Int, Pattern, Rect};
use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::buffer::LimitedBuffer;

const MAX_PATTERN_BYTES: usize = 64 << 20;

/// Macrocell, since it holds any pattern whole.
pub fn pattern_to_text(pattern: &Pattern) -> Result<String> {
    let mut text = LimitedBuffer::new(MAX_PATTERN_BYTES);
    life_core::files::write(pattern, Format::Macrocell, &mut text)?;
    Ok(String::from_utf8(text.into_bytes())?)
}

pub fn pattern_from_text(text: &[u8]) -> Result<Pattern> {
    let options = ReadOptions { format: Some(Format::Macrocell), ..Default::default() };
    Ok(life_core::files::read(text, &options)?.pattern)
}

/// Gives serde a type of `life-core`.
#[derive(Clone, PartialEq)]
pub struct Portable<T>(pub T);

impl Serialize for Portable<Pattern> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        pattern_to_text(&self.0).map_err(S::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Portable<Pattern> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        pattern_from_text(String::deserialize(deserializer)?.as_bytes()).map(Self).map_err(D::Error::custom)
    }
}

impl Serialize for Portable<Int> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.to_string().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Portable<Int> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map(Self).map_err(D::Error::custom)
    }
}

impl Serialize for Portable<Rect> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Rect { x, y, width, height } = self.0.clone();
        [x, y, width, height].map(Portable).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Portable<Rect> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let [x, y, width, height] = <[Portable<Int>; 4]>::deserialize(deserializer)?.map(|number| number.0);
        Ok(Self(Rect { x, y, width, height }))
    }
}
