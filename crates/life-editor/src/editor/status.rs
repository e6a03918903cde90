//! Everything that a face shows besides the picture, already in words.

use life_core::Int;
use life_picture::numbers::{grouped, power_of_two, ratio, readable};
use serde::Serialize;

use super::Editor;
use crate::command::Tool;
use crate::event::Notice;
use crate::model::camera::Cell;
use crate::model::options::Options;
use crate::model::populations::Plot;

/// Everything that a face shows besides the picture.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// The pattern's name, shortened if it is long.
    pub name: Option<String>,
    /// The generation on screen.
    pub generation: String,
    /// Its live cells.
    pub population: String,
    /// The rule, with its grid.
    pub rule: String,
    /// As in "20 gen/s".
    pub speed: String,
    /// Cells to pixels, as in "1:8".
    pub scale: String,
    /// Whether generations follow by themselves.
    pub running: bool,
    /// Whether the speed rises by itself.
    pub accelerating: bool,
    /// Whether there are edits that no file holds.
    pub unsaved: bool,
    /// Whether there is nothing to see yet, at this or any other generation.
    pub blank: bool,
    /// Whether there is anything to undo.
    pub can_undo: bool,
    /// Whether there is anything to redo.
    pub can_redo: bool,
    /// The chosen tool.
    pub tool: Tool,
    /// What a press would do now.
    pub effective_tool: Tool,
    /// The state that drawing gives.
    pub drawing_state: u8,
    /// What is shown besides the cells.
    pub options: Options,
    /// Where this generation lies among the others.
    pub timeline: Timeline,
    /// The coordinates of the cursor, and the state there if the rule has several live ones.
    pub cursor: Option<String>,
    /// What will become of the cell under the cursor, if explanations are on.
    #[serde(rename = "fate")]
    pub next_state: Option<String>,
    /// The size of the selection.
    pub selection: Option<String>,
    /// Whether cells are waiting to be placed.
    pub floating: bool,
    /// Work in progress, such as "Opening".
    pub busy: Option<String>,
    /// A message for the user.
    pub notice: Option<Notice>,
    /// To be answered with [`Command::Answer`](crate::Command::Answer).
    pub question: Option<Notice>,
    /// The graph of the population, if it is on.
    pub plot: Option<Plot>,
}

/// The generations that have been seen. Places along it run from 0 to 1.
#[derive(Debug, Serialize)]
pub struct Timeline {
    /// The generation at place 0.
    pub first: String,
    /// The generation at place 1.
    pub latest: String,
    /// The place of the generation on screen.
    pub place: f64,
    /// The places of the edits after the first generation.
    pub edits: Vec<f64>,
}

impl Editor {
    /// What to show around the picture.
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
            scale: format!("{}:{}", power_of_two(self.camera.scale(), grouped), self.camera.cell_size()),
            running: self.playback.running,
            accelerating: self.playback.next_speed_up.is_some(),
            unsaved: self.is_unsaved(),
            blank: pattern.is_empty() && !self.document.can_undo() && self.floating.is_none(),
            can_undo: self.document.can_undo(),
            can_redo: self.document.can_redo(),
            tool: self.pointer.tool,
            effective_tool: self.effective_tool(None),
            drawing_state: self.drawing_state(),
            options: self.options,
            timeline: self.timeline(),
            next_state: cursor.as_ref().filter(|_| self.options.explain).map(|cell| self.explanation(cell)),
            cursor: cursor.map(|cell| self.whereabouts(&cell)),
            selection: (state.selection.as_ref())
                .map(|area| format!("{} × {}", readable(&area.width), readable(&area.height))),
            floating: self.floating.is_some(),
            busy: self.tasks.label().map(str::to_owned).or(going),
            notice: self.notice.clone(),
            question: self.proposed.as_ref().map(|(_, question)| question.clone()),
            plot: self.options.plot.then(|| self.populations.plot(state.first_generation(), &state.latest)),
        }
    }

    fn whereabouts(&self, cell: &Cell) -> String {
        let place = format!("x {}  y {}", readable(&cell.x), readable(&cell.y));
        if self.pattern().rule().states() == 2 || self.camera.scale() > 0 {
            return place;
        }
        format!("{place}  state {}", self.pattern().state(&cell.x, &cell.y))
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
}
