//! What the first rows of a table make.

use std::collections::BTreeSet;

use life_model::error::{Error, ReadOption, Result};

use super::coordinates::{self, Columns};
use super::matrix::{self, Matrix};
use super::row::{Row, RowReader};
use super::symbols::{Symbols, commonest};
use crate::format::draft::Draft;
use crate::format::field::Field;
use crate::format::kind::Format;
use crate::format::warning::{CELLS_OR_COORDINATES, Warning};

/// How many rows are looked at. An index has passed every state by then.
pub(super) const MAX_ROWS: usize = 300;

pub(in crate::format) enum Meaning {
    Matrix(Matrix),
    List(Columns),
}

/// What a table's syntax says of it.
#[derive(Default)]
pub(super) struct Clues {
    /// The numbers that stand above it.
    pub sizes: Vec<u64>,
    /// What parts the fields of a line. Rows in brackets have none.
    pub separator: Option<u8>,
    /// Whether it has no columns at all, but a character for each cell.
    pub is_packed: bool,
    /// Whether a header has labelled its columns, and left one for an index.
    pub has_index: bool,
    /// Whether the rows are in round brackets, as points are.
    pub has_tuples: bool,
}

impl Meaning {
    /// `rows` are not blank, and there is at least one.
    pub(super) fn of(rows: &[Row], clues: Clues, draft: &mut Draft) -> Result<Self> {
        if draft.symbols.is_some() {
            return Err(Error::invalid("")
                .naming(ReadOption::Symbols, " is for a drawing, and this is a table")
                .at_line(rows[0].line));
        }
        let names = Some(&draft.column_names)
            .filter(|names| names.len() == rows[0].count() && clues.sizes.is_empty());
        if let Some(columns) = names.and_then(|names| Columns::named(names, 0))
            && draft.named_format != Some(Format::Matrix)
        {
            return Ok(Self::List(columns));
        }
        if is_list(rows, &clues, draft)? {
            let margin = |row: &Row| row.fields.iter().take_while(|&&field| field == Field::Empty).count();
            return Ok(Self::List(Columns::unnamed(rows.iter().map(margin).min().unwrap_or(0))));
        }
        let states = draft.rule.states();
        let has_index = clues.has_index || clues.separator.is_some() && has_index(rows, states);
        let cells =
            || rows.iter().flat_map(|row| row.filled().skip(has_index.into())).filter(|f| f.is_symbol());
        let common = commonest(cells());
        let symbols = if states > 2 && common.iter().all(|field| field.number().is_some_and(|n| n >= 0)) {
            let has_gaps = rows.iter().any(|row| row.fields.contains(&Field::Empty));
            Symbols::states(has_gaps && !common.contains(&Field::Number(0)))
        } else {
            Symbols::new(common.first().copied().unwrap_or(Field::Number(0)), common.get(1).copied())
        };
        // A number must not be taken for state 1 where it could mean itself.
        if !symbols.is_clear
            || states > 2 && !symbols.are_states && symbols.all().any(|f| f.number() > Some(1))
        {
            return Err(Error::invalid(format!(
                "it is not clear which states {symbols} stand for; write the states as numbers, or name a drawing's characters with "
            )).naming(ReadOption::Symbols, "")
            .at_line(rows[0].line));
        }
        Ok(Self::Matrix(Matrix { symbols, has_index, sizes: clues.sizes }))
    }

    pub(super) fn reader(self, draft: &Draft) -> Box<dyn RowReader> {
        match self {
            Self::Matrix(matrix) => Box::new(matrix::Reader::new(matrix, draft)),
            Self::List(columns) => Box::new(coordinates::Reader::new(columns, draft)),
        }
    }

    /// Marks other than digits make a drawing, however they are spaced.
    pub fn format(&self) -> Format {
        match self {
            Self::Matrix(matrix) if matrix.symbols.all().any(|field| matches!(field, Field::Mark(_))) => {
                Format::Text
            }
            Self::Matrix(_) => Format::Matrix,
            Self::List(_) => Format::Life106,
        }
    }
}

/// Whether the rows are coordinates. Two columns of states could be either, and then something has to tell.
fn is_list(rows: &[Row], clues: &Clues, draft: &mut Draft) -> Result<bool> {
    if let Some(format) = draft.named_format {
        return Ok(format == Format::Life106);
    }
    let pair = |row: &Row| match Vec::from_iter(row.filled().take(3).map(Field::number))[..] {
        [Some(x), Some(y)] => Some([x, y]),
        _ => None,
    };
    let pairs = Vec::from_iter(rows.iter().filter_map(pair));
    let has_gaps = || rows.iter().any(|row| row.fields.len() > 2 && row.fields[..2].contains(&Field::Empty));
    let numbers = BTreeSet::from_iter(pairs.iter().flatten().copied());
    let are_states = numbers.iter().all(|number| (0..draft.rule.states().into()).contains(number));
    let has_wider_rows = rows.iter().any(|row| row.count() > 2);
    if clues.is_packed || 2 * pairs.len() <= rows.len() || are_states && (has_wider_rows || has_gaps()) {
        return Ok(false);
    }
    // No cell is listed twice.
    let repeats = BTreeSet::from_iter(&pairs).len() < pairs.len();
    let is_sized =
        clues.sizes.len() > 1 || draft.rule.rule().grid_size() == (Some(2), Some(rows.len() as u64));
    if repeats && numbers.len() <= 2 || are_states && is_sized {
        return Ok(false);
    } else if !are_states || clues.has_tuples {
        return Ok(true);
    }
    let has_live_cell = |cells: Option<&[i64; 2]>| cells.is_some_and(|cells| cells.contains(&1));
    let is_bounding_box = pairs.len() > 1 && has_live_cell(pairs.first()) && has_live_cell(pairs.last());
    if clues.separator == Some(b',') && is_bounding_box && numbers.last() == Some(&1) {
        draft.warn(Warning::CouldBeCoordinates);
        return Ok(false);
    }
    Err(Error::invalid(format!("{CELLS_OR_COORDINATES}; say which with "))
        .naming(Format::Matrix.as_option(), " or ")
        .naming(Format::Life106.as_option(), "")
        .at_line(rows[0].line))
}

pub(super) fn counts_up(fields: impl Iterator<Item = Field> + Clone) -> bool {
    [0, 1].into_iter().any(|start| fields.clone().zip(start..).all(|(field, n)| field == Field::Number(n)))
}

/// Whether rows with no header start with names, or with numbers that count up and cannot be cells.
fn has_index(rows: &[Row], states: u16) -> bool {
    let labels = rows.iter().filter_map(|row| row.filled().next());
    // Three columns of numbers may as well be x, y and a state.
    let is_past_states =
        rows[0].count() > 3 && labels.clone().next_back().and_then(Field::number) >= Some(states.into());
    let has_other_cells =
        rows.iter().flat_map(|row| row.filled().skip(1)).all(|field| field.number().is_none());
    let is_numbered = counts_up(labels.clone()) && (is_past_states || has_other_cells);
    rows.len() > 1
        && rows[0].count() > 2
        && (is_numbered || labels.into_iter().all(|label| label == Field::Other))
}
