//! The cursor, and the drag that is under way.

use std::time::Duration;

use super::camera::Cell;
use crate::command::Tool;

/// The default on Windows and macOS.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);

pub enum Cursor {
    /// The mouse stays on its pixel when the camera moves.
    Mouse([i32; 2]),
    /// The keyboard's cursor stays on its cell.
    Keyboard(Cell),
}

pub enum Gesture {
    Stroke {
        last: Cell,
        state: u8,
        has_changed_cells: bool,
    },
    Selecting {
        anchor: Cell,
    },
    /// Dragging the selection.
    Carrying,
    /// A finger is down while cells float. It drags them, or places them if it does not move.
    Touching {
        has_moved: bool,
    },
}

pub struct Pointer {
    pub tool: Tool,
    /// The state chosen for drawing. It is not 0, but the rule may have changed to one that lacks it.
    pub state: u8,
    pub cursor: Option<Cursor>,
    /// The pixel by which the picture is being dragged.
    pub grip: Option<[i32; 2]>,
    pub gesture: Option<Gesture>,
    /// The pixel and the time of a press that placed floating cells, until the next press.
    pub placing: Option<([i32; 2], Duration)>,
}

impl Pointer {
    pub fn new() -> Self {
        Self { tool: Tool::Draw, state: 1, cursor: None, grip: None, gesture: None, placing: None }
    }

    /// Whether a press is the second half of a double click that placed cells, which must not go on to change them.
    pub fn repeats_placing(&mut self, at: [i32; 2], reach: u32, now: Duration) -> bool {
        let is_near = |first: [i32; 2]| first[0].abs_diff(at[0]).max(first[1].abs_diff(at[1])) <= reach;
        self.placing.take().is_some_and(|(first, time)| is_near(first) && now < time + DOUBLE_CLICK_TIME)
    }

    pub fn is_drawing(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Stroke { .. }))
    }

    pub fn is_selecting(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Selecting { .. }))
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    /// Notes a change of cells, and returns whether it continues a stroke, which is undone as one.
    pub fn continues_stroke(&mut self) -> bool {
        match &mut self.gesture {
            Some(Gesture::Stroke { has_changed_cells, .. }) => std::mem::replace(has_changed_cells, true),
            _ => false,
        }
    }
}
