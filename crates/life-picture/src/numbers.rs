//! Wording and arithmetic for numbers of any size, shared by charts, the editor and the command line.

use std::fmt::Display;
use std::ops::RangeInclusive;

use life_core::Int;

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let (sign, digits) = split_sign(&text);
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{sign}{}", groups.join(","))
}

/// [`grouped`], or in scientific notation beyond 15 digits, which are too many to read.
pub fn readable(number: &Int) -> String {
    abridged(number, 15, 4)
}

/// [`grouped`], or in scientific notation beyond 12 digits, for a line that is short of room.
pub fn brief(number: &Int) -> String {
    abridged(number, 12, 3)
}

fn abridged(number: &Int, most_digits: usize, decimals: usize) -> String {
    let text = number.to_string();
    match split_sign(&text) {
        (_, digits) if digits.len() <= most_digits => grouped(&text),
        (sign, digits) => format!("{sign}{}.{}e{}", &digits[..1], &digits[1..=decimals], digits.len() - 1),
    }
}

fn split_sign(number: &str) -> (&str, &str) {
    number.split_at(usize::from(number.starts_with('-')))
}

/// "5 to 9", or "5" if both ends are the same. `spell` writes each number.
pub fn span<'a>(range: &'a RangeInclusive<Int>, spell: impl Fn(&'a Int) -> String) -> String {
    match (range.start(), range.end()) {
        (least, most) if least == most => spell(least),
        (least, most) => format!("{} to {}", spell(least), spell(most)),
    }
}

/// "1 cell", "2 cells". `spell` writes the number.
pub fn cells<'a>(count: &'a Int, spell: impl Fn(&'a Int) -> String) -> String {
    format!("{} {}", spell(count), if *count == 1 { "cell" } else { "cells" })
}

/// 2 to the power `exponent`, written out while that is short. `spell` writes it out.
pub fn power_of_two(exponent: u32, spell: impl Fn(u32) -> String) -> String {
    if exponent <= 12 { spell(1 << exponent) } else { format!("2^{exponent}") }
}

/// The logarithm of the number's size, which is finite even beyond the range of floats.
pub fn log2(number: &Int) -> f64 {
    let excess = number.bits().saturating_sub(64) as u32;
    (number >> excess).to_f64().abs().log2() + f64::from(excess)
}

/// `part` divided by `whole`, even if they are too large for floats, or 0 if `whole` is 0.
pub fn ratio(part: &Int, whole: &Int) -> f64 {
    let excess = whole.bits().saturating_sub(64) as u32;
    if whole.is_zero() { 0.0 } else { (part >> excess).to_f64() / (whole >> excess).to_f64() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        assert_eq!(
            [0, 999, -100, 1000, -123_456_789].map(grouped),
            ["0", "999", "-100", "1,000", "-123,456,789"]
        );
    }

    #[test]
    fn long_numbers_are_shortened() {
        let numbers = [-1000i64, 999_999_999_999, 1_234_567_890_123, -1_234_567_890_123_456].map(Int::from);
        assert_eq!(
            numbers.each_ref().map(readable),
            ["-1,000", "999,999,999,999", "1,234,567,890,123", "-1.2345e15"]
        );
        assert_eq!(numbers.each_ref().map(brief), ["-1,000", "999,999,999,999", "1.234e12", "-1.234e15"]);
        assert_eq!([12, 13].map(|exponent| power_of_two(exponent, grouped)), ["4,096", "2^13"]);
    }

    #[test]
    fn ratios_survive_numbers_beyond_floats() {
        assert_eq!(ratio(&Int::power_of_two(3000), &Int::power_of_two(3002)), 0.25);
        assert_eq!(log2(&Int::power_of_two(3000)), 3000.0);
    }
}
