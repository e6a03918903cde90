//! What users choose of the bitmap engine.

use life_model::error::{Error, Result};

/// The choices that only the bitmap engine reads.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct BitmapOptions {
    /// How it counts neighbours.
    pub counter: NeighbourCounter,
    /// How its array grows and shrinks.
    pub resize: Resize,
}

/// How the bitmap engine counts the live cells in a byte of neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum NeighbourCounter {
    /// With the processor's population count instruction.
    #[default]
    Popcount,
    /// With a table of 256 entries.
    Table,
}

/// How the bitmap engine's array follows its pattern.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Resize {
    /// By the smallest step.
    Tight,
    /// By a factor above 1, which trades memory for fewer resizes.
    Factor(f64),
}

impl Default for Resize {
    fn default() -> Self {
        Self::Factor(1.5)
    }
}

impl Resize {
    /// The smallest step is a factor of 1: no room beyond what whole bytes demand.
    pub(crate) fn factor(self) -> Result<f64> {
        match self {
            Self::Tight => Ok(1.0),
            Self::Factor(factor) if factor > 1.0 && factor.is_finite() => Ok(factor),
            Self::Factor(factor) => {
                Err(Error::invalid(format!("a resize factor must be above 1, not {factor}")))
            }
        }
    }
}
