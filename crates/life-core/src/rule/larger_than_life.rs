//! Larger than Life and HROT notation. With range 1 and two states, they spell ordinary rules.
//!
//! `R1,C0,M0,S2..3,B3..3,NM` and `R1,C2,S2-3,B3` are both Life. `M1` counts the cell itself, and `N` gives
//! the neighbourhood.

use std::ops::RangeInclusive;

use super::counts::{Counts, Neighbourhood};
use super::map;
use super::refusal::{too_many_states, triangular};
use super::table::{CENTRE, Table};
use super::text::split_number;
use crate::error::{Error, Result};

/// What each live cell of a neighbourhood adds to the count, in reading order.
type Weights = [i32; 9];

/// Whether lower-case text is in one of these notations.
pub(super) fn is_spelling(text: &str) -> bool {
    matches!(text.as_bytes(), [b'r', b'0'..=b'9', ..]) || from_evans(text).is_some()
}

/// The table and the canonical name, from lower-case text.
pub(super) fn parse(text: &str) -> Result<(Table, String)> {
    let text = from_evans(text).unwrap_or_else(|| text.to_owned());
    let Some(fields) = text.strip_prefix("r1,c") else {
        return Err(Error::unsupported(
            "Larger than Life rules are supported only with range 1 and two states, as in R1,C2,S2-3,B3",
        ));
    };
    let (states, fields) = split_number(fields);
    if states.parse::<u32>().map_err(|_| malformed())? > 2 {
        return Err(too_many_states("a Larger than Life rule", states));
    }
    let (middle, fields) = fields.split_once(",s").ok_or_else(malformed)?;
    let (survival, fields) = fields.split_once(",b").ok_or_else(malformed)?;
    let (birth, shape) = fields.split_once(",n").unwrap_or((fields, "m"));
    let weights = match middle {
        "" | ",m0" => weights(shape, 0)?,
        ",m1" => weights(shape, 1)?,
        _ => return Err(malformed()),
    };
    let (birth, survival) = (ranges(birth)?, ranges(survival)?);
    let table = Table::from_fn(|cells| {
        let count = (0..9).filter(|place| cells >> (8 - place) & 1 == 1).map(|place| weights[place]).sum();
        (if cells & CENTRE == 0 { &birth } else { &survival }).iter().any(|range| range.contains(&count))
    });
    Ok((table, name(&table, weights)))
}

fn malformed() -> Error {
    Error::invalid("a Larger than Life rule is written like R1,C2,S2-3,B3 or R1,C0,M0,S2..3,B3..3,NM")
}

/// Kellie Evans's five numbers: the range, then the limits of birth and of survival.
fn from_evans(text: &str) -> Option<String> {
    let numbers: Vec<u32> = text.splitn(6, ',').map(|number| number.parse().ok()).collect::<Option<_>>()?;
    let [range, birth_low, birth_high, low, high] = numbers[..] else { return None };
    Some(format!("r{range},c0,m1,s{low}..{high},b{birth_low}..{birth_high},nm"))
}

/// A list such as `2-3,5` or `2..3`.
fn ranges(list: &str) -> Result<Vec<RangeInclusive<i32>>> {
    let range = |item: &str| {
        let (low, high) = item.split_once("..").or_else(|| item.split_once('-')).unwrap_or((item, item));
        let count = |text: &str| text.parse::<u16>().map(i32::from).map_err(|_| malformed());
        Ok(count(low)?..=count(high)?)
    };
    list.split(',').filter(|item| !item.is_empty()).map(range).collect()
}

/// The neighbourhood that follows `N`. At range 1, many of the shapes are alike.
fn weights(shape: &str, middle: i32) -> Result<Weights> {
    // A final `H` only asks for hexagons on the screen.
    let hex_digits = |prefix| shape.strip_prefix(prefix).map(|digits| digits.trim_end_matches('h'));
    let mask = match shape {
        "m" | "c" | "*" | "#" => Neighbourhood::Moore.mask(),
        "n" | "2" | "+" | "b" => Neighbourhood::VonNeumann.mask(),
        "h" | "a" => Neighbourhood::Hexagonal.mask(),
        "x" | "d" => 0b101_000_101,
        "3" => 0b010_100_001,
        "g" => return Ok([1, 2, 1, 2, 4 + middle, 2, 1, 2, 1]),
        _ if shape.ends_with('l') => return Err(triangular()),
        _ if let Some(digits) = hex_digits('w') => return listed_weights(digits).ok_or_else(malformed),
        _ => {
            let ring = hex_digits('@').filter(|digits| digits.len() == 2);
            let ring =
                ring.and_then(|digits| usize::from_str_radix(digits, 16).ok()).ok_or_else(malformed)?;
            (ring & 0xf0) << 1 | ring & 0x0f
        }
    };
    Ok(std::array::from_fn(|place| if place == 4 { middle } else { (mask >> (8 - place) & 1) as i32 }))
}

/// Nine weights of one or two hex digits each, whose top bit is a minus sign.
fn listed_weights(digits: &str) -> Option<Weights> {
    let length = [1, 2].into_iter().find(|length| digits.len() == 9 * length)?;
    let sign = 1 << (4 * length - 1);
    let weight = |place: usize| {
        let value =
            i32::from(u8::from_str_radix(digits.get(place * length..(place + 1) * length)?, 16).ok()?);
        Some(if value < sign { value } else { sign - value })
    };
    (0..9).map(weight).collect::<Option<Vec<_>>>()?.try_into().ok()
}

/// B/S notation where that can spell the rule, and otherwise a MAP.
fn name(table: &Table, weights: Weights) -> String {
    let neighbours = weights.iter().fold(0, |mask, &weight| mask << 1 | usize::from(weight != 0)) & !CENTRE;
    let neighbourhood = Neighbourhood::ALL.into_iter().find(|known| known.mask() == neighbours);
    let counts = neighbourhood.and_then(|neighbourhood| Counts::of_table(table, neighbourhood));
    counts.map_or_else(|| map::name(table), |counts| counts.to_string())
}
