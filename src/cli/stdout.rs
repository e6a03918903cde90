//! Results, which alone go to standard output.

use std::fmt::Display;
use std::io::{self, Write};

use super::failure::{Failure, Outcome};

/// Writes a result to standard output. Unlike `print!`, it does not panic when that fails.
pub fn print(text: impl Display) -> Outcome {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush()).map_err(Failure::stdout)
}
