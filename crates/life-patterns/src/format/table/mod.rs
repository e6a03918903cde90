//! Tables, as spreadsheets and programming languages save them: a matrix of cells, or a list of coordinates.
//!
//! `delimited` and `json` each turn their syntax into rows of fields, and `literal` turns other brackets into JSON.
//! `meaning` looks at the first rows and says what they make. `matrix` or `coordinates` then holds every row to that.

mod coordinates;
mod delimited;
mod heading;
mod json;
mod literal;
mod matrix;
mod meaning;
mod row;
mod symbols;

pub(super) use coordinates::axes;
pub(super) use delimited::{Reader, Sheet, separator};
pub(super) use heading::find;
pub(super) use json::read as read_brackets;
pub(super) use literal::find_brackets;
pub(super) use meaning::Meaning;
pub(super) use symbols::{Symbols, commonest};
