//! What is known of the files of one folder, kept on the disk between runs.
//!
//! It is a seal, and then a line for each file: its stamp, and what it holds. The seal is a digest of those lines and
//! of this release, so a cache that is damaged or was made otherwise is as good as none. It is replaced whole, and of
//! two processes that write it at once either may win.

use std::collections::HashMap;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::{env, fs, io, process};

use life_patterns::builtin::{CATALOGUE, Facts};

use super::contents::Contents;
use super::key::digest;

/// By each file's stamp, what it holds, or `None` if it is no pattern.
pub(super) type Known = HashMap<u64, Option<Contents>>;

pub(super) fn usual_folder() -> Option<PathBuf> {
    let named = |variable| env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let in_home = if cfg!(target_os = "macos") { "Library/Caches" } else { ".cache" };
    let own = || if cfg!(windows) { named("LOCALAPPDATA") } else { Some(env::home_dir()?.join(in_home)) };
    Some(named("XDG_CACHE_HOME").or_else(own)?.join("life"))
}

/// The file in `cache` that is for `folder`.
pub(super) fn file_for(cache: &Path, folder: &Path) -> Option<PathBuf> {
    let name = digest(&[folder.canonicalize().ok()?.as_os_str().as_encoded_bytes()]);
    Some(cache.join(format!("patterns-{name:016x}.tsv")))
}

/// The catalogue holds keys, so it changes whenever they are made in another way.
fn seal(lines: &str) -> String {
    format!("{:016x}", digest(&[env!("CARGO_PKG_VERSION"), CATALOGUE, lines].map(str::as_bytes)))
}

pub(super) fn load(file: &Path) -> Known {
    let text = file.is_file().then(|| fs::read_to_string(file).ok()).flatten().unwrap_or_default();
    let lines =
        text.split_once('\n').filter(|(first, lines)| *first == seal(lines)).map_or("", |(_, lines)| lines);
    let entry = |line: &str| {
        let mut columns = line.split('\t');
        let stamp = u64::from_str_radix(columns.next()?, 16).ok()?;
        let words = columns.next().zip(columns.next());
        let contents = |(name, rule): (&str, &str)| Contents {
            name: name.into(),
            rule: rule.into(),
            facts: Facts::read(columns),
        };
        Some((stamp, words.map(contents)))
    };
    lines.lines().filter_map(entry).collect()
}

pub(super) fn store<'a>(
    file: &Path,
    known: impl Iterator<Item = (u64, Option<&'a Contents>)>,
) -> io::Result<()> {
    static WRITES: AtomicU64 = AtomicU64::new(0);
    let mut lines = String::new();
    for (stamp, contents) in known {
        match contents {
            Some(Contents { name, rule, facts: Some(facts) }) => {
                writeln!(lines, "{stamp:x}\t{name}\t{rule}\t{facts}")
            }
            Some(Contents { name, rule, facts: None }) => writeln!(lines, "{stamp:x}\t{name}\t{rule}"),
            None => writeln!(lines, "{stamp:x}"),
        }
        .expect("a string takes any text");
    }
    file.parent().map_or(Ok(()), fs::create_dir_all)?;
    let draft = file.with_extension(format!("{}-{}", process::id(), WRITES.fetch_add(1, Ordering::Relaxed)));
    let stored =
        fs::write(&draft, format!("{}\n{lines}", seal(&lines))).and_then(|()| fs::rename(&draft, file));
    stored.inspect_err(|_| drop(fs::remove_file(&draft)))
}
