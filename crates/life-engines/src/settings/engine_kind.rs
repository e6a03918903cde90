//! The engines' names.

use std::fmt;
use std::str::FromStr;

use life_model::error::{Error, Result};

/// An algorithm that advances a pattern. All give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EngineKind {
    /// Whichever is fastest, found by measuring during the run.
    #[default]
    Auto,
    /// A bit array that grows and shrinks, stepped a cell at a time. For the unbounded plane.
    Bitmap,
    /// Every cell of a finite grid, in vector registers.
    Dense,
    /// Only the parts of any grid that are changing.
    Tiles,
    /// Jumps that reuse what has been computed before. For the unbounded plane.
    HashLife,
    /// Every cell of a torus or box, on a graphics card. Needs the `gpu` feature.
    Gpu,
}

impl EngineKind {
    const ALL: [Self; 6] = [Self::Auto, Self::Bitmap, Self::Dense, Self::Tiles, Self::HashLife, Self::Gpu];

    fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Bitmap => "bitmap",
            Self::Dense => "dense",
            Self::Tiles => "tiles",
            Self::HashLife => "hashlife",
            Self::Gpu => "gpu",
        }
    }
}

impl fmt::Display for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for EngineKind {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::ALL.into_iter().find(|kind| kind.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            Error::invalid(format!(
                "no engine is called {text:?}; choose from {}",
                Self::ALL.map(Self::name).join(", ")
            ))
        })
    }
}
