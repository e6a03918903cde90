//! The common names of rules.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::refusal::too_many_states;
use crate::error::Result;

/// Well-known rule tables, with their numbers of states.
const TABLES: [(&str, &str); 6] = [
    ("wireworld", "4"),
    ("codd", "8"),
    ("langtonsloops", "8"),
    ("jvn29", "29"),
    ("nobili32", "32"),
    ("hutton32", "32"),
];

/// The rule that `text` names, if it is a name.
pub(super) fn look_up(text: &str) -> Result<Option<&'static str>> {
    static RULES: LazyLock<FxHashMap<String, &str>> =
        LazyLock::new(|| listed().map(|(name, rule)| (key(name), rule)).collect());
    let key = key(text);
    if let Some((_, states)) = TABLES.iter().find(|(name, _)| *name == key) {
        return Err(too_many_states("a rule", states));
    }
    Ok(RULES.get(&key).copied())
}

/// Each name, with its rule.
pub(super) fn listed() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines = include_str!("names.txt").lines().filter(|line| !line.starts_with('#'));
    let entries = lines.filter_map(|line| line.split_once(' '));
    entries.flat_map(|(rule, names)| names.split(", ").map(move |name| (name, rule)))
}

/// A name in lower case and without punctuation, except that `Conway++` and `Conway--` are not `Conway`.
fn key(name: &str) -> String {
    let mut key = name.replace(|c: char| !c.is_ascii_alphanumeric() && c != '+', "").to_ascii_lowercase();
    key.extend(name.ends_with("--").then_some('-'));
    key
}
