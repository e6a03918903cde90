//! The `life` program. Each subcommand is a file in [`commands`]; what they share is in [`cli`].

mod cli;
mod commands;
mod editor;
mod picture;
mod tui;
mod web;

use std::process::ExitCode;

use clap::Parser;

use commands::Life;

fn main() -> ExitCode {
    let life = Life::parse();
    cli::interrupt::install();
    match life.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => ExitCode::from(failure.report()),
    }
}
