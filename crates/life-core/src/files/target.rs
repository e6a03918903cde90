//! Saving that loses nothing.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use life_model::monitor::Monitor;
use life_model::rule::folder_of;

use super::temporary::Temporary;
use super::write::Stoppable;

/// A place to write any kind of file, which was writable when it was checked.
///
/// A file is written beside its target, synced, and renamed over it. Whatever goes wrong, the target is either the old
/// file or the new one, whole. A device, a pipe or an inherited descriptor is written in place.
#[derive(Clone, Debug)]
pub struct Target {
    /// For a file, at the end of any symbolic links.
    path: PathBuf,
    is_file: bool,
}

impl Target {
    /// Checks `path` now, so that a long job does not end in a failure that could be foreseen.
    pub fn new(path: impl AsRef<Path>) -> io::Result<Self> {
        let mut path = path.as_ref().to_owned();
        let names_a_folder =
            path.file_name().is_none() || path.to_string_lossy().ends_with(std::path::is_separator);
        match fs::metadata(&path) {
            Ok(found) if found.is_dir() => {
                return Err(io::Error::new(io::ErrorKind::IsADirectory, "it is a folder"));
            }
            // Opening a pipe would wait for its reader, and closing it would send that reader away.
            Ok(found) if !found.is_file() => return Ok(Self { path, is_file: false }),
            // A rename would succeed even over a file that is protected from writing.
            Ok(_) => drop(OpenOptions::new().write(true).open(&path)?),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
            Err(_) if names_a_folder => return Err(io::Error::other("it is not the name of a file")),
            Err(_) => {}
        }
        // Links are followed by hand because the last may point at a file that does not exist yet. A loop of
        // them has been refused above.
        loop {
            if (path.starts_with("/proc") || path.starts_with("/dev/fd")) && path.exists() {
                return Ok(Self { path, is_file: false });
            }
            let Ok(link) = fs::read_link(&path) else { break };
            path = folder_of(&path).join(link);
        }
        temporary_beside(&path).map(|_| Self { path, is_file: true })
    }

    /// The ordinary file that a save replaces, at the end of any symbolic links, unless this is a stream.
    pub fn file(&self) -> Option<&Path> {
        self.is_file.then_some(&self.path)
    }

    /// Saves what `write` writes, with no buffer. If that fails or `monitor` is cancelled, a file stays as it was.
    pub fn save<E: From<io::Error>>(
        &self,
        monitor: &Monitor,
        write: impl FnOnce(&mut dyn Write) -> Result<(), E>,
    ) -> Result<(), E> {
        if !self.is_file {
            // Appending spares a log that the shell has opened behind /dev/stderr.
            return write(&mut Stoppable(&mut OpenOptions::new().append(true).open(&self.path)?, monitor));
        }
        let temporary = temporary_beside(&self.path)?;
        write(&mut Stoppable(&mut temporary.file(), monitor))?;
        Ok(temporary.replace_target()?)
    }
}

fn temporary_beside(path: &Path) -> io::Result<Temporary> {
    Temporary::beside(path).map_err(|error| match error.kind() {
        kind @ io::ErrorKind::NotFound if !folder_of(path).exists() => {
            io::Error::new(kind, "its folder does not exist")
        }
        _ => error,
    })
}
