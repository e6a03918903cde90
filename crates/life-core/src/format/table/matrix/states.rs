//! Finds a matrix of states, for a rule that has more than two.
//!
//! Small numbers are then cells wherever they can be. So `0,1,2` is a header, or an index, only if an empty corner
//! or a number beyond the rule's states shows that.

use super::shape::{Shape, commonest, counts_up, is_header_with_corner};
use super::symbols::Symbols;
use crate::format::table::row::{Field, Row};
use crate::format::table::split::Syntax;

/// The shape that most of the rows have, and the place of the matrix's first row.
pub(in crate::format::table) fn find_states(
    rows: &[Row],
    syntax: Syntax,
    states: u16,
) -> Option<(Shape, usize)> {
    let may_have_labels = matches!(syntax, Syntax::Separated(_));
    let is_candidate = |row: &&Row| {
        let mut cells = row.filled().skip(usize::from(may_have_labels && row.count() >= 3));
        !row.is_loose && !row.is_blank() && !row.is_comment() && cells.all(Field::is_state)
    };
    let candidates = rows.iter().filter(is_candidate);
    let width = *commonest(candidates.clone().map(|row| (row.count(), row.count()))).first()?;
    let top = rows.iter().position(|row| is_candidate(&row) && row.count() == width)?;
    // `x,y,state` is a list, however small its numbers are.
    if rows[..top].iter().any(|row| row.count() == 3 && row.filled().filter_map(Field::axis).count() == 2) {
        return None;
    }
    let has_corner = top > 0 && is_header_with_corner(&rows[top - 1], width);
    let is_beyond =
        |last: Option<Field>| matches!(last, Some(Field::Number(number)) if number >= states.into());
    let labels = candidates.clone().filter(|row| row.count() == width).filter_map(|row| row.filled().next());
    let is_numbered =
        counts_up(labels.clone()) && (has_corner || width > 3 && is_beyond(labels.clone().next_back()));
    let is_named = labels.clone().count() > 1 && labels.clone().all(|label| label == Field::Other);
    let has_index = may_have_labels && width >= 3 && (is_numbered || is_named);

    let mut fields = candidates.flat_map(|row| row.fields.iter().skip(has_index.into()));
    let has_empty_cells = matches!(syntax, Syntax::Separated(b',' | b';' | b'\t'))
        && fields.clone().any(|&field| field == Field::Empty)
        && fields.all(|&field| field != Field::Number(0));
    let shape = Shape { syntax, symbols: Symbols::states(has_empty_cells), has_index, width };
    let is_heading = |place: usize, row: &Row| {
        let is_header = row.count() >= 3 && counts_up(row.filled()) && is_beyond(row.filled().last());
        may_have_labels && is_header
            || has_index && has_corner && place + 1 == top
            || row.is_loose
            || row.is_comment()
            || shape.is_size_line(row)
    };
    let first = (0..rows.len())
        .find(|&place| shape.is_meant_as_row(&rows[place]) && !is_heading(place, &rows[place]))?;
    Some((shape, first))
}
