//! Finding built-in patterns.

use anyhow::{Context, Result};
use life_core::{Builtin, Pattern};

pub fn builtin(name: &str) -> Result<Pattern> {
    life_core::named(name).with_context(|| format!("there is no built-in pattern {name:?}"))
}

/// The built-in patterns that mention every word of `query`, those that do so in their name first.
pub fn find_builtins(query: &str) -> Vec<&'static Builtin> {
    let query = query.to_lowercase();
    let has_words = |text: &str| query.split_whitespace().all(|word| text.to_lowercase().contains(word));
    let mut found: Vec<_> = life_core::builtins().iter().collect();
    found.retain(|entry| {
        has_words(&format!("{} {} {}", entry.name(), entry.behaviour(), entry.description()))
    });
    found.sort_by_key(|entry| {
        (entry.name() != query, !has_words(entry.name()), !has_words(&entry.behaviour()))
    });
    found
}
