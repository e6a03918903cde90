//! PNG and GIF.

use std::io::Write;
use std::ops::Range;

use life_core::Pattern;

use crate::error::Result;
use crate::projection::Projection;
use crate::theme::{GRID_LINE, Theme};

/// Writes a picture of `pattern` as PNG.
pub fn write_png(sink: &mut dyn Write, projection: &Projection, theme: Theme, pattern: &Pattern) -> Result {
    let ((width, height), (columns, rows)) = (projection.pixels(), projection.tiles());
    let mut encoder = png::Encoder::new(sink, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(theme.palette().concat());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&enlarge(projection, &projection.colours(pattern), 0..columns, 0..rows))?;
    Ok(writer.finish()?)
}

/// A GIF that loops for ever.
pub struct GifWriter<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    projection: &'a Projection,
    /// In hundredths of a second.
    delay: u16,
    shown: Option<Vec<u8>>,
}

impl<'a> GifWriter<'a> {
    pub fn new(
        sink: &'a mut dyn Write,
        projection: &'a Projection,
        theme: Theme,
        frames_per_second: u8,
    ) -> Result<Self> {
        let (width, height) = projection.pixels();
        let palette = theme.palette().concat();
        let mut encoder = gif::Encoder::new(sink, width as u16, height as u16, &palette)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        let delay = (100.0 / f32::from(frames_per_second)).round() as u16;
        Ok(Self { encoder, projection, delay, shown: None })
    }

    /// Adds a frame. Only the rectangle that differs from the last frame is stored.
    pub fn add(&mut self, pattern: &Pattern) -> Result {
        let tiles = self.projection.colours(pattern);
        let (width, height) = self.projection.tiles();
        let (columns, rows) =
            self.shown.as_ref().map_or((0..width, 0..height), |shown| changes(shown, &tiles, width));
        let pixels = |tiles: usize| (tiles * self.projection.tile_pixels) as u16;
        let frame = gif::Frame {
            delay: self.delay,
            dispose: gif::DisposalMethod::Keep,
            left: pixels(columns.start),
            top: pixels(rows.start),
            width: pixels(columns.len()),
            height: pixels(rows.len()),
            buffer: enlarge(self.projection, &tiles, columns, rows).into(),
            ..gif::Frame::default()
        };
        self.shown = Some(tiles);
        Ok(self.encoder.write_frame(&frame)?)
    }

    pub fn finish(self) -> Result {
        Ok(self.encoder.into_inner().map(drop)?)
    }
}

/// The columns and rows in which tiles differ. A frame cannot be empty, so no change gives one tile.
fn changes(old: &[u8], new: &[u8], width: usize) -> (Range<usize>, Range<usize>) {
    let changed = (0..new.len()).filter(|&index| old[index] != new[index]);
    let boxes = changed.map(|index| (index % width..index % width + 1, index / width..index / width + 1));
    let join = |a: Range<usize>, b: Range<usize>| a.start.min(b.start)..a.end.max(b.end);
    boxes.reduce(|a, b| (join(a.0, b.0), join(a.1, b.1))).unwrap_or((0..1, 0..1))
}

/// The pixels of a rectangle of tiles, row by row.
fn enlarge(projection: &Projection, tiles: &[u8], columns: Range<usize>, rows: Range<usize>) -> Vec<u8> {
    let (side, line) = (projection.tile_pixels, usize::from(projection.grid_lines));
    let mut pixels = Vec::with_capacity(columns.len() * rows.len() * side * side);
    for row in rows {
        let start = pixels.len();
        for &colour in &tiles[row * projection.tiles().0..][columns.clone()] {
            pixels.resize(pixels.len() + side - line, colour);
            pixels.resize(pixels.len() + line, GRID_LINE);
        }
        let first = start..pixels.len();
        for _ in 1..side - line {
            pixels.extend_from_within(first.clone());
        }
        pixels.resize(pixels.len() + line * first.len(), GRID_LINE);
    }
    pixels
}
