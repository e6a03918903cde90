//! Which part of the plane a picture shows, and how large.

use std::ops::Range;

use life_core::{Int, Pattern, Rect, Rule, Viewport};

use crate::error::{Error, MAX_SIDE, Result};
use crate::palette::Palette;

/// Holds a pattern 1024 cells a side, with its margin, at a pixel a cell.
const DEFAULT_SIZE: (u64, u64) = (1080, 1080);
/// Cells are no larger than this unless a size is asked for.
const DEFAULT_CELL_PIXELS: u64 = 24;
/// Cells this large get grid lines unless told otherwise.
const RULED_CELL_PIXELS: u64 = 6;
/// The tiles that are drawn at once. As SVG's runs they may take twelve bytes each.
const BAND_TILES: usize = 1 << 19;

/// Gives the index in a palette of each tile in some rows, row by row.
pub(crate) type Tiles<'a> = &'a dyn Fn(Range<usize>) -> Vec<u8>;

/// The user's wishes. `None` leaves the choice to the [`Projection`].
#[derive(Clone, Debug, Default)]
pub struct Framing {
    /// The cells to show.
    pub region: Option<Rect>,
    /// The largest picture, in pixels.
    pub size: Option<(u64, u64)>,
    /// The side of a cell.
    pub cell_pixels: Option<u64>,
    /// Whether to draw lines between the cells.
    pub grid_lines: Option<bool>,
}

/// Which part of the plane a picture shows, and how large.
#[derive(Clone, Debug)]
pub struct Projection {
    /// The viewport's "pixels" are the picture's tiles.
    view: Viewport,
    /// The side of a tile.
    pub(crate) tile_pixels: usize,
    /// Whether the last row and column of each tile's pixels are a line.
    pub(crate) grid_lines: bool,
    /// The density, from 1 to 255, that gets the full colour of life.
    brightest: u8,
}

/// What to show of a pattern whose cells lie within `bounds`, and whether that needs a margin. A finite
/// grid is shown whole, unless the cells would be lost in it.
fn subject(rule: &Rule, bounds: Option<Rect>) -> (Rect, bool) {
    let bounds = bounds.unwrap_or_else(|| Rect::new(-4, -4, 8, 8));
    let suits = |side: u64, used: &Int| side <= 512 || Int::from(side) <= used * 4;
    match rule.grid_size() {
        (Some(width), Some(height)) if suits(width, &bounds.width) && suits(height, &bounds.height) => {
            (Rect::new(-Int::from(width / 2), -Int::from(height / 2), width, height), false)
        }
        _ => (bounds, true),
    }
}

impl Projection {
    /// Fits `bounds`, which hold the cells of every frame, and suits the shades to the `first` frame.
    pub fn new(first: &Pattern, bounds: Option<Rect>, framing: &Framing) -> Result<Self> {
        let (area, margin) =
            framing.region.clone().map_or_else(|| subject(first.rule(), bounds), |region| (region, false));
        let mut projection = Self::fitted(&area, margin, framing)?;
        projection.spread_shades(first);
        Ok(projection)
    }

    pub(crate) fn of_view(view: Viewport, tile_pixels: usize, grid_lines: bool) -> Self {
        Self { view, tile_pixels, grid_lines, brightest: u8::MAX }
    }

