//! The signs of the formats that have a syntax of their own, and so need no guessing at.

use super::input::characters::{after, trim};
use super::kind::Format;
use super::life10x::block_position;
use super::parser::{fields, is_integer};
use super::plaintext::Style;
use super::remarks::is_title;
use super::sample::Sample;
use super::table::{Meaning, Sheet};
use super::{apgcode, rle};

/// The format, and where the pattern starts. Above that, lines other than comments are a title.
pub(super) struct Layout {
    pub format: Format,
    pub line: u64,
    pub column: usize,
    /// Whether a signature or a header says what the pattern is. Otherwise no other cells may stand around it.
    pub is_signed: bool,
    /// Whether lines such as `+---+` are no cells.
    pub has_borders: bool,
    pub style: Style,
    /// How its lines make a table, if they do.
    pub sheet: Option<Box<(Sheet, Meaning)>>,
}

impl Layout {
    pub fn at(line: u64, format: Format) -> Self {
        let style = Style::default();
        Self { format, line, column: 0, is_signed: false, has_borders: false, style, sheet: None }
    }

    fn signed(line: u64, format: Format) -> Self {
        Self { is_signed: true, ..Self::at(line, format) }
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

/// The first signature, or RLE header even if it is not whole, unless a pattern with none stands above it.
pub(super) fn by_signature<'a>(samples: impl Iterator<Item = Sample<'a>>) -> Option<Layout> {
    let mut samples = samples.take_while(|sample| !rle::starts_body(sample.trimmed()));
    let layout =
        samples.find_map(|sample| Some(Layout::signed(sample.number, signature(sample.trimmed())?)))?;
    // Some RLE files start with the signature of the file that they were converted from.
    let header = matches!(layout.format, Format::Life105 | Format::Life106 | Format::Macrocell)
        .then(|| samples.find(Sample::has_content).filter(|first| rle::Header::parse(&first.text).is_some()));
    Some(header.flatten().map_or(layout, |header| Layout::signed(header.number, Format::Rle)))
}

/// The pattern that this line starts, below another.
pub(super) fn next_pattern(line: &[u8], number: u64) -> Option<Layout> {
    match signature(line) {
        Some(Format::Rle) => rle::Header::find(line).map(|_| Layout::signed(number, Format::Rle)),
        Some(format) => Some(Layout::signed(number, format)),
        None if line.starts_with(b"!Name:") => {
            Some(Layout { style: Style::plaintext(), ..Layout::at(number, Format::Plaintext) })
        }
        None if apgcode::is_code(line) => Some(Layout::at(number, Format::Apgcode)),
        None => (rle::is_body([line]) || rle::is_like_runs(line)).then(|| Layout::at(number, Format::Rle)),
    }
}

/// A header that follows other words on its line, as in `Try this: x = 3, y = 3`.
pub(super) fn header_in_prose(samples: &[Sample]) -> Option<Layout> {
    let content = || samples.iter().filter(|sample| sample.has_content());
    let mut above_cells = content().take_while(|sample| !rle::starts_body(sample.trimmed()));
    let (sample, (column, header)) =
        above_cells.find_map(|sample| Some((sample, rle::Header::find(&sample.text)?)))?;
    let rest = trim(&sample.text[column + header.length..]);
    let body =
        if rest.is_empty() { content().find(|next| next.number > sample.number)?.trimmed() } else { rest };
    rle::is_body([body]).then(|| Layout { column, ..Layout::signed(sample.number, Format::Rle) })
}

/// A whole body as one word of a sentence, as in `a glider is bo$2bo$3o! in RLE`.
pub(super) fn rle_in_prose(samples: &[Sample]) -> Option<Layout> {
    samples.iter().filter(|sample| sample.has_content()).find_map(|sample| {
        let before_end = &sample.text[..sample.text.iter().position(|&byte| byte == b'!')?];
        let column = before_end.iter().rposition(|byte| b" \t`\"'(:>]".contains(byte))? + 1;
        let (words, runs) = before_end.split_at(column);
        let is_whole = !words.contains(&b'$') && runs.contains(&b'$') && runs.contains(&b'o');
        (is_whole && rle::is_body([&sample.text[column..]]))
            .then(|| Layout { column, ..Layout::at(sample.number, Format::Rle) })
    })
}

/// RLE, macrocell or Life 1.05 without its first line, or an apgcode. `states` counts those of the caller's rule.
pub(super) fn by_first_cells(samples: &[Sample], states: u16) -> Option<Layout> {
    // Only a rule tells `ABBA!` from a word.
    let has_rule = states > 2 || samples.iter().any(|sample| sample.trimmed().starts_with(b"#r "));
    let is_states =
        |line: &[u8]| has_rule && rle::is_runs_of_states(rle::before_end(line)) && line.contains(&b'!');
    let is_cells = |line: &[u8]| {
        is_states(line) || rle::is_body([line]) || apgcode::is_code(line) || !is_title(line, states)
    };
    let mut content =
        samples.iter().filter(|sample| sample.has_content()).skip_while(|s| !is_cells(s.trimmed()));
    let lines = content.clone().map(Sample::trimmed);
    let first = content.next()?;
    let (line, mut layout) = (first.trimmed(), Layout::at(first.number, Format::Rle));
    let is_node = |line: &[u8]| fields(line).all(is_integer) && fields(line).count() == 5;
    let is_position =
        |text: &[u8]| !text.iter().any(u8::is_ascii_alphabetic) && text.iter().any(u8::is_ascii_digit);
    let is_block = |sample: &Sample| {
        block_position(sample.trimmed()).is_some_and(|text| is_position(text) || text.is_empty())
    };
    if line.ends_with(b"$") && line.iter().all(|byte| b".*$".contains(byte)) && lines.clone().any(is_node) {
        layout.format = Format::Macrocell;
    } else if apgcode::is_code(line) {
        layout.format = Format::Apgcode;
    } else if !is_states(line) && !rle::is_body(lines.take(100)) && !rle::is_like_runs(line) {
        samples.iter().find(|sample| is_block(sample)).filter(|block| block.number < first.number)?;
        layout.format = Format::Life105;
    }
    Some(layout)
}
