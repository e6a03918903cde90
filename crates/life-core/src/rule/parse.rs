//! Tells the notations apart, and refuses by name the families of rules that cannot be run.

use std::str::FromStr;

use super::counts::{Counts, Neighbourhood};
use super::{CENTRE, Grid, Rule, Table, map, names};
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
    Ok(Rule { table, name: name.into(), grid: Grid::parse(suffix)?, file_states })
}

fn strip_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (start, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(start)
}

/// The table and the canonical name of a rule without its grid.
fn transitions(text: &str) -> Result<(Table, String)> {
    let lower = names::look_up(text)?.unwrap_or(text).to_ascii_lowercase();
    let is_numbered = |letter| {
        lower.strip_prefix(letter).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if lower.starts_with("map") {
        return map::parse(&text[3..]);
    }
    if is_numbered('w') {
        return wolfram(&lower[1..]);
    }
    if lower.ends_with("investigator") {
        return Err(too_many_states("an Investigator rule", "21"));
    }
    let counts = if is_numbered('r') {
        larger_than_life(&lower)?
    } else if lower.bytes().any(|byte| byte.is_ascii_digit()) || lower.chars().all(|c| "bs/hv".contains(c)) {
        Counts::parse(&without_states(&lower)?)?
    } else {
        return Err(names::unknown());
    };
    Ok((counts.table(), counts.to_string()))
}

pub(super) fn too_many_states(family: &str, states: &str) -> Error {
    Error::unsupported(format!("it is {family} with {states} states, and only two-state rules are supported"))
}

/// Checks the number of states of a Generations rule, which with two is an ordinary rule.
pub(super) fn check_states(states: &str) -> Result<()> {
    match states.parse::<u32>() {
        Ok(2) => Ok(()),
        Ok(3..) => Err(too_many_states("a Generations rule", states)),
        _ => Err(Error::invalid("a third part must be a number of states, as in 23/3/2")),
    }
}

/// Removes the number of states from `S/B/n`, `B/S/Cn` or `GnBS`.
fn without_states(text: &str) -> Result<String> {
    if let Some(rest) = text.strip_prefix('g') {
        let (states, rest) = split_number(rest);
        if !states.is_empty() {
            return check_states(states).map(|()| rest.trim_start_matches('/').to_owned());
        }
    }
    match text.splitn(3, '/').collect::<Vec<_>>()[..] {
        [first, second, third] => {
            let (states, neighbourhood) = split_number(third.trim_start_matches(['c', 'g']));
            check_states(states)?;
            if !matches!(neighbourhood, "" | "h" | "v") {
                return Err(names::unknown());
            }
            Ok(format!("{first}/{second}{neighbourhood}"))
        }
        _ => Ok(text.to_owned()),
    }
}

/// The leading digits, and the rest.
pub(super) fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.bytes().take_while(u8::is_ascii_digit).count())
}

/// A one-dimensional rule, whose rows pile up downward.
fn wolfram(digits: &str) -> Result<(Table, String)> {
    let number = digits.parse::<u8>().ok().filter(|number| number % 2 == 0);
    let number = number.ok_or_else(|| Error::invalid("W takes an even number from 0 to 254"))?;
    Ok((Table::from_fn(|cells| cells & CENTRE != 0 || number >> (cells >> 6) & 1 == 1), format!("W{number}")))
}

/// With range 1 and two states, as in `R1,C0,M0,S2..3,B3..3,NM`, these are ordinary rules.
fn larger_than_life(text: &str) -> Result<Counts> {
    let convert = || {
        let fields: Vec<_> = text.split(',').collect();
        let ["r1", "c0" | "c1" | "c2", middle @ ("m0" | "m1"), survival, birth, shape] = fields[..] else {
            return None;
        };
        let neighbourhood = match shape {
            "nm" => Neighbourhood::Moore,
            "nn" => Neighbourhood::VonNeumann,
            _ => return None,
        };
        let counts = |range: &str, centre: u8| {
            let (low, high) = range.split_once("..")?;
            let range = low.parse::<u8>().ok()?..=high.parse().ok()?;
            Some((0..=8).filter(|count| range.contains(&(count + centre))).map(|count| 1 << count).sum())
        };
        let survival = counts(survival.strip_prefix('s')?, u8::from(middle == "m1"))?;
        Some(Counts::totalistic(counts(birth.strip_prefix('b')?, 0)?, survival, neighbourhood))
    };
    convert().ok_or_else(|| {
        Error::unsupported("Larger than Life rules are supported only with range 1 and two states")
    })
}