    fn fitted(area: &Rect, margin: bool, framing: &Framing) -> Result<Self> {
        let has_no_pixels = framing.cell_pixels == Some(0) || matches!(framing.size, Some((0, _) | (_, 0)));
        if has_no_pixels || area.width <= Int::ZERO || area.height <= Int::ZERO {
            return Err(Error::Empty);
        }
        let (most_width, most_height) = match (framing.size, framing.cell_pixels) {
            (Some(size), _) => size,
            (None, Some(pixels)) => (MAX_SIDE / pixels, MAX_SIDE / pixels),
            (None, None) => DEFAULT_SIZE,
        };
        if most_width.max(most_height) > MAX_SIDE {
            return Err(Error::SideTooLong);
        }
        let margin = margin && most_width.min(most_height) >= 16;
        let fitting = |scale| {
            viewport(area, scale, margin)
                .filter(|view| u64::from(view.width) <= most_width && u64::from(view.height) <= most_height)
        };
        let view = if framing.cell_pixels.is_some() {
            fitting(0).ok_or_else(|| Error::AreaTooLarge(area.clone().into()))?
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
        if tile_pixels > largest {
            return Err(Error::AreaTooLarge(area.clone().into()));
        }
        let ruled = framing.grid_lines.unwrap_or(tile_pixels >= RULED_CELL_PIXELS);
        let grid_lines = ruled && view.scale == 0 && tile_pixels > 1;
        Ok(Self { view, tile_pixels: tile_pixels as usize, grid_lines, brightest: u8::MAX })
    }

    /// Spreads the shades over the densities in `pattern`, since most patterns are far from solid.
    fn spread_shades(&mut self, pattern: &Pattern) {
        if self.view.scale > 0 {
            let densest =
                self.bands().filter_map(|rows| self.densities(pattern, rows).into_iter().max()).max();
            self.brightest = densest.filter(|&most| most > 0).unwrap_or(u8::MAX);
        }
    }

    /// The columns and rows of tiles.
    pub(crate) fn tiles(&self) -> (usize, usize) {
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

    /// The rows of tiles, a few at a time from the top, so that a picture of any size takes little memory.
    pub(crate) fn bands(&self) -> impl Iterator<Item = Range<usize>> + use<> {
        let (columns, rows) = self.tiles();
        let height = BAND_TILES / columns;
        (0..rows).step_by(height).map(move |top| top..rows.min(top + height))
    }

    fn band(&self, rows: Range<usize>) -> Viewport {
        let mut band = self.view.clone();
        band.y = &band.y + (Int::from(rows.start as u64) << band.scale);
        band.height = rows.len() as u16;
        band
    }

    fn densities(&self, pattern: &Pattern, rows: Range<usize>) -> Vec<u8> {
        pattern.draw(&self.band(rows))
    }

    /// The index in `palette` of each tile in `rows`, row by row.
    pub(crate) fn colours(&self, pattern: &Pattern, palette: &Palette, rows: Range<usize>) -> Vec<u8> {
        let shades: [u8; 256] = std::array::from_fn(|density| {
            // The eye tells faint shades apart better than bright ones.
            let brightness = (density as f32 / f32::from(self.brightest)).min(1.0).sqrt();
            (brightness * f32::from(palette.shades - 1)) as u8
        });
        let colour =
            |density: u8, state: u8| palette.faintest[usize::from(state)] + shades[usize::from(density)];
        let mut tiles = self.densities(pattern, rows.clone());
        if pattern.rule().states() == 2 {
            tiles.iter_mut().for_each(|tile| *tile = colour(*tile, (*tile).min(1)));
        } else {
            let states = pattern.draw_states(&self.band(rows));
            tiles.iter_mut().zip(states).for_each(|(tile, state)| *tile = colour(*tile, state));
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_join_up_to_the_whole_view() {
        let soup = life_core::soups::Soup::new(3001, 2999).pattern().unwrap().translated(7, -3);
        for side in [1000, 1600, 3200] {
            let framing = Framing { size: Some((side, side)), ..Default::default() };
            let projection = Projection::new(&soup, soup.bounds(), &framing).unwrap();
            let bands = Vec::from_iter(projection.bands().map(|rows| projection.densities(&soup, rows)));
            assert!(bands.len() > 1 && bands.concat() == soup.draw(&projection.view), "{side}");
        }
    }

    #[test]
    fn a_framing_that_no_picture_can_meet_is_an_error() {
        let glider: Pattern = "bo$2bo$3o!".parse().unwrap();
        let refusal = |framing| Projection::new(&glider, glider.bounds(), &framing).unwrap_err();
        assert!(matches!(refusal(Framing { size: Some((0, 9)), ..Default::default() }), Error::Empty));
        assert!(matches!(refusal(Framing { cell_pixels: Some(0), ..Default::default() }), Error::Empty));
        let region = Some(Rect::new(0, 0, 5, 0));
        assert!(matches!(refusal(Framing { region, ..Default::default() }), Error::Empty));
        let both = Framing { size: Some((50, 50)), cell_pixels: Some(40), ..Default::default() };
        assert!(matches!(refusal(both), Error::AreaTooLarge(_)));
    }
}
