//! Drawing a pattern in the colours of its states.

use life_model::cells::Viewport;

use super::Pattern;

impl Pattern {
    /// A state for each pixel, row by row: 0 just where [`draw`](Self::draw) gives 0.
    ///
    /// A pixel of many cells has the state of one that lives. Low states win, since most rules put their
    /// activity there, among trails or wires that would otherwise hide it.
    ///
    /// ```
    /// use life_core::{Pattern, Viewport};
    ///
    /// let row = Pattern::from_rows("345/2/4".parse()?, 4, &[3, 1, 0, 2])?;
    /// assert_eq!(row.draw_states(&Viewport::new(0, 0, 4, 1, 0)), [3, 1, 0, 2]);
    /// assert_eq!(row.draw_states(&Viewport::new(0, 0, 2, 1, 1)), [1, 2]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn draw_states(&self, view: &Viewport) -> Vec<u8> {
        self.cells.draw_states(view)
    }
}
