//! The signs of the formats that are read line by line.

use std::borrow::Cow;

use super::input::characters::{after, excerpt, trim};
use super::input::pasted::is_prose;
use super::kind::Format;
use super::life10x::block_position;
use super::parser::{fields, is_integer};
use super::plaintext::{self, Picture, Style};
use super::sample::Sample;
use super::{apgcode, rle};
use crate::error::{Error, Result};

/// The format, and where the pattern starts. Above that, lines other than comments are a title.
pub(super) struct Layout {
    pub format: Format,
    pub line: u64,
    pub column: usize,
    pub style: Style,
}

impl Layout {
    pub fn at(sample: &Sample, format: Format) -> Self {
        Self { format, line: sample.number, column: 0, style: Style::default() }
    }
}

fn signature(line: &[u8]) -> Option<Format> {
    if let Some(version) = line.strip_prefix(b"#").and_then(|rest| after(trim(rest), "Life")) {
        return match trim(version) {
            [b'1', b'.' | b',', b'0', b'6', ..] => Some(Format::Life106),
            [] | [b'1', b'.' | b',', ..] => Some(Format::Life105),
            _ => None,
        };
    }
    match line {
        _ if after(line, "#MCell").is_some() => Some(Format::MCell),
        _ if after(line, "[M2]").is_some() => Some(Format::Macrocell),
        _ => rle::Header::parse(line).map(|_| Format::Rle),
    }
}

pub(super) fn by_signature<'a>(mut samples: impl Iterator<Item = Sample<'a>>) -> Option<Layout> {
    let mut layout = samples.find_map(|sample| Some(Layout::at(&sample, signature(sample.trimmed())?)))?;
    // Some RLE files start with the signature of the file that they were converted from.
    if layout.format != Format::Rle
        && let Some(first) = samples.find(Sample::has_content).filter(|first| first.number > layout.line)
        && layout.format != Format::MCell
        && rle::Header::parse(&first.text).is_some()
    {
        layout = Layout::at(&first, Format::Rle);
    }
    Some(layout)
}

/// A header that follows other words on its line, as in `Try this: x = 3, y = 3`.
pub(super) fn header_in_prose(samples: &[Sample]) -> Option<Layout> {
    samples.iter().enumerate().filter(|(_, sample)| sample.has_content()).find_map(|(index, sample)| {
        let (column, header) = rle::Header::find(&sample.text)?;
        let rest = trim(&sample.text[column + header.length..]);
        let next = samples[index + 1..].iter().find(|next| next.has_content());
        let body = if rest.is_empty() { next?.trimmed() } else { rest };
        rle::is_body([body]).then(|| Layout { column, ..Layout::at(sample, Format::Rle) })
    })
}

/// A whole body as one word of a sentence, as in `a glider is bo$2bo$3o! in RLE`.
pub(super) fn rle_in_prose(samples: &[Sample]) -> Option<Layout> {
    samples.iter().filter(|sample| sample.has_content()).find_map(|sample| {
        let before_end = &sample.text[..sample.text.iter().position(|&byte| byte == b'!')?];
        let column = before_end.iter().rposition(|byte| b" \t`\"'(:>]".contains(byte))? + 1;
        let (words, runs) = before_end.split_at(column);
        let is_whole = !words.contains(&b'$') && runs.contains(&b'$') && runs.contains(&b'o');
        (is_whole && rle::is_body([&sample.text[column..]]))
            .then(|| Layout { column, ..Layout::at(sample, Format::Rle) })
    })
}

/// A body of capitals that has no header, and perhaps no `$`. Only a rule tells `ABBA!` from a word: either the
/// caller's `has_states`, or one on a `#r` line.
pub(super) fn runs_of_states(samples: &[Sample], has_states: bool) -> Option<Layout> {
    let first = samples.iter().position(Sample::has_content)?;
    let has_rule = has_states || samples[..first].iter().any(|sample| sample.trimmed().starts_with(b"#r "));
    let mut lines = samples[first..].iter().filter(|sample| sample.has_content()).map(Sample::trimmed);
    // A title would be a short line that other lines follow.
    let is_body = |line: &[u8]| {
        rle::is_runs_of_states(rle::before_end(line)) && (line.contains(&b'!') || line.len() >= 60)
    };
    let has_end = lines.clone().any(|line| line.contains(&b'!'));
    (has_rule && has_end && lines.next().is_some_and(is_body))
        .then(|| Layout::at(&samples[first], Format::Rle))
}

