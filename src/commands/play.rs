//! `life play`

use std::io::{self, IsTerminal};
use std::path::Path;

use life_editor::{Editor, FileRef};

use super::editing::{EditorArgs, Face};
use crate::cli::failure::{Failure, Outcome};
use crate::tui;

pub const ABOUT: &str = "Watch and edit a pattern in this terminal";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
#[command(
    after_help = "It starts paused, unless the pattern has a LifeViewer script with AUTOSTART. Enter runs it, H shows every key, and Q quits."
)]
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
        let file = self.start.file();
        let source = FileRef {
            name: file.map(|file| file.display().to_string()),
            path: file.and_then(|file| file.canonicalize().ok()),
        };
        let editor = self.start.editor(&tui::app::SCREEN, inbox.waker(), source, file)?;
        self.start.guard(editor, inbox)
    }
}

impl Face for tui::Inbox {
    fn run(&mut self, editor: &mut Editor, must_stop: &dyn Fn() -> bool) -> Outcome {
        // A closed terminal sends no signal to a program that ignores SIGHUP or has been disowned.
        tui::run(editor, self, &|| must_stop() || !io::stdout().is_terminal())
    }
}
