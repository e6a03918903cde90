//! The rule, a column of three rows at a time.
//!
//! A *triple* is three cells side by side, with the left one in its lowest bit. A set of triples is a byte. Column 0 is
//! the one left of a row's first cell, since nothing may be born there either.

use super::order::Order;

pub struct Columns {
    /// For the triples above and in the middle, those below with which the middle cell lives.
    lives: [[u8; 8]; 8],
    /// The triples that each column can have.
    pub possible: Vec<u8>,
    /// Under a mirror, column 0 only repeats another.
    pub first: usize,
    /// The bits of a row that the two cells on its left repeat, or 63 for a dead one.
    reflections: [u32; 2],
}

impl Columns {
    pub fn new(order: &Order) -> Self {
        let lives = |above: u8, middle: u8, below: u8| {
            let rows = [above, middle, below].map(|triple| usize::from(triple.reverse_bits() >> 5));
            order.table.lives(rows[0] << 6 | rows[1] << 3 | rows[2])
        };
        let set = |a, b| (0..8).map(|c| u8::from(lives(a as u8, b as u8, c)) << c).sum();
        let odd = order.width as u32 % 2;
        let mut columns = Self {
            lives: std::array::from_fn(|above| std::array::from_fn(|middle| set(above, middle))),
            possible: Vec::new(),
            first: order.is_mirrored.into(),
            reflections: if order.is_mirrored { [1 + odd, odd] } else { [63; 2] },
        };
        let sets = (0..order.bits + 2).map(|column| columns.possible_parts(order.bits, column, 3) as u8);
        columns.possible = sets.collect();
        columns
    }

    /// The set of values that `length` cells around `column` can have, for a length of 3 or 5.
    pub fn possible_parts(&self, bits: usize, column: usize, length: usize) -> u32 {
        let start = column.saturating_sub(4);
        let rows = (0..256u64).map(|part| part << start & ((1 << bits) - 1));
        let part = |row| self.bordered(row) << 1 >> (column + usize::from(length == 3)) & ((1 << length) - 1);
        rows.fold(0, |set, row| set | 1 << part(row))
    }

    /// A row with two more cells on its left, so that a column's triple starts at the bit of that number.
    #[inline]
    pub fn bordered(&self, row: u64) -> u64 {
        row << 2 | (row >> self.reflections[1] & 1) << 1 | row >> self.reflections[0] & 1
    }

    /// The triples below with which the middle cell's next state is the lowest bit of `state`.
    #[inline]
    pub fn leading_to(&self, above: u64, middle: u64, state: u64) -> u8 {
        self.lives[above as usize & 7][middle as usize & 7] ^ (state as u8 & 1).wrapping_sub(1)
    }

    /// The next generation of `middle`, for each row that could be below it. Its bits are columns.
    pub fn steps(&self, above: u64, middle: u64) -> Vec<u64> {
        let (above, middle, bits) = (self.bordered(above), self.bordered(middle), self.possible.len() - 2);
        let mut steps = Vec::with_capacity(1 << bits);
        steps.push(0);
        for column in self.first..bits + 2 {
            // A column sees only the bits up to its own, so rows that differ beyond them share all that is known so far.
            while steps.len() < 2 << column.min(bits - 1) {
                steps.extend_from_within(..);
            }
            let lives = u64::from(self.leading_to(above >> column, middle >> column, 1));
            for (below, step) in (0..).zip(&mut steps) {
                *step |= (lives >> (self.bordered(below) >> column & 7) & 1) << column;
            }
        }
        steps
    }
}
