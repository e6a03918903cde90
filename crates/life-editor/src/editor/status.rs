//! Everything that a face shows besides the picture, already in words.

use life_core::{Int, Rect};
use life_picture::numbers::{grouped, power_of_two, ratio, readable};
use serde::Serialize;

use super::Editor;
use crate::command::{PasteMode, Tool};
use crate::event::Notice;
use crate::model::camera::Cell;
use crate::model::offer::Offer;
use crate::model::options::Options;
use crate::model::populations::Plot;

/// Edits that are nearer than this share of the timeline get one mark.
const LEAST_MARK_SPACING: f64 = 0.002;

/// Everything that a face shows besides the picture.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Status {
    /// The pattern's name, shortened if it is long.
    pub name: Option<String>,
    /// The same, or what people call a built-in pattern.
    pub title: Option<String>,
    /// The generation on screen, which may be rounded down.
    pub generation: String,
    /// The same, with every digit.
    pub exact_generation: String,
    /// Its live cells.
    pub population: String,
    /// The rule, with its grid.
    pub rule: String,
    /// As in "20 gen/s".
    pub speed: String,
    /// The same, for [`Command::SetSpeed`](crate::Command::SetSpeed).
    pub speed_level: u32,
    /// Cells to pixels, as in "1:8".
    pub scale: String,
    /// Whether generations follow by themselves.
    pub running: bool,
    /// Whether the speed rises by itself.
    pub accelerating: bool,
    /// Whether the camera moves with a spaceship or puffer.
    pub following: bool,
    /// Whether there are edits that no file can bring back.
    pub unsaved: bool,
    /// Whether there is nothing to see yet, at this or any other generation.
    pub blank: bool,
    /// Whether the rule is the one that [`LESSONS`](crate::LESSONS) teach.
    pub shows_lessons: bool,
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
    /// The size of the floating cells, or else of the selection.
    pub selection: Option<String>,
    /// Where their top-left corner is.
    pub corner: Option<String>,
    /// How the floating cells, or else the next paste, will be placed.
    pub paste_mode: PasteMode,
    /// Which of the objects found is selected, as in "2 of 8".
    pub found: Option<String>,
    /// The size of the bitmap engine's array.
    pub array: Option<String>,
    /// Whether cells are waiting to be placed.
    pub floating: bool,
    /// Work in progress, such as "Opening".
    pub busy: Option<String>,
    /// A message for the user.
    pub notice: Option<Notice>,
    /// The words for what [`Action::Accept`](crate::Action::Accept) would do about that message.
    pub offer: Option<String>,
    /// The name of a download, to be confirmed with [`Command::Downloaded`](crate::Command::Downloaded).
    pub download: Option<String>,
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
            title: self.title(),
            generation: readable(pattern.generation()),
            exact_generation: grouped(pattern.generation()),
            population: readable(&state.shown.population),
            rule: pattern.rule().to_string(),
            speed: self.playback.speed.to_string(),
            speed_level: self.playback.speed.level(),
            following: self.following.is_some(),
            scale: format!("{}:{}", power_of_two(self.camera.scale(), grouped), self.camera.cell_size()),
            running: self.playback.running,
            accelerating: self.playback.next_speed_up.is_some(),
            unsaved: self.is_unsaved(),
            blank: pattern.is_empty() && !self.document.can_undo() && self.floating.is_none(),
            shows_lessons: pattern
                .rule()
                .clone()
                .with_grid_of("")
                .is_ok_and(|rule| rule == Default::default()),
            can_undo: self.document.can_undo(),
            can_redo: self.document.can_redo(),
            tool: self.pointer.tool,
            effective_tool: self.effective_tool(None),
            drawing_state: self.drawing_state(),
            options: self.options,
            timeline: self.timeline(),
            next_state: cursor.as_ref().filter(|_| self.options.explain).map(|cell| self.explanation(cell)),
            cursor: cursor.map(|cell| self.whereabouts(&cell)),
            selection: self.outlined().map(dimensions),
            corner: self.outlined().map(|area| coordinates(&area.x, &area.y)),
            paste_mode: self.paste_mode(),
            found: (self.finds().map(|finds| finds.position())).map(|(current, count)| match current {
                Some(current) => format!("{} of {}", grouped(current), grouped(count)),
                None => format!("{} left", grouped(count)),
            }),
            array: state.shown.array.as_ref().map(dimensions),
            floating: self.floating.is_some(),
            busy: self.tasks.label().map(str::to_owned).or(going),
            notice: self.notice.clone(),
            offer: self.notice.as_ref().and(self.offer.as_ref()).map(Offer::label),
            download: self.download.as_ref().map(|(name, _)| name.clone()),
            question: self.proposed.as_ref().map(|(_, question)| question.clone()),
            plot: self.options.plot.then(|| self.populations.plot(&state.latest)),
        }
    }

    fn whereabouts(&self, cell: &Cell) -> String {
        let place = coordinates(&cell.x, &cell.y);
        if self.pattern().rule().states() == 2 || self.camera.scale() > 0 {
            return place;
        }
        format!("{place}  state {}", self.pattern().state(&cell.x, &cell.y))
    }

    fn timeline(&self) -> Timeline {
        let state = &self.document.now;
        let first = state.first_generation();
        let place = |generation: &Int| ratio(&(generation - first), &(&state.latest - first));
        let mut edits = Vec::from_iter(state.history.edited_generations().map(place));
        edits.dedup_by(|next, last| *next - *last < LEAST_MARK_SPACING);
        Timeline {
            first: readable(first),
            latest: readable(&state.latest),
            place: place(state.shown.generation()),
            edits,
        }
    }
}

fn dimensions(area: &Rect) -> String {
    format!("{} × {}", readable(&area.width), readable(&area.height))
}

fn coordinates(x: &Int, y: &Int) -> String {
    format!("x {}  y {}", readable(x), readable(y))
}
