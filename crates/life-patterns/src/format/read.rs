//! Reading patterns, in whichever format they are.

use std::io::Read;
use std::str::FromStr;

use life_model::error::{Error, ErrorKind, Result};
use life_model::rule::Rule;

use super::choose::{Plan, choose};
use super::detect::Layout;
use super::draft::{Draft, Loaded, RawCells};
use super::image::{pbm, png};
use super::input::lines::Lines;
use super::input::stream::Stream;
use super::kind::Format;
use super::options::ReadOptions;
use super::{by_line, plaintext, table};
use crate::pattern::Pattern;

/// An image's header, with any comments in it, has to show within this many bytes.
const IMAGE_HEADER_BYTES: usize = 1 << 16;

/// Reads a pattern in any [`Format`], gzipped or not, which it recognises by content.
///
/// It does its own buffering. Any usual encoding and line end will do, and so will a pattern with a title, quoting or
/// other text around it. Of several patterns it reads the first, with a warning.
///
/// ```
/// use life_core::files::{Format, ReadOptions};
///
/// let loaded = life_core::files::read("> .O.\n> ..O\n> OOO\n".as_bytes(), &ReadOptions::default())?;
/// assert_eq!(loaded.format, Format::Plaintext);
/// assert_eq!(loaded.pattern.to_rle()?, "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn read(mut input: impl Read, options: &ReadOptions) -> Result<Loaded> {
    let mut patterns = Patterns::new(Box::new(&mut input), options, false);
    patterns.next().expect("there is a first pattern, or an error")
}

/// Reads each pattern of a stream in turn, as far as the first error. Input that is blank has none.
///
/// A pattern after the first starts at its header or signature, or is bare RLE or an apgcode. The `#` lines above it are
/// its own. It may name a rule that an earlier one has defined.
///
/// ```
/// let stream = "x = 3, y = 1\n3o!\nFound in 1970.\n#N Block\n2o$2o!\n".as_bytes();
/// let patterns: Vec<_> = life_core::files::read_all(stream, &Default::default()).collect::<Result<_, _>>()?;
/// assert_eq!(patterns[1].pattern.name(), Some("Block"));
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn read_all<'a, R: Read + 'a>(
    input: R,
    options: &ReadOptions,
) -> impl Iterator<Item = Result<Loaded>> + use<'a, R> {
    Patterns::new(Box::new(input), options, true)
}

struct Patterns<'a> {
    place: Place<'a>,
    options: ReadOptions,
    expects_many: bool,
    /// The last rule that had a file, for later patterns to name.
    defined: Option<Rule>,
}

enum Place<'a> {
    Start(Box<dyn Read + 'a>),
    Before(Lines<'a>, Box<Layout>),
    End,
}

impl<'a> Patterns<'a> {
    fn new(input: Box<dyn Read + 'a>, options: &ReadOptions, expects_many: bool) -> Self {
        Self { place: Place::Start(input), options: options.clone(), expects_many, defined: None }
    }

    fn read_next(&mut self) -> Result<Option<Loaded>> {
        let mut draft = Draft::new(&self.options);
        draft.expects_many = self.expects_many;
        draft.rule.known.extend(self.defined.clone());
        let (mut lines, layout) = match std::mem::replace(&mut self.place, Place::End) {
            Place::End => return Ok(None),
            Place::Before(lines, layout) => (lines, Some(*layout)),
            Place::Start(input) => {
                draft.symbols.as_deref().map(plaintext::check_symbols).transpose()?;
                let mut stream = Stream::open(input)?;
                if let Some(format) = image_format(&mut stream, self.options.format)? {
                    let read = if format == Format::Png { png::read } else { pbm::read };
                    let outcome = read(&mut stream, &mut draft)
                        .and_then(|(cells, at)| draft.finish((format, cells, at)));
                    return checked(outcome, &mut stream).map(Some);
                }
                (Lines::new(stream)?, None)
            }
        };
        if self.expects_many
            && layout.is_none()
            && lines.is_exhausted()
            && lines.head().trim_ascii().is_empty()
        {
            return Ok(None);
        }
        let mut next = None;
        let outcome = read_text(layout.map(Plan::Lines), &mut lines, &mut draft, &mut next)
            .and_then(|found| draft.finish(found));
        match (outcome, next) {
            (Ok(loaded), Some(next)) => {
                let rule = loaded.pattern.rule();
                self.defined = rule.file_text().map(|_| rule.clone()).or(self.defined.take());
                self.place = Place::Before(lines, Box::new(next));
                Ok(Some(loaded))
            }
            (outcome, _) => checked(outcome, lines.stream()).map(Some),
        }
    }
}

impl Iterator for Patterns<'_> {
    type Item = Result<Loaded>;

    fn next(&mut self) -> Option<Result<Loaded>> {
        self.read_next().transpose()
    }
}

