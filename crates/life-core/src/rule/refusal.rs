//! What to say of a rule that cannot be run.

use crate::error::Error;

pub(super) fn too_many_states(family: &str, states: &str) -> Error {
    Error::unsupported(format!("it is {family} with {states} states, and only two-state rules are supported"))
}

pub(super) fn unknown() -> Error {
    Error::unsupported(
        "it is unknown; two-state rules are written like B36/S23, B2-a/S12, W110 or HighLife, and rules \
         with more states are not supported",
    )
}
