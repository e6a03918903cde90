//! Pictures of what an editor shows, from the squares that it has shaded and in its own colours.

use std::io::Write;
use std::ops::Range;

use life_core::{Rule, Viewport};

use crate::error::Result;
use crate::ink::Rgb;
use crate::palette::{BACKGROUND, GRID_LINE, Palette};
use crate::projection::Projection;
use crate::raster::{GifWriter, write_png};
use crate::svg::write_svg;
use crate::theme::Theme;

/// The shade at which a state has its full colour.
const FULL_SHADE: f32 = 150.0;

/// A shade for each square of a viewport, row by row, and a state for each if the rule has colours of its own.
#[derive(Hash)]
pub struct Squares {
    /// 0 is empty.
    pub shades: Vec<u8>,
    /// There are none for a plain two-state rule.
    pub states: Vec<u8>,
}

/// The size and the colours of such a picture.
pub struct Screenshot {
    projection: Projection,
    palette: Palette,
}

impl Screenshot {
    /// Squares are `side` pixels, with any `line` between them. `shades` has the colour of each shade, but states have
    /// those that suit the `theme`.
    pub fn new(
        view: &Viewport,
        side: u32,
        line: Option<Rgb>,
        shades: &[Rgb],
        rule: &Rule,
        theme: Theme,
    ) -> Self {
        let mut palette = Palette::new(rule, Some(theme), line.is_some());
        let own = if theme.inks(rule).is_empty() { shades.len() } else { 1 };
        palette.colours.iter_mut().zip(shades).take(own).for_each(|(colour, shade)| *colour = *shade);
        if let Some(line) = line {
            (palette.line, palette.colours[usize::from(GRID_LINE)]) = (line, line);
        }
        Self { projection: Projection::of_view(view.clone(), side as usize, line.is_some()), palette }
    }

    /// Writes a PNG.
    pub fn write_png(&self, sink: &mut dyn Write, squares: &Squares) -> Result {
        write_png(sink, &self.projection, &self.palette, &|rows| self.tiles(squares, rows))
    }

    /// Writes an SVG.
    pub fn write_svg(&self, sink: &mut dyn Write, squares: &Squares) -> Result {
        write_svg(sink, &self.projection, &self.palette, &|rows| self.tiles(squares, rows))
    }

    /// Writes a GIF that loops for ever.
    pub fn write_gif(
        &self,
        sink: &mut dyn Write,
        frames_per_second: f32,
        frames: &mut dyn Iterator<Item = life_core::Result<Squares>>,
    ) -> Result {
        let mut gif = GifWriter::new(sink, &self.projection, &self.palette, frames_per_second)?;
        for squares in frames {
            let squares = squares?;
            gif.add(&|rows| self.tiles(&squares, rows))?;
        }
        gif.finish()
    }

    fn tiles(&self, Squares { shades, states }: &Squares, rows: Range<usize>) -> Vec<u8> {
        let (columns, palette) = (self.projection.tiles().0, &self.palette);
        let tile = |index: usize| match (shades[index], states.get(index)) {
            (0, _) => BACKGROUND,
            // The faintest shade gives its place to the lines.
            (shade, None) => shade.max(GRID_LINE + 1),
            (shade, Some(&state)) => {
                let brightness = (f32::from(shade) / FULL_SHADE).min(1.0).sqrt();
                palette.faintest[usize::from(state)] + (brightness * f32::from(palette.shades - 1)) as u8
            }
        };
        (rows.start * columns..rows.end * columns).map(tile).collect()
    }
}
