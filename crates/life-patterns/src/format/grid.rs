//! Tells a drawing from a table, in a file that has no signature, and finds where its rows start.

use life_model::error::Result;

use super::detect::Layout;
use super::draft::Draft;
use super::field::Field;
use super::input::characters::{decode, is_blank, is_dead_mark, is_live_mark};
use super::kind::Format;
use super::plaintext::{MIN_BLANK_SIDE, Style};
use super::remarks::{self, is_border, is_comment, is_title};
use super::sample::Sample;
use super::table::{self, Symbols};

/// With more lines of words than this, a drawing must have dots to be believed.
const FEW_LINES: usize = 4;

pub(super) fn find(samples: &[Sample], draft: &mut Draft) -> Result<Option<Layout>> {
    let symbols = draft.symbols.clone().unwrap_or_default();
    let is_in_symbols = |sample: &Sample| {
        let line = decode(sample.raw);
        !symbols.is_empty() && line.chars().filter(|&c| !symbols.contains(c)).count() < 2.min(line.len())
    };
    let states = draft.rule.states();
    let mut lines = Vec::from_iter(samples.iter().filter(|sample| {
        is_in_symbols(sample) && !sample.raw.starts_with(b"!")
            || !sample.trimmed().is_empty() && !is_comment(&sample.text)
    }));
    let is_cells = |sample: &&Sample| is_in_symbols(sample) || !is_title(&sample.text, states);
    let mut rows = Vec::from_iter(lines.iter().copied().filter(is_cells));
    let words = lines.len() - rows.len();

    let has_sign = |row: &Sample| {
        let is_sign = |part: &[u8]| !part.first().is_some_and(u8::is_ascii_digit);
        row.text.split(|c| b"-+".contains(c)).skip(1).any(is_sign)
    };
    let mut inside = rows.iter().filter(|row| !is_border(&row.text)).peekable();
    let has_borders =
        !symbols.contains(['-', '+', '=']) && inside.peek().is_some() && !inside.any(|row| has_sign(row));
    for list in [&mut lines, &mut rows] {
        list.retain(|sample| !(has_borders && is_border(&sample.text)));
    }
    let is_size = |row: &Sample| !row.trimmed().iter().all(|&c| c == b' ' || symbols.contains(char::from(c)));
    let sizes = rows.iter().take(2.min(rows.len().saturating_sub(1)));
    let sizes = Vec::from_iter(sizes.map_while(|row| remarks::sizes(&row.text).filter(|_| is_size(row))));
    let rows = &rows[sizes.len()..];
    let signature = signature(samples, rows.first().map_or(u64::MAX, |first| first.number));

    let separator = table::separator(rows);
    let is_drawing = match draft.named_format {
        _ if !symbols.is_empty() => true,
        Some(format) if format != Format::Text => format == Format::Plaintext,
        _ => rows.is_empty() || matches!(separator, None | Some(b' ')) && is_drawn(rows, signature),
    };
    if !is_drawing {
        // With no header, a line of numbers among words is no table, and nor is `bob` or `42`.
        let is_lone = rows.len() + sizes.len() == 1 && draft.named_format.is_none();
        if is_lone && separator.is_none() && !rows[0].trimmed().iter().all(|c| b"01".contains(c)) {
            return Ok(None);
        }
        let found = table::find(&lines, separator, draft)?;
        let found = found.filter(|(sheet, ..)| !is_lone || words == 0 || sheet.header.is_some());
        return Ok(found.map(|(sheet, shape, line)| {
            let layout = Layout::at(line, shape.format());
            Layout { has_borders, sheet: Some(Box::new((sheet, shape))), ..layout }
        }));
    }
    let is_asked_for = !symbols.is_empty() || draft.named_format.is_some();
    let layout = match rows {
        [] => signature
            .filter(|_| words == 0)
            .map(|line| Layout::at(line, Format::Plaintext))
            .or(blank_board(samples)),
        _ if signature.is_none() && !is_asked_for && !is_convincing(rows, words) => None,
        _ => Some(drawing(samples, rows, signature, sizes.concat())),
    };
    Ok(layout.map(|layout| Layout { has_borders, ..layout }))
}

