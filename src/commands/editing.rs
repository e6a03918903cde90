//! What `play` and `serve` share: how the editor starts, and what happens to its work at a signal.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{SystemTime, UNIX_EPOCH};

use clap::ValueHint;
use life_core::Pattern;
use life_editor::{Editor, ScreenKind, with_default_name};

use crate::cli::failure::Outcome;
use crate::cli::interrupt;
use crate::cli::messages::note;
use crate::cli::rescue::rescue;
use crate::cli::source::LoadOptions;
use crate::cli::system::signals;
use crate::runner::{ThreadRunner, Waker};

#[derive(clap::Args)]
#[group(skip)]
pub struct EditorArgs {
    /// A file, - for standard input, a name from `life patterns`, an apgcode, or soup:WxH [default: empty]
    #[arg(value_hint = ValueHint::FilePath)]
    pub pattern: Option<PathBuf>,

    #[command(flatten)]
    options: LoadOptions,
}

impl EditorArgs {
    /// Later rules are looked for in the rule folders, and `beside` that file.
    pub fn editor(&self, screen: &'static ScreenKind, wake: Waker, beside: Option<&Path>) -> Outcome<Editor> {
        let options = self.options.keeping_states();
        let pattern = match &self.pattern {
            Some(path) if path.as_os_str() == "-" => options.load(path)?.pattern,
            Some(path) => with_default_name(options.load(path)?.pattern, path),
            None => options.apply_rule(Pattern::default())?,
        };
        let clock = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_micros() as u64);
        let mut settings = self.options.settings();
        // One core is left for drawing.
        settings.threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let seed = self.options.seed.unwrap_or(clock);
        let mut editor = Editor::new(pattern, settings, screen, seed, Rc::new(ThreadRunner::new(wake)));
        editor.find_rules_in(options.rule_options(beside).folders);
        Ok(editor)
    }

    /// Runs a face, which must return soon after the function that it is given says so. Nobody can be
    /// asked about unsaved edits when it ends in a signal or a failure, so then they go to a file.
    pub fn guard(
        &self,
        mut editor: Editor,
        face: impl FnOnce(&mut Editor, &dyn Fn() -> bool) -> Outcome,
    ) -> Outcome {
        let _hold = interrupt::hold();
        signals::listen_for_quit();
        let outcome = catch_unwind(AssertUnwindSafe(|| face(&mut editor, &signals::has_come)));
        if let Some(work) = editor.unsaved_work().filter(|_| !matches!(outcome, Ok(Ok(())))).cloned() {
            // Its history makes way for the writer's tables.
            drop(editor);
            let path = rescue(&work, self.options.max_memory())
                .map_err(|failure| failure.about("your unsaved edits are lost"))?;
            note(format_args!("your unsaved edits are in {}", path.display()));
        }
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }
}
