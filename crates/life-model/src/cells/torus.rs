//! Cells on a torus or tube, which is a plane that repeats.

use super::algebra::Operation;
use super::tree::Cells;
use crate::error::Result;
use crate::int::Int;
use crate::memory::Budget;
use crate::rect::Rect;
use crate::rule::Grid;

impl Cells {
    /// Each cell moved by whole laps until it lies on the grid.
    pub fn wrapped(&self, grid: Grid, budget: &mut Budget) -> Result<Self> {
        let Some(laps) = grid.laps() else { return Ok(self.clone()) };
        let (left, top) = grid.corner();
        // A lap with a shift moves cells along the other axis too, so it goes first.
        let axes = if laps[0][1] != 0 { [0, 1] } else { [1, 0] };
        axes.into_iter().try_fold(self.clone(), |cells, axis| {
            cells.wrapped_along(axis, [left, top][axis], laps[axis], budget)
        })
    }

    /// Lays the far half of the laps that the cells span over the near half, until one lap is left.
    fn wrapped_along(mut self, axis: usize, start: i64, lap: [i64; 2], budget: &mut Budget) -> Result<Self> {
        let back = |cells: Self, laps: &Int| cells.translated(&(laps * -lap[0]), &(laps * -lap[1]));
        while let Some(mut near) = self.bounds() {
            let (first, length) =
                if axis == 0 { (&near.x, &mut near.width) } else { (&near.y, &mut near.height) };
            let lap_of = |cell: &Int| Some((cell - start).div_mod(&lap[axis].into())?.0);
            let Some((first_lap, last_lap)) = lap_of(first).zip(lap_of(&(first + &*length - 1))) else {
                break;
            };
            if first_lap == last_lap {
                return Ok(back(self, &first_lap));
            }
            let half = (last_lap - &first_lap + 2) >> 1;
            *length = (first_lap + &half) * lap[axis] + start - first;
            let near = self.cropped(&near, budget)?;
            let far = self.combine(&near, Operation::Difference, budget)?;
            self = near.combine(&back(far, &half), Operation::Union, budget)?;
        }
        Ok(self)
    }

    /// What the repeating plane holds in `area`, which reaches no more than a lap beyond the grid.
    pub fn unrolled(&self, grid: Grid, area: &Rect, budget: &mut Budget) -> Result<Self> {
        let Some([across, down]) = grid.laps() else { return Ok(self.clone()) };
        // A shift can bring a second lap into view.
        let counts = |side: u32| if side == 0 { 0..=0 } else { -2..=2 };
        let mut laps = counts(grid.width).flat_map(|i| counts(grid.height).map(move |j| (i, j)));
        laps.try_fold(self.clone(), |plane, (i, j)| {
            let [dx, dy] = [0, 1].map(|axis| Int::from(i * across[axis] + j * down[axis]));
            let copy = self.clone().translated(&dx, &dy).cropped(area, budget)?;
            plane.combine(&copy, Operation::Union, budget)
        })
    }
}
