//! A matrix: a rectangle of two symbols, such as 0 and 1, or of the states of a rule.

mod read;
mod shape;
mod states;
mod symbols;

pub(super) use read::Reader;
pub(super) use shape::Shape;
pub(super) use states::find_states;
