//! The `life` program. Each subcommand is a file in `commands`; what they share is in `cli`.
//!
//! It is a library only so that the Python package, which ships it, can depend on it. Use `life-core` instead.

mod cli;
mod commands;
mod runner;
mod tui;
mod web;

use std::process::ExitCode;

use clap::Parser;
use cli::system::{signals, stalled};
use commands::Life;

/// Runs the command line of this process.
pub fn main() -> ExitCode {
    cli::exhaustion::install();
    cli::interrupt::install();
    let life = Life::parse();
    let status = stalled::as_writer(|| cli::cluster::run(life.spans_ranks(), || life.run()));
    cli::library::library().warnings().iter().for_each(cli::messages::warn);
    signals::die_if_ctrl_c();
    ExitCode::from(status)
}
