//! Readers for the values of options. clap shows their errors and exits with status 2.

use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use life_core::engines::{InstructionSet, Resize};
use life_core::{Int, Rect, parse_count};

pub fn count(text: &str) -> Result<Int, String> {
    parse_count(text).map_err(|error| error.to_string())
}

pub fn positive_count(text: &str) -> Result<Int, String> {
    Some(count(text)?).filter(|count| !count.is_zero()).ok_or_else(|| "it must be at least 1".into())
}

pub fn instruction_set() -> impl TypedValueParser<Value = InstructionSet> {
    PossibleValuesParser::new(["portable", "neon", "avx2", "avx512bw", "avx512"]).try_map(|name| name.parse())
}

/// A count that fits a machine integer.
pub fn small_count<T: TryFrom<u64>>(text: &str) -> Result<T, String> {
    narrow(count(text)?)
}

/// A count of at least 1 that fits a machine integer.
pub fn small_positive_count<T: TryFrom<u64>>(text: &str) -> Result<T, String> {
    narrow(positive_count(text)?)
}

fn narrow<T: TryFrom<u64>>(count: Int) -> Result<T, String> {
    let limit = || format!("it is too large: the limit is 2^{} - 1", 8 * size_of::<T>());
    count.to_u64().and_then(|count| count.try_into().ok()).ok_or_else(limit)
}

/// Bytes, as in `512M`, `8G`, `8GiB` or `1.5GB`. Every unit is a power of 1024.
pub fn size(text: &str) -> Result<u64, String> {
    let units: [(&[&str], f64); 5] = [
        (&["", "b"], 1.0),
        (&["k", "kb", "kib"], 2f64.powi(10)),
        (&["m", "mb", "mib"], 2f64.powi(20)),
        (&["g", "gb", "gib"], 2f64.powi(30)),
        (&["t", "tb", "tib"], 2f64.powi(40)),
    ];
    let bytes = quantity(text, &units).filter(|&bytes| bytes >= 1.0);
    bytes.map(|bytes| bytes as u64).ok_or_else(|| "write a size like 512M, 8G or 8GiB".into())
}

/// A time, as in `90`, `0.5s`, `10m` or `2h`.
pub fn duration(text: &str) -> Result<Duration, String> {
    let units: [(&[&str], f64); 4] =
        [(&["ms"], 0.001), (&["", "s"], 1.0), (&["m", "min"], 60.0), (&["h"], 3600.0)];
    let time = quantity(text, &units).and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or_else(|| "write a time like 30s, 10m or 2h".into())
}

/// A decimal number times the worth of the unit that follows it.
fn quantity(text: &str, units: &[(&[&str], f64)]) -> Option<f64> {
    let (number, unit) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    let (_, worth) = units.iter().find(|(names, _)| names.contains(&&*unit.trim().to_lowercase()))?;
    Some(number.parse::<f64>().ok()? * worth)
}

/// A width and a height, as in `640x480`.
pub fn dimensions(text: &str) -> Result<(u64, u64), String> {
    let (width, height) = text.split_once(['x', 'X', '×']).ok_or("write a width and a height, like 64x48")?;
    let side =
        |name, text| small_positive_count(text).map_err(|cause| format!("the {name} is wrong: {cause}"));
    Ok((side("width", width)?, side("height", height)?))
}

/// A count, with a sign.
pub fn coordinate(text: &str) -> Result<Int, String> {
    text.strip_prefix(['-', '−']).map_or_else(|| count(text), |digits| Ok(-count(digits)?))
}

/// A rectangle's left column, top row, width and height, as in `-10,-10,40,30`.
pub fn region(text: &str) -> Result<Rect, String> {
    let [x, y, width, height] = text.split(',').map(str::trim).collect::<Vec<_>>()[..] else {
        return Err("write the left column, top row, width and height, like -10,-10,40,30".into());
    };
    Ok(Rect::new(coordinate(x)?, coordinate(y)?, positive_count(width)?, positive_count(height)?))
}

pub fn density(text: &str) -> Result<f64, String> {
    let density = f64::from_str(text).ok().filter(|density| (0.0..=1.0).contains(density));
    density.ok_or_else(|| "write a number from 0 to 1, like 0.35".into())
}

pub fn resize(text: &str) -> Result<Resize, String> {
    match f64::from_str(text) {
        Ok(factor) if factor > 1.0 && factor.is_finite() => Ok(Resize::Factor(factor)),
        _ if text.eq_ignore_ascii_case("tight") => Ok(Resize::Tight),
        _ => Err("write `tight`, or a factor above 1, like 1.5".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_binary() {
        let sizes = ["4096", "512M", "8g", "8GiB", "1.5 KB"].map(|text| size(text).unwrap());
        assert_eq!(sizes, [4096, 512 << 20, 8 << 30, 8 << 30, 1536]);
        assert!(["", "0", "M", "-1G", "8X", "1.2.3M", "inf"].iter().all(|text| size(text).is_err()));
    }

    #[test]
    fn times_have_units() {
        let times = ["90", "0.5s", "20ms", "2m", "1h"].map(|text| duration(text).unwrap().as_millis());
        assert_eq!(times, [90_000, 500, 20, 120_000, 3_600_000]);
        assert!(["0", "soon", "-1"].iter().all(|text| duration(text).is_err()));
    }

    #[test]
    fn dimensions_are_two_positive_counts() {
        assert_eq!(dimensions("2^10x1,000"), Ok((1024, 1000)));
        assert!(["8", "8x", "0x8", "8x8x8", "2^64x1"].iter().all(|text| dimensions(text).is_err()));
    }
}
