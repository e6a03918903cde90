//! The moving picture on a page's first screen.

use anyhow::{Context, Result};
use life_core::library::named;
use life_core::{Pattern, Simulation, Viewport};

use crate::model::shades::{Ages, squares_of};

pub const SIZE: [u16; 2] = [64, 19];
/// Each with its top-left corner.
const CAST: [(&str, [i32; 2]); 2] = [("pulsar", [3, 3]), ("gosper-gun", [23, 2])];
/// That of both. Three of them fill the picture with gliders and trails.
const PERIOD: u32 = 30;

/// The shades of each frame of a loop, with ages.
pub fn frames() -> Result<Vec<u8>> {
    let mut scene = Pattern::default();
    for (name, [x, y]) in CAST {
        let pattern = named(name).context("it is not built in")?;
        let corner = pattern.bounds().context("it is empty")?;
        scene = scene.union(&pattern.translated(-corner.x + x, -corner.y + y))?;
    }
    let (mut simulation, view) = (Simulation::new(scene)?, Viewport::new(0, 0, SIZE[0], SIZE[1], 0));
    let (mut ages, mut frames) = (Ages::default(), Vec::new());
    for generation in 0..4 * PERIOD {
        let mut shades = squares_of(&simulation.snapshot()?, &view, false, false).shades;
        ages.paint(&mut shades, &view, &generation.into(), &1.into());
        frames.extend(shades.into_iter().filter(|_| generation >= 3 * PERIOD));
        simulation.advance(1)?;
    }
    Ok(frames)
}
