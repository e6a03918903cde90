//! A last resort for work that cannot go where the user wanted it.

use std::path::PathBuf;

use life_core::{Format, Pattern};

use super::failure::Outcome;
use super::output::Output;

/// Saves `pattern` under a new name in the temporary folder, in the format that holds any pattern.
pub fn rescue(pattern: &Pattern, max_memory: u64) -> Outcome<PathBuf> {
    let path = tempfile::Builder::new().prefix("life-unsaved-").suffix(".mc").tempfile()?.into_temp_path();
    Output::new(&path, Some(Format::Macrocell))?.write(pattern, max_memory)?;
    Ok(path.keep().map_err(|failed| failed.error)?)
}
