//! Pattern files.
//!
//! Reading is a pipeline. `input` turns bytes into lines, whatever their compression, encoding and line
//! ends. `detect` looks at the first lines and picks a format. `read` hands each line to that format's
//! parser, without the quoting and prose that pasting added. `draft` gathers the result and places it on
//! its grid.

pub(crate) mod apgcode;
mod detect;
mod draft;
mod input;
mod life10x;
mod macrocell;
mod mcell;
mod parser;
mod pen;
mod picture;
mod read;
mod rle;
mod write;

use std::fmt;
use std::str::FromStr;

pub use read::{Loaded, ReadOptions, read};
pub use write::check_write;
pub(crate) use write::write_cells;

use crate::error::{Error, Result};

/// A way to write a pattern down. It displays as, and parses from, its short name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// `rle`: run-length encoding, with Golly's `#CXRLE` line. It loses nothing.
    Rle,
    /// `mc`: Golly's quadtree, for huge and regular patterns. It loses nothing.
    Macrocell,
    /// `cells`: rows of `.` and `O` under `!` comments.
    Plaintext,
    /// `life105`: blocks of `.` and `*`, each with its position.
    Life105,
    /// `life106`: the coordinates of each live cell.
    Life106,
    /// `text`: rows of `*` and blanks.
    Text,
    /// `apgcode`: the code of a still life, oscillator or spaceship, such as `xq4_153`.
    Apgcode,
    /// `mcell`: the files of Mirek's Cellebration. It is read but not written.
    MCell,
}

/// Each format's short name, its name in a sentence, and its file extensions.
const NAMES: [(Format, &str, &str, &[&str]); 8] = [
    (Format::Rle, "rle", "RLE", &["rle"]),
    (Format::Macrocell, "mc", "macrocell", &["mc"]),
    (Format::Plaintext, "cells", "plaintext", &["cells"]),
    (Format::Life105, "life105", "Life 1.05", &[]),
    (Format::Life106, "life106", "Life 1.06", &["lif", "life"]),
    (Format::Text, "text", "text", &["txt"]),
    (Format::Apgcode, "apgcode", "apgcode", &[]),
    (Format::MCell, "mcell", "MCell", &["mcl"]),
];

impl Format {
    /// The format that a file extension stands for, given without its dot. `lif` is Life 1.06.
    pub fn from_extension(extension: &str) -> Option<Self> {
        let extension = extension.to_ascii_lowercase();
        NAMES.iter().find(|(.., extensions)| extensions.contains(&extension.as_str())).map(|names| names.0)
    }

    /// The format that [`read`] would take a file for, if any.
    ///
    /// Rows of cells are [`Plaintext`](Self::Plaintext) if they follow a `!` comment or use only `.` and
    /// `O`, and otherwise [`Text`](Self::Text).
    pub fn detect(file: &[u8]) -> Option<Self> {
        Some(detect::detect(&input::Lines::new(file).ok()?).ok()?.format)
    }

    /// The name that people use, such as `Life 1.06`.
    pub fn title(self) -> &'static str {
        NAMES[self as usize].2
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[*self as usize].1)
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let is_named = |name: &str| name.eq_ignore_ascii_case(text);
        let named = NAMES.iter().find(|(_, name, title, _)| is_named(name) || is_named(title));
        named.map(|names| names.0).or_else(|| Self::from_extension(text)).ok_or_else(|| {
            let names: Vec<_> =
                NAMES.iter().filter(|names| names.0 != Self::MCell).map(|names| names.1).collect();
            Error::invalid(format!("no format is called {text:?}; choose from {}", names.join(", ")))
        })
    }
}
