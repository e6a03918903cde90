//! Naming, sorting and finding the built-in patterns.

use anyhow::{Context, Result};
use life_core::Pattern;
use life_core::library::Builtin;

use crate::event::sentence;

/// The names that are more than the short name with spaces for its hyphens.
const TITLES: &[(&str, &str)] = &[
    ("koks-galaxy", "Kok's galaxy"),
    ("lwss", "Lightweight spaceship"),
    ("mwss", "Middleweight spaceship"),
    ("hwss", "Heavyweight spaceship"),
    ("sir-robin", "Sir Robin"),
    ("r-pentomino", "R-pentomino"),
    ("b-heptomino", "B-heptomino"),
    ("pi-heptomino", "Pi-heptomino"),
    ("gosper-gun", "Gosper glider gun"),
    ("simkin-gun", "Simkin glider gun"),
    ("block-laying-switch-engine", "Block-laying switch engine"),
    ("glider-producing-switch-engine", "Glider-producing switch engine"),
    ("ten-cell-growth", "Ten-cell infinite growth"),
    ("replicator", "HighLife replicator"),
    ("brians-brain-ship", "Brian's Brain ship"),
    ("brians-brain-glider", "Brian's Brain glider"),
    ("brians-brain-oscillator", "Brian's Brain oscillator"),
    ("star-wars-oscillator", "Star Wars oscillator"),
    ("history-glider", "LifeHistory glider"),
    ("history-pentadecathlon", "LifeHistory pentadecathlon"),
    ("super-glider", "LifeSuper glider"),
    ("bosco-bug", "Bosco's bug"),
    ("wireworld-clock", "WireWorld clock"),
    ("wireworld-diodes", "WireWorld diodes"),
    ("langtons-ant", "Langton's ant"),
];

pub fn builtin(name: &str) -> Result<Pattern> {
    life_core::library::named(name).with_context(|| format!("there is no built-in pattern {name:?}"))
}

/// What people call a built-in pattern.
pub fn title_of(entry: &Builtin) -> String {
    let listed = TITLES.iter().find(|(name, _)| *name == entry.name());
    listed.map_or_else(|| sentence(entry.name().replace('-', " ")), |(_, title)| (*title).into())
}

/// The heading that a built-in pattern is listed under.
pub fn category_of(entry: &Builtin) -> &'static str {
    if *entry.pattern().rule() != Default::default() {
        return "Other rules";
    }
    match entry.behaviour().split(',').next() {
        Some("still life") => "Still lifes",
        Some("oscillator") => "Oscillators",
        Some("spaceship") => "Spaceships",
        Some("methuselah") => "Methuselahs",
        Some("gun") => "Guns",
        _ => "Puffers and growth",
    }
}

/// The built-in patterns that mention every word of `query`: by name first, then by kind, then anyhow.
pub fn find_builtins(query: &str) -> Vec<&'static Builtin> {
    let query = plain(query);
    let words = Vec::from_iter(query.split_whitespace().map(singular));
    let rank = |entry: &Builtin| {
        let names = [entry.name(), &title_of(entry)].map(plain);
        let is_named = names.iter().any(|name| name.trim() == query.trim());
        let kind = format!("{} {}", category_of(entry), entry.behaviour());
        let mut text = String::new();
        let first_with_all =
            [&names.join(" "), &kind, entry.description(), entry.credit()].iter().position(|part| {
                text = format!("{text} {}", plain(part));
                words.iter().all(|word| text.contains(word))
            });
        // A category's name asks for the category, in its order.
        Some((!is_named && plain(category_of(entry)) != query, first_with_all?))
    };
    let mut found =
        Vec::from_iter(life_core::library::builtins().iter().filter_map(|entry| Some((rank(entry)?, entry))));
    found.sort_by_key(|&((is_loose, part), _)| (is_loose, if is_loose { part } else { 0 }));
    found.into_iter().map(|(_, entry)| entry).collect()
}

/// In lower case, without apostrophes, and with spaces for hyphens.
fn plain(text: &str) -> String {
    text.to_lowercase().replace(['\'', '’'], "").replace(['-', '_'], " ")
}

/// Near enough, since it only has to be a part of the word.
fn singular(word: &str) -> &str {
    match word {
        "lives" => "life",
        _ => word.strip_suffix('s').filter(|stem| stem.len() > 2 && !stem.ends_with('s')).unwrap_or(word),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(query: &str) -> Vec<&'static str> {
        find_builtins(query).iter().map(|entry| entry.name()).collect()
    }

    #[test]
    fn a_search_puts_names_before_descriptions() {
        assert_eq!(names("Glider")[0], "glider");
        assert_eq!(names("gun")[..2], ["gosper-gun", "simkin-gun"]);
        assert!(names("oscillator period 3").contains(&"pulsar") && names("zzz").is_empty());
        assert_eq!(names("").len(), life_core::library::builtins().len());
    }

    #[test]
    fn a_search_takes_plurals_people_and_apostrophes() {
        assert_eq!(names("oscillators")[..2], ["blinker", "toad"]);
        assert!(names("oscillators").contains(&"bosco") && names("still lives").contains(&"loaf"));
        assert!(names("conway").contains(&"pulsar") && !names("conway").contains(&"acorn"));
        for query in ["kok's", "Kok’s galaxy", "koks-galaxy"] {
            assert_eq!(names(query), ["koks-galaxy"]);
        }
    }

    #[test]
    fn every_title_has_its_pattern_and_each_category_stands_together() {
        assert!(
            TITLES
                .iter()
                .all(|(name, _)| life_core::library::builtin(name).is_some_and(|entry| entry.name() == *name))
        );
        let mut categories = Vec::from_iter(life_core::library::builtins().iter().map(category_of));
        categories.dedup();
        assert_eq!(categories.len(), 7, "{categories:?}");
    }
}
