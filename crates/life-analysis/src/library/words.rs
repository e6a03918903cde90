//! From what a user types to a pattern.

use std::collections::HashSet;
use std::path::PathBuf;

use life_model::error::Result;
use life_model::limits::Limits;
use life_patterns::builtin::{builtin, every_builtin, is_same_name, letters};
use life_patterns::format::{Format, Loaded, ReadOptions, read};
use life_patterns::pattern::Pattern;

use super::Library;
use super::contents::open;

/// The [built-in](builtin) pattern of this name.
///
/// ```
/// assert_eq!(life_core::library::named("Long boat").unwrap().population(), 7);
/// ```
pub fn named(name: &str) -> Option<Pattern> {
    builtin(name).map(|entry| entry.pattern())
}

/// Every name that [`named`] knows, the aliases last.
pub fn names() -> impl Iterator<Item = &'static str> {
    let entries = || every_builtin().iter();
    entries().map(|entry| entry.name()).chain(entries().flat_map(|entry| entry.aliases()))
}

impl Library {
    /// Loads what a user has typed in place of a file: a name, an apgcode, or a pattern's text, such as RLE.
    ///
    /// A built-in pattern fares under [`ReadOptions::rule`] as its RLE file would. Anything else is `None`, even if
    /// [`read`] could make cells of it, since it is more likely a mistyped name.
    pub fn resolve(&self, words: &str, options: &ReadOptions) -> Option<Result<Loaded>> {
        if let Some(path) = self.file_named(words, &options.limits).transpose() {
            return Some(path.and_then(|path| open(&path, options)));
        }
        if let Some(pattern) = named(words.trim()) {
            // Its own rule is built in, whatever file of that name there is.
            let options = ReadOptions { rule: options.rule.clone(), ..options.limits.clone().into() };
            return Some(pattern.to_rle().and_then(|rle| read(rle.as_bytes(), &options)));
        }
        is_spelled_out(words).then(|| read(words.as_bytes(), options))
    }

    /// The file in the folders that [`resolve`](Self::resolve) would open for `words`.
    ///
    /// One that is no pattern is given only if nothing else has its name, so that opening it can tell why.
    pub fn file_named(&self, words: &str, limits: &Limits) -> Result<Option<PathBuf>> {
        let name = words.trim();
        let may_be_name = || letters(name).next().is_some() && !is_spelled_out(words);
        let Some(own) = self.own().filter(|_| may_be_name()) else { return Ok(None) };
        let index = own.read(limits)?;
        let broken = || {
            index.files.iter().find(|file| is_same_name(&file.stem, name)).filter(|_| builtin(name).is_none())
        };
        Ok(index.find(name).or_else(broken).map(|file| file.found.path.clone()))
    }

    /// Every name that it knows, the built-in ones first.
    pub fn names(&self, limits: &Limits) -> Result<Vec<String>> {
        let files = self
            .own()
            .map(|own| own.read(limits))
            .transpose()?
            .into_iter()
            .flat_map(|index| index.patterns());
        let (mut names, mut seen) = (Vec::from_iter(names().map(String::from)), HashSet::new());
        names.extend(files.flat_map(|file| [file.title(), &file.stem]).map(String::from));
        names.retain(|name| seen.insert(String::from_iter(letters(name))));
        Ok(names)
    }

    /// Up to three of its [`names`](Self::names) that `name` may be a slip for, the likeliest first.
    pub fn suggestions(&self, name: &str, limits: &Limits) -> Vec<String> {
        nearest(name, self.names(limits).unwrap_or_default())
    }
}

fn is_spelled_out(words: &str) -> bool {
    let word = words.trim();
    let is_in = |format| Format::detect(word.as_bytes()) == Some(format);
    word.ends_with('!')
        || words.contains(['\n', '\r'])
        || word.contains('$') && is_in(Format::Rle)
        || !word.contains(['.', '/', '\\']) && is_in(Format::Apgcode)
}

/// Up to three of `names` that `name` may be a slip for, the likeliest first.
pub fn nearest<T: AsRef<str>>(name: &str, names: impl IntoIterator<Item = T>) -> Vec<T> {
    // No name is longer, and comparing takes time by the length.
    let name = String::from_iter(name.chars().take(100)).to_lowercase();
    let is_extension = |(_, end): &(&str, &str)| end.chars().all(char::is_alphabetic);
    let name = name.split_once('.').filter(is_extension).map_or(&*name, |(stem, _)| stem);
    let bare = String::from_iter(letters(name));
    let likeness = |known: &str| {
        let known = String::from_iter(letters(known));
        let shares_a_word = name.split(['-', '_', ' ']).any(|word| word.len() > 2 && known.contains(word));
        let spelling = strsim::normalized_damerau_levenshtein(&bare, &known);
        if shares_a_word { spelling.max(0.5 + 0.4 * spelling) } else { spelling }
    };
    let mut near = Vec::from_iter(names.into_iter().map(|known| (likeness(known.as_ref()), known)));
    near.retain(|(likeness, _)| *likeness >= 0.55);
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    near.into_iter().take(3).map(|(_, name)| name).collect()
}