/// The line of the first `!` comment that stands directly above the row on line `first`, which makes it plaintext.
fn signature(samples: &[Sample], first: u64) -> Option<u64> {
    let above = samples.iter().take_while(|sample| sample.number < first).filter(|s| !s.trimmed().is_empty());
    let above = Vec::from_iter(above);
    let comments = above.iter().rev().take_while(|sample| is_comment(&sample.text));
    // A row of `*` may have `!` for its dead cells.
    let is_signed = |line: &[u8]| line == b"!" || line[0] == b'!' && !line.iter().all(|c| b"!*".contains(c));
    comments.filter(|sample| is_signed(sample.trimmed())).last().map(|sample| sample.number)
}

/// Whether rows that no separator parts are in plaintext's marks, and not in numbers or some other pair of symbols.
fn is_drawn(rows: &[&Sample], signature: Option<u64>) -> bool {
    let marks = || rows.iter().flat_map(|row| row.text.iter().copied()).filter(|&c| !is_blank(c));
    let common = table::commonest(marks());
    let is_mark = |c: &u8| is_live_mark(*c) || is_dead_mark(*c);
    let pair = Symbols::new(Field::parse(&common[..1]), common.get(1..2).map(Field::parse));
    let is_value = |word: &[u8]| word.len() > 1 && Field::parse(word).is_symbol();
    let has_values = rows.iter().all(|row| row.text.split(|&c| is_blank(c)).any(is_value));
    signature.is_some() && marks().any(|c| b"Oo*".contains(&c))
        || !has_values
            && is_mark(&common[0])
            && (!pair.is_clear || pair.are_plaintext() || common.get(1) == Some(&b'$'))
}

/// A line or two of stars or dashes among words is more often an ornament.
fn is_convincing(rows: &[&Sample], words: usize) -> bool {
    let live_rows = rows.iter().filter(|row| row.text.iter().any(|&c| is_live_mark(c))).count();
    let has = |mark: u8| rows.iter().any(|row| row.text.contains(&mark));
    match words {
        0 => live_rows > 0 || has(b'.') || rows.len() > 1,
        1..=FEW_LINES => live_rows >= 2 || has(b'.') && rows.len() + live_rows > 1 || words == 1 && has(b'O'),
        _ => live_rows >= 2 && has(b'.'),
    }
}

fn drawing(samples: &[Sample], rows: &[&Sample], signature: Option<u64>, sizes: Vec<u64>) -> Layout {
    let style = Style::of(rows, signature.is_some(), sizes);
    // Where blanks are cells, so is a line of them.
    let above = samples.iter().rev().skip_while(|sample| sample.number >= rows[0].number);
    let blanks = above.take_while(|sample| sample.trimmed().is_empty());
    let top =
        blanks.filter(|sample| style.blanks_are_cells && !sample.text.is_empty()).last().unwrap_or(rows[0]);
    let is_plaintext = signature.is_some()
        || rows.iter().all(|row| row.trimmed().iter().all(|c| b".O ".contains(c)))
            && rows.iter().any(|row| row.text.contains(&b'O'))
            && !(style.blanks_are_cells && rows.iter().any(|row| row.text.trim_ascii_end().contains(&b' ')));
    let format = if is_plaintext { Format::Plaintext } else { Format::Text };
    Layout { style, ..Layout::at(signature.unwrap_or(top.number), format) }
}

/// A board with no live cell, written as rows of blanks.
fn blank_board(samples: &[Sample]) -> Option<Layout> {
    let first = samples.first()?;
    let is_board = samples.len().min(first.text.len()) >= MIN_BLANK_SIDE
        && samples.iter().all(|sample| sample.text == first.text && sample.text.iter().all(|&c| c == b' '));
    let style = Style { blanks_are_cells: true, ..Style::default() };
    is_board.then(|| Layout { style, ..Layout::at(first.number, Format::Text) })
}
