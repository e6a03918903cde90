//! Finds where the rows of a table start, below its titles, its size and its header.

use life_model::error::Result;

use super::coordinates::Columns;
use super::delimited::Sheet;
use super::meaning::{Clues, MAX_ROWS, Meaning, counts_up};
use super::row::{Row, column_name};
use crate::format::draft::Draft;
use crate::format::field::Field;
use crate::format::kind::Format;
use crate::format::remarks::{self, is_title};
use crate::format::sample::Sample;

/// So many fields of a row are looked at.
const MAX_FIELDS: usize = 512;
/// What a header may call the columns of one board, before their numbers. `cell_1` and `stop.1` are the cells of many.
const COLUMN_STEMS: [&str; 8] = ["", "c", "col", "column", "v", "var", "x", "field"];
const INDEX_NAMES: [&str; 5] = ["", "row", "y", "index", "unnamed: 0"];

/// The table among `lines`, which are neither blank nor comments, and the line where it starts.
pub(in crate::format) fn find(
    lines: &[&Sample],
    separator: Option<u8>,
    draft: &mut Draft,
) -> Result<Option<(Sheet, Meaning, u64)>> {
    let (mut sheet, states) = (Sheet::new(separator, draft.rule.states()), draft.rule.states());
    let ends_field = |c: &u8| separator.is_none_or(|separator| *c == separator);
    let rows = lines.iter().map(|line| {
        // The empty end of a sparse row would make it look blank, so that counts for nothing.
        let mut ends = line.text.iter().enumerate().skip_while(|(_, c)| ends_field(c) && separator.is_some());
        let end = ends.by_ref().filter(|(_, c)| ends_field(c)).nth(MAX_FIELDS);
        sheet.row(line.number, &line.text[..end.map_or(line.text.len(), |end| end.0)])
    });
    let mut rows = Vec::from_iter(rows.filter(|row| row.count() > 0).take(MAX_ROWS));
    let cells = Vec::from_iter(rows.iter().filter(|row| !is_title(row.text, states)));
    let Some(typical) = cells[cells.len() / 2..].iter().max_by_key(|row| row.count()) else {
        return Ok(None);
    };
    let (width, mut clues) =
        (typical.count(), Clues { separator, is_packed: separator.is_none(), ..Clues::default() });
    sheet.width = width;

    let mut top = 0;
    while let Some(row) = rows.get(top).filter(|_| sheet.header.is_none()) {
        let (below, names) =
            (&rows[top + 1..], sheet.split(row.text.strip_prefix(b"#").unwrap_or(row.text), column_name));
        let is_words = row.filled().all(|field| field.number().is_none()) && separator.is_some();
        let axes =
            Columns::named(&names, width).filter(|_| is_words && draft.named_format != Some(Format::Matrix));
        if let Some(columns) = axes {
            sheet.header = Some(row.line);
            return Ok(Some((sheet, Meaning::List(columns), row.line + 1)));
        } else if let Some(sizes) = size_line(row, typical, below, states) {
            clues.sizes.extend(sizes);
        } else if let Some(has_index) = separator.and_then(|_| labels(row, &names, width, below, states)) {
            (sheet.header, clues.has_index) = (Some(row.line), has_index);
            if row.count() == 3 && !has_index && counts_up(row.filled()) {
                draft.assume(row.line, format!("{} was read as column numbers", row.excerpt()));
            }
        } else if !sheet.is_remark(row.text) {
            break;
        } else if row.count() >= width.max(2)
            && (width == 2 || separator.is_some_and(|separator| separator != b' '))
            && below.first().is_some_and(|next| next.line == row.line + 1 && !is_title(next.text, states))
            && draft.column_names.is_empty()
        {
            let cause = "names neither the axes nor the columns of one board, so this is not a Life pattern";
            let format = if width == 2 { Format::Life106 } else { Format::Matrix };
            draft.doubt(row.line, format!("{} {cause}", row.excerpt()), format)?;
        }
        top += 1;
    }
    let heading_end = rows.drain(..top).next_back().map_or(0, |row| row.line);
    rows.retain(|row| !sheet.is_remark(row.text));
    let Some(first) = rows.first().map(|row| row.line) else { return Ok(None) };
    let shape = Meaning::of(&rows, clues, draft)?;
    // A line of separators may be a row of dead cells.
    let start = lines.iter().map(|line| line.number).find(|&line| line > heading_end);
    Ok(Some((sheet, shape, start.unwrap_or(first))))
}

/// The numbers of a line that is no row, since it has another length or gives the size of the cells `below`.
fn size_line(row: &Row, typical: &Row, below: &[Row], states: u16) -> Option<Vec<u64>> {
    let sizes = remarks::sizes(row.text)?;
    let are_bits = below.iter().flat_map(Row::filled).all(|field| field.number() <= Some(1));
    let is_exact = [below.len(), typical.count()].iter().all(|&side| sizes.contains(&(side as u64)));
    // Rows that have no 0 may be of any length.
    let is_ragged =
        row.filled().all(|f| f == Field::Number(1)) && !typical.fields.contains(&Field::Number(0));
    let is_size = row.fields.len() != typical.fields.len()
        || states == 2 && (row.count() != typical.count() || are_bits && is_exact);
    (is_size && !is_ragged).then_some(sizes)
}

/// Whether there is a column for an index, if a row labels the columns, as `0,1,2`, `A,B,C` and `,V1,V2` do.
fn labels(row: &Row, names: &[String], width: usize, below: &[Row], states: u16) -> Option<bool> {
    let has_corner = names.first().is_some_and(|name| INDEX_NAMES.contains(&&**name));
    let names = Vec::from_iter(names.iter().skip(has_corner.into()).filter(|name| !name.is_empty()));
    let number = |name: &&String| {
        let name = name.trim_matches(['[', ',', ']']);
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        let is_known = COLUMN_STEMS.contains(&stem.trim_end_matches(['_', '.', ' ']));
        if is_known { Field::parse(&name.as_bytes()[stem.len()..]) } else { Field::Other }
    };
    let is_lettered = names.iter().zip(b'a'..=b'z').all(|(name, letter)| name.as_bytes() == [letter]);
    let mut index = below.iter().filter_map(|row| row.filled().next());
    let is_indexed = counts_up(index.clone()) || index.all(|label| label == Field::Other);
    let has_index = is_indexed && (names.len() + 1 == width || has_corner && names.len() >= MAX_FIELDS);
    // Bare numbers are cells wherever they can be.
    let could_be_cells = row.filled().all(|field| field.number().is_some_and(|state| state < states.into()));
    let has_gap = has_corner || row.text.starts_with(b" ") || row.filled().all(|f| f.number().is_none());
    let is_clear = if has_index { has_gap && names.len() > 1 } else { names.len() > 2 && !could_be_cells };
    (is_clear && (is_lettered || counts_up(names.iter().map(number)))).then_some(has_index)
}
