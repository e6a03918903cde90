//! Where a command's output goes: standard output, or a file that is [saved whole](files::Target).

use std::fmt;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use life_core::Monitor;
use life_core::files::{self, folder_of};
use same_file::{Handle, is_same_file};

use super::failure::{Failure, Outcome};
use super::interrupt;

const BUFFER_BYTES: usize = 64 << 10;
/// How long a save that is cut short has to remove its unfinished file.
const TIDYING: Duration = Duration::from_millis(100);

/// A place to write to, which was writable when it was checked.
pub struct Target {
    /// As the user spelled it.
    path: PathBuf,
    /// `None` for standard output.
    place: Option<files::Target>,
}

impl Target {
    /// Checks `path` now, so that a long job does not end in a failure that could be foreseen. `-` is
    /// standard output.
    pub fn new(path: &Path) -> Outcome<Self> {
        let is_stdout =
            ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path.as_os_str() == *name);
        match (!is_stdout).then(|| files::Target::new(path)).transpose() {
            Ok(place) => Ok(Self { path: path.into(), place }),
            Err(error) => Err(Failure::from(error).about(format_args!("cannot write {}", path.display()))),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn is_stdout(&self) -> bool {
        self.place.is_none()
    }

    /// The ordinary file that a save replaces, at the end of any symbolic links.
    pub fn file(&self) -> Option<&Path> {
        self.place.as_ref()?.file()
    }

    /// Whether a second save replaces the first.
    pub fn is_file(&self) -> bool {
        self.file().is_some()
    }

    /// Whether what is saved here would replace what is saved to `other`, or run into it.
    pub fn collides_with(&self, other: &Self) -> bool {
        match (self.file(), other.file()) {
            _ if self.is_stdout() && other.is_stdout() => true,
            // Hard links do not collide, since a save replaces only the name that it is given.
            (Some(one), Some(other)) => {
                is_same_name(one, other) && is_same_file(folder_of(one), folder_of(other)).unwrap_or(false)
            }
            // A device, such as /dev/null or a terminal, takes any number of outputs.
            (None, None) if !self.is_stdout() && !other.is_stdout() => {
                self.path.canonicalize().is_ok_and(|path| {
                    !path.starts_with("/dev") && other.path.canonicalize().is_ok_and(|other| path == other)
                })
            }
            _ => self.open_file().is_some_and(|file| Some(file) == other.open_file()),
        }
    }

    /// The ordinary file that is there now, perhaps because the shell has opened it behind a stream.
    fn open_file(&self) -> Option<Handle> {
        match self.place {
            None => Handle::stdout().ok(),
            Some(_) => self.path.is_file().then(|| Handle::from_path(&self.path).ok())?,
        }
    }

    /// Saves what `write` writes. If it fails, a file stays as it was.
    pub fn save(&self, write: impl FnOnce(&mut dyn Write) -> Outcome) -> Outcome {
        let Some(place) = &self.place else { return fill(io::stdout().lock(), write, Failure::stdout) };
        // A signal alone does not stop a save, which may be its very purpose. The end of the process does.
        let (abandoned, is_saving) = (Monitor::new(), Arc::new(()));
        let (monitor, saving) = (abandoned.clone(), Arc::downgrade(&is_saving));
        let _tidy = interrupt::on_exit(move || {
            abandoned.cancel();
            if saving.strong_count() > 0 {
                std::thread::sleep(TIDYING);
            }
        });
        let saved = place.save(&monitor, |sink| fill(sink, write, Failure::from));
        drop(is_saving);
        saved.map_err(|failure| failure.about(format_args!("cannot write {self}")))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_stdout() { f.write_str("standard output") } else { self.path.display().fmt(f) }
    }
}

/// The usual file systems of macOS and Windows ignore case.
fn is_same_name(one: &Path, other: &Path) -> bool {
    let folded = |path: &Path| path.file_name().map(|name| name.to_string_lossy().to_lowercase());
    one.file_name() == other.file_name()
        || cfg!(any(target_os = "macos", windows)) && folded(one) == folded(other)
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
