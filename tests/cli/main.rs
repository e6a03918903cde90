//! The program, run as its users run it.

mod analysis;
mod classic;
mod commands;
#[cfg(unix)]
mod interruption;
mod pictures;
#[cfg(unix)]
mod play;
mod run;
mod saving;
mod serve;
mod support;
#[cfg(unix)]
mod terminal;
