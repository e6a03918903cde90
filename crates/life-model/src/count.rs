//! Counts, as people write them.

use crate::error::{Error, Result};
use crate::int::Int;

/// A count has at most this many binary digits, which is nearly 10,000 decimal ones.
const MAX_BITS: u64 = 32_768;

/// Reads an exact count: `1000`, `1,000`, `1_000`, `1e6`, `1.5e6` or `2^40`. It must be below 2^32768.
///
/// ```
/// assert_eq!(life_core::parse_count("3e6")?, 3_000_000);
/// assert!(life_core::parse_count("1.5").is_err());
/// # Ok::<(), life_core::Error>(())
/// ```
pub fn parse_count(text: &str) -> Result<Int> {
    let malformed = || {
        let start: String = text.chars().take(40).collect();
        Error::invalid(format!("{start:?} is not a count; write one like 1000, 1,000, 1e6 or 2^40"))
    };
    let number = |text: &str| digits(text).ok_or_else(malformed)?.parse::<Int>();
    let count = if let Some((base, exponent)) = text.split_once('^') {
        power(&number(base)?, &number(exponent)?)
    } else if let Some((factor, exponent)) = text.split_once(['e', 'E']) {
        let (factor, decimals) = without_point(factor).ok_or_else(malformed)?;
        let (factor, exponent) = (number(&factor)?, number(exponent)? - decimals);
        if exponent.is_negative() {
            return Err(malformed());
        }
        power(&10.into(), &exponent).map(|power| power * factor)
    } else {
        Some(number(text)?)
    };
    count
        .filter(|count| count.bits() <= MAX_BITS)
        .ok_or_else(|| Error::too_large(format!("the count is too large: the limit is 2^{MAX_BITS}")))
}

/// The number without its decimal point or the zeros that end its fraction, and how many decimals remain.
fn without_point(text: &str) -> Option<(String, u64)> {
    let Some((whole, fraction)) = text.split_once('.') else { return Some((text.into(), 0)) };
    let is_numeric = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let decimals = fraction.trim_end_matches('0');
    (is_numeric(whole) && is_numeric(fraction)).then(|| (format!("{whole}{decimals}"), decimals.len() as u64))
}

/// The digits without their separators. Commas must mark thousands, since `1,5` may mean one and a half.
fn digits(text: &str) -> Option<String> {
    let has_commas = text.contains(',');
    let groups: Vec<_> = text.split(if has_commas { ',' } else { '_' }).collect();
    let numeric = |group: &&str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    let in_thousands = || groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
    (groups.iter().all(numeric) && (!has_commas || in_thousands())).then(|| groups.concat())
}

/// `None`, without the work of computing it, if the power is sure to be over the limit.
fn power(base: &Int, exponent: &Int) -> Option<Int> {
    let exponent = u32::try_from(exponent.to_u64()?).ok()?;
    (base.bits().saturating_sub(1) * u64::from(exponent) < MAX_BITS).then(|| base.pow(exponent))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::ErrorKind;

    #[test]
    fn every_spelling_is_exact() {
        for text in
            ["1000000", "1,000,000", "1_000_000", "1e6", "100E4", "10^6", "1,000^2", "1.0000e6", "0.01e8"]
        {
            assert_eq!(parse_count(text).unwrap(), 1_000_000, "{text}");
        }
        assert_eq!(
            ["1.2345e15", "1.50e1"].map(|text| parse_count(text).unwrap()),
            [1_234_500_000_000_000u64, 15].map(Int::from)
        );
        assert!(
            ["1.55e1", "1.e3", ".5e3", "1.2.3e9", "1,5.0e3"].iter().all(|text| parse_count(text).is_err())
        );
        assert_eq!(parse_count("10^100").unwrap().to_string(), format!("1{}", "0".repeat(100)));
        assert_eq!(parse_count("2^32767").unwrap().bits(), MAX_BITS);
    }

    #[test]
    fn anything_else_is_refused() {
        for text in
            ["", "abc", "-1", "+1", "1.5", "1,5", "1,000_000", "_1", "1 000", "1e", "1e-3", "2^3^4", "0x10"]
        {
            assert_eq!(parse_count(text).unwrap_err().kind(), ErrorKind::Invalid, "{text}");
        }
        for text in ["2^32768", "2^99999999999", "1e4000000000", "3^30000"] {
            assert_eq!(parse_count(text).unwrap_err().kind(), ErrorKind::TooLarge, "{text}");
        }
    }
}
