//! Arithmetic and wording for numbers of any size.

use life_core::Int;

/// The number with its digits grouped, or in scientific notation if that would be too long to read.
pub fn readable(number: &Int) -> String {
    const MOST_DIGITS: usize = 15;
    let text = number.to_string();
    let (sign, digits) = text.split_at(usize::from(number.is_negative()));
    if digits.len() > MOST_DIGITS {
        return format!("{sign}{}.{}e{}", &digits[..1], &digits[1..5], digits.len() - 1);
    }
    let mut grouped = sign.to_owned();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// "1 cell", "2 cells".
pub fn cells(count: &Int) -> String {
    format!("{} {}", readable(count), if *count == 1 { "cell" } else { "cells" })
}

/// 2 to the power `exponent`, written out while that is short.
pub fn power_of_two(exponent: u32) -> String {
    if exponent <= 12 { readable(&Int::power_of_two(exponent)) } else { format!("2^{exponent}") }
}

/// The logarithm of the number's size, which is finite even beyond the range of floats.
pub fn log2(number: &Int) -> f64 {
    let excess = number.bits().saturating_sub(64) as u32;
    (number >> excess).to_f64().abs().log2() + f64::from(excess)
}

/// `part` divided by `whole`, or 0 if `whole` is 0.
pub fn ratio(part: &Int, whole: &Int) -> f64 {
    let excess = whole.bits().saturating_sub(64) as u32;
    if whole.is_zero() { 0.0 } else { (part >> excess).to_f64() / (whole >> excess).to_f64() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_or_shortened() {
        let shown = [0i64, 999, -1000, 1_234_567, -1_234_567_890_123_456].map(|n| readable(&n.into()));
        assert_eq!(shown, ["0", "999", "-1,000", "1,234,567", "-1.2345e15"]);
    }

    #[test]
    fn ratios_survive_numbers_beyond_floats() {
        assert_eq!(ratio(&Int::power_of_two(3000), &Int::power_of_two(3002)), 0.25);
        assert_eq!(log2(&Int::power_of_two(3000)), 3000.0);
    }
}
