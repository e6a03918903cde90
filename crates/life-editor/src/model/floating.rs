//! Cells that follow the cursor until they are placed: a paste, or a selection being moved.

use life_core::{Int, Pattern, Rect, Result, Transform};

use super::camera::Cell;

#[derive(Clone)]
pub struct Floating {
    pub cells: Pattern,
    pub area: Rect,
    /// The place by which the cursor holds it.
    pub grip: Cell,
    /// For cells lifted out of the pattern, what is left of it.
    pub rest: Option<Pattern>,
}

impl Floating {
    pub fn copy_of(pattern: &Pattern, area: &Rect) -> Result<Self> {
        Ok(Self {
            cells: pattern.cropped(area)?,
            area: area.clone(),
            grip: Cell::centre_of(area),
            rest: None,
        })
    }

    pub fn carry_to(&mut self, cell: Cell) {
        let (dx, dy) = (&cell.x - &self.grip.x, &cell.y - &self.grip.y);
        self.cells = self.cells.translated(&dx, &dy);
        self.area.x += dx;
        self.area.y += dy;
        self.grip = cell;
    }

    /// Turned or flipped about its middle.
    pub fn transformed(self, transform: Transform) -> Result<Self> {
        let (old, area) = (&self.area, Self::transformed_area(&self.area, transform));
        let (mirrored_x, mirrored_y) = (-old.right() + 1, -old.bottom() + 1);
        // Where the library, which works about the origin, puts the top-left corner.
        let (x, y) = match transform {
            Transform::FlipLeftRight => (mirrored_x, old.y.clone()),
            Transform::FlipTopBottom => (old.x.clone(), mirrored_y),
            Transform::RotateClockwise => (mirrored_y, old.x.clone()),
            _ => (old.y.clone(), mirrored_x),
        };
        let cells = self.cells.transformed(transform)?.translated(&area.x - x, &area.y - y);
        Ok(Self { cells, area, ..self })
    }

    pub fn transformed_area(area: &Rect, transform: Transform) -> Rect {
        if matches!(transform, Transform::FlipLeftRight | Transform::FlipTopBottom) {
            return area.clone();
        }
        // Rounding toward zero makes the errors of two turns cancel.
        let excess = &area.width - &area.height;
        let shift: Int = if excess.is_negative() { -(-excess >> 1) } else { excess >> 1 };
        Rect::new(&area.x + &shift, &area.y - &shift, &area.height, &area.width)
    }
}
