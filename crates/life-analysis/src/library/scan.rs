//! Finding the pattern files in a folder, without opening them.

use std::collections::HashSet;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use life_model::error::Result;
use life_model::monitor::Monitor;
use life_patterns::format::{Format, extension};

use super::key::digest;

/// The most files and folders that are looked at below one folder, which may have been given by mistake.
const MOST_ENTRIES: usize = 200_000;

#[derive(Clone, Debug)]
pub(super) struct Found {
    pub path: PathBuf,
    pub bytes: u64,
    /// It changes when the file does.
    pub stamp: u64,
    /// Whether it was written so lately that another change might get the same time, and so the same stamp.
    pub is_fresh: bool,
}

/// The plain files in and below `root` that have a pattern's extension, in order of their paths. It follows links, and
/// passes over what is hidden.
pub(super) fn scan(root: &Path, monitor: &Monitor, warn: impl Fn(String)) -> Result<Vec<Found>> {
    let (mut found, mut folders, mut seen, mut entries) =
        (Vec::new(), vec![root.to_owned()], HashSet::new(), 0);
    while let Some(folder) = folders.pop() {
        monitor.check("the look at the folders of patterns")?;
        let listed = match fs::read_dir(&folder) {
            Ok(listed) if seen.insert(folder.canonicalize().unwrap_or_else(|_| folder.clone())) => listed,
            Ok(_) => continue,
            Err(error) => {
                warn(format!("cannot read the folder of patterns {}: {error}", folder.display()));
                continue;
            }
        };
        let shown = listed.flatten().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        for path in shown.map(|entry| entry.path()).take(MOST_ENTRIES - entries) {
            entries += 1;
            match path.metadata() {
                Ok(about) if about.is_dir() => folders.push(path),
                // Opening a pipe would wait for a writer.
                Ok(about) if about.is_file() && format_of(&path).is_some() => {
                    found.push(Found::new(root, path, &about))
                }
                _ => {}
            }
        }
        if entries == MOST_ENTRIES {
            warn(format!("only the first {MOST_ENTRIES} files in {} were looked at", root.display()));
            break;
        }
    }
    found.sort_unstable_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
    Ok(found)
}

/// The format that a file's name suggests.
pub(super) fn format_of(path: &Path) -> Option<Format> {
    let extension = extension(path)?;
    Format::from_extension(&extension)
        .or_else(|| extension.parse().ok())
        .or((extension == "json").then_some(Format::Matrix))
}

impl Found {
    fn new(root: &Path, path: PathBuf, about: &Metadata) -> Self {
        let since_1970 = |time: SystemTime| time.duration_since(UNIX_EPOCH).unwrap_or_default();
        let written = about.modified().map(since_1970).unwrap_or_default();
        // The coarsest file systems count in twos of seconds, and the others in the ticks of the kernel's clock.
        let tick = Duration::from_millis(if written.subsec_nanos() == 0 { 2000 } else { 20 });
        let within = path.strip_prefix(root).unwrap_or(&path).as_os_str().as_encoded_bytes();
        let numbers = [about.len().into(), written.as_nanos(), last_change(about)].map(u128::to_le_bytes);
        let stamp = digest(&[within, numbers.as_flattened()]);
        Self {
            bytes: about.len(),
            stamp,
            is_fresh: since_1970(SystemTime::now()).abs_diff(written) < tick,
            path,
        }
    }
}

/// A copy may be given an old time of writing, but not an old time of change.
#[cfg(unix)]
fn last_change(about: &Metadata) -> u128 {
    use std::os::unix::fs::MetadataExt;
    (about.ctime() as u128) << 64 | about.ctime_nsec() as u128
}

#[cfg(not(unix))]
fn last_change(_: &Metadata) -> u128 {
    0
}
