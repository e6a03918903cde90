//! What the library says of its patterns.

use std::collections::HashSet;
use std::path::PathBuf;

use life_model::error::Result;
use life_model::limits::Limits;
use life_model::speed::Speed;
use life_patterns::builtin::{Builtin, Category, Facts, builtins, letters};
use life_patterns::pattern::Pattern;

use super::Library;
use super::contents::open;
use super::folders::File;
use super::words::named;

/// A pattern of a [`Library`]. It serializes as an item of `life patterns --json`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Listing {
    /// A name that [gives](Library::resolve) it.
    pub name: String,
    /// What people call it.
    pub title: String,
    /// Its other names.
    pub aliases: Vec<String>,
    /// What it is listed under.
    pub category: Category,
    /// The [`Kind`](crate::Kind) that analysis found, as that displays.
    pub kind: String,
    /// Its period, if it has one.
    pub period: Option<u64>,
    /// How it moves, if it does.
    pub speed: Option<Speed>,
    /// The generations that it takes to settle, if it does.
    pub lifespan: Option<u64>,
    /// What it does, in a few words, such as `oscillator, period 3`.
    pub behaviour: String,
    /// One sentence on why it is known, or nothing.
    pub description: String,
    /// Who found it and when, or nothing.
    pub credit: String,
    /// Its rule, or nothing for a file that is too large to have been opened.
    pub rule: String,
    /// Where it is, unless it is built in.
    pub file: Option<PathBuf>,
}

impl Library {
    /// Every pattern: the built-in ones by category, and then those of the folders. One is left out if others have taken
    /// its names.
    pub fn list(&self, limits: &Limits) -> Result<Vec<Listing>> {
        let (mut own, mut taken) = (Vec::new(), HashSet::new());
        if let Some(index) = self.own().map(|own| own.surveyed(limits)).transpose()? {
            let mut claim = |name: &str| taken.insert(String::from_iter(letters(name)));
            let with_stems = Vec::from_iter(index.patterns().map(|file| (file, claim(&file.stem))));
            for (file, has_stem) in with_stems {
                let has_title =
                    claim(file.title()) || has_stem && letters(file.title()).eq(letters(&file.stem));
                let names = [(has_title, file.title()), (has_stem, &file.stem)];
                own.extend(Listing::of_file(
                    file,
                    names.into_iter().filter(|name| name.0).map(|name| name.1),
                ));
            }
        }
        own.sort_by_cached_key(|listing| (listing.category, listing.title.to_lowercase()));
        let is_free =
            |entry: &&Builtin| taken.is_empty() || !taken.contains(&String::from_iter(letters(entry.name())));
        Ok(builtins().iter().filter(is_free).map(Listing::of_builtin).chain(own).collect())
    }
}

impl Listing {
    fn of_facts(name: &str, facts: Facts) -> Self {
        let growth = if facts.kind == "grows" { Category::Growth } else { Category::Other };
        Self {
            name: name.into(),
            title: name.into(),
            aliases: Vec::new(),
            category: Category::named(&facts.kind).unwrap_or(growth),
            behaviour: facts.behaviour(),
            kind: facts.kind,
            period: facts.period,
            speed: facts.speed,
            lifespan: facts.lifespan,
            description: String::new(),
            credit: String::new(),
            rule: String::new(),
            file: None,
        }
    }

    fn of_builtin(entry: &Builtin) -> Self {
        Self {
            title: entry.title().into(),
            aliases: entry.aliases().map(String::from).collect(),
            category: entry.category(),
            behaviour: entry.behaviour(),
            description: entry.description().into(),
            credit: entry.credit().into(),
            rule: entry.rule().into(),
            ..Self::of_facts(entry.name(), entry.facts())
        }
    }

    fn of_file<'a>(file: &File, mut names: impl Iterator<Item = &'a str>) -> Option<Self> {
        let (name, contents) = (names.next()?, file.contents.as_ref()?);
        Some(Self {
            title: file.title().into(),
            aliases: names.filter(|&other| !letters(other).eq(letters(name))).map(String::from).collect(),
            rule: contents.rule.clone(),
            file: Some(file.found.path.clone()),
            ..Self::of_facts(name, contents.facts.clone()?)
        })
    }

    /// Its pattern.
    pub fn load(&self, limits: &Limits) -> Result<Pattern> {
        match &self.file {
            Some(path) => Ok(open(path, &limits.clone().into())?.pattern),
            None => Ok(named(&self.name).unwrap_or_default()),
        }
    }
}
