//! `life classic`: the 20×20 program of C. A. Broadribb's 1994 pseudocode.

mod board;
mod input;
mod reading;

use std::path::{Path, PathBuf};

use clap::ValueHint;
use life_core::files::refuse_losses;
use same_file::is_same_file;

use self::board::Board;
use self::input::Choice;
use crate::cli::failure::{Failure, Outcome};
use crate::cli::parse;
use crate::cli::stdout::print;
use crate::cli::target::Target;

const PROMPT: &str = "Enter d to display the next iteration, \
                      w to write the current pattern to a file or q to quit the program\n";

pub const ABOUT: &str = "The classic 20x20 program: d displays the next generation, w writes it, q quits";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
pub struct Args {
    /// A board in which * is alive and any other character is dead, or any pattern that fits
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Where w writes [default: a new file, named after FILE and the generation]
    #[arg(short, long, value_name = "OUT", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,

    /// Let w replace FILE although something in it would be lost
    #[arg(long)]
    force: bool,

    /// The most memory to use in reading FILE
    #[arg(long, value_name = "SIZE", default_value = "64M", value_parser = parse::size)]
    max_memory: u64,
}

impl Args {
    pub fn run(self) -> Outcome {
        let (mut board, losses) = match &self.file {
            Some(path) => reading::load(path, self.max_memory)?,
            None => (reading::example(), Vec::new()),
        };
        if let Some((file, output)) = self.file.as_ref().zip(self.output.as_ref()).filter(|_| !self.force)
            && is_same_file(file, output).unwrap_or(false)
        {
            refuse_losses(output, &losses)?;
        }
        let (mut generation, mut lost_a_write) = (0u64, false);
        print(&board)?;
        loop {
            print(PROMPT)?;
            match input::next_choice()? {
                Choice::Display => {
                    board = board.next();
                    generation += 1;
                    print(&board)?;
                }
                Choice::Write => match self.write(&board, generation) {
                    Ok(target) if target.is_stdout() => {}
                    Ok(target) => print(format_args!("Wrote generation {generation} to {target}\n"))?,
                    Err(failure) => {
                        failure.report();
                        lost_a_write = true;
                    }
                },
                Choice::Quit if lost_a_write => return Err(Failure::new("not every board was written")),
                Choice::Quit => return Ok(()),
            }
        }
    }

    fn write(&self, board: &Board, generation: u64) -> Outcome<Target> {
        let target = Target::new(&self.output.clone().unwrap_or_else(|| self.new_name(generation)))?;
        target.save(|file| Ok(write!(file, "{board}")?))?;
        Ok(target)
    }

    /// A name that nothing in the current folder has, such as `glider-12.txt`.
    fn new_name(&self, generation: u64) -> PathBuf {
        let stem =
            self.file.as_deref().and_then(Path::file_stem).unwrap_or("life".as_ref()).to_string_lossy();
        let mut name = PathBuf::from(format!("{stem}-{generation}.txt"));
        let mut copy = 1;
        while name.symlink_metadata().is_ok() {
            copy += 1;
            name = format!("{stem}-{generation}-{copy}.txt").into();
        }
        name
    }
}
