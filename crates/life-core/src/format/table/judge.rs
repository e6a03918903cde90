//! Whether the rows of one syntax make a table, and which kind.

use std::collections::BTreeSet;

use super::coordinates::Columns;
use super::excerpt::Excerpt;
use super::layout::{Content, Table, Wanted};
use super::matrix::{Shape, find_states};
use super::row::{Field, Row};
use super::split::{Rows, Syntax};
use crate::format::kind::Format;

/// Among more lines of other text than this, only a clear matrix of 0 and 1 is believed.
const FEW_LINES: usize = 4;

impl Excerpt {
    /// The first list that is a table of several rows, or else the longest that is one row.
    pub fn table(&self, wanted: Wanted) -> Option<Table> {
        let (mut start, mut single) = (0, None);
        for rows in self.rows.chunk_by(|a, b| a.list == b.list) {
            match self.table_in(rows, start, wanted) {
                Some(table) if table.good_rows > 1 => return Some(table),
                Some(table) if single.as_ref().is_none_or(|&(_, most)| rows[0].count() > most) => {
                    single = Some((table, rows[0].count()));
                }
                _ => {}
            }
            start += rows.len();
        }
        // `{"size": [3, 4]}` holds no cell.
        let is_alone = self.rows.iter().filter(|row| !row.is_blank()).count() == 1;
        let is_named = |table: &Table| table.list > 0 && !self.rows[table.first].is_tuple;
        single.map(|(table, _)| table).filter(|table| {
            matches!(table.content, Content::Matrix(_))
                || wanted != Wanted::Either
                || is_alone && !is_named(table)
        })
    }

    fn table_in(&self, rows: &[Row], start: usize, wanted: Wanted) -> Option<Table> {
        let matrix = || {
            let judge = |(shape, first)| self.judge(Content::Matrix(shape), rows, start, first, wanted);
            let of_states = (self.states > 2)
                .then(|| find_states(rows, self.syntax, self.states).and_then(judge))
                .flatten();
            // A number must not be taken for state 1 where it could mean itself.
            let is_plain = |shape: &Shape| {
                self.states == 2 || !shape.symbols.all().any(|symbol| matches!(symbol, Field::Number(2..)))
            };
            let of_symbols =
                Shape::find(rows, self.syntax).filter(|(shape, _)| is_plain(shape)).and_then(judge);
            match (of_states, of_symbols) {
                // Marks such as `.` beside 1 are no states, though a row of only 1 is.
                (Some(states), Some(symbols))
                    if symbols.format() == Format::Text && symbols.good_rows > states.good_rows =>
                {
                    Some(symbols)
                }
                (states, symbols) => states.or(symbols),
            }
        };
        let coordinates = || {
            let has_fields = !matches!(self.syntax, Syntax::Packed | Syntax::Literal(Rows::Strings));
            let (columns, first) = Columns::find(rows).filter(|_| has_fields)?;
            self.judge(Content::Coordinates(columns), rows, start, first, wanted)
        };
        match wanted {
            Wanted::Matrix => matrix(),
            Wanted::Coordinates => coordinates(),
            Wanted::Either => match (matrix(), coordinates()) {
                (Some(matrix), Some(list)) => {
                    Some(choose(matrix, list, &self.rows[..start + rows.len()], self.states))
                }
                (matrix, list) => matrix.or(list),
            },
        }
    }

    /// The table that starts at `rows[first]`, if it is convincing. `start` rows come before `rows`.
    fn judge(
        &self,
        content: Content,
        rows: &[Row],
        start: usize,
        first: usize,
        wanted: Wanted,
    ) -> Option<Table> {
        let (above, body) = rows.split_at(first);
        let good_rows = body.iter().filter(|row| content.fits(row)).count();
        let is_filled = |row: &&Row| !row.is_blank() && !content.fits(row);
        let faults = body.iter().filter(is_filled).filter(|row| content.is_meant_as_row(row)).count();
        let is_other = |row: &&Row| {
            !row.is_blank()
                && !row.is_comment()
                && !row.is_border()
                && row.sizes().is_none()
                && !content.is_meant_as_row(row)
        };
        let others = rows.iter().filter(is_other).count();
        let last = body.iter().rfind(|row| content.fits(row))?;

        let (mut sizes, mut is_picture) = (Vec::new(), false);
        let is_convincing = match &content {
            Content::Coordinates(columns) => {
                let is_mostly_positions = good_rows > faults + body.iter().filter(is_other).count();
                is_mostly_positions && (others <= FEW_LINES || columns.is_named)
            }
            Content::Matrix(shape) => {
                let size_lines = above.iter().filter(|row| shape.is_size_line(row));
                sizes.extend(size_lines.filter_map(Row::sizes).flatten());
                is_picture = shape.is_picture(body, &sizes);
                // `* *` is more likely a picture with a gap than two cells with a separator.
                let has_gaps =
                    is_picture && self.syntax == Syntax::Separated(b' ') && shape.symbols.dead.is_none();
                if has_gaps && wanted == Wanted::Either {
                    return None;
                }
                is_convincing_matrix(shape, width(shape, body)?, good_rows, faults, others)
            }
        };
        (is_convincing || wanted != Wanted::Either).then(|| Table {
            syntax: self.syntax,
            unwraps: self.unwraps,
            content,
            list: last.list,
            first: start + first,
            sizes,
            good_rows,
            is_sound: faults == 0,
            lines: body[0].line..=if self.is_whole { last.line } else { u64::MAX },
            is_ambiguous: false,
            is_picture,
        })
    }
}

