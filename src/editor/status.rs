//! Everything that a face shows besides the picture, already in words.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use life_core::Int;
use serde::Serialize;

use super::camera::Cell;
use super::numbers::{power_of_two, ratio, readable};
use super::view::Options;
use super::{Editor, Plot, Tool};

/// A message that stays until the user's next command.
#[derive(Clone, Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Notice {
    /// Tells a repeated message from one that is still showing.
    pub id: u64,
    pub text: String,
    pub is_error: bool,
}

impl Notice {
    pub(super) fn new(text: String, is_error: bool) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        // Errors may quote a file, and must not be able to command a terminal.
        let text = text.chars().take(1000).map(|c| if c.is_control() { ' ' } else { c }).collect();
        Self { id: MADE.fetch_add(1, Relaxed), text: sentence(text), is_error }
    }
}

/// Gives `text` a capital letter, unless it starts with something like a file's name.
pub fn sentence(mut text: String) -> String {
    if text.split(' ').next().is_some_and(|word| word.bytes().all(|byte| byte.is_ascii_alphabetic())) {
        text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    }
    text
}

#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    pub name: Option<String>,
    pub generation: String,
    pub population: String,
    pub rule: String,
    pub speed: String,
    /// Cells to pixels, as in "1:8".
    pub scale: String,
    pub running: bool,
    pub accelerating: bool,
    pub unsaved: bool,
    /// Whether there is nothing to see yet, at this or any other generation.
    pub blank: bool,
    pub can_undo: bool,
    pub can_redo: bool,
    pub tool: Tool,
    /// What a press would do now.
    pub effective_tool: Tool,
    pub options: Options,
    pub timeline: Timeline,
    /// The coordinates of the cursor.
    pub cursor: Option<String>,
    /// What will become of the cell under the cursor, if explanations are on.
    pub fate: Option<String>,
    /// The size of the selection.
    pub selection: Option<String>,
    pub floating: bool,
    /// Work in progress, such as "Opening".
    pub busy: Option<String>,
    pub notice: Option<Notice>,
    /// To be answered with [`Command::Answer`](super::Command::Answer).
    pub question: Option<Notice>,
    pub plot: Option<Plot>,
}

/// The generations that have been seen. Places along it run from 0 to 1.
#[derive(Debug, Serialize)]
pub struct Timeline {
    pub first: String,
    pub latest: String,
    pub place: f64,
    pub edits: Vec<f64>,
}

impl Editor {
    pub fn status(&self) -> Status {
        let (state, pattern) = (&self.document.now, self.pattern());
        let going =
            self.playback.destination().map(|target| format!("Going to generation {}", readable(target)));
        let cursor = self.cursor();
        Status {
            name: pattern.name().map(|name| name.chars().take(200).collect()),
            generation: readable(pattern.generation()),
            population: readable(&state.shown.population),
            rule: pattern.rule().to_string(),
            speed: self.playback.speed.to_string(),
            scale: format!("{}:{}", power_of_two(self.camera.scale()), self.camera.cell_size()),
            running: self.playback.running,
            accelerating: self.playback.next_speed_up.is_some(),
            unsaved: self.is_unsaved(),
            blank: pattern.is_empty() && !self.document.can_undo() && self.floating.is_none(),
            can_undo: self.document.can_undo(),
            can_redo: self.document.can_redo(),
            tool: self.pointer.tool,
            effective_tool: self.effective_tool(None),
            options: self.options,
            timeline: self.timeline(),
            fate: cursor.as_ref().filter(|_| self.options.explain).map(|cell| self.fate(cell)),
            cursor: cursor.map(|cell| format!("x {}  y {}", readable(&cell.x), readable(&cell.y))),
            selection: (state.selection.as_ref())
                .map(|area| format!("{} × {}", readable(&area.width), readable(&area.height))),
            floating: self.floating.is_some(),
            busy: self.tasks.label().map(str::to_owned).or(going),
            notice: self.notice.clone(),
            question: self.proposed.as_ref().map(|(_, question)| question.clone()),
            plot: self.options.plot.then(|| self.populations.plot(state.first_generation(), &state.latest)),
        }
    }

    fn timeline(&self) -> Timeline {
        let state = &self.document.now;
        let first = state.first_generation();
        let place = |generation: &Int| ratio(&(generation - first), &(&state.latest - first));
        Timeline {
            first: readable(first),
            latest: readable(&state.latest),
            place: place(state.shown.generation()),
            edits: state.edited_generations().map(place).collect(),
        }
    }

    fn fate(&self, cell: &Cell) -> String {
        if self.camera.scale() > 0 {
            return "Zoom in to see single cells".into();
        }
        let pattern = self.pattern();
        let Some((neighbours, will_live)) = pattern.fate(&cell.x, &cell.y) else {
            return "Outside the grid".into();
        };
        let (now, next) = match (pattern.is_alive(&cell.x, &cell.y), will_live) {
            (true, true) => ("Alive", "survives"),
            (true, false) => ("Alive", "dies"),
            (false, true) => ("Dead", "comes alive"),
            (false, false) => ("Dead", "stays dead"),
        };
        format!("{now}, with {neighbours} live neighbour{}: {next}", if neighbours == 1 { "" } else { "s" })
    }
}
