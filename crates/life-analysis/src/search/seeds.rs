//! Where the soups of a search come from.

use life_patterns::pattern::Pattern;

#[derive(Clone, Copy)]
pub enum Seeds<'a> {
    /// Each is made from its id, which is this root and its number.
    Hashed(&'a str),
    /// The caller's patterns, of which the first has this number.
    Given(u64, &'a [Pattern]),
}
