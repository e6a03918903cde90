//! A list of coordinates: `1,0` for each live cell, or any columns under a header that names the axes.

use life_model::cells::{Builder, Cells};
use life_model::error::{Error, Result};
use rustc_hash::FxHashMap;

use super::row::{Row, RowReader, column_name};
use crate::format::draft::{Draft, Placement};
use crate::format::field::Field;
use crate::format::kind::Format;

const X_NAMES: [&str; 3] = ["x", "col", "column"];
const Y_NAMES: [&str; 2] = ["y", "row"];
const STATE_NAMES: [&str; 7] = ["state", "alive", "live", "is_alive", "isalive", "value", "cell"];
const INDEX_NAMES: [&str; 4] = ["", "id", "index", "unnamed: 0"];

#[derive(Clone, Copy, PartialEq)]
enum Column {
    X,
    Y,
    State,
    Index,
    /// It may hold words. Numbers there could be generations, or anything else that makes it more than one pattern.
    Unknown,
}

pub(in crate::format) struct Columns(Vec<Column>);

impl Columns {
    /// x and y, after so many empty fields.
    pub fn unnamed(margin: usize) -> Self {
        Self([vec![Column::Unknown; margin], vec![Column::X, Column::Y]].concat())
    }

    /// The columns, if these `names` have each axis once. `,x,y` may lack its comma over rows of this `width`.
    pub fn named(names: &[String], width: usize) -> Option<Self> {
        let column = |(place, name): (usize, &String)| match &**name {
            name if X_NAMES.contains(&name) => Column::X,
            name if Y_NAMES.contains(&name) => Column::Y,
            name if STATE_NAMES.contains(&name) => Column::State,
            name if INDEX_NAMES.contains(&name) && (place == 0 || width == 0) => Column::Index,
            _ => Column::Unknown,
        };
        let columns = Vec::from_iter(names.iter().enumerate().map(column));
        let count = |wanted| columns.iter().filter(|&&column| column == wanted).count();
        let is_list = [count(Column::X), count(Column::Y)] == [1, 1] && count(Column::State) < 2;
        is_list.then(|| Self([vec![Column::Index; usize::from(width > names.len())], columns].concat()))
    }
}

/// The names in a line that only names the axes, as NumPy's `# row,col` does.
pub(in crate::format) fn axes(line: &[u8]) -> Option<Vec<String>> {
    let names = line.split(|c| b"#%! \t,;|()".contains(c)).filter(|name| !name.is_empty());
    let names = Vec::from_iter(names.take(4).map(column_name));
    Columns::named(&names, 0).filter(|columns| !columns.0.contains(&Column::Unknown)).map(|_| names)
}

pub(super) struct Reader {
    columns: Vec<Column>,
    builder: Builder,
    /// The state of each cell so far, if there is a column of them.
    states: FxHashMap<(i64, i64), u8>,
    has_doubted: bool,
}

impl Reader {
    pub fn new(columns: Columns, draft: &Draft) -> Self {
        let builder = Builder::new(draft.budget);
        Self { columns: columns.0, builder, states: FxHashMap::default(), has_doubted: false }
    }
}

impl RowReader for Reader {
    fn row(&mut self, row: &Row, draft: &mut Draft) -> Result<()> {
        let field = |wanted| {
            let place = self.columns.iter().position(|&column| column == wanted)?;
            Some(row.fields.get(place).copied().unwrap_or(Field::Empty))
        };
        let fault = |what: &str| Error::invalid(format!("{} {what}", row.excerpt()));
        let (Some(Field::Number(x)), Some(Field::Number(y))) = (field(Column::X), field(Column::Y)) else {
            return Err(fault("is not a position, which is two whole numbers"));
        };
        if row.fields.iter().skip(self.columns.len()).any(|&field| field != Field::Empty) {
            return Err(fault("is not a position: it has more fields than the list has columns"));
        }
        let state = match field(Column::State) {
            None => None,
            Some(Field::Truth(is_alive)) => Some(is_alive.into()),
            Some(Field::Number(state @ 0..)) => Some(draft.rule.cell(state as u64, row.line)?),
            Some(_) => return Err(fault("has no state, which is a number, true or false")),
        };
        let others = self.columns.iter().zip(&row.fields).filter(|(column, _)| **column == Column::Unknown);
        for (_, &field) in others.filter(|(_, field)| **field != Field::Empty) {
            draft.lose("its other columns");
            if field != Field::Other && !std::mem::replace(&mut self.has_doubted, true) {
                let cause = fault("has a value besides its position and state").to_string();
                draft.doubt(row.line, cause, Format::Life106)?;
            }
        }
        if let Some(state) = state {
            // The table doubles as it grows, beside its old self.
            draft.budget.check(96 * self.states.len() as u64, "the list")?;
            match self.states.insert((x, y), state) {
                Some(earlier) if earlier != state => return Err(fault("gives a cell a second state")),
                Some(_) => return Ok(()),
                None => {}
            }
        }
        self.builder.add_state_run(x.into(), y.into(), 1, state.unwrap_or(1))
    }

    fn finish(self: Box<Self>, _: &mut Draft) -> Result<(Cells, Placement)> {
        Ok((self.builder.finish()?, Placement::Absolute))
    }
}
