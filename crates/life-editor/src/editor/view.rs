//! Moving the camera.

use life_core::{Int, Rect};

use super::Editor;
use crate::model::camera::Camera;

/// Fitting shows the whole of a grid whose sides are no longer than this.
const SMALL_GRID: u64 = 400;

impl Editor {
    /// Moves the camera by hand, which ends keeping fitted.
    pub(super) fn steer(&mut self, change: impl FnOnce(&mut Camera)) {
        self.options.keep_fitted = false;
        change(&mut self.camera);
    }

    /// Arrow keys pan, unless the cursor is carrying something.
    pub(super) fn arrow(&mut self, direction: [i32; 2]) {
        if self.floating.is_some() || self.pointer.is_selecting() {
            return self.move_cursor(direction);
        }
        let [width, height] = self.camera.size();
        let distance = (width.min(height) / 8).max(self.camera.cell_size()) as i32;
        self.steer(|camera| camera.pan(direction.map(|sign| sign * distance)));
    }

    pub(super) fn fit(&mut self) {
        self.camera.fit(&self.subject());
    }

    pub(super) fn toggle_keep_fitted(&mut self) {
        self.options.keep_fitted ^= true;
        if self.options.keep_fitted {
            self.fit();
        }
    }

    /// Keeps up with a pattern that has changed by itself.
    pub(super) fn follow(&mut self) {
        if self.options.keep_fitted && self.shown().bounds.is_some() {
            self.camera.keep_fitted(&self.subject());
        }
    }

    /// Fits the pattern if the screen would otherwise be blank, or show it as a speck.
    pub(super) fn bring_into_view(&mut self) {
        let Some(bounds) = &self.shown().bounds else { return };
        let is_speck = self.camera.scale() > 0
            && bounds.width.clone().max(bounds.height.clone()) < self.camera.cells_per_pixel() * 8;
        if is_speck || bounds.intersection(&self.camera.visible()).is_none() {
            self.fit();
        }
        self.follow();
    }

    /// The rule's grid, with any infinite side cut off far beyond the screen. `None` is the whole plane.
    pub(super) fn grid(&self) -> Option<Rect> {
        let (width, height) = self.pattern().rule().grid_size();
        let visible = self.camera.visible();
        let side = |size: Option<u64>, start: &Int, length: &Int| match size {
            Some(size) => (-Int::from(size / 2), size.into()),
            None => (start - length, length * 3),
        };
        let ((x, across), (y, down)) =
            (side(width, &visible.x, &visible.width), side(height, &visible.y, &visible.height));
        width.or(height).map(|_| Rect::new(x, y, across, down))
    }

    /// What fitting shows.
    fn subject(&self) -> Rect {
        let is_small = |side: Option<u64>| side.is_some_and(|side| side <= SMALL_GRID);
        let (width, height) = self.pattern().rule().grid_size();
        let grid = self.grid().filter(|_| is_small(width) && is_small(height));
        grid.or_else(|| self.shown().bounds.clone()).unwrap_or_else(|| Rect::new(0, 0, 1, 1))
    }
}
