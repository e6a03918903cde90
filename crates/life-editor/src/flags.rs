//! The program's names for the library's options. The editors have no others, so their messages use these too.

use life_core::files::{ReadOption, Warning};

/// The flag that sets `option`, with any value.
pub fn flag(option: ReadOption) -> String {
    match option {
        ReadOption::Format(Some(name)) => format!("--from {name}"),
        ReadOption::Format(None) => "--from".into(),
        ReadOption::Rule => "--rule".into(),
        ReadOption::Symbols => "--symbols".into(),
    }
}

/// Each warning as a sentence.
pub fn worded(warnings: &[Warning]) -> Vec<String> {
    warnings.iter().map(|warning| warning.worded(flag)).collect()
}
