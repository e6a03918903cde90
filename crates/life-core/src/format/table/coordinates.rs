//! A list of coordinates: `(1, 0)`, `1,0` or `{"x": 1, "y": 0}` for each live cell.

use super::row::{Axis, Field, Row};
use crate::error::{Error, Result};
use crate::format::draft::Placement;
use crate::memory::Budget;
use crate::pattern::{Builder, Cells};

/// What a list's columns hold. Without a header they are x and y.
#[derive(Clone, Copy, Default)]
pub(super) struct Columns {
    pub is_named: bool,
    has_index: bool,
    is_y_first: bool,
}

impl Columns {
    /// The columns of these rows, and the place of the first row of the list.
    pub fn find(rows: &[Row]) -> Option<(Self, usize)> {
        let is_first = |row: &Row| {
            is_meant_as_row(row) && !row.is_loose && (row.count() > 1 || row.fields[0] == Field::Empty)
        };
        let first = rows.iter().position(is_first)?;
        if let Some((header, first_axis)) =
            (0..first).rev().find_map(|place| Some((place, first_axis(&rows[place])?)))
        {
            let has_index = rows[first].count() == 3;
            return Some((Self { is_named: true, has_index, is_y_first: first_axis == Axis::Y }, header + 1));
        }
        // Columns with other names, such as `year,count`, are some other table.
        let header = rows[..first].iter().rfind(|row| !row.is_blank() && !row.is_comment() && !row.is_loose);
        header.is_none_or(|header| header.count() != 2).then(|| (Self::default(), first))
    }

    pub fn position(self, row: &Row) -> Option<(i64, i64)> {
        use Field::{Key, Number};
        let mut fields = row.filled().skip(self.has_index.into()).fuse();
        match std::array::from_fn(|_| fields.next()) {
            _ if row.is_loose => None,
            [Some(Number(a)), Some(Number(b)), None, None, None] => {
                Some(if self.is_y_first { (b, a) } else { (a, b) })
            }
            [Some(Key(Some(first))), Some(Number(a)), Some(Key(Some(second))), Some(Number(b)), None]
                if first != second =>
            {
                Some(if first == Axis::Y { (b, a) } else { (a, b) })
            }
            _ => None,
        }
    }
}

/// The axis that comes first, if the row is a header such as `x,y` or `id,row,col`.
fn first_axis(row: &Row) -> Option<Axis> {
    match row.filled().map(Field::axis).collect::<Vec<_>>()[..] {
        [Some(first), Some(second)] | [None, Some(first), Some(second)]
            if first != second && !row.is_comment() =>
        {
            Some(first)
        }
        _ => None,
    }
}

/// Whether a row is a position, perhaps with a fault. Such a row must not pass for a title or a remark.
pub(super) fn is_meant_as_row(row: &Row) -> bool {
    let starts_as_number = matches!(row.text.trim_ascii_start(), [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..]);
    let is_half_numbers = 2 * row.filled().filter(|field| field.is_number()).count() >= row.count().max(1);
    !row.is_comment() && (is_half_numbers || starts_as_number && row.count() == 2)
}

pub(super) struct Reader {
    columns: Columns,
    builder: Builder,
}

impl Reader {
    pub fn new(columns: Columns, budget: Budget) -> Self {
        Self { columns, builder: Builder::new(budget) }
    }

    pub fn row(&mut self, row: &Row) -> Result<()> {
        let (x, y) = self.columns.position(row).ok_or_else(|| {
            Error::invalid(format!("{} is not a position, which is two whole numbers", row.excerpt()))
        })?;
        self.builder.add_cell(x.into(), y.into())
    }

    pub fn finish(self) -> Result<(Cells, Placement)> {
        Ok((self.builder.finish()?, Placement::Absolute))
    }
}
