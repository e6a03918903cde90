//! Pattern files.
//!
//! Reading is a pipeline. `input` turns bytes into lines, whatever their compression, encoding and line
//! ends. `choose` looks at the first lines and picks a format. `by_line` hands each line to that format's
//! parser, without the quoting and prose that pasting added. `draft` gathers the result and places it on
//! its grid, once `rule_source` has settled the rule. JSON, whose rows need not be lines, and images run loops of
//! their own.
//!
//! Every line is accounted for: it is cells, or one of the `remarks`, or the cause of an error. What the pattern does
//! not carry is noted, for whoever saves over the file.

pub mod apgcode;
mod array;
mod by_line;
mod choose;
mod detect;
mod draft;
mod embedded;
mod field;
mod grid;
mod image;
mod input;
mod kind;
mod life10x;
mod lifeviewer;
mod macrocell;
mod mcell;
mod options;
mod output;
mod parser;
mod pen;
mod plaintext;
mod prefix;
mod read;
mod remarks;
mod rle;
mod rule_source;
mod sample;
mod script;
mod table;
mod warning;
mod write;
mod xlife;

pub use draft::Loaded;
pub use kind::{Format, extension, is_gzip};
pub use lifeviewer::script_words;
pub use options::ReadOptions;
pub use read::{read, read_all};
pub use warning::{Unheld, Warning};
pub use write::{check_cells, write_cells};
