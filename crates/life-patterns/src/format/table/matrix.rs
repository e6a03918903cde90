//! A matrix: a rectangle of two symbols, such as 0 and 1, or of the states of a rule.

use life_model::cells::Cells;
use life_model::error::{Error, ReadOption, Result};

use super::row::{Row, RowReader};
use super::symbols::Symbols;
use crate::format::draft::{Draft, Placement};
use crate::format::field::Field;
use crate::format::kind::Format;
use crate::format::pen::Pen;

pub(in crate::format) struct Matrix {
    pub(super) symbols: Symbols,
    /// Whether each row starts with its number or name, as pandas and R write it.
    pub has_index: bool,
    /// The numbers that stand above it.
    pub sizes: Vec<u64>,
}

pub(super) struct Reader {
    matrix: Matrix,
    pen: Pen,
    width: u64,
    height: u64,
    /// The height without the blank lines at the end.
    drawn_height: u64,
    /// The empty fields before each row.
    margin: Option<usize>,
    follows_blank: bool,
    /// The first row that follows a blank line, with that line.
    first_gap: Option<(u64, u64)>,
    gaps: u64,
}

impl Reader {
    pub fn new(matrix: Matrix, draft: &Draft) -> Self {
        let pen = Pen::new(draft.budget);
        Self {
            matrix,
            pen,
            width: 0,
            height: 0,
            drawn_height: 0,
            margin: None,
            follows_blank: false,
            first_gap: None,
            gaps: 0,
        }
    }

    fn not_a_cell(&self, row: &Row, column: usize) -> Error {
        let (field, symbols) = (row.fields[column], self.matrix.symbols);
        let made_of = if symbols.are_states { "states from 0 to 255".into() } else { symbols.to_string() };
        let advice = match field {
            Field::Ellipsis => {
                "; the dots stand for cells that were left out in printing, so save the whole array, as NumPy's savetxt does"
            }
            Field::Number(0..=255) => "; more states need a rule that has them",
            Field::Mark(_) => "; name a drawing's characters with ",
            _ => "",
        };
        let (place, row) = (column + 1, row.excerpt());
        let error = Error::invalid(format!(
            "field {place} of {row} is {field}, but the matrix is made of {made_of}{advice}"
        ));
        if matches!(field, Field::Mark(_)) { error.naming(ReadOption::Symbols, "") } else { error }
    }
}

impl RowReader for Reader {
    /// Where the dead have no symbol, a blank line is a row of them.
    fn gap(&mut self, is_blank: bool) {
        self.height += u64::from(is_blank && self.matrix.symbols.dead.is_none());
        self.follows_blank = self.matrix.symbols.dead.is_some() && self.height > 0;
    }

    fn row(&mut self, row: &Row, draft: &mut Draft) -> Result<()> {
        if std::mem::take(&mut self.follows_blank) {
            self.first_gap.get_or_insert((self.height, row.line - 1));
            self.gaps += 1;
        }
        let is_rectangle = self.matrix.symbols.dead.is_some();
        let is_filled = |field: &Field| *field != Field::Empty;
        let margin = || row.fields.iter().position(is_filled).filter(|_| is_rectangle).unwrap_or(0);
        let start = *self.margin.get_or_insert_with(margin);
        let end = row.fields.iter().rposition(is_filled).map_or(0, |last| last + 1);
        if margin() < start {
            return Err(Error::invalid("this row has a cell where the first has an empty field"));
        }
        self.pen.move_to(0, self.height.into())?;
        for column in start + usize::from(self.matrix.has_index)..end {
            let field = row.fields[column];
            let state = self.matrix.symbols.state(field).ok_or_else(|| self.not_a_cell(row, column))?;
            let state = if state > 1 { draft.rule.cell(state.into(), row.line)? } else { state };
            self.pen.draw_state(state, 1)?;
        }
        let width = self.pen.column() as u64;
        if is_rectangle && self.height > 0 && width != self.width {
            return Err(Error::invalid(format!(
                "this row has {width} cells, but the first has {}",
                self.width
            )));
        }
        let with_empty_cells = if is_rectangle { 0 } else { row.fields.len() as u64 };
        (self.width, self.height) = (self.width.max(width).max(with_empty_cells), self.height + 1);
        self.drawn_height = self.height;
        Ok(())
    }

    fn finish(self: Box<Self>, draft: &mut Draft) -> Result<(Cells, Placement)> {
        let Matrix { sizes, symbols, .. } = &self.matrix;
        draft.check_size([self.width, self.drawn_height], sizes, symbols.dead.is_some())?;
        // A blank line after every row is only double spacing.
        match self.first_gap.filter(|&(rows, _)| rows > 1) {
            Some((rows, line)) if rows * (self.gaps + 1) == self.height => {
                draft.doubt(line, "gaps part the rows into boards of one size", Format::Matrix)?;
            }
            Some((_, line)) => draft.assume(line, "the rows on both sides were read as one matrix"),
            None => {}
        }
        Ok((self.pen.finish()?, Placement::Picture(self.width, self.height)))
    }
}
