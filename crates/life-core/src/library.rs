//! Well-known patterns by name, and the other ways to give a pattern in a few words.
//!
//! The functions know the built-in patterns. A [`Library`] can hold a user's own folders too.

#[doc(hidden)]
pub use life_analysis::library::survey;
pub use life_analysis::library::{Filter, Library, Listing, named, names};
use life_model::error::Result;
pub use life_patterns::builtin::{Builtin, Category, builtin, builtins};
use life_patterns::format::{Loaded, ReadOptions};

/// Loads what a user has typed in place of a file: a [name](named), an apgcode, or a pattern's text, such as RLE. See
/// [`Library::resolve`].
///
/// ```
/// use life_core::library::{resolve, suggestions};
///
/// let population = |words| Some(resolve(words, &Default::default())?.ok()?.pattern.population());
/// assert_eq!(["Glider", "xq4_153", "bo$2bo$3o!"].map(population), [(); 3].map(|()| Some(5.into())));
/// assert_eq!((population("gilder"), suggestions("gilder")[0]), (None, "glider"));
/// ```
pub fn resolve(words: &str, options: &ReadOptions) -> Option<Result<Loaded>> {
    Library::default().resolve(words, options)
}

/// Up to three [`names`] that `name` may be a slip for, the likeliest first.
pub fn suggestions(name: &str) -> Vec<&'static str> {
    life_analysis::library::nearest(name, names())
}
