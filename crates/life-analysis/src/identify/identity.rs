//! The answer of [`identify`](super::identify).

use std::fmt;
use std::ops::RangeInclusive;

use life_model::int::Int;
use life_model::rule::Rule;
use life_model::speed;

use crate::census::{Census, ObjectCount};
use crate::options::Limit;
use crate::search::Symmetry;

/// The kinds of behaviour. They display as `still-life`, `oscillator` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// No cell lives.
    Empty,
    /// It never changes.
    StillLife,
    /// It recurs in the same place.
    Oscillator,
    /// It recurs somewhere else.
    Spaceship,
    /// It has, or comes to have, a part that stands still and repeats while it emits spaceships.
    Gun,
    /// It has, or comes to have, a part that moves and repeats while it leaves anything behind.
    Puffer,
    /// It becomes periodic objects that never interact again, or nothing.
    Settles,
    /// The budget ran out.
    Unknown,
}

/// The answer of [`identify`](crate::identify). What does not apply, or did not fit in the budget, is `None`. It displays as
/// a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Identity {
    /// What it is.
    pub kind: Kind,
    /// The least period; for a gun or puffer, that of the repeating part.
    pub period: Option<u64>,
    /// How far one period moves it, right and down.
    pub displacement: Option<(i64, i64)>,
    /// The least and greatest population of a still life, oscillator or spaceship.
    pub population: Option<RangeInclusive<Int>>,
    /// The mean number of cells that change in a generation.
    pub heat: Option<f64>,
    /// Catagolue's code, such as `xq4_153`.
    pub apgcode: Option<String>,
    /// The common name.
    pub name: Option<&'static str>,
    /// What becomes of a pattern that does not simply recur.
    pub census: Option<Census>,
    /// The part of the budget that ran out, if one did.
    pub limit: Option<Limit>,
    /// The generations until a still life, oscillator or spaceship recurs in any orientation: its *mod*.
    pub modulus: Option<u64>,
    /// Of an oscillator's cells that ever live, the share that change.
    pub volatility: Option<f64>,
    /// The symmetry that every phase has, under a rule with all of the square's.
    pub symmetry: Option<Symmetry>,
    /// The isotropic rule with the fewest transitions under which it recurs just so.
    pub min_rule: Option<Rule>,
    /// The one with the most.
    pub max_rule: Option<Rule>,
    /// What a gun or puffer sends out or leaves in each period, if that is separate objects.
    pub emits: Option<Vec<ObjectCount>>,
    /// An estimate of k, where the population grows as t^k: 1 for a gun, and about 2 for a breeder.
    pub growth_exponent: Option<f64>,
}

impl Identity {
    pub(super) fn bare(kind: Kind) -> Self {
        Self {
            kind,
            period: None,
            displacement: None,
            population: None,
            heat: None,
            apgcode: None,
            name: None,
            census: None,
            limit: None,
            modulus: None,
            volatility: None,
            symmetry: None,
            min_rule: None,
            max_rule: None,
            emits: None,
            growth_exponent: None,
        }
    }

    /// The speed of what moves, as people write it: `c/4 diagonal`, `2c/5 orthogonal` or `(2,1)c/6`.
    pub fn speed(&self) -> Option<String> {
        let (dx, dy) = self.displacement.filter(|&shift| shift != (0, 0))?;
        Some(speed::describe(dx, dy, self.period?))
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Empty => "empty",
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Settles => "settles",
            Self::Unknown => "unknown",
        })
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.map_or(Ok(()), |name| write!(f, "{name}: "))?;
        match (self.kind, self.period, &self.census) {
            (Kind::StillLife, ..) => f.write_str("still life")?,
            (kind, Some(period), _) => write!(f, "{kind}, period {period}")?,
            (_, None, Some(census)) => write!(f, "{census}")?,
            (kind, None, None) => write!(f, "{kind}")?,
        }
        self.speed().map_or(Ok(()), |speed| write!(f, ", {speed}"))?;
        let exponent = self.growth_exponent.filter(|_| self.kind == Kind::Unknown);
        exponent.map_or(Ok(()), |exponent| write!(f, "; it seems to grow as t^{exponent}"))
    }
}
