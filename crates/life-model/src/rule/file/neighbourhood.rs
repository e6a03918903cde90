//! The neighbourhoods of tables, and their symmetries.

use crate::error::{Error, Result};
use crate::rule::refusal::triangular;
use crate::rule::text::quoted;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Symmetry {
    /// The ring of neighbours may be shifted by any multiple of `1 / turns` of its length, and perhaps mirrored.
    Ring {
        turns: usize,
        mirrors: bool,
    },
    Permute,
}

const fn rotate(turns: usize) -> Symmetry {
    Symmetry::Ring { turns, mirrors: false }
}

const fn reflect(turns: usize) -> Symmetry {
    Symmetry::Ring { turns, mirrors: true }
}

pub(super) struct Neighbourhood {
    name: &'static str,
    /// The cells that a transition lists: the centre, and then a ring.
    pub offsets: &'static [(i32, i32)],
    symmetries: &'static [(&'static str, Symmetry)],
}

static NEIGHBOURHOODS: [Neighbourhood; 4] = [
    Neighbourhood {
        name: "vonNeumann",
        offsets: &[(0, 0), (0, -1), (1, 0), (0, 1), (-1, 0)],
        symmetries: &[
            ("rotate4", rotate(4)),
            ("rotate4reflect", reflect(4)),
            ("reflect_horizontal", reflect(1)),
        ],
    },
    Neighbourhood {
        name: "Moore",
        offsets: &[(0, 0), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)],
        symmetries: &[
            ("rotate4", rotate(4)),
            ("rotate4reflect", reflect(4)),
            ("rotate8", rotate(8)),
            ("rotate8reflect", reflect(8)),
            ("reflect_horizontal", reflect(1)),
        ],
    },
    Neighbourhood {
        name: "hexagonal",
        offsets: &[(0, 0), (0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)],
        symmetries: &[
            ("rotate2", rotate(2)),
            ("rotate3", rotate(3)),
            ("rotate6", rotate(6)),
            ("rotate6reflect", reflect(6)),
        ],
    },
    // Swapping west and east is half a turn of a ring of two.
    Neighbourhood {
        name: "oneDimensional",
        offsets: &[(0, 0), (-1, 0), (1, 0)],
        symmetries: &[("reflect", rotate(2))],
    },
];

impl Neighbourhood {
    pub fn named(name: &str) -> Result<&'static Self> {
        if name.starts_with("triangular") {
            return Err(triangular());
        }
        choose(name, "the neighborhood", NEIGHBOURHOODS.iter().map(|known| (known.name, known)))
    }

    pub fn symmetry(&self, name: &str) -> Result<Symmetry> {
        let everywhere = [("none", rotate(1)), ("permute", Symmetry::Permute)];
        let what = format!("with {}, the symmetries", self.name);
        choose(name, &what, everywhere.into_iter().chain(self.symmetries.iter().copied()))
    }
}

fn choose<T>(name: &str, what: &str, choices: impl Iterator<Item = (&'static str, T)> + Clone) -> Result<T> {
    choices.clone().find(|(known, _)| *known == name).map(|(_, choice)| choice).ok_or_else(|| {
        let names: Vec<_> = choices.map(|(name, _)| name).collect();
        Error::invalid(format!("{what} must be one of {}, not {}", names.join(", "), quoted(name)))
    })
}
