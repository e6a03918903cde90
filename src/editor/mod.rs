//! The editor behind `life play` and `life serve`: commands in, frames out, no I/O.
//!
//! A face calls [`Editor::apply`] for each input, [`Editor::tick`] when it is woken or the time that the
//! last tick gave has come, and [`Editor::frame`] to draw. None of these waits for work that grows with
//! the pattern: one thread simulates, and each edit or question runs as a task on another.

mod camera;
mod command;
mod document;
mod editing;
mod files;
mod floating;
mod frame;
pub mod keys;
mod numbers;
mod playback;
mod plot;
mod pointer;
mod replay;
mod report;
mod snapshot;
mod speed;
mod status;
mod tasks;
#[cfg(test)]
mod tests;
mod view;
mod worker;

use std::sync::Arc;
use std::time::Instant;

use life_core::{Pattern, Settings, Transform};

pub use camera::{Area, Optics};
pub use command::{Action, Command, Tool};
pub use files::{LimitedBuffer, find_builtins, with_default_name};
pub use frame::{FLOATING, Frame};
pub use plot::Plot;
pub use report::Report;
pub use status::{Notice, Status};

use camera::Camera;
use document::Document;
use floating::Floating;
use playback::Playback;
use pointer::Pointer;
use snapshot::Snapshot;
use tasks::Tasks;
use worker::Worker;

/// Tells the face, from any thread, to call [`Editor::tick`] soon.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Something for the face to act on.
#[derive(Debug)]
pub enum Event {
    /// Text for the system's clipboard.
    Copied(String),
    Report(Report),
    Saved {
        name: String,
        has_warnings: bool,
    },
}

pub struct Editor {
    document: Document,
    camera: Camera,
    playback: Playback,
    pointer: Pointer,
    floating: Option<Floating>,
    clipboard: Option<Floating>,
    /// A pattern that will replace unsaved edits if the user agrees, and the question to ask.
    proposed: Option<(Arc<Snapshot>, Notice)>,
    populations: plot::Populations,
    options: view::Options,
    notice: Option<Notice>,
    events: Vec<Event>,
    tasks: Tasks,
    worker: Worker,
    /// The memory limit of each piece of work that reads or simulates a pattern.
    settings: Settings,
    /// The seed of the next random fill.
    seed: u64,
}

impl Editor {
    /// Starts paused, with `pattern` fitted to the screen.
    pub fn new(
        pattern: Pattern,
        mut settings: Settings,
        optics: &'static Optics,
        seed: u64,
        wake: Waker,
    ) -> Self {
        // Half of the memory is for simulating, and a quarter each for going back and for undo.
        let quarter = settings.max_memory / 4;
        settings.max_memory -= 2 * quarter;
        // One core is left for drawing.
        settings.threads = std::thread::available_parallelism().map_or(1, |cores| (cores.get() - 1).max(1));
        let mut editor = Self {
            document: Document::new(Snapshot::new(pattern), quarter),
            camera: Camera::new(optics),
            playback: Playback::new(),
            pointer: Pointer::new(),
            floating: None,
            clipboard: None,
            proposed: None,
            populations: Default::default(),
            options: Default::default(),
            notice: None,
            events: Vec::new(),
            tasks: Tasks::new(wake.clone()),
            worker: Worker::spawn(settings.clone(), quarter, wake),
            settings,
            seed,
        };
        editor.fit();
        editor.history_changed();
        editor
    }

    pub fn apply(&mut self, command: Command) {
        if !matches!(command, Command::Resize(_) | Command::Hover(_) | Command::Release | Command::Leave) {
            self.notice = None;
        }
        match command {
            Command::Do(action) => self.act(action),
            Command::Resize([width, height]) => self.camera.resize(width, height),
            Command::Scroll(by) => self.steer(|camera| camera.pan(by)),
            Command::Zoom { steps, at } => self.steer(|camera| camera.zoom(steps, Some(at))),
            Command::Press { at, tool } => self.press(at, tool),
            Command::Hover(at) => self.hover(at),
            Command::Release => self.release(),
            Command::Leave => self.leave(),
            Command::Scrub(share) => self.in_turn(move |editor| editor.scrub(share)),
            Command::GoTo(text) => self.in_turn(move |editor| editor.go_to_text(&text)),
            Command::SetRule(text) => self.in_turn(move |editor| editor.set_rule(&text)),
            Command::Paste(text) => self.in_turn(|editor| editor.paste_text(text)),
            Command::OpenBuiltin(name) => self.open_builtin(name),
            Command::PasteBuiltin(name) => self.in_turn(|editor| editor.paste_builtin(name)),
            Command::Answer(agreed) => self.in_turn(move |editor| editor.answer(agreed)),
        }
    }

    /// Takes in finished work and orders more. Returns when to call it again, unless woken earlier.
    pub fn tick(&mut self, now: Instant) -> Option<Instant> {
        self.work_off_queue();
        self.take_reply(now);
        self.keep_running(now)
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The pattern on screen.
    pub fn pattern(&self) -> &Pattern {
        &self.shown().pattern
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::new(text.into(), false));
    }