/// A damaged stream yields nonsense before its checksum fails, and the damage is the cause to name.
fn checked(outcome: Result<Loaded>, stream: &mut Stream) -> Result<Loaded> {
    if outcome.as_ref().map_or_else(|error| error.kind() == ErrorKind::Invalid, |_| true) {
        stream.check_rest()?;
    }
    outcome
}

/// `next` gets the layout of a further pattern, if the draft expects one.
fn read_text(
    plan: Option<Plan>,
    lines: &mut Lines,
    draft: &mut Draft,
    next: &mut Option<Layout>,
) -> Result<RawCells> {
    let layout = match plan.map_or_else(|| choose(lines, draft), Ok)? {
        Plan::Lines(layout) => layout,
        Plan::Brackets(line) => return table::read_brackets(line, lines, draft, read_string),
    };
    let (format, (cells, placement, further)) = (layout.format, by_line::read(layout, lines, draft)?);
    match further {
        Some(further) if !draft.expects_many => draft.skip_other_patterns(further.line),
        further => *next = further,
    }
    Ok((format, cells, placement))
}

/// Reads a pattern's text that stands in JSON.
fn read_string(text: &str, draft: &mut Draft) -> Result<RawCells> {
    let mut lines = Lines::new(Stream::open(text.as_bytes())?)?;
    let Plan::Lines(layout) = choose(&lines, draft)? else {
        return Err(Error::invalid(
            "the pattern is JSON inside a string; save it without the quotation marks",
        ));
    };
    draft.expects_many = false;
    read_text(Some(Plan::Lines(layout)), &mut lines, draft, &mut None)
}

fn image_format(stream: &mut Stream, named: Option<Format>) -> Result<Option<Format>> {
    let start = stream.peek(IMAGE_HEADER_BYTES)?;
    let found = start.starts_with(png::SIGNATURE).then_some(Format::Png);
    let format = named.or(found).or_else(|| pbm::has_header(&start).then_some(Format::Pbm));
    Ok(format.filter(|format| matches!(format, Format::Png | Format::Pbm)))
}

impl Format {
    /// The format that [`read`] would take a file for, if any.
    ///
    /// Rows of cells are [`Plaintext`](Self::Plaintext) if they follow a `!` comment or use only `.` and
    /// `O`. Rows of other marks are [`Text`](Self::Text), and of numbers a [`Matrix`](Self::Matrix).
    pub fn detect(file: &[u8]) -> Option<Self> {
        let (mut stream, options) = (Stream::open(file).ok()?, ReadOptions::default());
        image_format(&mut stream, None).ok()?.or_else(|| {
            match choose(&Lines::new(stream).ok()?, &mut Draft::new(&options)).ok()? {
                Plan::Lines(layout) => Some(layout.format),
                Plan::Brackets(_) => Some(read(file, &options).ok()?.format),
            }
        })
    }
}

/// Reads any format, as [`read`] does, and ignores its warnings.
impl FromStr for Pattern {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(read(text.as_bytes(), &ReadOptions::default())?.pattern)
    }
}
