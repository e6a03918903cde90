//! Larger than Life notation.

use super::counts::{Counts, Neighbourhood};
use crate::error::{Error, Result};

/// With range 1 and two states, as in `R1,C0,M0,S2..3,B3..3,NM`, these are ordinary rules.
pub(super) fn parse(text: &str) -> Result<Counts> {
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
