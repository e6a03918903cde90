//! Patterns and numbers in a form that can leave this memory: for a helper, or for a browser's storage.

use anyhow::Result;
use life_core::files::{Format, ReadOptions};
use life_core::{Int, Pattern, Rect};
use serde::de::Error as _;
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::buffer::LimitedBuffer;

const MAX_PATTERN_BYTES: usize = 64 << 20;
/// A pattern that takes less memory is quick to write in any way.
const LARGE_BYTES: u64 = 256 << 10;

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

/// A pattern is its macrocell text, and then perhaps its [`Rows`]. Those are for a helper, and are never stored.
impl Serialize for Portable<Pattern> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = Rows::of(&self.0);
        let rest = rows.as_ref().map_or(Ok(self.0.clone()), |rows| self.0.cleared(&rows.area.0));
        let text = pattern_to_text(&rest.map_err(S::Error::custom)?).map_err(S::Error::custom)?;
        (text, rows).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Portable<Pattern> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (text, rows) = <(String, Option<Rows>)>::deserialize(deserializer)?;
        let rest = pattern_from_text(text.as_bytes());
        rest.and_then(|rest| rows.map_or(Ok(rest.clone()), |rows| rows.added_to(&rest)))
            .map(Self)
            .map_err(D::Error::custom)
    }
}

/// The state of each cell of a large, crowded pattern. Keys wait while a pattern is written, and this is far quicker than
/// macrocell. The states go as a string, which serde copies whole.
#[derive(Serialize, Deserialize)]
struct Rows {
    area: Portable<Rect>,
    states: String,
}

impl Rows {
    fn of(pattern: &Pattern) -> Option<Self> {
        let (area, memory) = (pattern.bounds()?, pattern.memory());
        let is_crowded = &area.width * &area.height <= Int::from((16 * memory).min(MAX_PATTERN_BYTES as u64));
        let states = (memory >= LARGE_BYTES && is_crowded).then(|| pattern.to_rows(&area))?.ok()?;
        Some(Self { states: String::from_utf8(states).ok()?, area: Portable(area) })
    }

    fn added_to(self, rest: &Pattern) -> Result<Pattern> {
        let Rect { x, y, width, .. } = self.area.0;
        let cells = Pattern::from_rows(
            rest.rule().clone(),
            width.to_u64().unwrap_or(0) as usize,
            self.states.as_bytes(),
        )?;
        Ok(rest.union(&cells.translated(x, y))?)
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

#[cfg(test)]
mod tests {
    use life_core::soups::Soup;

    use super::*;

    #[test]
    fn a_crowded_pattern_arrives_whole_as_rows() {
        let soup =
            Soup::new(1500, 1501).pattern().unwrap().translated(70, -9).with_generation(5).with_name("Mine");
        let soup = soup.with_rule("LifeHistory:T2000,2000".parse().unwrap()).with_state(3, 4, 6).unwrap();
        assert!(Rows::of(&soup).is_some());
        let bytes = postcard::to_allocvec(&Portable(soup.clone())).unwrap();
        let Portable::<Pattern>(arrived) = postcard::from_bytes(&bytes).unwrap();
        assert!(arrived.to_rle().unwrap() == soup.to_rle().unwrap());
    }
}
