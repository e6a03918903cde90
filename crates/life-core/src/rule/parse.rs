//! Tells the notations apart, and refuses by name the families of rules that cannot be run.

use std::str::FromStr;

use super::counts::Counts;
use super::definition::Rule;
use super::family::Family;
use super::generations::without_states;
use super::grid::Grid;
use super::refusal::{foreign_family, unknown};
use super::table::{CENTRE, Table};
use super::text::strip_suffix;
use super::{larger_than_life, map, names};
use crate::error::{Error, Result};

/// Suffixes of rules whose extra states only mark cells, with the number of states.
const MARKED: [(&str, u8); 2] = [("history", 7), ("super", 26)];

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text).map_err(|error| {
            let shown: String = text.trim().chars().take(120).collect();
            Error::new(error.kind(), format!("rule {shown:?}: {error}"))
        })
    }
}

fn parse(text: &str) -> Result<Rule> {
    let text = text.replace(char::is_whitespace, "").replace(['\u{2010}', '\u{2013}', '\u{2212}'], "-");
    if text.is_empty() {
        return Err(Error::invalid("it is empty; Life is B3/S23"));
    }
    let (text, suffix) = text.split_once(':').unwrap_or((&text, ""));
    let marked = MARKED.into_iter().find_map(|(name, states)| Some((strip_suffix(text, name)?, states)));
    let (text, file_states) = marked.filter(|(text, _)| !text.is_empty()).unwrap_or((text, 2));
    let (table, name) = transitions(if text.is_empty() { "Life" } else { text })?;
    Ok(Rule { family: Family::TwoState(table), name: name.into(), grid: Grid::parse(suffix)?, file_states })
}

/// The table and the canonical name of a rule without its grid.
fn transitions(text: &str) -> Result<(Table, String)> {
    let lower = names::look_up(text)?.unwrap_or(text).to_ascii_lowercase();
    if lower.starts_with("map") && !lower.ends_with("investigator") {
        return map::parse(&text[3..]);
    }
    if let Some(refusal) = foreign_family(&lower) {
        return Err(refusal);
    }
    if let [b'w', b'0'..=b'9', ..] = lower.as_bytes() {
        return wolfram(&lower[1..]);
    }
    if larger_than_life::is_spelling(&lower) {
        return larger_than_life::parse(&lower);
    }
    if !lower.bytes().any(|byte| byte.is_ascii_digit()) && !lower.chars().all(|c| "bs/hv".contains(c)) {
        return Err(unknown());
    }
    let counts = Counts::parse(&without_states(&lower)?)?;
    Ok((counts.table(), counts.to_string()))
}

/// A one-dimensional rule, whose rows pile up downward.
fn wolfram(digits: &str) -> Result<(Table, String)> {
    let number = digits.parse::<u8>().ok().filter(|number| number % 2 == 0);
    let number = number.ok_or_else(|| Error::invalid("W takes an even number from 0 to 254"))?;
    Ok((Table::from_fn(|cells| cells & CENTRE != 0 || number >> (cells >> 6) & 1 == 1), format!("W{number}")))
}
