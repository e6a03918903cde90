//! What to say of a rule that cannot be run.

use crate::error::Error;

/// LifeViewer's suffixes for the neighbourhoods of a triangular grid.
const TRIANGULAR: [&str; 7] = ["l", "le", "lv", "li", "lo", "lb", "lr"];

pub(super) fn von_neumann_constructor(name: &str) -> Error {
    Error::unsupported(format!(
        "it is {name}, one of the three von Neumann rules that are built into Golly, which are not supported"
    ))
}

pub(super) fn triangular() -> Error {
    Error::unsupported("it is a rule for a triangular grid, and only square and hexagonal ones are supported")
}

pub(super) fn isotropic_hexagonal() -> Error {
    Error::unsupported(
        "it is an isotropic hexagonal rule, and the H neighbourhood is supported with digits only",
    )
}

pub(super) fn unknown() -> Error {
    Error::unsupported("it is unknown; rules are written like B36/S23, 345/2/4, R2,C2,S6-9,B7-8 or HighLife")
}

/// The refusal for lower-case text in the notation of a family that is not supported, if it is one.
pub(super) fn foreign_family(text: &str) -> Option<Error> {
    let unsupported =
        |family: &str| Some(Error::unsupported(format!("it is {family}, which is not supported")));
    let has_lists = text.contains('/') || matches!(text.as_bytes(), [b'b', b'0'..=b'9', ..]);
    // A triangle has up to 12 neighbours, and x, y and z count the last three.
    let ends_list = |c: char| c.is_ascii_digit() || "xyzbs/".contains(c);
    let has_suffix =
        |suffix: &str| has_lists && text.strip_suffix(suffix).is_some_and(|lists| lists.ends_with(ends_list));
    match text.as_bytes() {
        _ if has_lists && text.contains('|') => unsupported("a pair of alternating rules"),
        _ if TRIANGULAR.into_iter().any(has_suffix) => Some(triangular()),
        _ if has_suffix("ht") => unsupported("a hexagonal tripod rule"),
        [b'm', b'0'..=b'9', ..] | [b'm', b's', b',', ..] if text.contains(',') => {
            unsupported("a Margolus rule")
        }
        _ if text.starts_with("2pca4,") => unsupported("a partitioned cellular automaton"),
        _ => None,
    }
}
