//! Which part of the plane a picture shows, and how large.

use life_core::{Int, Pattern, Rect, Rule, Viewport};

use super::theme::{BACKGROUND, FAINTEST};
use crate::cli::{Failure, Outcome};

/// The longest side of a picture, in pixels. Many viewers give up beyond it.
const MAX_SIDE: u64 = 16_384;
/// Holds a pattern 1024 cells a side, with its margin, at a pixel a cell.
const DEFAULT_SIZE: (u64, u64) = (1080, 1080);
/// Cells are no larger than this unless a size is asked for.
const DEFAULT_CELL_PIXELS: u64 = 24;
/// Cells this large get grid lines unless told otherwise.
const RULED_CELL_PIXELS: u64 = 6;

/// The user's wishes. `None` leaves the choice to the camera.
pub struct Framing {
    /// The largest picture, in pixels.
    pub size: Option<(u64, u64)>,
    pub cell_pixels: Option<u64>,
    pub grid_lines: Option<bool>,
    /// Whether to leave empty space around the area.
    pub margin: bool,
}

pub struct Camera {
    /// The viewport's "pixels" are the picture's tiles.
    view: Viewport,
    /// The side of a tile.
    pub tile_pixels: usize,
    /// Whether the last row and column of each tile's pixels are a line.
    pub grid_lines: bool,
    /// The density, from 1 to 255, that gets the full colour of life.
    brightest: u8,
}

/// What to show of a pattern whose cells lie within `bounds`, and whether that needs a margin. A finite
/// grid is shown whole, unless the cells would be lost in it.
pub fn subject(rule: &Rule, bounds: Option<Rect>) -> (Rect, bool) {
    let bounds = bounds.unwrap_or_else(|| Rect::new(-4, -4, 8, 8));
    let suits = |side: u64, used: &Int| side <= 512 || Int::from(side) <= used * 4;
    match rule.grid_size() {
        (Some(width), Some(height)) if suits(width, &bounds.width) && suits(height, &bounds.height) => {
            (Rect::new(-Int::from(width / 2), -Int::from(height / 2), width, height), false)
        }
        _ => (bounds, true),
    }
}

impl Camera {
    pub fn new(area: &Rect, framing: &Framing) -> Outcome<Self> {
        let (most_width, most_height) = match (framing.size, framing.cell_pixels) {
            (Some(size), _) => size,
            (None, Some(pixels)) => (MAX_SIDE / pixels, MAX_SIDE / pixels),
            (None, None) => DEFAULT_SIZE,
        };
        if most_width.max(most_height) > MAX_SIDE {
            return Err(Failure::usage(format_args!("a picture's side is limited to {MAX_SIDE} pixels")));
        }
        let margin = framing.margin && most_width.min(most_height) >= 16;
        let fitting = |scale| {
            viewport(area, scale, margin)
                .filter(|view| u64::from(view.width) <= most_width && u64::from(view.height) <= most_height)
        };
        let view = if framing.cell_pixels.is_some() {
            fitting(0).ok_or_else(|| too_large(area))?
        } else {
            let closest = area.width.bits().max(area.height.bits()).saturating_sub(16) as u32;
            (closest..).find_map(fitting).expect("one tile with its margin fits")
        };
        let largest = (most_width / u64::from(view.width)).min(most_height / u64::from(view.height));
        let tile_pixels = match (framing.cell_pixels, framing.size) {
            (Some(pixels), _) => pixels,
            (None, Some(_)) => largest,
            (None, None) => largest.min(DEFAULT_CELL_PIXELS),
        };
        let ruled = framing.grid_lines.unwrap_or(tile_pixels >= RULED_CELL_PIXELS);
        let grid_lines = ruled && view.scale == 0 && tile_pixels > 1;
        Ok(Self { view, tile_pixels: tile_pixels as usize, grid_lines, brightest: u8::MAX })
    }

    /// Spreads the shades over the densities in `pattern`, since most patterns are far from solid.
    pub fn expose_for(&mut self, pattern: &Pattern) {
        if self.view.scale > 0 {
            self.brightest =
                pattern.draw(&self.view).into_iter().max().filter(|&most| most > 0).unwrap_or(u8::MAX);
        }
    }

    /// The columns and rows of tiles.
    pub fn tiles(&self) -> (usize, usize) {
        (self.view.width.into(), self.view.height.into())
    }

    /// The picture's width and height.
    pub fn pixels(&self) -> (usize, usize) {
        (self.tiles().0 * self.tile_pixels, self.tiles().1 * self.tile_pixels)
    }

    /// Each tile is a square of 2^`scale` cells a side.
    pub fn scale(&self) -> u32 {
        self.view.scale
    }

    /// Each tile's index in the palette, row by row.
    pub fn shoot(&self, pattern: &Pattern) -> Vec<u8> {
        let colours: [u8; 256] = std::array::from_fn(|density| {
            // The eye tells faint shades apart better than bright ones.
            let brightness = (density as f32 / f32::from(self.brightest)).min(1.0).sqrt();
            let shade = FAINTEST + (brightness * f32::from(u8::MAX - FAINTEST)) as u8;
            if density == 0 { BACKGROUND } else { shade }
        });
        let mut tiles = pattern.draw(&self.view);
        tiles.iter_mut().for_each(|tile| *tile = colours[usize::from(*tile)]);
        tiles
    }
}

/// The tiles of 2^`scale` cells that cover `area`, if there are few enough to draw.
fn viewport(area: &Rect, scale: u32, margin: bool) -> Option<Viewport> {
    let tiles = |cells: &Int| u16::try_from((((cells - 1) >> scale) + 1).to_u64()?).ok();
    let (width, height) = (tiles(&area.width)?, tiles(&area.height)?);
    let border = if margin { (width.max(height) / 50).max(2) } else { 0 };
    let start = |first: &Int| first - (Int::from(u32::from(border)) << scale);
    let (width, height) = (width.checked_add(2 * border)?, height.checked_add(2 * border)?);
    Some(Viewport::new(start(&area.x), start(&area.y), width, height, scale))
}

fn too_large(area: &Rect) -> Failure {
    let Rect { width, height, .. } = area;
    Failure::new(format_args!(
        "at this cell size, {width}x{height} cells pass the limit of {MAX_SIDE} pixels a side"
    ))
    .with_hint("leave out --cell-size to shade by density, or pick a --region")
}
