//! Finds a matrix among rows that may include titles, a size line, a header and an index column.

use std::collections::BTreeMap;

use super::symbols::Symbols;
use crate::format::plaintext::is_live_mark;
use crate::format::table::row::{Field, Row};
use crate::format::table::split::{Rows, Syntax};

/// A size line may also give a count of generations, or the like.
const MAX_SIZES: usize = 4;

#[derive(Clone)]
pub(in crate::format::table) struct Shape {
    pub syntax: Syntax,
    pub symbols: Symbols,
    /// Whether each row starts with its number or name, as pandas and R write it.
    pub has_index: bool,
    /// The fields in a typical row, with its index and without the empty ones.
    pub width: usize,
}

impl Shape {
    /// The shape that most of the rows have, and the place of the matrix's first row.
    pub fn find(rows: &[Row], syntax: Syntax) -> Option<(Self, usize)> {
        let may_have_labels = matches!(syntax, Syntax::Separated(_));
        let is_candidate = |row: &&Row| has_two_symbols(row, may_have_labels) && !is_header(row);
        // In a small or sparse matrix, a size line could outweigh the cells.
        let ends_in_marks =
            rows.iter().rfind(is_candidate).is_some_and(|last| !last.filled().any(Field::is_number));
        let is_sizes = |row: &Row| {
            looks_like_sizes(row, syntax)
                || ends_in_marks && row.sizes().is_some() && row.text.contains(&b'0')
        };
        let start = rows.iter().position(|row| is_candidate(&row) && !is_sizes(row)).unwrap_or(0);
        let candidates = rows[start..].iter().filter(is_candidate);
        let width = *commonest(candidates.clone().map(|row| (row.count(), row.count()))).first()?;
        let typical = candidates.filter(|row| row.count() == width);

        let top = start + rows[start..].iter().position(|row| is_candidate(&row) && row.count() == width)?;
        let has_corner = top > 0 && is_header_with_corner(&rows[top - 1], width);
        let has_index = may_have_labels && width >= 3 && has_index(typical.clone(), has_corner);
        let cells = typical.flat_map(|row| row.filled().skip(has_index.into()));
        let symbols = commonest(cells.filter(|field| field.is_symbol()).map(|field| (field, 1)));
        let symbols = Symbols::new(*symbols.first()?, symbols.get(1).copied());

        let shape = Self { syntax, symbols, has_index, width };
        let is_heading = |place: usize, row: &Row| {
            let is_header = may_have_labels && is_header(row) || has_index && has_corner && place + 1 == top;
            is_header || row.is_loose || shape.is_size_line(row)
        };
        let first = (0..rows.len())
            .find(|&place| shape.is_meant_as_row(&rows[place]) && !is_heading(place, &rows[place]))?;
        Some((shape, first))
    }

    /// Whether empty fields are the dead cells, and not just margins or spacing.
    pub fn has_empty_cells(&self) -> bool {
        self.symbols.dead.is_none() && self.syntax != Syntax::Separated(b' ')
    }

    fn cells(&self, row: &Row) -> impl Iterator<Item = Field> + Clone {
        row.filled().skip(self.has_index.into())
    }

    /// Whether a row is whole and has nothing but cells.
    pub fn fits(&self, row: &Row) -> bool {
        // Otherwise `100` would pass for one more row under `0 1 0`.
        let is_spaced = || {
            self.syntax == Syntax::Packed
                && self.width > 1
                && row.fields.windows(2).all(|pair| pair.contains(&Field::Empty))
        };
        let has_width = if self.has_empty_cells() {
            !row.is_blank() || row.fields.len() > 1
        } else {
            row.count() == self.width && !is_spaced()
        };
        has_width
            && !row.is_loose
            && self.cells(row).all(|field| self.symbols.contains(field) || field == Field::Ellipsis)
    }

    /// Whether a row is cells, perhaps with a fault. Such a row must not pass for a title or a remark.
    pub fn is_meant_as_row(&self, row: &Row) -> bool {
        if row.is_blank() {
            return self.fits(row);
        }
        let is_cell: Vec<_> = self.cells(row).map(|field| self.symbols.contains(field)).collect();
        let is_mostly_cells = 2 * is_cell.iter().filter(|&&is_cell| is_cell).count() > is_cell.len();
        let starts_whole = is_cell.iter().take_while(|&&is_cell| is_cell).count() >= self.width.max(3);
        let ends_whole = is_cell.iter().rev().take_while(|&&is_cell| is_cell).count() >= self.width.max(3);
        // A title seldom has as many fields as a row, unless mere blanks part them.
        let is_like_rows = is_cell.len() + usize::from(self.has_index) == self.width
            && match self.syntax {
                Syntax::Literal(Rows::Brackets) => {
                    is_cell.contains(&true) || row.filled().all(Field::is_symbol)
                }
                Syntax::Packed | Syntax::Separated(b' ') => false,
                _ => is_cell.contains(&true),
            };
        is_mostly_cells
            || is_like_rows
            || self.could_be_states(row)
            || (starts_whole || ends_whole) && !row.is_comment()
    }

    /// Whether a row has a small number for each column. Too many for a size line, they are states unless they
    /// rise as the numbers of columns do.
    fn could_be_states(&self, row: &Row) -> bool {
        self.width > MAX_SIZES
            && row.count() == self.width
            && row.filled().all(Field::is_state)
            && !row.filled().is_sorted_by(|left, right| left < right)
    }

