//! A matrix: a rectangle of two symbols, such as 0 and 1.

mod read;
mod shape;
mod symbols;

pub(super) use read::Reader;
pub(super) use shape::Shape;
