//! The 20×20 torus and its rule.

use std::fmt::{self, Write};

pub const SIZE: usize = 20;

/// Whether each cell lives, by row and then by column.
#[derive(Default)]
pub struct Board(pub [[bool; SIZE]; SIZE]);

impl Board {
    /// All cells change at once, so the next generation is worked out on a new board.
    pub fn next(&self) -> Self {
        let lives = |row, column| match self.count_neighbours(row, column) {
            2 => self.0[row][column],
            3 => true,
            _ => false,
        };
        Self(std::array::from_fn(|row| std::array::from_fn(|column| lives(row, column))))
    }

    fn count_neighbours(&self, row: usize, column: usize) -> usize {
        // One step past an edge is the opposite edge.
        let around = |position: usize| [(position + SIZE - 1) % SIZE, position, (position + 1) % SIZE];
        let square = around(row).into_iter().flat_map(|y| around(column).map(|x| (y, x)));
        square.filter(|&(y, x)| (y, x) != (row, column) && self.0[y][x]).count()
    }
}

/// 20 lines of 20 characters, `*` or blank.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.0 {
            row.into_iter().try_for_each(|alive| f.write_char(if alive { '*' } else { ' ' }))?;
            f.write_char('\n')?;
        }
        Ok(())
    }
}
