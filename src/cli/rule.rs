//! Rules on the command line: where their files are, and whether marks count as cells.

use std::fs::File;
use std::path::{Path, PathBuf};

use clap::ValueHint;
use life_core::files::{ReadOptions, rule_folders};
use life_core::{ErrorKind, Limits, Rule};

use super::failure::{Failure, Outcome};

#[derive(clap::Args, Clone, Default)]
#[group(skip)]
pub struct RuleArgs {
    /// In identify, census and find, count the marks of History and Super rules as cells
    #[arg(long, help_heading = "Rule")]
    pub keep_states: bool,

    /// Look here for NAME.rule, before the pattern's folder, LIFE_RULE_PATH and Golly's; repeatable
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath, help_heading = "Rule")]
    rule_path: Vec<PathBuf>,
}

impl RuleArgs {
    /// Where to find the rule of a pattern, which may be in a `file`.
    pub fn folders(&self, file: Option<&Path>) -> Vec<PathBuf> {
        [self.rule_path.clone(), rule_folders(file)].concat()
    }
}

/// The rule that `--rule` gives as `text`.
pub fn find(text: &str, folders: &[PathBuf], limits: &Limits) -> Outcome<Rule> {
    Rule::find_or_open(text, folders, limits).map_err(|error| {
        if error.kind() == ErrorKind::OutOfMemory {
            return Failure::from(error).about("--rule");
        }
        let (failure, file) = (Failure::usage(error).about("--rule"), format!("{text}.rule"));
        if Path::new(&file).is_file() { failure.with_hint(format!("try --rule {file}")) } else { failure }
    })
}

/// The rule that `text` names, if the pattern in `file` defines it. This lets such a pattern change its grid.
pub fn embedded(text: &str, file: &Path, options: &ReadOptions) -> Option<Rule> {
    // A pipe could not be read again.
    let input = file.is_file().then(|| File::open(file).ok())??;
    let own = life_core::files::read(input, options).ok()?.pattern.rule().clone().with_grid_of("").ok()?;
    let (name, grid) = text.split_once(':').unwrap_or((text, ""));
    (own.to_string() == name).then(|| own.with_grid_of(grid).ok())?
}
