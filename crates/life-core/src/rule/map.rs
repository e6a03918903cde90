//! `MAP` rules: the whole table in base64.

use super::counts::Neighbourhood;
use super::generations::check_states;
use super::table::{CENTRE, Table};
use crate::error::{Error, Result};

const ALPHABET: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The number of characters that spell each neighbourhood's table.
const LENGTHS: [(usize, Neighbourhood); 3] =
    [(86, Neighbourhood::Moore), (22, Neighbourhood::Hexagonal), (6, Neighbourhood::VonNeumann)];

/// The table and the canonical name, from the text after `MAP`.
pub(super) fn parse(text: &str) -> Result<(Table, String)> {
    // `/` is in the alphabet, so only the length tells where the table ends.
    let split = |(length, neighbourhood): (usize, Neighbourhood)| {
        let (digits, rest) = text.split_at_checked(length)?;
        let rest = rest.trim_start_matches('=');
        let states = if rest.is_empty() { "2" } else { rest.strip_prefix('/')? };
        states.parse::<u32>().is_ok().then_some((digits, states, neighbourhood))
    };
    let (digits, states, neighbourhood) = (LENGTHS.into_iter().find_map(split))
        .ok_or_else(|| Error::invalid("MAP takes 86, 22 or 6 characters of base64"))?;
    check_states(states)?;
    let value =
        |digit| ALPHABET.find(digit).ok_or_else(|| Error::invalid(format!("{digit:?} is not base64")));
    let mut values = digits.chars().map(value).collect::<Result<Vec<_>>>()?;
    // At every length, the last character holds two entries and four bits of padding.
    values[digits.len() - 1] &= 0b11_0000;

    let mask = neighbourhood.mask() | CENTRE;
    let table = Table::from_fn(|cells| {
        let bits = (0..9).rev().filter(|bit| mask >> bit & 1 == 1);
        let entry = bits.fold(0, |entry, bit| entry << 1 | cells >> bit & 1);
        values[entry / 6] >> (5 - entry % 6) & 1 == 1
    });
    Ok((table, values.iter().fold("MAP".to_owned(), |name, &value| name + &ALPHABET[value..=value])))
}
