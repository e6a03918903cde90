//! Reading a table: the loop that parts its rows from the text around them.

use super::layout::{Content, Table};
use super::row::{Field, Row};
use super::split::{Sink, Splitter, Syntax};
use super::{coordinates, matrix};
use crate::error::{Error, Result};
use crate::format::draft::{Draft, Placement};
use crate::format::input::characters::{decode, trim};
use crate::format::input::lines::Lines;
use crate::format::input::pasted::unwrap;
use crate::format::parser::split_tag;
use crate::pattern::Cells;

/// The memory limit must be this many bytes for each field of a row, which keeps the row to an eighth of it.
const BYTES_PER_FIELD: u64 = 16 * size_of::<Field>() as u64;

enum Body {
    Matrix(matrix::Reader),
    Coordinates(coordinates::Reader),
}

struct Reader<'a> {
    table: &'a Table,
    body: Body,
    draft: &'a mut Draft,
    /// How many rows of the file have gone by.
    passed: usize,
    /// The first line of words after a row, with its number. It ends the table, unless more rows follow.
    stray: Option<(u64, String)>,
    /// The last list after the table that had a row like its own.
    later_list: Option<u64>,
    has_warned: bool,
    /// What a JSON key says of a flat list of cells.
    stated_width: Option<usize>,
}

pub(in crate::format) fn read(
    table: &Table,
    lines: &mut Lines,
    draft: &mut Draft,
) -> Result<(Cells, Placement)> {
    let body = match &table.content {
        Content::Matrix(shape) => {
            let reader = matrix::Reader::new(shape.clone(), draft.budget);
            Body::Matrix(reader.map_err(|error| error.at_line(*table.lines.start()))?)
        }
        Content::Coordinates(columns) => Body::Coordinates(coordinates::Reader::new(*columns, draft.budget)),
    };
    let max_fields = (draft.budget.left() / BYTES_PER_FIELD).try_into().unwrap_or(usize::MAX);
    let mut splitter = Splitter::new(table.syntax, table.unwraps, max_fields);
    let mut reader = Reader {
        table,
        body,
        draft,
        passed: 0,
        stray: None,
        later_list: None,
        has_warned: false,
        stated_width: None,
    };
    while let Some(line) = lines.next()? {
        reader.draft.check_cancelled()?;
        reader.draft.line = line.number;
        splitter.feed(&line, &mut reader)?;
        if line.number < *table.lines.start() || reader.stray.is_some() || is_comment(line.text) {
            reader.aside(line.text);
        }
    }
    if splitter.finish(&mut reader)? == Some(table.list) {
        return Err(
            Error::invalid("a bracket is still open, so the file is cut short").at_line(reader.draft.line)
        );
    }
    if let Some((line, text)) = reader.stray {
        reader.draft.warn(format!("line {line}: {text} is not cells, and was skipped"));
    }
    match reader.body {
        Body::Matrix(matrix) => matrix.finish(&table.sizes, reader.draft),
        Body::Coordinates(list) => list.finish(),
    }
}

fn is_comment(line: &[u8]) -> bool {
    matches!(line, [b'#' | b'!', ..])
}

impl Reader<'_> {
    /// Keeps a line outside the table as a comment, if it is words and not syntax.
    fn aside(&mut self, line: &[u8]) {
        let text = decode(trim(unwrap(line).text.unwrap_or_default()));
        let is_syntax =
            matches!(self.table.syntax, Syntax::Literal(_)) && text.contains(['[', '{', '"', '=']);
        match text.as_bytes() {
            words
                if !words.windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic))
                    && !text.contains('/') => {}
            [b'#', ..] => {
                let (tag, text) = split_tag(&text);
                self.draft.add_tagged(tag, text);
            }
            [b'!', ..] => self.draft.add_description(text[1..].trim_start()),
            _ if is_syntax => {}
            _ => self.draft.add_comment(text.trim_end_matches([',', ';', '"'])),
        }
    }

    fn inside(&mut self, row: &Row) -> Result<()> {
        let is_bracketed = matches!(self.table.syntax, Syntax::Literal(_)) && !row.is_loose;
        let is_in_list = is_bracketed && self.stray.is_none();
        if row.fields.contains(&Field::Ellipsis)
            && (is_bracketed || row.filled().all(|field| field != Field::Other))
        {
            return Err(Error::invalid(
                "the dots stand for cells that were left out in printing; save the whole array, as NumPy's savetxt does",
            ));
        }
        if row.is_blank() && !is_bracketed {
            if let Body::Matrix(matrix) = &mut self.body {
                matrix.blank(row);
            }
            return Ok(());
        }
        let content = &self.table.content;
        // A lone number is more likely a count of generations.
        let is_numbers = row.filled().all(Field::is_number) && row.filled().nth(1).is_some();
        if !is_in_list && !content.fits(row) && !content.is_meant_as_row(row) && !is_numbers {
            if !row.is_comment() && !row.is_border() && unwrap(&row.text).text.is_some() {
                self.stray.get_or_insert_with(|| (row.line, row.excerpt()));
            }
            return Ok(());
        }
        if let Some((line, text)) = &self.stray {
            return Err(Error::invalid(format!("the cells are interrupted by {text}")).at_line(*line));
        }
        match &mut self.body {
            _ if row.is_cut => Err(self.draft.budget.exceeded("a row of the table")),
            _ if row.is_loose => {
                Err(Error::invalid(format!("{} is outside the brackets of any row", row.excerpt())))
            }
            Body::Coordinates(list) => list.row(row),
            Body::Matrix(matrix) => match self.stated_width.filter(|_| self.table.good_rows == 1) {
                Some(width) => row
                    .fields
                    .chunks(width)
                    .try_for_each(|fields| matrix.row(&row.with_fields(fields), self.draft)),
                None => matrix.row(row, self.draft),
            },
        }
    }

    /// Two rows that are like the table's, in a later list, are another pattern.
    fn beyond(&mut self, row: &Row) {
        let is_second = self.table.content.fits(row) && self.later_list.replace(row.list) == Some(row.list);
        if is_second && !std::mem::replace(&mut self.has_warned, true) {
            self.draft.warn(format!("line {}: another pattern is here; only the first was read", row.line));
        }
    }
}

impl Sink for Reader<'_> {
    fn row(&mut self, row: &Row) -> Result<()> {
        self.passed += 1;
        if self.passed <= self.table.first {
            return Ok(());
        }
        if row.list != self.table.list {
            self.beyond(row);
            return Ok(());
        }
        self.inside(row).map_err(|error| error.at_line(row.line))
    }

    fn entry(&mut self, key: &[u8], value: &[u8]) -> Result<()> {
        let value = decode(value);
        match &key.to_ascii_lowercase()[..] {
            b"rule" | b"rules" if value.is_empty() && !self.draft.rule.is_chosen() => {
                self.draft.warn_here("the rule was skipped, since it is not written like \"B3/S23\"");
            }
            b"rule" if !self.draft.rule.is_stated() => self.draft.set_rule(&value),
            b"name" | b"title" => self.draft.add_name(&value),
            b"width" | b"cols" | b"columns" => {
                self.stated_width = value.parse().ok().filter(|&width| width > 0)
            }
            _ => {}
        }
        Ok(())
    }
}
