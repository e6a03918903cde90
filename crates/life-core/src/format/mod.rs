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
mod kind;
mod life10x;
mod macrocell;
mod mcell;
mod options;
mod output;
mod parser;
mod pen;
mod plaintext;
mod read;
mod rle;
mod sample;
mod write;

pub use draft::Loaded;
pub use kind::Format;
pub use options::ReadOptions;
pub use read::read;
pub use write::check_write;
pub(crate) use write::write_cells;
