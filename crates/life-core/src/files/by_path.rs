//! Opening and saving by path.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use life_model::error::{Error, Result};
use life_model::limits::Limits;
use life_model::rule::rule_folders;
use life_patterns::format::{Format, Loaded, ReadOptions, Warning, is_gzip, read};
use life_patterns::original::Original;
use life_patterns::pattern::Pattern;

use super::target::Target;
use super::write::{WriteOptions, check_write, write};

/// How to [`save`].
#[derive(Clone, Debug, Default)]
pub struct SaveOptions {
    /// The format. By default [the name decides](Format::for_path). Either way, a final `.gz` compresses.
    pub format: Option<Format>,
    /// Whether to replace a file that this process has opened, although part of it would be lost.
    pub force: bool,
    /// As [`WriteOptions::marks_are_cells`].
    pub marks_are_cells: bool,
    /// As [`WriteOptions::limits`].
    pub limits: Limits,
}

impl From<Limits> for SaveOptions {
    fn from(limits: Limits) -> Self {
        Self { limits, ..Self::default() }
    }
}

/// Reads a file, as [`read`] does. After the options' own folders, it looks for a rule in the [usual](rule_folders) ones.
pub fn open(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Loaded> {
    let (path, mut options) = (path.as_ref(), options.clone());
    options.rule_folders.extend(rule_folders(Some(path)));
    let loaded = File::open(path).map_err(Error::from).and_then(|file| read(file, &options));
    loaded.inspect(|loaded| remember(path, loaded.original())).map_err(|error| error.in_file(path))
}

/// Writes a file, which takes the place of an old one only once it is whole, and returns the warnings.
///
/// If this process has [opened](open) that file, and it holds something that the new one would not, such as a second
/// pattern, the error is [`WouldLose`](crate::ErrorKind::WouldLose).
pub fn save(pattern: &Pattern, path: impl AsRef<Path>, options: &SaveOptions) -> Result<Vec<Warning>> {
    let (path, SaveOptions { format, force, marks_are_cells, limits }) = (path.as_ref(), options.clone());
    let original = recall(path);
    let follow = |implied| original.as_ref().map_or(implied, |original| original.format_for(implied));
    let format = format.map_or_else(|| Format::for_path(path).map(follow), Ok)?;
    if let Some(original) = original.as_ref().filter(|_| !force) {
        original.check_saving(path, pattern.rule(), format)?;
    }
    let options = WriteOptions { format, gzip: is_gzip(path), marks_are_cells, limits };
    let warnings = check_write(pattern, options.clone())?;
    let saved = Target::new(path).map_err(Error::from).and_then(|target| {
        target.save(&options.limits.monitor, |file| write(pattern, options.clone(), file))
    });
    saved.map_err(|error| error.in_file(path))?;
    if let Some(mut original) = original {
        original.forget_contents();
        remember(path, original);
    }
    Ok(warnings)
}

/// A file's length, and when it was last changed.
type Stamp = (u64, Option<SystemTime>);

/// What each file held when it was opened, for as long as it has that stamp.
fn originals() -> MutexGuard<'static, BTreeMap<PathBuf, (Stamp, Original)>> {
    static ORIGINALS: Mutex<BTreeMap<PathBuf, (Stamp, Original)>> = Mutex::new(BTreeMap::new());
    ORIGINALS.lock().unwrap_or_else(PoisonError::into_inner)
}

fn stamped(path: &Path) -> Option<(PathBuf, Stamp)> {
    let found = path.metadata().ok().filter(|found| found.is_file())?;
    Some((path.canonicalize().ok()?, (found.len(), found.modified().ok())))
}

fn remember(path: &Path, original: Original) {
    if let Some((path, stamp)) = stamped(path) {
        originals().insert(path, (stamp, original));
    }
}

fn recall(path: &Path) -> Option<Original> {
    let (path, stamp) = stamped(path)?;
    originals().get(&path).filter(|known| known.0 == stamp).map(|known| known.1.clone())
}