pub(super) fn by_cells(samples: &[Sample]) -> Option<Layout> {
    let content: Vec<_> = samples.iter().filter(|sample| sample.has_content()).collect();
    let is_axes = |line: &[u8]| fields(line).map(<[u8]>::to_ascii_lowercase).eq([b"x", b"y"]);
    let listed = &content[usize::from(content.first().is_some_and(|first| is_axes(first.trimmed())))..];
    let is_pair =
        |line: &[u8]| count_integers(line) == 2 && (listed.len() < content.len() || !line.contains(&b','));
    if listed.iter().all(|sample| is_pair(&sample.text))
        && let Some(first) = listed.first()
    {
        return Some(Layout::at(first, Format::Life106));
    }
    let is_leaf = |line: &[u8]| line.ends_with(b"$") && line.iter().all(|byte| b".*$".contains(byte));
    if content.first().is_some_and(|first| is_leaf(first.trimmed()))
        && content.iter().any(|sample| count_integers(&sample.text) == 5)
    {
        return Some(Layout::at(content[0], Format::Macrocell));
    }
    let text = content.iter().enumerate().find_map(|(index, sample)| {
        let line = sample.trimmed();
        let is_rle = rle::is_body(content[index..].iter().map(|sample| sample.trimmed()).take(100))
            && (index == 0 || line.contains(&b'$') || line.len() > 40 || line.iter().any(u8::is_ascii_digit));
        let is_damaged_rle = is_mostly_runs(line);
        let format = if apgcode::is_code(line) { Format::Apgcode } else { Format::Rle };
        (is_rle || is_damaged_rle || format == Format::Apgcode).then(|| Layout::at(sample, format))
    });
    let picture = plaintext::find(samples);
    match (text, picture.map(|Picture { format, line, style }| Layout { format, line, column: 0, style })) {
        (Some(text), Some(picture))
            if picture.line < text.line && plaintext::precedes(samples, text.line) =>
        {
            Some(picture)
        }
        (None, Some(picture)) if has_blocks(samples) && !picture.style.has_counts => {
            Some(Layout { format: Format::Life105, style: block_style(samples), ..picture })
        }
        (text, picture) => text.or(picture),
    }
}

/// Blocks are drawn in dots, and only where there is none are blanks the dead cells.
pub(super) fn block_style(samples: &[Sample]) -> Style {
    let rows: Vec<_> = samples
        .iter()
        .filter(|sample| sample.has_content())
        .filter(|sample| matches!(sample.trimmed(), [b'.' | b'*' | b'O' | b'o', ..]))
        .collect();
    let indent = |row: &Sample| row.text.iter().take_while(|&&byte| byte == b' ').count();
    let has_blanks = rows.iter().any(|row| indent(row) != indent(rows[0]) || row.trimmed().contains(&b' '));
    Style {
        blanks_are_cells: has_blanks && !rows.iter().any(|row| row.text.contains(&b'.')),
        ..Style::default()
    }
}

/// Whether there is a `#P` line, as in Life 1.05.
pub(super) fn has_blocks(samples: &[Sample]) -> bool {
    let is_position = |text: &[u8]| !text.iter().any(u8::is_ascii_alphabetic);
    samples.iter().any(|sample| block_position(sample.trimmed()).is_some_and(is_position))
}

/// A line of RLE with a fault in it must not pass for a title.
fn is_mostly_runs(line: &[u8]) -> bool {
    let runs = line.iter().filter(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$')).count();
    let is_too_long_for_a_word = line.contains(&b'$') || line.len() > 20;
    line.contains(&b'b') && is_too_long_for_a_word && 4 * runs >= 3 * line.len()
}

/// The last resort, when nothing in the head is clearly cells.
pub(super) fn without_cells(samples: &[Sample], is_whole: bool) -> Result<Layout> {
    let first = samples.iter().find(|sample| !sample.trimmed().is_empty());
    let content = samples.iter().find(|sample| sample.has_content());
    let after_all = Sample { number: samples.last().map_or(1, |last| last.number), text: Cow::default() };
    match (first, content) {
        (Some(first), _) if after(first.trimmed(), "<!doctype html").is_some() => {
            Err(Error::invalid("this is not a pattern but an HTML page").at_line(first.number))
        }
        (Some(first), Some(content))
            if first.is_comment() && !is_prose(&content.text) && content.text.contains(&b'$') =>
        {
            Ok(Layout::at(content, Format::Rle))
        }
        (_, Some(content)) => Err(not_a_pattern(&excerpt(&content.text)).at_line(content.number)),
        _ if !is_whole => Ok(Layout::at(&after_all, Format::Rle)),
        (Some(_), None) => Err(Error::invalid("this is not a pattern: it is empty but for comments")),
        (None, None) => Err(Error::invalid("this is not a pattern: it is empty")),
    }
}

pub(super) fn not_a_pattern(excerpt: &str) -> Error {
    Error::invalid(format!("this is not a Life pattern: {excerpt} is not recognised as any format"))
}

/// The number of integers on a line that has nothing else, or else 0.
fn count_integers(line: &[u8]) -> usize {
    if fields(line).all(is_integer) { fields(line).count() } else { 0 }
}

/// Whether a line can only be the start of a pattern.
pub(super) fn starts_pattern(line: &[u8]) -> bool {
    match signature(line) {
        Some(Format::Rle) => rle::Header::find(line).is_some(),
        Some(_) => true,
        None => apgcode::is_code(trim(line)),
    }
}

/// Whether a line holds cells in any format.
pub(super) fn has_cells(line: &[u8]) -> bool {
    let line = trim(line);
    matches!(count_integers(line), 2 | 5) || rle::is_body([line]) || plaintext::has_live_cells(line)
}