    pub fn complain(&mut self, error: impl Into<anyhow::Error>) {
        self.notice = Some(Notice::new(format!("{:#}", error.into()), true));
    }

    fn shown(&self) -> &Arc<Snapshot> {
        &self.document.now.shown
    }

    /// Does at once whatever only concerns the view, so that it works even during a long edit.
    fn act(&mut self, action: Action) {
        use Action::*;
        match action {
            Faster => self.playback.change_speed(speed::Speed::faster),
            Slower => self.playback.change_speed(speed::Speed::slower),
            Left => self.arrow([-1, 0]),
            Right => self.arrow([1, 0]),
            Up => self.arrow([0, -1]),
            Down => self.arrow([0, 1]),
            ZoomIn => self.steer(|camera| camera.zoom(1, None)),
            ZoomOut => self.steer(|camera| camera.zoom(-1, None)),
            Fit => self.fit(),
            KeepFitted => self.toggle_keep_fitted(),
            GridLines => self.options.grid_lines ^= true,
            Plot => self.options.plot ^= true,
            Explain => self.options.explain ^= true,
            Draw => self.pointer.tool = Tool::Draw,
            Erase => self.pointer.tool = Tool::Erase,
            Select => self.pointer.tool = Tool::Select,
            Pan => self.pointer.tool = Tool::Pan,
            CursorLeft => self.move_cursor([-1, 0]),
            CursorRight => self.move_cursor([1, 0]),
            CursorUp => self.move_cursor([0, -1]),
            CursorDown => self.move_cursor([0, 1]),
            Cancel => self.cancel(),

            Confirm => self.in_turn(|e| if e.floating.is_some() { e.place() } else { e.toggle_running() }),
            Run => self.in_turn(Self::toggle_running),
            Step => self.in_turn(|editor| editor.go_by(1.into())),
            Jump => self.in_turn(|editor| editor.go_by(editor.playback.speed.step())),
            StepBack => self.in_turn(|editor| editor.go_by((-1).into())),
            JumpBack => self.in_turn(|editor| editor.go_by(-editor.playback.speed.step())),
            Earlier => self.in_turn(|editor| editor.scrub_by(-1)),
            Later => self.in_turn(|editor| editor.scrub_by(1)),
            Latest => self.in_turn(|editor| editor.scrub(1.0)),
            Reset => self.in_turn(Self::reset),
            Accelerate => self.in_turn(Self::toggle_accelerating),
            ToggleCell => self.in_turn(Self::toggle_cell),
            Mark => self.in_turn(Self::mark),
            Undo => self.in_turn(|editor| editor.revisit(Document::undo, "Nothing to undo")),
            Redo => self.in_turn(|editor| editor.revisit(Document::redo, "Nothing to redo")),
            SelectAll => self.in_turn(Self::select_all),
            Move => self.in_turn(|editor| editor.lift(None)),
            RotateClockwise => self.in_turn(|editor| editor.transform(Transform::RotateClockwise)),
            RotateAnticlockwise => self.in_turn(|editor| editor.transform(Transform::RotateAnticlockwise)),
            FlipLeftRight => self.in_turn(|editor| editor.transform(Transform::FlipLeftRight)),
            FlipTopBottom => self.in_turn(|editor| editor.transform(Transform::FlipTopBottom)),
            Clear => self.in_turn(Self::clear),
            RandomFill => self.in_turn(Self::fill_at_random),
            Cut => self.in_turn(|editor| editor.copy(true)),
            Copy => self.in_turn(|editor| editor.copy(false)),
            Paste => self.in_turn(Self::paste_own),
            New => self.open_empty(),
            About => self.in_turn(Self::about),
            Identify => self.in_turn(Self::identify),
            Census => self.in_turn(Self::census),
        }
    }

    /// Backs out of one thing, the most fleeting first.
    fn cancel(&mut self) {
        if self.tasks.cancel() {
            self.pointer.end_gesture();
            self.say("Stopped");
        } else if self.floating.take().is_some() {
            self.pointer.end_gesture();
        } else if self.proposed.take().is_none() {
            if self.playback.is_active() {
                self.pause();
            } else {
                self.pointer.end_gesture();
                self.document.now.selection = None;
            }
        }
    }

    /// Undoes or redoes.
    fn revisit(&mut self, change: fn(&mut Document) -> bool, refusal: &str) {
        self.pause();
        self.pointer.end_gesture();
        if self.floating.take().is_some() {
            return;
        }
        let start = self.document.now.first_origin();
        if !change(&mut self.document) {
            return self.say(refusal);
        }
        if self.document.now.first_origin() != start {
            self.populations = Default::default();
        }
        self.history_changed();
        self.bring_into_view();
    }

    /// Drops whatever was worked out for the generations after the one on screen.
    fn history_changed(&mut self) {
        self.halt();
        let state = &self.document.now;
        self.populations.keep_between(state.first_generation(), state.shown.generation());
        self.populations.record(state.shown.generation(), &state.shown.population);
    }
}
