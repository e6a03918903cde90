//! The program's names for the library's options. The editors have no others.

use life_core::files::{Format, ReadOption, Warning};

/// The flag that sets `option`, with any value.
pub fn flag(option: ReadOption) -> String {
    match option {
        ReadOption::Format(Some(name)) => format!("--from {name}"),
        ReadOption::Format(None) => "--from".into(),
        ReadOption::Rule => "--rule".into(),
        ReadOption::Symbols => "--symbols".into(),
    }
}

/// `text` for someone who has only a page, and so cannot give a flag.
pub(crate) fn without_flags(text: &str) -> String {
    const PROGRAM: &str = "the life program";
    let (mut words, mut plain) = (text.split(' ').peekable(), Vec::new());
    while let Some(word) = words.next() {
        let (bare, after) = word.split_at(word.trim_end_matches([';', '.', ',']).len());
        let is_format = |word: &&str| word.trim_end_matches([';', '.', ',']).parse::<Format>().is_ok();
        plain.push(match bare {
            "--rule" if plain.last().is_some_and(|last| last == "a") => format!("rule{after}"),
            "--from" if words.peek().is_some_and(is_format) => format!("{PROGRAM}, as"),
            "--from" | "--rule" | "--symbols" => format!("{PROGRAM}{after}"),
            _ => word.to_owned(),
        });
    }
    plain.join(" ")
}

/// Each warning as a sentence.
pub fn worded(warnings: &[Warning]) -> Vec<String> {
    warnings.iter().map(|warning| warning.worded(flag)).collect()
}
