//! Saving that loses nothing.
//!
//! A file is written beside its target, synced, and renamed over it. Whatever goes wrong, the target is
//! either the old file or the new one, whole.

use std::fmt;
use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use same_file::{Handle, is_same_file};

use super::failure::{Failure, Outcome};
use super::temporary::{Temporary, folder};

const BUFFER_BYTES: usize = 64 << 10;

/// A place to write to, which was writable when it was checked.
pub struct Target {
    /// As the user spelled it.
    path: PathBuf,
    kind: Kind,
}

enum Kind {
    Stdout,
    /// A device, a pipe or an inherited descriptor, which can only be written in place.
    Stream,
    /// An ordinary file, at the end of any symbolic links.
    File(PathBuf),
}

impl Target {
    /// Checks `path` now, so that a long job does not end in a failure that could be foreseen. `-` is
    /// standard output.
    pub fn new(path: &Path) -> Outcome<Self> {
        match check(path) {
            Ok(kind) => Ok(Self { path: path.into(), kind }),
            Err(error) => Err(Failure::from(error).about(format_args!("cannot write {}", path.display()))),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_stdout(&self) -> bool {
        matches!(self.kind, Kind::Stdout)
    }

    /// Whether a second save replaces the first.
    pub fn is_file(&self) -> bool {
        matches!(self.kind, Kind::File(_))
    }

    /// Whether what is saved here would replace what is saved to `other`, or run into it.
    pub fn collides_with(&self, other: &Self) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Stdout, Kind::Stdout) => true,
            // Hard links do not collide, since a save replaces only the name that it is given.
            (Kind::File(one), Kind::File(other)) => {
                is_same_name(one, other) && is_same_file(folder(one), folder(other)).unwrap_or(false)
            }
            // A device, such as /dev/null or a terminal, takes any number of outputs.
            (Kind::Stream, Kind::Stream) => self.path.canonicalize().is_ok_and(|path| {
                !path.starts_with("/dev") && other.path.canonicalize().is_ok_and(|other| path == other)
            }),
            _ => self.open_file().is_some_and(|file| Some(file) == other.open_file()),
        }
    }

    /// The ordinary file that is there now, perhaps because the shell has opened it behind a stream.
    fn open_file(&self) -> Option<Handle> {
        match self.kind {
            Kind::Stdout => Handle::stdout().ok(),
            _ => self.path.is_file().then(|| Handle::from_path(&self.path).ok())?,
        }
    }

    /// Saves what `write` writes. If it fails, a file stays as it was.
    pub fn save(&self, write: impl FnOnce(&mut dyn Write) -> Outcome) -> Outcome {
        let saved = match &self.kind {
            Kind::Stdout => return fill(io::stdout().lock(), write, Failure::stdout),
            // Appending spares a log that the shell has opened behind /dev/stderr.
            Kind::Stream => match OpenOptions::new().append(true).open(&self.path) {
                Ok(stream) => fill(stream, write, Failure::from),
                Err(error) => Err(error.into()),
            },
            Kind::File(path) => replace(path, write),
        };
        saved.map_err(|failure| failure.about(format_args!("cannot write {self}")))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_stdout() { f.write_str("standard output") } else { self.path.display().fmt(f) }
    }
}

fn check(path: &Path) -> io::Result<Kind> {
    if ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path.as_os_str() == *name) {
        return Ok(Kind::Stdout);
    }
    let names_a_folder =
        path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator);
    match fs::metadata(path) {
        Ok(found) if found.is_dir() => return Err(io::Error::other("it is a folder")),
        // Opening a pipe would wait for its reader, and closing it would send that reader away.
        Ok(found) if !found.is_file() => return Ok(Kind::Stream),
        // A rename would succeed even over a file that is protected from writing.
        Ok(_) => drop(OpenOptions::new().write(true).open(path)?),
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        Err(_) if names_a_folder => return Err(io::Error::other("it is not the name of a file")),
        Err(_) => {}
    }
    // Links are followed by hand because the last may point at a file that does not exist yet. A loop of
    // them has been refused above.
    let mut path = path.to_owned();
    loop {
        if (path.starts_with("/proc") || path.starts_with("/dev/fd")) && path.exists() {
            return Ok(Kind::Stream);
        }
        match fs::read_link(&path) {
            Ok(link) => path = folder(&path).join(link),
            Err(_) => return temporary_beside(&path).map(|_| Kind::File(path)),
        }
    }
}

/// The usual file systems of macOS and Windows ignore case.
fn is_same_name(one: &Path, other: &Path) -> bool {
    let folded = |path: &Path| path.file_name().map(|name| name.to_string_lossy().to_lowercase());
    one.file_name() == other.file_name()
        || cfg!(any(target_os = "macos", windows)) && folded(one) == folded(other)
}

fn temporary_beside(path: &Path) -> io::Result<Temporary> {
    Temporary::beside(path).map_err(|error| match error.kind() {
        io::ErrorKind::NotFound if !folder(path).exists() => io::Error::other("its folder does not exist"),
        _ => error,
    })
}

fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Outcome) -> Outcome {
    let temporary = temporary_beside(path)?;
    fill(temporary.file(), write, Failure::from)?;
    Ok(temporary.replace_target()?)
}

/// Runs `write` on a buffer before `sink`. If the sink fails, `explain` gets its own error, however the
/// encoders in between have wrapped or dropped it.
fn fill(
    sink: impl Write,
    write: impl FnOnce(&mut dyn Write) -> Outcome,
    explain: fn(io::Error) -> Failure,
) -> Outcome {
    let mut buffer = BufWriter::with_capacity(BUFFER_BYTES, Watched { sink, error: None });
    let outcome = write(&mut buffer).and_then(|()| Ok(buffer.flush()?));
    buffer.into_parts().0.error.map_or(outcome, |error| Err(explain(error)))
}

/// A writer that keeps its first error.
struct Watched<W> {
    sink: W,
    error: Option<io::Error>,
}

impl<W> Watched<W> {
    fn keep(&mut self, error: io::Error) -> io::Error {
        let kind = error.kind();
        if kind != io::ErrorKind::Interrupted {
            self.error.get_or_insert(error);
        }
        kind.into()
    }
}

impl<W: Write> Write for Watched<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes).map_err(|error| self.keep(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush().map_err(|error| self.keep(error))
    }
}
