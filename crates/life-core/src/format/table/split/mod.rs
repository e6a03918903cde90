//! From lines to rows of fields.

mod delimited;
mod literal;
mod sink;
mod splitter;

pub(super) use literal::Rows;
pub(super) use sink::Sink;
pub(super) use splitter::{Splitter, Syntax};
