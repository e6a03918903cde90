//! The `life` program. Each subcommand is a file in [`commands`]; what they share is in [`cli`].

mod cli;
mod commands;
mod runner;
mod tui;
mod web;

use std::process::ExitCode;

use clap::Parser;

use commands::Life;

fn main() -> ExitCode {
    let life = match Life::try_parse() {
        Ok(life) => life,
        Err(_) if cli::cluster::launcher::is_silent() => return ExitCode::SUCCESS,
        Err(error) => error.exit(),
    };
    cli::interrupt::install();
    ExitCode::from(cli::cluster::run_once(life.spans_ranks(), || life.run()))
}
