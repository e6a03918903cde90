//! Reading the rows of a matrix.

use super::shape::{Shape, counts_up};
use crate::error::{Error, Result};
use crate::format::draft::{Draft, Placement};
use crate::format::pen::Pen;
use crate::format::table::row::{Field, Row};
use crate::format::table::split::Syntax;
use crate::memory::Budget;
use crate::pattern::Cells;

pub(in crate::format::table) struct Reader {
    shape: Shape,
    pen: Pen,
    width: u64,
    height: u64,
    /// The fields before the first cell of a row.
    margin: Option<usize>,
    /// Blank lines since the last row.
    blanks: u64,
    /// How many rows came after a blank line, and the first of them.
    gaps: u64,
    first_gap: u64,
}

impl Reader {
    pub fn new(shape: Shape, budget: Budget) -> Result<Self> {
        if !shape.symbols.is_clear {
            let symbols: Vec<_> = shape.symbols.all().map(|symbol| symbol.to_string()).collect();
            return Err(Error::invalid(format!(
                "it is not clear which cells are alive in a matrix of {}; write 1 for them and 0 for the dead",
                symbols.join(" and ")
            )));
        }
        let pen = Pen::new(budget);
        Ok(Self { shape, pen, width: 0, height: 0, margin: None, blanks: 0, gaps: 0, first_gap: 0 })
    }

    pub fn blank(&mut self, row: &Row) {
        self.blanks += 1;
        if self.shape.is_meant_as_row(row) {
            self.end_blanks(row.line);
        }
    }

    /// Where the dead have no symbol, a blank line is a row of them.
    fn end_blanks(&mut self, line: u64) {
        match std::mem::take(&mut self.blanks) {
            blanks if self.shape.has_empty_cells() => self.height += blanks,
            0 => {}
            _ if self.gaps == 0 => (self.gaps, self.first_gap) = (1, line),
            _ => self.gaps += 1,
        }
    }

    pub fn row(&mut self, row: &Row, draft: &mut Draft) -> Result<()> {
        self.end_blanks(row.line);
        let keeps_empty = self.shape.has_empty_cells();
        let columns =
            (0..row.fields.len()).filter(|&column| keeps_empty || row.fields[column] != Field::Empty);
        let columns = columns.skip(self.shape.has_index.into());
        self.pen.move_to(0, self.height.into())?;
        for column in columns.clone() {
            let Some(state) = self.shape.symbols.state(row.fields[column]) else {
                return Err(self.not_a_cell(row, column));
            };
            let state = if state > 1 { draft.rule.cell(state.into(), row.line)? } else { state };
            self.pen.draw_state(state, 1)?;
        }
        let could_be_header = self.height == 0 && !self.shape.has_index && row.count() > 3;
        if self.shape.symbols.are_states && could_be_header && counts_up(row.filled()) {
            draft.warn(format!(
                "line {}: {} was read as cells; if it numbers the columns, remove it",
                row.line,
                row.excerpt()
            ));
        }
        let width = self.pen.column() as u64;
        if !keeps_empty {
            self.check_rectangle(width, columns)?;
        }
        (self.width, self.height) = (self.width.max(width), self.height + 1);
        Ok(())
    }

    fn check_rectangle(&mut self, width: u64, columns: impl Iterator<Item = usize> + Clone) -> Result<()> {
        if self.height > 0 && width != self.width {
            return Err(Error::invalid(format!(
                "this row has {width} cells, but the first has {}",
                self.width
            )));
        }
        // Tabs and blanks may only line the cells up.
        if matches!(self.shape.syntax, Syntax::Packed | Syntax::Separated(b'\t')) {
            return Ok(());
        }
        let margin = *self.margin.get_or_insert(columns.clone().next().unwrap_or(0));
        if !columns.zip(margin..).all(|(column, expected)| column == expected) {
            return Err(Error::invalid("this row has an empty field where a cell should be"));
        }
        Ok(())
    }

    fn not_a_cell(&self, row: &Row, column: usize) -> Error {
        let symbols: Vec<_> = self.shape.symbols.all().map(|symbol| symbol.to_string()).collect();
        let found =
            if row.fields[column].is_symbol() { row.fields[column].to_string() } else { "no cell".into() };
        Error::invalid(format!(
            "field {} of {} is {found}, but the matrix is made of {}",
            column + 1,
            row.excerpt(),
            match (self.shape.symbols.are_states, row.fields[column].is_state()) {
                (true, _) => "states from 0 to 255".into(),
                (false, true) => symbols.join(" and ") + "; more states need a rule that has them",
                (false, false) => symbols.join(" and "),
            }
        ))
    }

    /// `sizes` are the numbers that stood above the matrix.
    pub fn finish(self, sizes: &[u64], draft: &mut Draft) -> Result<(Cells, Placement)> {
        let Self { width, height, .. } = self;
        let matches = [width, height].map(|side| sizes.contains(&side));
        let is_as_stated = match sizes {
            [] => true,
            [_] => matches.contains(&true),
            _ => {
                matches == [true; 2]
                    && (width != height || sizes.iter().filter(|&&size| size == width).count() > 1)
            }
        };
        if !is_as_stated {
            let sizes: Vec<_> = sizes.iter().map(u64::to_string).collect();
            draft.warn(format!(
                "the matrix is {width} wide and {height} high, which is not the size above it: {}",
                sizes.join(" ")
            ));
        } else if width.min(height) == 1 && width.max(height) > 3 && sizes.len() < 2 {
            draft.warn("the cells are in one line; if they are a flattened board, save it in rows");
        }
        // A blank line after every row is only double spacing.
        if self.gaps > 0 && (self.gaps + 1 < height || height == 2) {
            draft.warn(format!(
                "line {}: the blank line above was skipped, and the rows after it were read as the same matrix",
                self.first_gap
            ));
        }
        Ok((self.pen.finish()?, Placement::Picture(width, height)))
    }
}
