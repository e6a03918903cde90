//! The patterns that have names.

/// The patterns that have names. The default holds the built-in ones.
#[derive(Clone, Debug, Default)]
pub struct Library {}
