//! `life serve`

use std::path::Path;

use life_editor::{Editor, FileRef, page};

use super::editing::{EditorArgs, Face};
use crate::cli::failure::Outcome;
use crate::cli::messages::{note, warn};
use crate::cli::stdout::print;
use crate::web::Server;

pub const ABOUT: &str = "Watch and edit a pattern in your browser";

#[derive(clap::Args)]
#[command(about = ABOUT, long_about = None)]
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
        let name = self.start.file().and_then(Path::file_name).map(|name| name.to_string_lossy().into());
        // The files beside the pattern are not the page's to read, even as rules.
        let editor = self.start.editor(&page::SCREEN, server.waker(), FileRef { name, path: None }, None)?;
        self.start.guard(editor, Browser { server, opens: !self.no_open })
    }
}

struct Browser {
    server: Server,
    opens: bool,
}

impl Face for Browser {
    fn run(&mut self, editor: &mut Editor, must_stop: &dyn Fn() -> bool) -> Outcome {
        let url = self.server.url();
        print(format_args!("{url}\n"))?;
        note("the editor is at that address until you press Ctrl-C");
        if self.opens && open::that_detached(&url).is_err() {
            warn("cannot open a browser; open the address yourself");
        }
        self.server.run(editor, must_stop)
    }

    fn say_farewell(&mut self, lines: &[String]) {
        self.server.say_farewell(lines);
    }
}
