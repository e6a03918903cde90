//! Random patterns that any program can reproduce.

use life_model::cells::{Cells, LEAF_BYTES, LEAF_LEVEL, Quad};
use life_model::error::{Error, Result};
use life_model::int::Int;
use life_model::memory::{Budget, default_memory_limit};
use life_model::rect::Rect;

use crate::pattern::Pattern;

/// The longest side, which keeps every coordinate and tree size within `i64`.
const MAX_SIDE: u64 = 1 << 60;
/// The binary digits of a cell's random number, and so the precision of the density.
const DIGITS: u32 = 32;
/// A leaf with its share of the branches above it, which is largest in a soup one leaf wide.
const BLOCK_BYTES: u64 = LEAF_BYTES + 112;

/// A rectangle of random cells, centred on the origin as a grid of that size is.
///
/// A cell depends only on the seed, the density and its position, so a soup is the middle of every
/// larger one. The generator is fixed for good. In wrapping 64-bit arithmetic, let `s(z, n)` be output
/// `n`, counted from 0, of SplitMix64 started in state `z`. The cell (x, y) has a 32-bit number whose
/// digit `k`, counted from the highest, is bit `x mod 64` of `s(s(s(seed, 0), y), 32 * floor(x / 64) + k)`.
/// The cell lives if that number is below `round(density * 2^32)`.
///
/// ```
/// let soup = life_core::soups::Soup::new(100, 50).with_seed(7).with_density(0.3).pattern()?;
/// assert_eq!(soup.bounds(), Some(life_core::Rect::new(-50, -25, 100, 50)));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Soup {
    /// In cells.
    pub width: u64,
    /// In cells.
    pub height: u64,
    /// Which of the soups of this size and density it is.
    pub seed: u64,
    /// The chance that a cell lives, from 0 to 1.
    pub density: f64,
    max_memory: Option<u64>,
}

impl Soup {
    /// A soup of this size with seed 0 and density 0.5.
    pub fn new(width: u64, height: u64) -> Self {
        Self { width, height, seed: 0, density: 0.5, max_memory: None }
    }

    /// The same soup from another seed.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The same soup with another chance, from 0 to 1, that a cell lives.
    pub fn with_density(self, density: f64) -> Self {
        Self { density, ..self }
    }

    /// The same soup with a limit, in bytes, other than the [default](life_model::limits::Limits::max_memory).
    pub fn with_max_memory(self, bytes: u64) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// The rectangle that the soup fills.
    pub fn area(&self) -> Rect {
        Rect::new(-Int::from(self.width / 2), -Int::from(self.height / 2), self.width, self.height)
    }

    /// The whole soup. Fails at once if the density is out of range or the cells would not fit in memory.
    pub fn pattern(&self) -> Result<Pattern> {
        self.part(&self.area())
    }

    /// The cells of the soup that lie in `area`, at the cost of that part alone.
    pub fn part(&self, area: &Rect) -> Result<Pattern> {
        if !(0.0..=1.0).contains(&self.density) {
            return Err(Error::invalid(format!("the density must be from 0 to 1, not {}", self.density)));
        }
        if self.width.max(self.height) > MAX_SIDE {
            return Err(Error::too_large("a soup's side is over the limit of 2^60 cells"));
        }
        let Some(area) = self.area().intersection(area) else { return Ok(Pattern::default()) };
        let (columns, rows) = (Span::new(&area.x, &area.width), Span::new(&area.y, &area.height));
        let bytes = columns.blocks().saturating_mul(rows.blocks()).saturating_mul(BLOCK_BYTES);
        let budget = Budget::new(self.max_memory.unwrap_or_else(default_memory_limit));
        budget.check(bytes, &format!("a {}x{} soup", area.width, area.height))?;

        let threshold = (self.density * (1u64 << DIGITS) as f64).round() as u64;
        let filler = Filler { key: split_mix(self.seed, 0), threshold, columns, rows };
        let level = LEAF_LEVEL + columns.blocks().max(rows.blocks()).next_power_of_two().ilog2();
        let (x, y) = (columns.start & !63, rows.start & !63);
        let cells = Cells::new(filler.square(x, y, level), level, x.into(), y.into());
        Ok(Pattern::default().with_cells(cells))
    }
}

/// A range of columns or rows that is not empty.
#[derive(Clone, Copy)]
struct Span {
    start: i64,
    end: i64,
}

impl Span {
    fn new(start: &Int, length: &Int) -> Self {
        let small = |value: &Int| value.to_i64().expect("a soup lies within MAX_SIDE");
        Self { start: small(start), end: small(start) + small(length) }
    }

    /// How many aligned groups of 64 it touches.
    fn blocks(self) -> u64 {
        (((self.end - 1) >> 6) - (self.start >> 6) + 1) as u64
    }

    /// Bit i is set if `first` + i is in the range, which must reach that group of 64.
    fn mask(self, first: i64) -> u64 {
        u64::MAX << (self.start - first).max(0) & u64::MAX >> (first + 64 - self.end).max(0)
    }
}

