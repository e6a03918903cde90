//! What is known of a table once it is found.

use std::ops::RangeInclusive;

use super::coordinates::{self, Columns};
use super::matrix::Shape;
use super::row::{Field, Row};
use super::split::{Rows, Syntax};
use crate::format::kind::Format;

/// Which kind of table to look for. One that is asked for by name need not be convincing.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::format) enum Wanted {
    Either,
    Matrix,
    Coordinates,
}

pub(super) enum Content {
    Matrix(Shape),
    Coordinates(Columns),
}

impl Content {
    pub(super) fn fits(&self, row: &Row) -> bool {
        match self {
            Self::Matrix(shape) => shape.fits(row),
            Self::Coordinates(columns) => columns.position(row).is_some(),
        }
    }

    pub(super) fn is_meant_as_row(&self, row: &Row) -> bool {
        match self {
            Self::Matrix(shape) => shape.is_meant_as_row(row),
            Self::Coordinates(_) => coordinates::is_meant_as_row(row),
        }
    }
}

pub(in crate::format) struct Table {
    pub(super) syntax: Syntax,
    pub(super) unwraps: bool,
    pub(super) content: Content,
    /// The list that holds it, and how many rows of the file come before its first.
    pub(super) list: u64,
    pub(super) first: usize,
    /// The numbers that stand above it.
    pub(super) sizes: Vec<u64>,
    /// How many rows fit it.
    pub(super) good_rows: usize,
    /// Whether no row has a fault.
    pub(super) is_sound: bool,
    /// The lines that it was seen to take up.
    pub lines: RangeInclusive<u64>,
    /// Whether it is two columns that could be either kind of table.
    pub is_ambiguous: bool,
    /// Whether it is also a picture, which plaintext's reader takes as it was meant.
    pub is_picture: bool,
}

impl Table {
    /// Marks other than digits make a picture, however they are spaced.
    pub fn format(&self) -> Format {
        match &self.content {
            Content::Matrix(shape) if shape.symbols.all().any(|symbol| matches!(symbol, Field::Mark(_))) => {
                Format::Text
            }
            Content::Matrix(_) => Format::Matrix,
            Content::Coordinates(_) => Format::Life106,
        }
    }

    pub fn is_clear(&self) -> bool {
        !matches!(&self.content, Content::Matrix(shape) if !shape.symbols.is_clear)
    }

    /// Brackets around several rows outweigh any number of lines, since a row may be spread over many.
    pub(super) fn rank(&self) -> (u8, usize) {
        let brackets = match (self.syntax, self.good_rows) {
            (Syntax::Literal(Rows::Brackets | Rows::Strings), 2..) => 3,
            (Syntax::Literal(Rows::Lines), 2..) => 2,
            (Syntax::Literal(Rows::Brackets), _) if self.is_sound => 1,
            _ => 0,
        };
        (brackets, self.good_rows)
    }
}
