//! Picks a format from the first lines of a file.
//!
//! A signature or an RLE header settles it, wherever it stands. Without one, the first line that is no remark does.

use life_model::error::{Error, ReadOption, Result};

use super::detect::{self, Layout};
use super::draft::Draft;
use super::input::characters::{after, excerpt, plain, trim};
use super::input::line_ends::split_lines;
use super::input::lines::Lines;
use super::input::pasted::unwrap;
use super::input::rule_file;
use super::kind::Format;
use super::parser::not_a_pattern;
use super::remarks::stated_rule;
use super::sample::Sample;
use super::{grid, rle, script, table, xlife};

/// How other kinds of file start, with what to say of them.
const OTHER_FILES: [(&[u8], &str); 10] = [
    (b"PK\x03\x04", "a zip archive or an office document; take the pattern out of it first"),
    (b"\x1f\x8b", "a gzip file inside another; unpack it first"),
    (b"\xfd7zXZ", "an xz file; unpack it first"),
    (b"\x28\xb5\x2f\xfd", "a zstd file; unpack it first"),
    (b"BZh9", "a bzip2 file; unpack it first"),
    (b"\x93NUMPY", "a NumPy .npy file; save the array with savetxt"),
    (b"GIF8", "a GIF image; save it as PNG in two colours"),
    (b"\xff\xd8\xff", "a JPEG image; save it as PNG in two colours"),
    (b"%PDF", "a PDF document"),
    (b"{\\rtf", "rich text; save it as plain text"),
];

/// The lines that are held at once. Only a head of very short lines has more, and they would outweigh it.
const MOST_SAMPLES: usize = 1 << 16;

/// How to read a file.
pub(super) enum Plan {
    Lines(Layout),
    /// JSON, or brackets like it, from this line on.
    Brackets(u64),
}

pub(super) fn choose(lines: &Lines, draft: &mut Draft) -> Result<Plan> {
    let (head, named) = (Head::new(lines)?, draft.named_format);
    let suits = |layout: &Layout| {
        named.is_none_or(|named| named == layout.format || is_life10x(named) && is_life10x(layout.format))
    };
    let (signed, half_signed) = match head.signed() {
        Some((layout, true)) => (Some(layout), None),
        other => (None, other.map(|(layout, _)| layout)),
    };
    // Only Life 1.05 can be Xlife's. Above another format's header, `#B 3/S23` is a comment.
    if named.or(signed.as_ref().map(|layout| layout.format)).is_none_or(is_life10x) {
        head.lines()
            .try_for_each(|(number, line)| xlife::refuse_parts(line).map_err(|e| e.at_line(number)))?;
    }
    if named.is_none() {
        // What follows a whole pattern is commentary, whatever it says.
        head.refuse_code(signed.as_ref().map_or(u64::MAX, |layout| layout.line))?;
    }
    if let Some(layout) = signed.filter(suits) {
        return Ok(Plan::Lines(layout));
    }
    let samples = head.first_samples();
    head.refuse_other_text(&samples)?;
    // A pattern with no header has no other place for its rule.
    // Plaintext is written with its comments whatever its rule, so there they say nothing.
    let stated = samples.iter().find_map(|sample| Some((stated_rule(&sample.text)?, sample.number)));
    if let Some((rule, line)) =
        stated.filter(|_| !draft.rule.is_stated() && !head.text.starts_with(b"!Name:"))
    {
        draft.rule.state_rule(&rule, line);
    }
    draft.column_names = samples.iter().find_map(|sample| table::axes(&sample.text)).unwrap_or_default();
    if let Some(line) = table::find_brackets(&samples, draft) {
        return Ok(Plan::Brackets(line));
    }
    if let Some(layout) = half_signed.filter(suits) {
        return Ok(Plan::Lines(layout));
    }
    let unsigned =
        || detect::by_first_cells(&samples, draft.rule.states()).filter(|_| draft.symbols.is_none());
    if let Some(layout) = detect::header_in_prose(&samples).or_else(unsigned).filter(suits) {
        return Ok(Plan::Lines(layout));
    }
    let is_grid =
        |format| matches!(format, Format::Plaintext | Format::Text | Format::Matrix | Format::Life106);
    // Comments that fill the whole head can look like rows of `#` and a letter.
    let is_all_tagged = samples.iter().all(|sample| matches!(sample.trimmed(), [b'#', b'A'..=b'Z', ..]));
    let grid =
        if named.is_none_or(is_grid) && !is_all_tagged { grid::find(&samples, draft) } else { Ok(None) };
    match (grid, detect::rle_in_prose(&samples).filter(suits)) {
        (Ok(Some(layout)), _) | (_, Some(layout)) => Ok(Plan::Lines(layout)),
        (Err(error), None) => Err(error),
        (Ok(None), None) => head.without_cells(&samples, named).map(Plan::Lines),
    }
}

