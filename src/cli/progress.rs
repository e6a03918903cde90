//! The progress bar of a long job.

use std::io::{self, IsTerminal};
use std::sync::Once;
use std::thread;
use std::time::Duration;

use indicatif::{HumanBytes, ProgressBar, ProgressDrawTarget, ProgressStyle};
use life_core::{Int, Monitor};
use life_picture::numbers::{brief, ratio};

use super::interrupt::{self, OnExit, Watched};
use super::library::library;
use super::messages::warn;
use super::system::stalled;

/// A job shorter than this shows nothing.
const DELAY: Duration = Duration::from_millis(400);
const TICK: Duration = Duration::from_millis(100);
const STEPS: u64 = 1000;
const SHORT_OF_MEMORY: &str = "HashLife keeps running out of memory and repeating its work, which is slow; raise the limit with --max-memory SIZE";

/// A bar on standard error, if that is a terminal. Dropping it erases it.
///
/// It is drawn from a thread of its own, so it keeps moving during one long jump. Nothing waits for
/// that thread.
#[must_use]
pub struct Progress {
    bar: ProgressBar,
    _erase: Option<OnExit>,
    _warning: Option<Watched>,
}

impl Progress {
    /// Shows what `status` returns: the share that is done, if that is known, and a few words.
    pub fn start(status: impl Fn() -> (Option<f64>, String) + Send + 'static) -> Self {
        let bar = ProgressBar::hidden();
        bar.set_length(STEPS);
        if io::stderr().is_terminal() {
            let bar = bar.clone();
            // The job matters more than its bar, so it goes on if no thread is to be had.
            let _ = thread::Builder::new().spawn(move || stalled::as_writer(|| animate(&bar, status)));
        }
        let erased = bar.clone();
        Self { bar, _erase: Some(interrupt::on_exit(move || erased.finish_and_clear())), _warning: None }
    }

    /// Shows that work of unknown length is under way.
    pub fn waiting(words: &'static str) -> Self {
        Self::start(move || (None, words.into()))
    }

    /// Follows a simulation from the generation that it is at to `target`, if it has one.
    pub fn of_simulation(monitor: Monitor, target: Option<Int>) -> Self {
        let (start, watched) = (monitor.generation(), monitor.clone());
        let progress = Self::start(move || {
            let generation = monitor.generation();
            let done = target.as_ref().map(|target| ratio(&(&generation - &start), &(target - &start)));
            let goal = target.as_ref().map(|target| format!(" of {}", brief(target))).unwrap_or_default();
            (done, format!("generation {}{goal}, {}", brief(&generation), HumanBytes(monitor.memory())))
        });
        progress.warning_of_memory(watched)
    }

    /// Follows a simulation with no bar, for a command that is printing to the terminal.
    pub fn unseen(monitor: Monitor) -> Self {
        Self { bar: ProgressBar::hidden(), _erase: None, _warning: None }.warning_of_memory(monitor)
    }

    /// A cache that is too small can make one jump last for ever, so the warning cannot wait for its end.
    fn warning_of_memory(self, monitor: Monitor) -> Self {
        static WARNING: Once = Once::new();
        let bar = self.bar.clone();
        let check = interrupt::watched(move || {
            if monitor.is_short_of_memory() {
                WARNING.call_once(|| {
                    let bar = bar.clone();
                    // Writing may have to wait.
                    let _ = thread::Builder::new()
                        .spawn(move || stalled::as_writer(|| bar.suspend(|| warn(SHORT_OF_MEMORY))));
                });
            }
        });
        Self { _warning: Some(check), ..self }
    }

    /// Hides the bar while `work` writes to the terminal.
    pub fn suspend<T>(&self, work: impl FnOnce() -> T) -> T {
        self.bar.suspend(work)
    }
}

fn animate(bar: &ProgressBar, status: impl Fn() -> (Option<f64>, String)) {
    thread::sleep(DELAY);
    let style = |template| ProgressStyle::with_template(template).expect("the template is valid");
    let with_bar = style("{spinner:.cyan} {bar:20.cyan/dim} {elapsed:>3} {wide_msg}");
    let without = style("{spinner:.cyan} {elapsed:>3} {wide_msg}");
    // Any job may come to need a name, and then waits for this.
    let indexing = |(done, files): (usize, usize)| {
        (
            Some(done as f64 / files as f64),
            format!("indexing new files in LIFE_PATTERN_PATH: {done} of {files}"),
        )
    };
    bar.set_draw_target(ProgressDrawTarget::stderr());
    while !bar.is_finished() {
        let (done, words) = library().progress().map_or_else(&status, indexing);
        bar.set_style(if done.is_some() { &with_bar } else { &without }.clone());
        bar.set_message(words);
        bar.update(|state| state.set_pos((done.unwrap_or(0.0) * STEPS as f64) as u64));
        thread::sleep(TICK);
    }
}
