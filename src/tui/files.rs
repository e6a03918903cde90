//! Opening and saving files by name.

use std::fs::File;
use std::path::{MAIN_SEPARATOR, Path, PathBuf, is_separator};

use anyhow::{anyhow, ensure};
use life_core::Pattern;
use life_core::files::Format;
use life_core::library::builtin;
use life_editor::{Command, Delivery, Location, has_extension};

use super::app::App;
use super::dialog::{Dialog, Purpose};
use crate::cli::output::Output;

impl App<'_> {
    /// Opens a file, or else the pattern of that name.
    pub(super) fn open(&mut self, text: &str) {
        let path = expand(text);
        let is_like_a_path = text.contains(std::path::is_separator)
            || path.extension().is_some() && Format::for_path(&path).is_ok();
        if !path.exists() && (!is_like_a_path || builtin(text).is_some()) {
            return self.editor.apply(Command::OpenNamed(text.into()));
        }
        let folder = Path::new(".").join(path.parent().unwrap_or(&path));
        let location = Location { folder, path: path.canonicalize().ok() };
        self.editor.open_file(unquoted(text).into(), Some(location), || File::open(path));
    }

    pub(super) fn save_prompt(&self) -> Dialog {
        Dialog::prompt(Purpose::Save, &self.editor.file_name())
    }

    /// Saves, unless that would replace a file that this pattern was not just saved to, or lose part of one.
    pub(super) fn save_or_ask(&mut self, text: &str) -> Option<Dialog> {
        let text = unquoted(text);
        let path = if has_extension(text) { text.into() } else { format!("{text}.rle") };
        let is_own = [self.saved_as.as_deref(), self.editor.file()] == [Some(path.as_str()); 2];
        let existing = expand(&path).canonicalize().ok();
        let losses =
            existing.as_ref().map(|file| self.editor.losses_of_saving(&path, file)).unwrap_or_default();
        if existing.is_some() && !is_own || !losses.is_empty() {
            return Some(Dialog::Replace { path, losses });
        }
        self.save(path);
        None
    }

    pub(super) fn save(&mut self, text: String) {
        let max_memory = self.editor.max_memory_of_a_task();
        self.editor.save(text.clone(), move |pattern, format| write(pattern, format, &text, max_memory));
    }
}

fn write(pattern: &Pattern, format: Format, text: &str, max_memory: u64) -> anyhow::Result<Delivery> {
    let path = expand(text);
    let output = Output::new(&path, Some(format)).map_err(|failure| anyhow!("{failure}"))?;
    ensure!(output.target.is_file(), "cannot write {text}: it is not an ordinary file");
    output.write(pattern, max_memory).map_err(|failure| anyhow!("{failure}"))?;
    Ok(Delivery::Stored(path.canonicalize().unwrap_or(path)))
}

/// Drops the quotes that terminals put around a dropped file.
pub fn unquoted(text: &str) -> &str {
    text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')).unwrap_or(text)
}

/// Drops quotes, and expands `~`.
fn expand(text: &str) -> PathBuf {
    let text = unquoted(text);
    match (text.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => text.into(),
    }
}

/// Extends `text` as far as the files that start with it agree, and returns their names too.
pub fn complete(text: &str) -> (String, Vec<String>) {
    let (folder, start) = text.split_at(text.rfind(is_separator).map_or(0, |index| index + 1));
    let entries =
        expand(if folder.is_empty() { "." } else { folder }).read_dir().into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .filter_map(|entry| {
            let name = entry.file_name().into_string().ok()?;
            let is_wanted = name.starts_with(start) && name.starts_with('.') == start.starts_with('.');
            is_wanted.then(|| if entry.path().is_dir() { format!("{name}{MAIN_SEPARATOR}") } else { name })
        })
        .filter(|name| !name.contains(char::is_control))
        .collect();
    names.sort();
    let (Some(first), Some(last)) = (names.first(), names.last()) else { return (text.into(), names) };
    let shared: String =
        first.chars().zip(last.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
    (format!("{folder}{shared}"), if names.len() > 1 { names } else { Vec::new() })
}
