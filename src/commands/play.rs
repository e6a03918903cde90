//! `life play`

use std::io::{self, IsTerminal};
use std::path::Path;

use super::editing::EditorArgs;
use crate::cli::failure::{Failure, Outcome};
use crate::tui;

/// Watch and edit a pattern in this terminal
#[derive(clap::Args)]
#[command(after_help = "It starts paused. Enter runs it, H shows every key, and Q quits.")]
pub struct Args {
    #[command(flatten)]
    start: EditorArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        // With the pattern on standard input, keys are read from the terminal itself.
        let has_keys = io::stdin().is_terminal() || self.start.pattern.as_deref() == Some(Path::new("-"));
        if !has_keys || !io::stdout().is_terminal() {
            return Err(Failure::new("`life play` needs a terminal").with_hint(
                "`life serve` opens the editor in a browser, `life render` makes a picture, and `life run` \
                 prints results",
            ));
        }
        let inbox = tui::Inbox::new();
        let file = self.start.pattern.as_deref().filter(|path| path.is_file());
        let editor = self.start.editor(&tui::app::SCREEN, inbox.waker(), file)?;
        // A closed terminal sends no signal to a program that ignores SIGHUP or has been disowned.
        self.start.guard(editor, |editor, must_stop| {
            tui::run(editor, inbox, &|| must_stop() || !io::stdout().is_terminal())
        })
    }
}
