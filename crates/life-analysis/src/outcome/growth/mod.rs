//! Guns and puffers.
//!
//! A gun with all that it has fired, or a puffer with its trail, turns after one period into a copy of
//! itself, moved or not, plus one more helping of output at the far end. Such a *core* is found among the
//! clusters that reappear, and is confirmed by running it alone. Something in flight could still hit it, so
//! the whole pattern is also run until everything has had time to meet.

mod emitter;
mod endurance;
mod listed;
mod vast;

pub(crate) use emitter::Emitter;
pub(crate) use listed::{Growth, Hint};

use crate::lab::{Lab, Snapshot};
use crate::meter::Budgeted;
use crate::objects::Catalogue;

impl Growth {
    /// Explains `pattern`, which is at an even generation.
    pub(super) fn find(
        lab: &Lab,
        catalogue: &mut Catalogue,
        pattern: &Snapshot,
        hint: Hint,
    ) -> Budgeted<Option<Self>> {
        if let Hint::Rhythm(rhythm) = hint
            && let Some(growth) = vast::explain(lab, catalogue, pattern, rhythm)?
        {
            return Ok(Some(growth));
        }
        Self::among_cells(lab, catalogue, pattern, hint)
    }
}
