//! What the name of a pattern file asks for. The command line and both editors read it alike.

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use life_core::files::Format;

/// The extensions that can be written, for messages.
pub const EXTENSIONS: &str = ".rle, .mc, .cells, .lif, .txt, .csv or .pbm";

/// Whether the file is to be compressed.
pub fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

/// The extension in lower case, looking past a final `.gz`.
pub fn extension(path: &Path) -> Option<String> {
    let name = if is_gzip(path) { Path::new(path.file_stem()?) } else { path };
    name.extension().and_then(OsStr::to_str).map(str::to_lowercase)
}

/// The format to write, which is RLE for a name with no extension. The error is the unknown extension.
pub fn format_to_write(path: &Path) -> Result<Format, String> {
    let Some(extension) = extension(path) else { return Ok(Format::Rle) };
    Format::from_extension(&extension).filter(|format| format.is_writable()).ok_or(extension)
}

/// Has `write` write to `sink`, through gzip if `compresses`.
pub fn write_packed<E: From<std::io::Error>>(
    sink: &mut dyn Write,
    compresses: bool,
    write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    if !compresses {
        return write(sink);
    }
    // Higher levels take several times as long on a soup and save little.
    let mut packed = GzEncoder::new(sink, Compression::new(3));
    write(&mut packed)?;
    Ok(packed.try_finish()?)
}
