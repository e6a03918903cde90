//! Reading a pattern, in whichever format it is.

use std::io::Read;
use std::str::FromStr;

use super::choose::{Plan, choose};
use super::draft::{Draft, Loaded};
use super::image::{pbm, png};
use super::input::lines::Lines;
use super::input::stream::Stream;
use super::kind::Format;
use super::options::ReadOptions;
use super::{by_line, table};
use crate::error::{Error, ErrorKind, Result};
use crate::pattern::Pattern;

/// An image's header, with any comments in it, has to show within this many bytes.
const IMAGE_HEADER_BYTES: usize = 1 << 16;

/// Reads a pattern in any [`Format`], gzipped or not, which it recognises by content.
///
/// It streams, and does its own buffering. Any usual encoding and line end will do, and so will a pattern
/// with a title, quoting or other text around it.
///
/// ```
/// use life_core::{Format, ReadOptions};
///
/// let loaded = life_core::read("> .O.\n> ..O\n> OOO\n".as_bytes(), &ReadOptions::default())?;
/// assert_eq!(loaded.format, Format::Plaintext);
/// assert_eq!(loaded.pattern.to_rle()?, "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn read(mut input: impl Read, options: &ReadOptions) -> Result<Loaded> {
    read_any(&mut input, options)
}

fn read_any(input: &mut dyn Read, options: &ReadOptions) -> Result<Loaded> {
    let mut stream = Stream::open(input)?;
    let outcome = read_stream(&mut stream, options);
    // A damaged stream yields nonsense before its checksum fails, and the damage is the cause to name.
    if outcome.as_ref().map_or_else(|error| error.kind() == ErrorKind::Invalid, |_| true) {
        stream.check_rest()?;
    }
    outcome
}

fn read_stream(stream: &mut Stream, options: &ReadOptions) -> Result<Loaded> {
    let mut draft = Draft::new(options);
    let (format, (cells, placement)) = match options.format.or(image_format(stream)?) {
        Some(Format::Pbm) => (Format::Pbm, pbm::read(stream, &mut draft)?),
        Some(Format::Png) => (Format::Png, png::read(stream, &mut draft)?),
        forced => {
            let mut lines = Lines::new(stream)?;
            let (plan, doubt) = choose(&lines, forced, draft.rule.states())?;
            doubt.into_iter().for_each(|doubt| draft.warn(doubt));
            let format = forced.unwrap_or(plan.format());
            match plan {
                Plan::Lines(layout) => (format, by_line::read(layout, &mut lines, &mut draft)?),
                Plan::Table(table) => (format, table::read(&table, &mut lines, &mut draft)?),
            }
        }
    };
    draft.finish(format, cells, placement)
}

fn image_format(stream: &mut Stream) -> Result<Option<Format>> {
    let start = stream.peek(IMAGE_HEADER_BYTES)?;
    Ok(if start.starts_with(png::SIGNATURE) {
        Some(Format::Png)
    } else {
        pbm::has_header(&start).then_some(Format::Pbm)
    })
}

impl Format {
    /// The format that [`read`] would take a file for, if any.
    ///
    /// Rows of cells are [`Plaintext`](Self::Plaintext) if they follow a `!` comment or use only `.` and
    /// `O`. Rows of other marks are [`Text`](Self::Text), and of numbers a [`Matrix`](Self::Matrix).
    pub fn detect(file: &[u8]) -> Option<Self> {
        let mut stream = Stream::open(file).ok()?;
        let image = image_format(&mut stream).ok()?;
        image.or_else(|| Some(choose(&Lines::new(&mut stream).ok()?, None, 2).ok()?.0.format()))
    }
}

/// Reads any format, as [`read`] does, and ignores its warnings.
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(read(text.as_bytes(), &ReadOptions::default())?.pattern)
    }
}
