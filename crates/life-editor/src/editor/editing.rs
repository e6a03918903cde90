//! Changes to the cells.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use life_core::{Int, Pattern, Rect, Soup, Transform};
use life_picture::numbers::{cells, readable};

use super::Editor;
use crate::model::floating::Floating;
use crate::model::snapshot::Snapshot;
use crate::work::tasks::TaskKind;

const MAX_RANDOM_CELLS: u64 = 1 << 30;

impl Editor {
    /// Replaces the pattern on screen by what `change` makes of it.
    pub(super) fn edit(
        &mut self,
        label: &'static str,
        change: impl FnOnce(&Pattern) -> Result<Pattern> + Send + 'static,
    ) {
        self.edit_then(label, change, |_| ());
    }

    /// Like [`edit`](Self::edit), and calls `finish` if it succeeds.
    pub(super) fn edit_then(
        &mut self,
        label: &'static str,
        change: impl FnOnce(&Pattern) -> Result<Pattern> + Send + 'static,
        finish: impl FnOnce(&mut Self) + Send + 'static,
    ) {
        self.drop_lifted();
        let before = self.pattern().clone();
        let work = move |_| {
            let changed = change(&before)?;
            let after = changed.cropped_to_grid()?;
            let lost = changed.population() - after.population();
            let [old, new] = [&before, &after].map(|pattern| (pattern.rule(), pattern.rule().file_text()));
            let differs = new != old || !after.same_cells(&before)?;
            Ok((differs.then(|| Snapshot::new(after)), lost))
        };
        self.start_task(
            TaskKind::Change,
            label,
            work,
            |editor, (edited, lost): (Option<Arc<Snapshot>>, Int)| {
                if let Some(edited) = edited {
                    editor.commit(edited);
                }
                if !lost.is_zero() {
                    editor.say(format!("{} fell outside the grid", cells(&lost, readable)));
                }
                finish(editor);
            },
        );
    }

    /// The selection, or else the whole pattern. Tells the user if there is neither.
    pub(super) fn scope(&mut self) -> Option<Rect> {
        if self.pointer.is_selecting() {
            self.pointer.end_gesture();
        }
        let scope = self.document.now.selection.clone().or_else(|| self.shown().bounds.clone());
        if scope.is_none() {
            self.say("Nothing is alive");
        }
        scope
    }

    pub(super) fn select_all(&mut self) {
        self.document.now.selection = None;
        self.document.now.selection = self.scope();
    }

    pub(super) fn clear(&mut self) {
        match self.document.now.selection.clone() {
            Some(area) => self.edit("Clearing", move |pattern| Ok(pattern.cleared(&area)?)),
            None => self.say("Select something first. Ctrl+A selects everything."),
        }
    }

    /// Turns or flips the floating cells, or else the selection or the whole pattern, about its middle.
    pub(super) fn transform(&mut self, transform: Transform) {
        if let Some(floating) = self.floating.clone() {
            let work = move |_| Ok(floating.transformed(transform)?);
            return self.start_task(TaskKind::Change, "Turning", work, |editor, turned| {
                editor.floating = Some(turned)
            });
        }
        let Some(area) = self.scope() else { return };
        let new_area = Floating::transformed_area(&area, transform);
        let change = move |pattern: &Pattern| {
            let turned = Floating::copy_of(pattern, &area)?.transformed(transform)?;
            Ok(pattern.cleared(&area)?.union(&turned.cells)?)
        };
        self.edit_then("Turning", change, |editor| {
            if let Some(selection) = &mut editor.document.now.selection {
                *selection = new_area;
            }
        });
    }

    /// Fills the selection, or else the screen, with cells in the drawing state.
    pub(super) fn fill_at_random(&mut self) {
        let area = self.document.now.selection.clone().unwrap_or_else(|| {
            // On the unbounded plane, a margin leaves room to watch it spread.
            let Rect { x, y, width, height } = self.camera.visible();
            let margin = |side: &Int| if self.grid().is_some() { Int::ZERO } else { side >> 3 };
            let (across, down) = (margin(&width), margin(&height));
            Rect::new(x + &across, y + &down, width - across * 2, height - down * 2)
        });
        let Some(area) = self.grid().map_or(Some(area.clone()), |grid| grid.intersection(&area)) else {
            return self.say("That is outside the grid");
        };
        let count = &area.width * &area.height;
        let (Some(width), Some(height), true) =
            (area.width.to_u64(), area.height.to_u64(), count <= MAX_RANDOM_CELLS.into())
        else {
            return self.complain(anyhow!(
                "{} are too many to fill; select a smaller area",
                cells(&count, readable)
            ));
        };
        self.seed = self.seed.wrapping_add(1);
        let soup = Soup::new(width, height).with_seed(self.seed).with_max_memory(self.settings.max_memory);
        let state = self.drawing_state();
        self.edit("Filling", move |pattern| {
            let cells = soup.pattern()?.translated(&area.x - soup.area().x, &area.y - soup.area().y);
            Ok(pattern.cleared(&area)?.union(&cells.with_states_mapped(|_| state)?)?)
        });
    }

    fn commit(&mut self, edited: Arc<Snapshot>) {
        if self.document.now.has_edits_ahead() {
            self.say("This replaces the edits at later generations. Undo brings them back.");
        }
        if !self.pointer.continues_stroke() {
            self.document.checkpoint();
        }
        self.document.edit(edited);
        self.history_changed();
    }
}
