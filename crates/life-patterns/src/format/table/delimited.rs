//! Tables whose rows are lines: CSV and its relatives, and rows such as `0110`.

use std::cell::RefCell;
use std::io::{Cursor, SeekFrom};

use csv::{ByteRecord, Position, ReaderBuilder};
use life_model::cells::Cells;
use life_model::error::Result;

use super::meaning::{MAX_ROWS, Meaning};
use super::row::{Row, RowReader};
use crate::format::draft::{Draft, Placement};
use crate::format::field::Field;
use crate::format::input::characters::{is_blank, is_live_mark, plain, trim, trim_end};
use crate::format::parser::{Parser, Progress};
use crate::format::remarks::{is_comment, is_title};
use crate::format::sample::Sample;

/// The first of the usual separators that parts at least half of the rows into cells. So `1,0;0,0` has decimal commas.
/// A blank stands for any run of blanks.
pub(in crate::format) fn separator(rows: &[&Sample]) -> Option<u8> {
    let rows = &rows[..rows.len().min(MAX_ROWS)];
    b"\t;|,: ".iter().copied().find(|&separator| {
        let parts_cells = |row: &&&Sample| {
            let text = if separator == b' ' { row.trimmed() } else { &row.text };
            let mut fields = text.split(|&byte| byte == separator).take(100).map(Field::parse);
            // Beside two cells, a word may be the row's name or a remark.
            let has_cells = fields.clone().filter(|field| field.is_symbol()).count() > 1;
            text.contains(&separator) && (has_cells || fields.all(|field| field != Field::Other))
        };
        2 * rows.iter().filter(parts_cells).count() >= rows.len().max(1)
    })
}

/// How the lines of a table are rows.
pub(in crate::format) struct Sheet {
    /// Without one, each character is a field.
    pub(super) separator: Option<u8>,
    /// It is given one line at a time, since remarks and quoting are told line by line.
    csv: RefCell<csv::Reader<Cursor<Vec<u8>>>>,
    pub(super) states: u16,
    /// The fields of a row that are not empty.
    pub width: usize,
    /// The line that labels the columns.
    pub header: Option<u64>,
}

impl Sheet {
    pub(super) fn new(separator: Option<u8>, states: u16) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator.unwrap_or(b',')).has_headers(false).flexible(true);
        let mut csv = builder.from_reader(Cursor::default());
        // Otherwise the first seek would look for them.
        csv.set_byte_headers(ByteRecord::new());
        Self { separator, csv: csv.into(), states, width: 0, header: None }
    }

    pub(super) fn split<T>(&self, line: &[u8], each: impl FnMut(&[u8]) -> T) -> Vec<T> {
        match self.separator {
            None => trim_end(line).chunks(1).map(each).collect(),
            Some(b' ') => line.split(|&c| is_blank(c)).filter(|text| !text.is_empty()).map(each).collect(),
            Some(_) => {
                let (mut csv, mut record) = (self.csv.borrow_mut(), ByteRecord::new());
                line.clone_into(csv.get_mut().get_mut());
                csv.seek_raw(SeekFrom::Start(0), Position::new()).expect("a cursor can seek");
                csv.read_byte_record(&mut record).expect("any bytes in memory are a record");
                record.iter().map(each).collect()
            }
        }
    }

    pub(super) fn row<'a>(&self, line: u64, text: &'a [u8]) -> Row<'a> {
        Row { line, text, fields: self.split(text, Field::parse) }
    }

    /// Whether a line is words, and no row with a fault. A title seldom has a row's fields, unless mere blanks part them.
    pub(super) fn is_remark(&self, line: &[u8]) -> bool {
        let is_like_rows = |row: Row| {
            let numbers = row.filled().filter_map(Field::number).count();
            let is_enough =
                if self.separator == Some(b' ') { 2 * numbers >= self.width } else { numbers > 0 };
            self.separator.is_some() && row.count() == self.width && is_enough
        };
        is_title(line, self.states) && !is_like_rows(self.row(0, line))
    }
}

pub(in crate::format) struct Reader {
    sheet: Sheet,
    table: Box<dyn RowReader>,
    /// The last line, with its number. It waits, since more of it may come.
    pending: (u64, Vec<u8>),
}

impl Reader {
    pub fn new(sheet: Sheet, shape: Meaning, draft: &Draft) -> Self {
        Self { sheet, table: shape.reader(draft), pending: (0, Vec::new()) }
    }

    fn end_row(&mut self, draft: &mut Draft) -> Result<()> {
        let row = self.sheet.row(self.pending.0, &self.pending.1);
        match row.count() {
            0 if row.text.is_empty() => {}
            0 => self.table.gap(true),
            _ => self.table.row(&row, draft).map_err(|error| error.at_line(row.line))?,
        }
        self.pending.1.clear();
        Ok(())
    }
}

impl Parser for Reader {
    fn is_comment(&self, line: &[u8]) -> bool {
        is_comment(&plain(line))
    }

    fn is_prose(&self, line: &[u8]) -> bool {
        self.sheet.is_remark(line)
    }

    fn could_be_row(&self, comment: &[u8]) -> bool {
        let is_cell = |field: Field| match field {
            Field::Mark(mark) => !mark.is_ascii_alphabetic() || is_live_mark(mark),
            _ => field.number().is_some_and(|state| state < self.sheet.states.into()),
        };
        let row = self.sheet.row(0, trim(comment));
        row.count() == self.sheet.width && row.count() > 1 && row.filled().all(is_cell)
    }

    fn comment(&mut self, line: &str, draft: &mut Draft) -> Result<()> {
        draft.add_marked(line);
        self.end_row(draft).map(|()| self.table.gap(false))
    }

    fn cells(&mut self, line: &[u8], draft: &mut Draft) -> Result<Progress> {
        self.end_row(draft)?;
        self.pending.0 = draft.line;
        self.more_cells(line, draft)
    }

    fn more_cells(&mut self, piece: &[u8], draft: &mut Draft) -> Result<Progress> {
        // Each byte may become a field, in lists that double as they grow.
        let bytes = 4 * size_of::<Field>() * (self.pending.1.len() + piece.len());
        draft.budget.check(bytes as u64, "a row of the table")?;
        self.pending.1.extend(piece);
        Ok(Progress::Cells)
    }

    fn blank(&mut self, _: &[u8], draft: &mut Draft) -> Result<()> {
        self.end_row(draft).map(|()| self.table.gap(true))
    }

    fn finish(mut self: Box<Self>, draft: &mut Draft) -> Result<(Cells, Placement)> {
        self.end_row(draft)?;
        self.table.finish(draft)
    }
}