struct Filler {
    key: u64,
    threshold: u64,
    columns: Span,
    rows: Span,
}

impl Filler {
    fn square(&self, x: i64, y: i64, level: u32) -> Quad {
        if x >= self.columns.end || y >= self.rows.end {
            return Quad::Empty;
        }
        if level > LEAF_LEVEL {
            let half = 1 << (level - 1);
            let corners = [(x, y), (x + half, y), (x, y + half), (x + half, y + half)];
            return Quad::branch(corners.map(|(x, y)| self.square(x, y, level - 1)));
        }
        let (columns, mut block) = (self.columns.mask(x), [0; 64]);
        for row in self.rows.start.max(y)..self.rows.end.min(y + 64) {
            block[(row - y) as usize] = self.word(x >> 6, row) & columns;
        }
        Quad::leaf(block)
    }

    /// Compares the numbers of 64 cells with the threshold at once, from the highest digit down. It stops
    /// as soon as all are decided, which at density 0.5 is after one digit.
    fn word(&self, column: i64, y: i64) -> u64 {
        let Ok(mut digits) = u32::try_from(self.threshold) else { return u64::MAX };
        let row = split_mix(self.key, y);
        let (mut below, mut tied, mut index) = (0, u64::MAX, column * i64::from(DIGITS));
        while digits != 0 && tied != 0 {
            let (random, wanted) = (split_mix(row, index), if digits >> 31 == 1 { u64::MAX } else { 0 });
            below |= tied & wanted & !random;
            tied &= !(wanted ^ random);
            digits <<= 1;
            index += 1;
        }
        below
    }
}

/// Output `index` of SplitMix64 (Steele, Lea and Flood, with Stafford's constants) started in `state`.
fn split_mix(state: u64, index: i64) -> u64 {
    let z = state.wrapping_add((index + 1).cast_unsigned().wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}

#[cfg(test)]
mod tests {
    use life_model::error::ErrorKind;

    use super::*;

    /// The documented definition, a cell at a time.
    fn lives(seed: u64, density: f64, x: i64, y: i64) -> bool {
        let row = split_mix(split_mix(seed, 0), y);
        let digit = |k| split_mix(row, 32 * x.div_euclid(64) + k) >> x.rem_euclid(64) & 1;
        (0..32).fold(0, |number, k| number * 2 + digit(k)) < (density * 2f64.powi(32)).round() as u64
    }

    #[test]
    fn the_generator_is_split_mix() {
        assert_eq!([0, 1].map(|index| split_mix(0, index)), [0xe220_a839_7b1d_cdaf, 0x6e78_9e6a_a1b9_65f4]);
    }

    #[test]
    fn cells_follow_the_documented_definition() {
        for (width, height, density) in
            [(1, 1, 1.0), (131, 70, 0.5), (64, 129, 0.3), (257, 3, 0.01), (9, 9, 0.0)]
        {
            let soup = Soup::new(width as u64, height as u64).with_seed(42).with_density(density);
            let all = (0..height).flat_map(|j| (0..width).map(move |i| (i - width / 2, j - height / 2)));
            let wanted: Vec<_> = all.filter(|&(x, y)| lives(42, density, x, y)).collect();
            assert_eq!(soup.pattern().unwrap().live_cells().unwrap().collect::<Vec<_>>(), wanted);
        }
    }

    #[test]
    fn a_large_soup_has_its_density_and_costs_little_over_a_bit_a_cell() {
        let pattern = Soup::new(1024, 1024).with_density(0.37).pattern().unwrap();
        assert!((pattern.population().to_f64() / 1024f64.powi(2) - 0.37).abs() < 0.002);
        assert!(pattern.memory() * 8 < 1024 * 1024 * 12 / 10);
    }

    #[test]
    fn a_part_of_a_vast_soup_matches_a_small_one() {
        let area = Rect::new(-70, 13, 150, 66);
        let part = Soup::new(MAX_SIDE, MAX_SIDE).part(&area).unwrap();
        assert!(part.same_cells(&Soup::new(300, 300).pattern().unwrap().cropped(&area).unwrap()).unwrap());
        assert!(Soup::new(10, 10).part(&area).unwrap().is_empty());
    }

    #[test]
    fn impossible_soups_are_refused() {
        let kind = |soup: Soup| soup.pattern().unwrap_err().kind();
        assert_eq!(kind(Soup::new(1 << 40, 1 << 40)), ErrorKind::OutOfMemory);
        assert_eq!(kind(Soup::new(4096, 4096).with_max_memory(1 << 20)), ErrorKind::OutOfMemory);
        assert_eq!(kind(Soup::new(u64::MAX, 1)), ErrorKind::TooLarge);
        assert_eq!(kind(Soup::new(4, 4).with_density(f64::NAN)), ErrorKind::Invalid);
    }
}
