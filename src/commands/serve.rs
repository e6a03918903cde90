//! `life serve`

use life_editor::page;

use super::editing::EditorArgs;
use crate::cli::failure::Outcome;
use crate::cli::messages::{note, warn};
use crate::cli::stdout::print;
use crate::web::Server;

/// Watch and edit a pattern in your browser
#[derive(clap::Args)]
#[command(after_help = "Only this computer can connect, and only with the whole address that is printed.")]
pub struct Args {
    /// The port to listen on; 0 picks a free one [default: 3323, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    /// Do not open the browser
    #[arg(long)]
    no_open: bool,

    #[command(flatten)]
    start: EditorArgs,
}

impl Args {
    pub fn run(self) -> Outcome {
        let server = Server::bind(self.port)?;
        // The files beside the pattern are not the page's to read, even as rules.
        let editor = self.start.editor(&page::SCREEN, server.waker(), None)?;
        self.start.guard(editor, |editor, must_stop| {
            let url = server.url();
            print(format_args!("{url}\n"))?;
            note("the editor is at that address until you press Ctrl-C");
            if !self.no_open && open::that_detached(&url).is_err() {
                warn("cannot open a browser; open the address yourself");
            }
            server.run(editor, must_stop)
        })
    }
}
