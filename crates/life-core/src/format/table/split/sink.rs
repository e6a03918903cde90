//! Where rows go.

use crate::error::Result;
use crate::format::table::row::Row;

pub(in crate::format::table) trait Sink {
    fn row(&mut self, row: &Row) -> Result<()>;

    /// A named value in a literal, such as `"rule": "B36/S23"`. One in brackets is given as empty.
    fn entry(&mut self, _key: &[u8], _value: &[u8]) -> Result<()> {
        Ok(())
    }
}
