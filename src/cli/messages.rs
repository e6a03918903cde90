//! Text for people. Results go to standard output, and all else to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use clap::builder::styling::AnsiColor;

use super::{Failure, Outcome};

/// Writes a result to standard output. Unlike `print!`, it does not panic when that fails.
pub fn print(text: impl Display) -> Outcome {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush()).map_err(Failure::stdout)
}

pub fn warn(message: impl Display) {
    tell("warning", AnsiColor::Yellow, message);
}

pub fn note(message: impl Display) {
    tell("note", AnsiColor::Cyan, message);
}

pub(super) fn error(message: impl Display) {
    tell("error", AnsiColor::Red, message);
}

pub(super) fn hint(message: impl Display) {
    tell("hint", AnsiColor::Cyan, message);
}

pub(super) fn interrupted(message: impl Display) {
    tell("interrupted", AnsiColor::Yellow, message);
}

/// `anstream` drops the colour unless standard error is a terminal and `NO_COLOR` is unset.
fn tell(label: &str, colour: AnsiColor, message: impl Display) {
    // A message may quote a file's name or contents, which must not command the terminal.
    let message = message.to_string().replace(char::is_control, "\u{fffd}");
    let style = colour.on_default().bold();
    let line = format!("{style}{label}:{style:#} {message}\n");
    // There is nowhere left to report a failure to report.
    let _ = anstream::stderr().write_all(line.as_bytes());
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let text = number.to_string();
    let (sign, digits) = text.split_at(usize::from(text.starts_with('-')));
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("{sign}{}", groups.join(","))
}

#[cfg(test)]
mod tests {
    use super::grouped;

    #[test]
    fn thousands_are_grouped() {
        assert_eq!(
            [0, 999, -100, 1000, -123_456_789].map(grouped),
            ["0", "999", "-100", "1,000", "-123,456,789"]
        );
    }
}
