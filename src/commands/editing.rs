//! What `play` and `serve` share: how the editor starts, and what happens to its work at a signal.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{SystemTime, UNIX_EPOCH};

use clap::ValueHint;
use life_core::engines::EngineKind;
use life_core::{Pattern, Simulation};
use life_editor::{Editor, FileRef, ScreenKind, with_default_name};
use life_picture::numbers::readable;

use crate::cli::engine::EngineArgs;
use crate::cli::failure::Outcome;
use crate::cli::interrupt;
use crate::cli::library::library;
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

    #[command(flatten)]
    engine: EngineArgs,
}

/// What a face does with an editor.
pub trait Face {
    /// It must return soon after `must_stop` says so.
    fn run(&mut self, editor: &mut Editor, must_stop: &dyn Fn() -> bool) -> Outcome;

    /// Hears what became of the unsaved edits, which standard error is told too.
    fn say_farewell(&mut self, _lines: &[String]) {}
}

impl EditorArgs {
    /// The file that the pattern is in.
    pub fn file(&self) -> Option<&Path> {
        self.pattern.as_deref().filter(|path| path.is_file())
    }

    /// Later rules are looked for in the rule folders, and `beside` that file.
    pub fn editor(
        &self,
        screen: &'static ScreenKind,
        wake: Waker,
        source: FileRef,
        beside: Option<&Path>,
    ) -> Outcome<Editor> {
        let options = &self.options;
        let (pattern, origin, warnings) = match &self.pattern {
            Some(path) => {
                let loaded = options.load(path)?;
                let is_named = path.as_os_str() != "-";
                (
                    if is_named { with_default_name(loaded.pattern, path) } else { loaded.pattern },
                    loaded.origin,
                    loaded.warnings,
                )
            }
            None => (options.apply_rule(Pattern::default())?, None, Vec::new()),
        };
        let clock = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |time| time.as_micros() as u64);
        let mut settings = self.engine.settings(&self.options);
        if settings.threads == 0 {
            // One core is left for drawing.
            settings.threads =
                std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        }
        if settings.engine != EngineKind::Auto {
            // An engine that cannot run the pattern is refused now, and not at the first step.
            Simulation::with_settings(pattern.clone(), settings.clone())?;
        }
        let seed = self.options.seed.unwrap_or(clock);
        let mut editor =
            Editor::new(pattern, source.clone(), settings, screen, seed, Rc::new(ThreadRunner::new(wake)));
        origin.into_iter().for_each(|origin| editor.remember(source.clone(), origin.original));
        // The editor covers what standard error was told.
        editor.warn(&warnings);
        editor.find_rules_in(options.rule_folders(beside));
        editor.find_patterns_in(library().clone());
        editor.take_marks_for_cells(options.marks_are_cells());
        Ok(editor)
    }

    /// Runs a face. Nobody can be asked about unsaved edits when it ends in a signal or a failure, so then
    /// they go to files.
    pub fn guard(&self, mut editor: Editor, mut face: impl Face) -> Outcome {
        let _hold = interrupt::hold();
        signals::listen_for_quit();
        let outcome = catch_unwind(AssertUnwindSafe(|| face.run(&mut editor, &signals::has_come)));
        let work = if matches!(outcome, Ok(Ok(()))) { Vec::new() } else { editor.unsaved_work() };
        // Its history makes way for the writer's tables.
        drop(editor);
        let (mut lines, mut rescued) = (Vec::new(), Ok(()));
        for pattern in &work {
            let which = if work.len() > 1 {
                format!(" at generation {}", readable(pattern.generation()))
            } else {
                String::new()
            };
            match rescue(pattern, self.options.max_memory()) {
                Ok(path) => lines.push(format!("your unsaved edits{which} are in {}", path.display())),
                Err(failure) => {
                    rescued = Err(failure.about(format_args!("your unsaved edits{which} are lost")))
                }
            }
        }
        lines.iter().for_each(note);
        lines.extend(rescued.as_ref().err().map(ToString::to_string));
        face.say_farewell(&lines);
        rescued?;
        outcome.unwrap_or_else(|panic| resume_unwind(panic))
    }
}
