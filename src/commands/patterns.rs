//! `life patterns`.

use life_core::library::{Builtin, builtins};
use serde_json::{Value, json};

use crate::cli::failure::{Failure, Outcome};
use crate::cli::source::suggestion;
use crate::cli::stdout::print;

pub const ABOUT: &str = "List the built-in patterns";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
pub struct Args {
    /// List only those that mention this word, and describe them
    word: Option<String>,

    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> Outcome {
        let word = self.word.as_deref().unwrap_or_default().to_lowercase();
        let found: Vec<_> = builtins().iter().filter(|entry| mentions(entry, &word)).collect();
        if self.json {
            return print(format_args!("{}\n", found.into_iter().map(to_json).collect::<Value>()));
        }
        if found.is_empty() {
            return Err(Failure::new(format_args!("no built-in pattern mentions {word:?}"))
                .with_hint(suggestion(&word)));
        }
        let width = found.iter().map(|entry| entry.name().len() + 2).max().unwrap_or(0);
        let entry = |entry: &Builtin| {
            let line = format!("{:<width$}{:<30}{}\n", entry.name(), entry.behaviour(), entry.credit());
            if word.is_empty() { line } else { format!("{line}{:width$}{}\n", "", entry.description()) }
        };
        print(found.into_iter().map(entry).collect::<String>())
    }
}

fn mentions(entry: &Builtin, word: &str) -> bool {
    let rule = entry.pattern().rule().to_string();
    let texts = [entry.name(), &entry.behaviour(), entry.description(), entry.credit(), &rule];
    texts.iter().any(|text| text.to_lowercase().contains(word))
}

fn to_json(entry: &Builtin) -> Value {
    json!({
        "name": entry.name(),
        "behaviour": entry.behaviour(),
        "description": entry.description(),
        "credit": entry.credit(),
        "rule": entry.pattern().rule().to_string(),
    })
}
