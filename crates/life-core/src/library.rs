//! Well-known patterns by name, and the other ways to give a pattern in a few words.

pub use life_analysis::{Library, named, names};
use life_model::error::Result;
pub use life_patterns::builtin::{Builtin, builtin, builtins};
use life_patterns::format::{Format, Loaded, ReadOptions, read};

/// Loads what a user has typed in place of a file: a [name](named), an apgcode, or a pattern's text, such as RLE.
///
/// A named pattern fares under [`ReadOptions::rule`] as its RLE file would. Anything else is `None`, even if [`read`]
/// could make cells of it, since it is more likely a mistyped name.
///
/// ```
/// use life_core::library::{resolve, suggestions};
///
/// let population = |words| Some(resolve(words, &Default::default())?.ok()?.pattern.population());
/// assert_eq!(["Glider", "xq4_153", "bo$2bo$3o!"].map(population), [(); 3].map(|()| Some(5.into())));
/// assert_eq!((population("gilder"), suggestions("gilder")[0]), (None, "glider"));
/// ```
pub fn resolve(words: &str, options: &ReadOptions) -> Option<Result<Loaded>> {
    let word = words.trim();
    if let Some(pattern) = named(word) {
        // Its own rule is built in, whatever file of that name there is.
        let options = ReadOptions { rule: options.rule.clone(), ..options.limits.clone().into() };
        return Some(pattern.to_rle().and_then(|rle| read(rle.as_bytes(), &options)));
    }
    let is_in = |format| Format::detect(word.as_bytes()) == Some(format);
    let is_spelled_out = word.ends_with('!')
        || words.contains(['\n', '\r'])
        || word.contains('$') && is_in(Format::Rle)
        || !word.contains(['.', '/', '\\']) && is_in(Format::Apgcode);
    is_spelled_out.then(|| read(words.as_bytes(), options))
}

/// Up to three [`names`] that `name` may be a slip for, the likeliest first.
pub fn suggestions(name: &str) -> Vec<&'static str> {
    // No name is longer, and comparing takes time by the length.
    let name = String::from_iter(name.chars().take_while(|&c| c != '.').take(100)).to_lowercase();
    let likeness = |known: &str| {
        let shares_a_word = name.split(['-', '_', ' ']).any(|word| word.len() > 2 && known.contains(word));
        let spelling = strsim::normalized_damerau_levenshtein(&name, known);
        if shares_a_word { 0.6 + 0.4 * spelling } else { spelling }
    };
    let mut near = Vec::from_iter(names().map(|known| (likeness(known), known)));
    near.retain(|&(likeness, _)| likeness >= 0.55);
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    near.into_iter().take(3).map(|(_, name)| name).collect()
}
