//! Rules, and the grids that they run on.

mod counts;
mod definition;
mod generations;
mod grid;
mod hensel;
mod larger_than_life;
mod map;
mod names;
mod parse;
mod refusal;
mod suffix;
mod table;
#[cfg(test)]
mod tests;
mod text;

pub use definition::Rule;
pub(crate) use grid::{Edges, Grid};
pub(crate) use table::{CENTRE, Table};
