//! A last resort for work that cannot go where the user wanted it.

use std::path::PathBuf;

use life_core::Pattern;
use life_core::files::Format;

use super::failure::Outcome;
use super::output::Output;

/// Saves `pattern` under a new name in the temporary folder, in a format that holds all of it.
pub fn rescue(pattern: &Pattern, max_memory: u64) -> Outcome<PathBuf> {
    // The generation tells apart the files of one evening. A vast one is no help, and would not fit a name.
    let generation = pattern.generation().to_u64().map(|number| format!("gen{number}-")).unwrap_or_default();
    let prefix = format!("life-unsaved-{generation}");
    let format = Format::to_keep(pattern);
    let path =
        tempfile::Builder::new().prefix(&prefix).suffix(&format!(".{format}")).tempfile()?.into_temp_path();
    Output::new(&path, Some(format))?.write(pattern, max_memory)?;
    Ok(path.keep().map_err(|failed| failed.error)?)
}
