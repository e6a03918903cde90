//! The editor itself. Each file here adds the methods for one kind of command, and imports [`Editor`] from
//! this one, which imports nothing from them.

mod dispatch;
mod editing;
mod explain;
pub mod files;
mod floating;
pub mod frame;
mod playback;
mod pointer;
mod report;
mod rules;
mod states;
pub mod status;
#[cfg(test)]
mod tests;
mod turns;
mod view;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use life_core::{Pattern, Settings};

use crate::event::{Event, Notice};
use crate::model::camera::{Camera, ScreenKind};
use crate::model::document::Document;
use crate::model::floating::Floating;
use crate::model::legend::Legend;
use crate::model::options::Options;
use crate::model::playback::Playback;
use crate::model::pointer::Pointer;
use crate::model::populations::Populations;
use crate::model::rule_finder::RuleFinder;
use crate::model::snapshot::Snapshot;
use crate::work::runner::Runner;
use crate::work::simulator::Simulator;
use crate::work::tasks::Tasks;

/// A pattern, its history, and a view of it. No method waits for work that grows with the pattern.
pub struct Editor {
    document: Document,
    camera: Camera,
    playback: Playback,
    pointer: Pointer,
    floating: Option<Floating>,
    clipboard: Option<Floating>,
    /// A pattern that will replace unsaved edits if the user agrees, and the question to ask.
    proposed: Option<(Arc<Snapshot>, Notice)>,
    populations: Populations,
    options: Options,
    /// The last one asked for. Moving through time can change the rule too.
    legend: RefCell<Rc<Legend>>,
    rules: RuleFinder,
    notice: Option<Notice>,
    events: Vec<Event>,
    /// Whether finished work may have changed the frame or the status.
    has_news: bool,
    runner: Rc<dyn Runner>,
    tasks: Tasks<Self>,
    simulator: Simulator,
    /// The memory limit of each piece of work that reads or simulates a pattern.
    settings: Settings,
    /// The seed of the next random fill.
    seed: u64,
}

impl Editor {
    /// Starts paused, with `pattern` fitted to the screen. `settings` limit the memory and the threads of
    /// the simulation, and `seed` starts the series of random fills.
    pub fn new(
        pattern: Pattern,
        mut settings: Settings,
        screen: &'static ScreenKind,
        seed: u64,
        runner: Rc<dyn Runner>,
    ) -> Self {
        // An eighth of the memory is for going back and one for undo. The simulation and a task share the rest.
        let eighth = settings.max_memory / 8;
        settings.max_memory = 3 * eighth;
        let mut editor = Self {
            legend: Rc::new(Legend::new(pattern.rule())).into(),
            rules: RuleFinder::new(),
            document: Document::new(Snapshot::new(pattern), eighth),
            camera: Camera::new(screen),
            playback: Playback::new(),
            pointer: Pointer::new(),
            floating: None,
            clipboard: None,
            proposed: None,
            populations: Default::default(),
            options: Default::default(),
            notice: None,
            events: Vec::new(),
            has_news: false,
            tasks: Tasks::new(runner.clone()),
            simulator: Simulator::new(settings.clone(), eighth, runner.clone()),
            runner,
            settings,
            seed,
        };
        editor.fit();
        editor.history_changed();
        editor
    }

    /// Takes in finished work and orders more. Returns how soon to call it again, if no slice ends first.
    pub fn tick(&mut self) -> Option<Duration> {
        self.run_ready_steps();
        let now = self.now();
        self.take_reply(now);
        self.keep_running(now).map(|due| due - now)
    }

    /// What the face has yet to act on.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The pattern on screen.
    pub fn pattern(&self) -> &Pattern {
        &self.shown().pattern
    }

    /// The memory limit of a piece of work, such as saving, that the face has the editor run.
    pub fn max_memory_of_a_task(&self) -> u64 {
        self.settings.max_memory
    }

    /// Shows a message until the user's next command.
    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::new(text.into(), false));
    }

    /// Adds to the message that is showing.
    fn say_also(&mut self, text: &str) {
        match self.notice.take() {
            Some(notice) => self.say(format!("{}. {text}", notice.text.trim_end_matches('.'))),
            None => self.say(text),
        }
    }

    /// Shows an error until the user's next command.
    pub fn complain(&mut self, error: impl Into<anyhow::Error>) {
        self.notice = Some(Notice::new(format!("{:#}", error.into()), true));
    }

    pub(crate) fn now(&self) -> Duration {
        self.runner.now()
    }

    pub(crate) fn take_news(&mut self) -> bool {
        std::mem::take(&mut self.has_news)
    }

    fn shown(&self) -> &Arc<Snapshot> {
        &self.document.now.shown
    }

    /// Drops whatever was worked out for the generations after the one on screen.
    fn history_changed(&mut self) {
        self.halt();
        let state = &self.document.now;
        self.populations.keep_between(state.first_generation(), state.shown.generation());
        self.populations.record(state.shown.generation(), &state.shown.population);
    }
}
