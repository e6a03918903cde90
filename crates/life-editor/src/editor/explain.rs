//! Telling what will become of a cell.

use life_core::{Rect, Rule};

use super::Editor;
use crate::model::camera::Cell;
use crate::model::legend::name;

/// Each frame looks up every cell in range, which beyond this would hold up the editor.
const MAX_RANGE: u32 = 64;

impl Editor {
    /// The square that holds every neighbour of `cell`, but for those across an edge of the grid.
    pub(super) fn reach(&self, cell: &Cell) -> Rect {
        let range = self.pattern().rule().range();
        Rect::new(&cell.x - range, &cell.y - range, 2 * range + 1, 2 * range + 1)
    }

    pub(super) fn explanation(&self, cell: &Cell) -> String {
        if self.camera.scale() > 0 {
            return "Zoom in to see single cells".into();
        }
        let (pattern, rule) = (self.pattern(), self.pattern().rule());
        if rule.range() > MAX_RANGE {
            return format!("Only rules of range {MAX_RANGE} or less are explained");
        }
        let Some((count, will_live)) = pattern.fate(&cell.x, &cell.y) else {
            return "Outside the grid".into();
        };
        let state = pattern.state(&cell.x, &cell.y);
        if rule.states() == 2 {
            let (now, next) = match (state, will_live) {
                (0, true) => ("Dead", "comes alive"),
                (0, false) => ("Dead", "stays dead"),
                (_, true) => ("Alive", "survives"),
                (_, false) => ("Alive", "dies"),
            };
            return format!(
                "{now}, with {count} live neighbour{}: {next}",
                if count == 1 { "" } else { "s" }
            );
        }
        let next = match if will_live { self.next_state_inland(cell) } else { Some(0) } {
            Some(next) if next == state => "stays as it is".into(),
            Some(next) => format!("becomes {}", in_words(rule, next)),
            None => "is in a live state next".into(),
        };
        format!("State {}: {next}", in_words(rule, state))
    }

    /// `None` near an edge, since only `life-core` knows what lies over it.
    fn next_state_inland(&self, cell: &Cell) -> Option<u8> {
        let (rule, reach) = (self.pattern().rule(), self.reach(cell));
        if self.grid().is_some_and(|grid| !grid.contains(&reach)) {
            return None;
        }
        let (states, range) = (self.pattern().to_rows(&reach).ok()?, rule.range() as i32);
        Some(rule.next_state(|dx, dy| states[((dy + range) * (2 * range + 1) + dx + range) as usize]))
    }
}

fn in_words(rule: &Rule, state: u8) -> String {
    name(rule, state).map_or_else(|| state.to_string(), |name| format!("{state} ({name})"))
}