/// A matrix's width, unless it is one column or row that is only an artefact of the syntax. A lone field on
/// each line shows no separator, `1,` is part of a longer row, and `010 001 111` is several rows.
fn width(shape: &Shape, body: &[Row]) -> Option<usize> {
    let rows = body.iter().filter(|row| shape.fits(row) && !row.is_blank());
    let mut lengths = rows.clone().map(|row| row.fields.len());
    let width = if shape.has_empty_cells() { lengths.clone().max()? } else { shape.width };
    let is_true_column = match shape.syntax {
        Syntax::Packed => lengths.all(|length| length == 1),
        // `[0][1][0]` is a row.
        syntax => syntax == Syntax::Literal(Rows::Brackets) && body[0].list > 0,
    };
    let has_groups = |row: &Row| {
        row.fields.split(|&field| field == Field::Empty).filter(|group| !group.is_empty()).count() > 1
    };
    let is_several_rows = shape.syntax == Syntax::Packed
        && rows.clone().count() == 1
        && !shape.has_empty_cells()
        && rows.clone().all(has_groups);
    ((width > 1 || is_true_column) && !is_several_rows).then_some(width)
}

/// The less its symbols say, the more a matrix has to be all that the file holds.
fn is_convincing_matrix(shape: &Shape, width: usize, rows: usize, faults: usize, others: usize) -> bool {
    let symbols = shape.symbols;
    let is_from_sheet = symbols.is_clear
        && width == shape.width
        && matches!(shape.syntax, Syntax::Separated(b',' | b';' | b'\t'));
    match width.min(rows) {
        // A lone row with faulty ones around it is still the best thing to complain of.
        1 => (symbols.are_bits() || is_from_sheet) && others == 0 && width.max(rows + faults) >= 3,
        // A line or two of stars, dashes or hashes is more often a banner.
        _ if symbols.are_plaintext() && shape.syntax == Syntax::Packed => others == 0 && faults == 0,
        _ if !symbols.is_clear => others == 0 && faults == 0,
        2 => others <= FEW_LINES,
        _ => others <= FEW_LINES || symbols.are_bits(),
    }
}

/// Two columns of 0 and 1 can be read either way. Coordinates do not repeat, and are the likelier in round
/// brackets, or with higher states.
fn choose(matrix: Table, list: Table, rows: &[Row], states: u16) -> Table {
    let (Content::Matrix(shape), Content::Coordinates(columns)) = (&matrix.content, &list.content) else {
        return matrix;
    };
    let body = &rows[matrix.first..];
    let positions: Vec<_> = body.iter().filter_map(|row| columns.position(row)).collect();
    if positions.is_empty() {
        return matrix;
    }
    let is_as_stated = matrix.sizes.is_empty()
        || matrix.sizes.contains(&(matrix.good_rows as u64)) && matrix.sizes.contains(&2);
    if columns.is_named || !shape.symbols.are_bits() || positions.len() > matrix.good_rows || !is_as_stated {
        return list;
    }
    if positions.iter().any(|&(x, y)| x.max(y) > 1) {
        return Table { is_ambiguous: positions.iter().all(|&(x, y)| x.max(y) < states.into()), ..list };
    }
    let repeats = BTreeSet::from_iter(&positions).len() < positions.len();
    Table { is_ambiguous: true, ..if body[0].is_tuple && !repeats { list } else { matrix } }
}
