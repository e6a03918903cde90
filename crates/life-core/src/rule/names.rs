//! The common names of rules.

use super::refusal::too_many_states;
use crate::error::Result;

/// Each rule with its names, in lower case and without spaces or punctuation.
const NAMES: [(&str, &[&str]); 27] = [
    (
        "B3/S23",
        &["life", "conway", "conways", "conwaylife", "conwayslife", "gameoflife", "conwaysgameoflife"],
    ),
    ("B36/S23", &["highlife"]),
    ("B2/S", &["seeds"]),
    ("B3678/S34678", &["daynight", "dayandnight"]),
    ("B3/S012345678", &["lifewithoutdeath", "lwod", "flakes", "inkspot"]),
    ("B1357/S1357", &["replicator"]),
    ("B1357/S02468", &["fredkin"]),
    ("B36/S125", &["2x2"]),
    ("B34/S34", &["34life"]),
    ("B35678/S5678", &["diamoeba"]),
    ("B368/S245", &["morley", "move"]),
    ("B4678/S35678", &["anneal"]),
    ("B3/S12345", &["maze"]),
    ("B3/S1234", &["mazectric"]),
    ("B3/S45678", &["coral"]),
    ("B357/S1358", &["amoeba"]),
    ("B1/S1", &["gnarl"]),
    ("B234/S", &["serviettes", "persianrug"]),
    ("B2/S0", &["livefreeordie"]),
    ("B345/S5", &["longlife"]),
    ("B37/S23", &["drylife"]),
    ("B38/S23", &["pedestrianlife"]),
    ("B3/S238", &["eightlife"]),
    ("B38/S238", &["honeylife"]),
    ("B357/S238", &["pseudolife"]),
    ("B0123478/S01234678", &["antilife"]),
    ("B3/S2-i34q", &["tlife"]),
];

/// Well-known rules that cannot be run, with their numbers of states.
const MULTI_STATE: [(&str, &str); 8] = [
    ("briansbrain", "3"),
    ("starwars", "4"),
    ("wireworld", "4"),
    ("codd", "8"),
    ("langtonsloops", "8"),
    ("jvn29", "29"),
    ("nobili32", "32"),
    ("hutton32", "32"),
];

/// The rule that `text` names, if it is a name.
pub(super) fn look_up(text: &str) -> Result<Option<&'static str>> {
    let key = text.replace(|c: char| !c.is_ascii_alphanumeric(), "").to_ascii_lowercase();
    if let Some((_, states)) = MULTI_STATE.iter().find(|(name, _)| *name == key) {
        return Err(too_many_states("a rule", states));
    }
    Ok(NAMES.iter().find(|(_, names)| names.contains(&key.as_str())).map(|(rule, _)| *rule))
}
