//! A drawing in which some cells are left open.

use std::fmt;
use std::str::FromStr;

use life_model::error::{Error, Result};

use super::task::check_size;
use crate::shape::{Area, Point};

/// A box from (0, 0) whose cells are alive, dead or free.
///
/// It parses from rows of `O`, `.` and `?`. As in a plaintext file, `o` and `*` are alive too, a short row ends in dead
/// cells, and a line that starts with `!` or `#` is a comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing {
    width: usize,
    cells: Vec<Option<bool>>,
}

impl Drawing {
    /// `is_alive` is given each column and row, and returns `None` for a free cell.
    pub fn from_fn(width: u64, height: u64, is_alive: impl Fn(usize, usize) -> Option<bool>) -> Result<Self> {
        if width == 0 || height == 0 {
            return Err(Error::invalid("the drawing has no cells"));
        }
        check_size(width.saturating_mul(height), 1)?;
        let width = width as usize;
        Ok(Self {
            width,
            cells: (0..width * height as usize).map(|n| is_alive(n % width, n / width)).collect(),
        })
    }

    pub(crate) fn area(&self) -> Area {
        Area::of_size(self.width as i64, (self.cells.len() / self.width) as i64)
    }

    /// What is fixed.
    pub(crate) fn known(&self) -> impl Iterator<Item = (Point, bool)> {
        self.area().points().zip(&self.cells).filter_map(|(point, &cell)| Some((point, cell?)))
    }
}

impl FromStr for Drawing {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        let lines = (1..).zip(text.split(['\n', '\r']).map(str::trim_end));
        let mut rows = Vec::from_iter(
            lines
                .filter(|(_, row)| !row.trim_start().starts_with(['!', '#']))
                .skip_while(|(_, row)| row.is_empty()),
        );
        while rows.pop_if(|(_, row)| row.is_empty()).is_some() {}
        let indent_of = |row: &str| row.chars().position(|mark| !mark.is_whitespace());
        let indent = rows.iter().filter_map(|(_, row)| indent_of(row)).min().unwrap_or(0);
        let read = |&(line, row): &(u64, &str)| -> Result<Vec<_>> {
            let cell = |mark| match mark {
                'O' | 'o' | '*' => Ok(Some(true)),
                '.' => Ok(Some(false)),
                '?' => Ok(None),
                _ => Err(Error::invalid(format!(
                    "{mark:?} is no cell of a drawing: write O for alive, . for dead and ? for free"
                ))
                .at_line(line)),
            };
            row.chars().skip(indent).map(cell).collect()
        };
        let rows = rows.iter().map(read).collect::<Result<Vec<_>>>()?;
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self::from_fn(width as u64, rows.len() as u64, |x, y| *rows[y].get(x).unwrap_or(&Some(false)))
    }
}

impl fmt::Display for Drawing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mark = |cell: &Option<bool>| cell.map_or('?', |is_alive| if is_alive { 'O' } else { '.' });
        self.cells
            .chunks(self.width)
            .try_for_each(|row| writeln!(f, "{}", String::from_iter(row.iter().map(mark))))
    }
}