    /// Whether plaintext's reader takes these rows as they were meant. It knows a blank between dots as
    /// spacing, but takes any other blank, tab or comma for a dead cell.
    pub fn is_picture(&self, body: &[Row], sizes: &[u64]) -> bool {
        let good = body.iter().filter(|row| self.fits(row));
        let has_commas = body.iter().any(|row| row.text.contains(&b','));
        let has_dots = self.symbols.dead == Some(Field::Mark(b'.'));
        // It takes a lone `#` for a comment, and under a size line every row that starts with one.
        let loses_hashes = self.symbols.alive == Some(Field::Mark(b'#'))
            && (self.syntax == Syntax::Packed && self.has_empty_cells() && !has_commas
                || !sizes.is_empty()
                    && body.iter().all(|row| row.is_blank() || self.fits(row) && row.is_comment()));
        let is_same_drawing = match self.syntax {
            Syntax::Packed => true,
            Syntax::Separated(b' ') => {
                has_dots || self.symbols.dead.is_none() && !sizes.contains(&(self.width as u64))
            }
            Syntax::Separated(b'\t') => has_dots,
            // A spreadsheet writes as many commas in every row, and never two marks together.
            Syntax::Separated(b',') => {
                let is_ragged =
                    good.clone().map(|row| row.fields.len()).min() != good.map(|row| row.fields.len()).max();
                is_ragged
                    || body.iter().any(|row| {
                        !self.fits(row)
                            && row.text.windows(2).any(|pair| pair.iter().all(|&mark| is_live_mark(mark)))
                    })
            }
            _ => false,
        };
        self.symbols.are_plaintext() && is_same_drawing && !loses_hashes
    }

    /// `10` over rows of ten cells is a size, though it is made of cells.
    pub fn is_size_line(&self, row: &Row) -> bool {
        let Some(sizes) = row.sizes().filter(|_| !matches!(self.syntax, Syntax::Literal(_))) else {
            return false;
        };
        let has_other_width = row.count() != self.width;
        !self.fits(row)
            && sizes.len() <= MAX_SIZES
            && (has_other_width || sizes.contains(&(self.width as u64)) || !self.is_meant_as_row(row))
    }
}

/// The values, from the one with the greatest total weight down.
pub(super) fn commonest<T: Ord + Copy>(weighted: impl Iterator<Item = (T, usize)>) -> Vec<T> {
    let mut totals = BTreeMap::<T, usize>::new();
    weighted.for_each(|(value, weight)| *totals.entry(value).or_default() += weight);
    let mut values: Vec<_> = totals.keys().copied().collect();
    values.sort_by_key(|value| std::cmp::Reverse(totals[value]));
    values
}

fn has_two_symbols(row: &Row, may_have_label: bool) -> bool {
    let cells = row.filled().skip(usize::from(may_have_label && row.count() >= 3));
    // A shortened printout is a matrix, so that its reader can say what is wrong with it.
    let mut cells = cells.filter(|&field| field != Field::Ellipsis);
    let Some(first) = cells.next() else { return false };
    let second = cells.find(|&field| field != first).unwrap_or(first);
    !row.is_loose
        && first.is_symbol()
        && second.is_symbol()
        && cells.all(|field| field == first || field == second)
}

pub(super) fn counts_up(fields: impl Iterator<Item = Field> + Clone) -> bool {
    [0, 1]
        .into_iter()
        .any(|start| fields.clone().zip(start..).all(|(field, number)| field == Field::Number(number)))
}

/// Names of columns that could pass for cells: `0,1,2` or `A,B,C`.
fn is_header(row: &Row) -> bool {
    let names = row.filled().skip_while(|&field| field == Field::Other);
    let is_letter = |(field, letter): (Field, u8)| matches!(field, Field::Mark(mark) if mark.eq_ignore_ascii_case(&letter));
    names.clone().count() >= 3 && (counts_up(names.clone()) || names.zip(b'a'..=b'z').all(is_letter))
}

/// A header that leaves a gap above the first column, and names the others.
pub(super) fn is_header_with_corner(row: &Row, width: usize) -> bool {
    let has_gap = row.fields.first() == Some(&Field::Empty) || row.text.starts_with(b" ");
    has_gap && row.count() + 1 == width && (counts_up(row.filled()) || !row.filled().any(Field::is_number))
}

/// Whether the rows start with names, or with numbers that count up. Just 0 and 1 could be cells, unless the
/// header or the other cells show that they are not.
fn has_index<'a>(rows: impl Iterator<Item = &'a Row> + Clone, has_corner: bool) -> bool {
    let labels = rows.clone().filter_map(|row| row.filled().next());
    let has_several = labels.clone().count() > 1;
    // Three columns of numbers may as well be x, y and a state.
    let is_wide = rows.clone().all(|row| row.count() > 3);
    let is_past_1 = is_wide && matches!(labels.clone().last(), Some(Field::Number(2..)));
    let has_other_cells = has_several && !rows.flat_map(|row| row.filled().skip(1)).any(Field::is_number);
    let are_names = has_several && labels.clone().all(|label| label == Field::Other);
    are_names || counts_up(labels) && (is_past_1 || has_corner || has_other_cells)
}

/// A few numbers that are not all cells, perhaps in a comment.
fn looks_like_sizes(row: &Row, syntax: Syntax) -> bool {
    let has_larger = row.filled().any(|field| matches!(field, Field::Number(2..)));
    match row.sizes() {
        _ if matches!(syntax, Syntax::Literal(_)) => false,
        Some(sizes) => {
            sizes.len() <= MAX_SIZES && (has_larger || syntax == Syntax::Packed && sizes.len() > 1)
        }
        None => row.is_comment() && has_larger,
    }
}