fn is_life10x(format: Format) -> bool {
    matches!(format, Format::Life105 | Format::Life106)
}

/// The start of a file.
struct Head<'a> {
    text: &'a [u8],
    is_whole: bool,
}

impl<'a> Head<'a> {
    fn new(lines: &'a Lines) -> Result<Self> {
        let text = rule_file::above(lines.head());
        let is_whole = lines.is_exhausted() || text.len() < lines.head().len();
        if let Some((_, what)) = OTHER_FILES.iter().find(|(magic, _)| text.starts_with(magic)) {
            return Err(Error::invalid(format!("this is not a pattern but {what}")));
        }
        // The last line of a partial head is cut, and its stump could be taken for something else.
        let last_end = memchr::memrchr2(b'\n', b'\r', text).filter(|&end| !is_whole && 2 * end > text.len());
        Ok(Self { text: &text[..last_end.unwrap_or(text.len())], is_whole })
    }

    fn lines(&self) -> impl Iterator<Item = (u64, &'a [u8])> + use<'a> {
        (1..).zip(split_lines(self.text))
    }

    fn samples(&self) -> impl Iterator<Item = Sample<'a>> + use<'a> {
        self.lines().filter_map(|(number, raw)| Some(Sample { number, raw, text: plain(unwrap(raw).text?) }))
    }

    fn first_samples(&self) -> Vec<Sample<'a>> {
        self.samples().take(MOST_SAMPLES).collect()
    }

    /// The layout that a signature or a header gives, and whether that is whole. A header with one size is not.
    fn signed(&self) -> Option<(Layout, bool)> {
        let layout = detect::by_signature(self.samples())?;
        let header = self.samples().find(|sample| sample.number == layout.line)?;
        let is_whole = layout.format != Format::Rle || rle::Header::find(&header.text).is_some();
        // MATLAB prints `X =` above a matrix.
        (is_whole || !header.trimmed().ends_with(b" =")).then_some((layout, is_whole))
    }

    /// Refuses a script, if a line of code stands above line `end`.
    fn refuse_code(&self, end: u64) -> Result<()> {
        match self.lines().take_while(|&(number, _)| number < end).find(|(_, line)| script::is_code(trim(line))) {
            Some((number, line)) => Err(Error::invalid(format!(
                "this is not a Life pattern but a script, as {} shows; to take cells out of it, name their format with ",
                excerpt(line)
            )).naming(ReadOption::Format(None), "")
            .at_line(number)),
            None => Ok(()),
        }
    }

    /// Refuses a binary file, and a `.rule` file or the bare `.table` or `.tree` of old.
    fn refuse_other_text(&self, samples: &[Sample]) -> Result<()> {
        if trim(self.text).contains(&0) || self.text.starts_with(&[0]) {
            return Err(Error::invalid(
                "this is not a pattern but a binary file; if it is text, save it in the encoding UTF-8",
            ));
        }
        let is_rule = |line: &[u8]| {
            ["@RULE", "@TABLE", "@TREE", "n_states:", "num_states="]
                .iter()
                .any(|start| after(line, start).is_some())
        };
        match samples.iter().find(|sample| sample.has_content()).filter(|first| is_rule(first.trimmed())) {
            Some(first) => Err(Error::invalid(
                "this is not a Life pattern but a rule file; to run a pattern under it, name it with ",
            )
            .naming(ReadOption::Rule, "")
            .at_line(first.number)),
            None => Ok(()),
        }
    }

    /// The last resort, when nothing in the head is clearly cells. A `named` format's own reader says what is wrong.
    fn without_cells(&self, samples: &[Sample], named: Option<Format>) -> Result<Layout> {
        let first = self.lines().find(|(_, line)| !trim(line).is_empty());
        match (first, samples.iter().find(|sample| sample.has_content()), named) {
            (Some((number, line)), ..) if after(trim(line), "<!doctype html").is_some() => {
                Err(Error::invalid("this is not a pattern but an HTML page").at_line(number))
            }
            (_, Some(content), Some(format)) if format != Format::Matrix => {
                Ok(Layout::at(content.number, format))
            }
            (_, Some(content), _) => Err(not_a_pattern(content.raw, content.number)),
            // The comments go on past the head.
            _ if !self.is_whole || samples.len() == MOST_SAMPLES => Ok(Layout::at(1, Format::Rle)),
            (Some(_), ..) => Err(Error::invalid("this is not a pattern: it is empty but for comments")),
            (None, ..) => Err(Error::invalid("this is not a pattern: it is empty")),
        }
    }
}
