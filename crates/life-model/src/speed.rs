//! Speeds, as people write them.

use num_integer::gcd;

/// The speed of what moves by (`dx`, `dy`), which is not (0, 0), in `period` generations. It is in lowest
/// terms, and c is one cell a generation.
pub fn describe(dx: i64, dy: i64, period: u64) -> String {
    let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
    let common = gcd(gcd(dx, dy), period);
    let (major, minor, period) = (dx.max(dy) / common, dx.min(dy) / common, period / common);
    let cells = if major == 1 { String::new() } else { major.to_string() };
    let time = if period == 1 { String::new() } else { format!("/{period}") };
    match minor {
        0 => format!("{cells}c{time} orthogonal"),
        _ if minor == major => format!("{cells}c{time} diagonal"),
        _ => format!("({major},{minor})c{time}"),
    }
}

#[cfg(test)]
mod tests {
    use super::describe;

    #[test]
    fn speeds_are_in_lowest_terms_with_no_ones() {
        let moves = [(0, -2, 2), (-2, 0, 4), (1, -1, 4), (0, 2, 7), (-2, 4, 12)];
        assert_eq!(
            moves.map(|(dx, dy, period)| describe(dx, dy, period)),
            ["c orthogonal", "c/2 orthogonal", "c/4 diagonal", "2c/7 orthogonal", "(2,1)c/6"]
        );
    }
}
