//! `life completions`.

use clap_complete::Shell;

use crate::cli::failure::Outcome;
use crate::cli::stdout::print;

pub const ABOUT: &str = "Print a shell's completion script";
const MORE: &str = "For bash, add `source <(life completions bash)` to ~/.bashrc.";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = format!("{ABOUT}\n\n{MORE}"))]
pub struct Args {
    /// The shell that will read the script
    shell: Shell,
}

impl Args {
    pub fn run(self, mut life: clap::Command) -> Outcome {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut life, "life", &mut script);
        print(String::from_utf8_lossy(&script))
    }
}
