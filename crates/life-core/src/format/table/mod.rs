//! Tables, as spreadsheets and programming languages save them: a matrix of cells, or a list of coordinates.
//!
//! They have no signature and no one syntax. `split` turns text into rows of fields, in one of a few
//! syntaxes. `find` tries each on the first lines and keeps the one that makes most sense of them. `read`
//! then holds the whole file to it, so that a row which does not fit is an error.

mod coordinates;
mod excerpt;
mod find;
mod judge;
mod layout;
mod matrix;
mod read;
mod row;
mod split;

pub(super) use find::find;
pub(super) use layout::{Table, Wanted};
pub(super) use read::read;
