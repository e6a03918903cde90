//! Speeds, and how people write them.

use std::fmt;

use num_integer::gcd;

/// So many cells right and down in so many generations.
///
/// It displays in lowest terms, where c is one cell a generation: `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Speed {
    /// How far one period moves it to the right.
    pub dx: i64,
    /// How far one period moves it down.
    pub dy: i64,
    /// The generations that this takes.
    pub period: u64,
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (dx, dy) = (self.dx.unsigned_abs(), self.dy.unsigned_abs());
        let common = gcd(gcd(dx, dy), self.period).max(1);
        let (major, minor, period) = (dx.max(dy) / common, dx.min(dy) / common, self.period / common);
        let cells = if major == 1 { String::new() } else { major.to_string() };
        let time = if period == 1 { String::new() } else { format!("/{period}") };
        f.pad(&match minor {
            0 => format!("{cells}c{time} orthogonal"),
            _ if minor == major => format!("{cells}c{time} diagonal"),
            _ => format!("({major},{minor})c{time}"),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Speed;

    #[test]
    fn speeds_are_in_lowest_terms_with_no_ones() {
        let moves = [(0, -2, 2), (-2, 0, 4), (1, -1, 4), (0, 2, 7), (-2, 4, 12)];
        assert_eq!(
            moves.map(|(dx, dy, period)| Speed { dx, dy, period }.to_string()),
            ["c orthogonal", "c/2 orthogonal", "c/4 diagonal", "2c/7 orthogonal", "(2,1)c/6"]
        );
    }
}
