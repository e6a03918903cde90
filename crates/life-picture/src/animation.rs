//! Running a pattern for the frames of a GIF.

use std::io::Write;

use life_core::{Int, Pattern, Rect, Simulation};

use crate::error::{Error, Result};
use crate::palette::Palette;
use crate::projection::Projection;
use crate::raster::GifWriter;
use crate::theme::Theme;

/// The length of an animation that does not come back to its start sooner.
const DEFAULT_FRAMES: u16 = 120;

/// Which generations an animation shows, and how fast.
///
/// The caller starts each [`Simulation`], from the first frame's pattern, and so chooses its limits and can
/// watch or cancel it.
#[derive(Clone, Debug)]
pub struct Animation {
    /// With `None`, [`measure`](Self::measure) finds one whole period, or else there are 120.
    pub frames: Option<u16>,
    /// The generations from one frame to the next.
    pub step: Int,
    /// Viewers slow down a GIF that asks for more than 50.
    pub frames_per_second: u8,
}

impl Animation {
    /// The generations from the first frame to the last.
    pub fn span(&self) -> Int {
        &self.step * u32::from(self.frame_count() - 1)
    }

    /// Runs through the animation without drawing, to settle its length. Returns a box that holds every
    /// frame. `max_memory` is the simulation's limit.
    pub fn measure(
        &mut self,
        first: &Pattern,
        simulation: &mut Simulation,
        max_memory: u64,
    ) -> Result<Option<Rect>> {
        let (home, mut all) = (first.bounds(), first.bounds());
        let population = first.population();
        for frame in 1..self.frame_count() {
            simulation.advance(&self.step)?;
            let bounds = simulation.bounds();
            let may_repeat = self.frames.is_none() && bounds == home && simulation.population() == population;
            if may_repeat && has_cells_of(simulation, first, max_memory)? {
                self.frames = Some(frame);
                break;
            }
            all = all.into_iter().chain(bounds).reduce(|all, bounds| all.union(&bounds));
        }
        Ok(all)
    }

    /// What a GIF's frames leave of `max_memory`, for the simulation that [`write_gif`](Self::write_gif) runs.
    pub fn memory_left(projection: &Projection, max_memory: u64) -> Result<u64> {
        let (width, height) = projection.pixels();
        max_memory.checked_sub(GifWriter::memory(projection)).ok_or(Error::OutOfMemory(width, height))
    }

    /// Writes a GIF that loops for ever.
    pub fn write_gif(
        &self,
        sink: &mut dyn Write,
        projection: &Projection,
        theme: Option<Theme>,
        simulation: &mut Simulation,
    ) -> Result {
        let first = simulation.snapshot()?;
        let palette = Palette::new(first.rule(), theme, projection.grid_lines);
        let mut gif = GifWriter::new(sink, projection, palette, self.frames_per_second)?;
        gif.add(&first)?;
        drop(first);
        for _ in 1..self.frame_count() {
            simulation.advance(&self.step)?;
            gif.add(&simulation.snapshot()?)?;
        }
        gif.finish()
    }

    fn frame_count(&self) -> u16 {
        self.frames.unwrap_or(DEFAULT_FRAMES).max(1)
    }
}

fn has_cells_of(simulation: &mut Simulation, pattern: &Pattern, max_memory: u64) -> Result<bool> {
    let now = simulation.snapshot()?;
    let room = max_memory.saturating_sub(simulation.memory() + now.memory());
    Ok(now.with_max_memory(room).same_cells(pattern)?)
}
