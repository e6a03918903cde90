//! The answer of [`identify`](super::identify).

use std::fmt;
use std::ops::RangeInclusive;

use life_model::int::Int;
use life_model::rule::Rule;
use life_model::speed::Speed;

use crate::census::{Census, ObjectCount, Reason};
use crate::options::Resource;
use crate::search::Symmetry;

/// The answer of [`identify`](crate::identify). It displays as a sentence, and serializes as `life identify --json`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Identity {
    /// What it is.
    pub nature: Nature,
    /// The common name.
    pub name: Option<&'static str>,
    /// If the name is that of a methuselah which becomes this pattern, the generations that this takes.
    pub age: Option<u64>,
    /// What ran out, if anything did. The nature can be known and some of its details not.
    pub limit: Option<Resource>,
    /// What stood in the way of an answer besides the limit, or what became of a period that was claimed.
    pub reason: Option<Reason>,
}

/// Each kind of pattern, with what there is to say of it. A period is always the least.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are told of with their variants")]
pub enum Nature {
    /// No cell lives.
    Empty,
    /// It never changes.
    #[non_exhaustive]
    StillLife { profile: Profile },
    /// It recurs in the same place. Of its cells that ever live, `volatility` is the share that change. It is only
    /// for the unbounded plane.
    #[non_exhaustive]
    Oscillator { period: u64, volatility: Option<f64>, profile: Profile },
    /// It recurs somewhere else.
    #[non_exhaustive]
    Spaceship { speed: Speed, profile: Profile },
    /// It has, or comes to have, a part that stands still and repeats while it emits spaceships. With several such
    /// parts, the period is the least that they have in common.
    #[non_exhaustive]
    Gun { period: u64, output: Output },
    /// It has, or comes to have, a part that moves and repeats while it leaves anything behind, or several that move
    /// alike.
    #[non_exhaustive]
    Puffer { speed: Speed, output: Output },
    /// It has, or comes to have, several guns or puffers that do not all move alike. `period` is the least that they
    /// have in common, and `emits` is what they make in it. Neither is given if that period is over 2^53.
    #[non_exhaustive]
    Grows { period: Option<u64>, emits: Option<Vec<ObjectCount>>, census: Census },
    /// It becomes periodic objects that never interact again, or nothing.
    #[non_exhaustive]
    Settles { census: Census },
    /// The budget ran out. If the population seemed to grow as t^k, `growth_exponent` is an estimate of k.
    #[non_exhaustive]
    Unknown { census: Census, growth_exponent: Option<f64> },
}

/// The details of a still life, oscillator or spaceship. What did not fit in the budget is `None`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Profile {
    /// What a run through one period shows.
    pub measures: Option<Measures>,
    /// The generations until it recurs in any orientation: its *mod*. Like the rest, it is only for the unbounded plane.
    pub modulus: Option<u64>,
    /// The symmetry that every phase has, under a rule with all of the square's.
    pub symmetry: Option<Symmetry>,
    /// Of the isotropic rules under which it recurs just so, the one with the fewest transitions and the one with the most.
    pub rules: Option<Box<[Rule; 2]>>,
}

/// What a run through one period shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measures {
    /// The least and the greatest.
    pub population: RangeInclusive<Int>,
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// Catagolue's code, such as `xq4_153`.
    pub apgcode: String,
}

/// The details of a gun or puffer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Output {
    /// What all its parts send out or leave in each period, if that is all separate objects.
    pub emits: Option<Vec<ObjectCount>>,
    /// `yl` and its period.
    pub apgcode: String,
    /// The repeating parts, and whatever else stands beside them.
    pub census: Census,
    /// The generations until it recurs in any orientation, if there is just one gun or puffer.
    pub modulus: Option<u64>,
    pub(super) key: Option<String>,
}

/// The variants of [`Nature`], without their details. They display as `still-life`, `oscillator` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Kind {
    Empty,
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    Puffer,
    Settles,
    Unknown,
    Grows,
}

impl Identity {
    /// Its name, with its age if it has one, as in `acorn at generation 10`.
    pub fn title(&self) -> Option<String> {
        let age = self.age.map(|age| format!(" at generation {age}"));
        Some(format!("{}{}", self.name?, age.unwrap_or_default()))
    }

    /// Which nature it has.
    pub fn kind(&self) -> Kind {
        match self.nature {
            Nature::Empty => Kind::Empty,
            Nature::StillLife { .. } => Kind::StillLife,
            Nature::Oscillator { .. } => Kind::Oscillator,
            Nature::Spaceship { .. } => Kind::Spaceship,
            Nature::Gun { .. } => Kind::Gun,
            Nature::Puffer { .. } => Kind::Puffer,
            Nature::Grows { .. } => Kind::Grows,
            Nature::Settles { .. } => Kind::Settles,
            Nature::Unknown { .. } => Kind::Unknown,
        }
    }

