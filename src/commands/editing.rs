//! What `play` and `serve` share: how the editor starts, and what happens to its work at a signal.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{SystemTime, UNIX_EPOCH};

use clap::ValueHint;
use life_core::{Format, Pattern};
use life_editor::{Editor, ScreenKind, with_default_name};

use crate::cli::failure::Outcome;
use crate::cli::interrupt;
use crate::cli::messages::note;
use crate::cli::output::Output;
use crate::cli::source::LoadOptions;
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
    pub fn editor(&self, screen: &'static ScreenKind, wake: Waker) -> Outcome<Editor> {
        let pattern = match &self.pattern {
            Some(path) if path.as_os_str() == "-" => self.options.load(path)?.pattern,
            Some(path) => with_default_name(self.options.load(path)?.pattern, path),
            None => self.options.apply_rule(Pattern::default())?,
        };
        let clock = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_micros() as u64);
        let mut settings = self.options.settings();
        // One core is left for drawing.
        settings.threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let seed = self.options.seed.unwrap_or(clock);
        Ok(Editor::new(pattern, settings, screen, seed, Rc::new(ThreadRunner::new(wake))))
    }

    /// Runs a face, which must return soon after the function that it is given says so. Nobody can be
    /// asked about unsaved edits when it ends in a signal or a failure, so then they go to a file.
    pub fn guard(
        &self,
        mut editor: Editor,
        face: impl FnOnce(&mut Editor, &dyn Fn() -> bool) -> Outcome,
    ) -> Outcome {
        let (_hold, hung_up) = (interrupt::hold(), Arc::new(AtomicBool::new(false)));
        // Away from a terminal, a handler would undo what `nohup` has arranged.
        #[cfg(unix)]
        if std::io::IsTerminal::is_terminal(&std::io::stdout()) {
            for signal in [signal_hook::consts::SIGHUP, signal_hook::consts::SIGQUIT] {
                signal_hook::flag::register(signal, hung_up.clone())?;
            }
        }
        let must_stop = || hung_up.load(Relaxed) || interrupt::monitor().is_cancelled();
        let outcome = catch_unwind(AssertUnwindSafe(|| face(&mut editor, &must_stop)));
        if let Some(work) = editor.unsaved_work().filter(|_| !matches!(outcome, Ok(Ok(())))) {
            self.rescue(work).map_err(|failure| failure.about("your unsaved edits are lost"))?;
        }
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }

    fn rescue(&self, work: &Pattern) -> Outcome {
        let file = tempfile::Builder::new().prefix("life-unsaved-").suffix(".mc").tempfile()?;
        let (_, path) = file.keep().map_err(|failed| failed.error)?;
        Output::new(&path, Some(Format::Macrocell))?.write(work, self.options.max_memory())?;
        note(format_args!("your unsaved edits are in {}", path.display()));
        Ok(())
    }
}
