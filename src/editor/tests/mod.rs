//! The editor by itself, driven as a face would drive it.

mod editing;
mod time;
mod view;
mod work;

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use life_core::{Pattern, Settings, Simulation};

use super::{Action, Command, Editor, Optics, Status, Tool};

static OPTICS: Optics = Optics { cell_sizes: &[1, 2, 3, 4, 8, 16], drawing_size: 8, grain: [1, 1] };

const GLIDER: &str = "bo$2bo$3o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";

pub fn pattern(text: &str) -> Pattern {
    text.parse().unwrap()
}

pub fn evolved(pattern: &Pattern, generations: u32) -> Pattern {
    let mut simulation = Simulation::new(pattern.clone()).unwrap();
    simulation.advance(generations).unwrap();
    simulation.snapshot().unwrap()
}

/// An editor on a screen of 400 by 300 pixels, with a clock that skips every wait.
struct Rig {
    editor: Editor,
    woken: Receiver<()>,
    now: Instant,
}

impl Rig {
    fn new(text: &str) -> Self {
        Self::with(pattern(text), Settings::default())
    }

    fn empty() -> Self {
        Self::with(Pattern::default(), Settings::default())
    }

    fn with(pattern: Pattern, settings: Settings) -> Self {
        let (wake, woken) = mpsc::channel();
        let editor =
            Editor::new(pattern, settings, &OPTICS, 0, Arc::new(move || wake.send(()).unwrap_or(())));
        let mut rig = Self { editor, woken, now: Instant::now() };
        rig.apply(Command::Resize([400, 300]));
        rig
    }

    fn until(&mut self, is_done: impl Fn(&Status) -> bool) {
        loop {
            let due = self.editor.tick(self.now);
            if is_done(&self.editor.status()) {
                return;
            }
            match due {
                Some(due) => self.now = due,
                None => self.woken.recv_timeout(Duration::from_secs(60)).expect("the editor is stuck"),
            }
        }
    }

    fn settle(&mut self) {
        self.until(|status| status.busy.is_none());
    }

    fn apply(&mut self, command: Command) {
        self.editor.apply(command);
        self.settle();
    }

    fn act(&mut self, actions: &[Action]) {
        actions.iter().for_each(|&action| self.apply(Command::Do(action)));
    }

    fn go_to(&mut self, text: &str) {
        self.apply(Command::GoTo(text.into()));
    }

    fn pixel_of(&self, (x, y): (i64, i64)) -> [i32; 2] {
        let area = self.editor.camera.area_of(&life_core::Rect::new(x, y, 1, 1));
        [area.left, area.top]
    }

    /// Presses on the first cell, passes through the others, and lets go.
    fn drag(&mut self, tool: Tool, path: &[(i64, i64)]) {
        self.apply(Command::Press { at: self.pixel_of(path[0]), tool: Some(tool) });
        path[1..].iter().for_each(|&cell| self.apply(Command::Hover(self.pixel_of(cell))));
        self.apply(Command::Release);
    }

    fn cells(&self) -> Vec<(i64, i64)> {
        self.editor.pattern().live_cells().unwrap().collect()
    }

    fn shows(&self, expected: &Pattern) -> bool {
        self.editor.pattern().same_cells(expected).unwrap()
    }

    fn generation(&self) -> String {
        self.editor.status().generation
    }

    fn notice(&self) -> String {
        self.editor.status().notice.map(|notice| notice.text).unwrap_or_default()
    }
}