    /// The period of what recurs, or of the repeating part of a gun or puffer.
    pub fn period(&self) -> Option<u64> {
        match self.nature {
            Nature::StillLife { .. } => Some(1),
            Nature::Oscillator { period, .. } | Nature::Gun { period, .. } => Some(period),
            Nature::Grows { period, .. } => period,
            _ => self.speed().map(|speed| speed.period),
        }
    }

    /// The speed of a spaceship or puffer.
    pub fn speed(&self) -> Option<Speed> {
        match self.nature {
            Nature::Spaceship { speed, .. } | Nature::Puffer { speed, .. } => Some(speed),
            _ => None,
        }
    }

    /// The generations until it recurs in any orientation: its *mod*.
    pub fn modulus(&self) -> Option<u64> {
        match &self.nature {
            Nature::Gun { output, .. } | Nature::Puffer { output, .. } => output.modulus,
            _ => self.profile()?.modulus,
        }
    }

    /// What a lone gun or puffer is looked up by, in any phase, place, orientation, age and company.
    #[doc(hidden)]
    pub fn emitter_key(&self) -> Option<&str> {
        match &self.nature {
            Nature::Gun { output, .. } | Nature::Puffer { output, .. } => output.key.as_deref(),
            _ => None,
        }
    }

    /// Catagolue's code for what is empty, or has one period and one velocity.
    pub fn apgcode(&self) -> Option<&str> {
        match &self.nature {
            Nature::Empty => Some("xs0_0"),
            Nature::Gun { output, .. } | Nature::Puffer { output, .. } => Some(&output.apgcode),
            _ => Some(&self.measures()?.apgcode),
        }
    }

    /// The details of a still life, oscillator or spaceship.
    pub fn profile(&self) -> Option<&Profile> {
        match &self.nature {
            Nature::StillLife { profile }
            | Nature::Oscillator { profile, .. }
            | Nature::Spaceship { profile, .. } => Some(profile),
            _ => None,
        }
    }

    /// Its population, heat and code.
    pub fn measures(&self) -> Option<&Measures> {
        self.profile()?.measures.as_ref()
    }

    /// Of an oscillator's cells that ever live, the share that change.
    pub fn volatility(&self) -> Option<f64> {
        if let Nature::Oscillator { volatility, .. } = self.nature { volatility } else { None }
    }

    /// What its guns and puffers send out or leave in each period, if that is all separate objects.
    pub fn emits(&self) -> Option<&[ObjectCount]> {
        match &self.nature {
            Nature::Gun { output, .. } | Nature::Puffer { output, .. } => output.emits.as_deref(),
            Nature::Grows { emits, .. } => emits.as_deref(),
            _ => None,
        }
    }

    /// What becomes of a pattern that does not simply recur.
    pub fn census(&self) -> Option<&Census> {
        match &self.nature {
            Nature::Gun { output, .. } | Nature::Puffer { output, .. } => Some(&output.census),
            Nature::Grows { census, .. } | Nature::Settles { census } | Nature::Unknown { census, .. } => {
                Some(census)
            }
            _ => None,
        }
    }

    /// Where the population grows as t^k, k: 1 for a gun or puffer, and by an estimate about 2 for a breeder.
    pub fn growth_exponent(&self) -> Option<f64> {
        match self.nature {
            Nature::Gun { .. } | Nature::Puffer { .. } | Nature::Grows { .. } => Some(1.0),
            Nature::Unknown { growth_exponent, .. } => growth_exponent,
            _ => None,
        }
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
            Self::Grows => "grows",
            Self::Settles => "settles",
            Self::Unknown => "unknown",
        })
    }
}

impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.title().map_or(Ok(()), |title| write!(f, "{title}: "))?;
        let kind = self.kind();
        match &self.nature {
            Nature::Empty => f.write_str("empty"),
            Nature::StillLife { .. } => f.write_str("still life"),
            Nature::Oscillator { period, .. } | Nature::Gun { period, .. } => {
                write!(f, "{kind}, period {period}")
            }
            Nature::Spaceship { speed, .. } | Nature::Puffer { speed, .. } => {
                write!(f, "{kind}, period {}, {speed}", speed.period)
            }
            Nature::Unknown { census, growth_exponent: Some(exponent) } => {
                write!(f, "{census}; it seems to grow as t^{exponent}")
            }
            Nature::Grows { census, .. } | Nature::Settles { census } | Nature::Unknown { census, .. } => {
                write!(f, "{census}")
            }
        }
    }
}
