//! The formats, with their names and extensions.

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use life_model::error::{Error, ReadOption, Result};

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
    /// `matrix`: rows of states, as CSV, JSON, NumPy and their like have them. It is written as CSV.
    Matrix,
    /// `pbm`: Netpbm's black and white images. It is written in the plain form.
    Pbm,
    /// `png`: an image in two colours, with a pixel for each cell. It is read but not written.
    Png,
}

/// Each format's short name, its name in a sentence, and its file extensions.
const NAMES: [(Format, &str, &str, &[&str]); 11] = [
    (Format::Rle, "rle", "RLE", &["rle"]),
    (Format::Macrocell, "mc", "macrocell", &["mc"]),
    (Format::Plaintext, "cells", "plaintext", &["cells"]),
    (Format::Life105, "life105", "Life 1.05", &[]),
    (Format::Life106, "life106", "Life 1.06", &["lif", "life"]),
    (Format::Text, "text", "text", &["txt"]),
    (Format::Apgcode, "apgcode", "apgcode", &[]),
    (Format::MCell, "mcell", "MCell", &["mcl"]),
    (Format::Matrix, "matrix", "matrix", &["csv"]),
    (Format::Pbm, "pbm", "PBM", &["pbm"]),
    (Format::Png, "png", "PNG", &[]),
];

impl Format {
    /// The format that a file extension stands for, given without its dot. `lif` is Life 1.06.
    pub fn from_extension(extension: &str) -> Option<Self> {
        let extension = extension.to_ascii_lowercase();
        NAMES.iter().find(|(.., extensions)| extensions.contains(&extension.as_str())).map(|names| names.0)
    }

    /// The format to write to a file of this name: by its [`extension`], which may be a short name, and RLE if it has none.
    pub fn for_path(path: &Path) -> Result<Self> {
        let Some(extension) = extension(path) else { return Ok(Self::Rle) };
        let format = extension.parse().ok().filter(|format: &Self| format.is_writable());
        format.ok_or_else(|| Error::invalid(format!("no pattern format is written as .{extension}")))
    }

    /// The extensions that can be written, as a list for a message.
    pub const EXTENSIONS: &str = ".rle, .mc, .cells, .lif, .txt, .csv or .pbm";

    pub(super) fn as_option(self) -> ReadOption {
        ReadOption::Format(Some(NAMES[self as usize].1))
    }

    /// Whether it can be written. Every format can be read.
    pub fn is_writable(self) -> bool {
        !matches!(self, Self::MCell | Self::Png)
    }

    /// Whether it is written with the generation and any rule file, besides all that the others hold.
    pub(crate) fn holds_everything(self) -> bool {
        matches!(self, Self::Rle | Self::Macrocell)
    }

    /// Whether it is written with the rule and the grid.
    pub(crate) fn holds_rule(self) -> bool {
        self.holds_everything() || self == Self::Life105
    }

    /// Whether it is written with the name and comments.
    pub fn holds_words(self) -> bool {
        self.holds_rule() || self == Self::Plaintext
    }

    pub(crate) fn holds_position(self) -> bool {
        self.holds_rule() || self == Self::Life106
    }

    /// The name that people use, such as `Life 1.06`.
    pub fn title(self) -> &'static str {
        NAMES[self as usize].2
    }
}

/// Whether a file's name asks for gzip.
pub fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// A file's extension in lower case, looking past a final `.gz`.
pub fn extension(path: &Path) -> Option<String> {
    let name = if is_gzip(path) { Path::new(path.file_stem()?) } else { path };
    name.extension()?.to_str().map(str::to_lowercase)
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
        let aliased = || is_named("coordinates").then_some(Self::Life106);
        named.map(|names| names.0).or_else(aliased).or_else(|| Self::from_extension(text)).ok_or_else(|| {
            let names: Vec<_> = NAMES.iter().map(|names| names.1).collect();
            Error::invalid(format!("no format is called {text:?}; choose from {}", names.join(", ")))
        })
    }
}
