//! Turns cells into pixels, in time that follows the pixels and not the pattern.

mod brush;
mod shades;
mod states;

use rustc_hash::FxHashMap;

use self::brush::Brush;
use self::shades::Shades;
use self::states::States;
use super::quad::{LEAF_LEVEL, MAX_LEVEL};
use super::tree::Cells;
use crate::int::Int;

/// A rectangle of pixels laid over the plane.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Viewport {
    /// The leftmost column of cells.
    pub x: Int,
    /// The top row of cells.
    pub y: Int,
    /// The width in pixels.
    pub width: u16,
    /// The height in pixels.
    pub height: u16,
    /// Each pixel stands for a square of 2^`scale` cells a side.
    pub scale: u32,
}

impl Viewport {
    /// `width` by `height` pixels from the cell (`x`, `y`), each 2^`scale` cells a side.
    pub fn new(x: impl Into<Int>, y: impl Into<Int>, width: u16, height: u16, scale: u32) -> Self {
        Self { x: x.into(), y: y.into(), width, height, scale }
    }
}

impl Cells {
    pub fn draw(&self, view: &Viewport) -> Vec<u8> {
        self.paint(&self.root, Shades, view)
    }

    pub fn draw_states(&self, view: &Viewport) -> Vec<u8> {
        if self.planes.is_empty() {
            return self.draw(view).into_iter().map(|shade| shade.min(1)).collect();
        }
        self.paint(self.layers(), States::default(), view)
    }

    fn paint<'a, B: Brush<'a>>(&self, root: B::Square, brush: B, view: &Viewport) -> Vec<u8> {
        let (width, height, scale) =
            (i64::from(view.width), i64::from(view.height), view.scale.min(2 * MAX_LEVEL));
        let pixels = vec![0; (width * height) as usize];
        let mut canvas = Canvas { brush, pixels, width, height, scale, blocks: FxHashMap::default() };
        if scale >= self.level {
            let pixel = |corner: &Int, start: &Int| {
                ((corner - start + Int::power_of_two(self.level - 1)) >> scale).to_i64()
            };
            if let (Some(x), Some(y)) = (pixel(&self.x, &view.x), pixel(&self.y, &view.y))
                && (0..width).contains(&x)
                && (0..height).contains(&y)
            {
                canvas.plot(root, self.level, x, y);
            }
            return canvas.pixels;
        }
        // Each of the tree's pixel-sized squares goes to the pixel that holds its centre.
        let half_pixel = Int::power_of_two(scale) >> 1;
        let first = |start: &Int, corner: &Int| -((corner - start + &half_pixel) >> scale);
        let (left, top) = (first(&view.x, &self.x), first(&view.y, &self.y));
        // The view is under 2^16 pixels a side, so it meets at most four squares of this size.
        let depth = (self.level - scale).min(16);
        for (across, down) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let nearest = |first: &Int, step: u32| (first >> depth).max(Int::ZERO) + step;
            let (column, row) = (nearest(&left, across), nearest(&top, down));
            if let (Some(x), Some(y)) =
                (((&column << depth) - &left).to_i64(), ((&row << depth) - &top).to_i64())
                && !self.square(&column, &row, scale + depth).is_empty()
            {
                let index = |bit| usize::from(row.bit(bit)) * 2 + usize::from(column.bit(bit));
                let path = (0..self.level - scale - depth).rev().map(index);
                canvas.paint(path.fold(root, B::quarter), depth, x, y);
            }
        }
        canvas.pixels
    }
}

struct Canvas<'a, B: Brush<'a>> {
    brush: B,
    pixels: Vec<u8>,
    width: i64,
    height: i64,
    scale: u32,
    /// The pixels of shared leaves.
    blocks: FxHashMap<B::Key, Vec<u8>>,
}

impl<'a, B: Brush<'a>> Canvas<'a, B> {
    /// Paints a square of `level` that is no larger than a pixel.
    fn plot(&mut self, square: B::Square, level: u32, x: i64, y: i64) {
        self.pixels[(y * self.width + x) as usize] = self.brush.pixel(square, level, self.scale);
    }

    /// Paints a square of 2^`depth` pixels a side from the pixel (`x`, `y`).
    fn paint(&mut self, square: B::Square, depth: u32, x: i64, y: i64) {
        let (side, live) = (1 << depth, B::live(square));
        if live.is_empty() || x >= self.width || y >= self.height || x + side <= 0 || y + side <= 0 {
            return;
        }
        if depth == 0 {
            self.plot(square, self.scale, x, y);
        } else if self.scale + depth > LEAF_LEVEL {
            for index in 0..4 {
                let quarter = B::quarter(square, index as usize);
                self.paint(quarter, depth - 1, x + index % 2 * side / 2, y + index / 2 * side / 2);
            }
        } else {
            let block = self.blocks.remove(&B::key(square)).unwrap_or_else(|| B::block(square, self.scale));
            let (from, to) = ((-x).max(0), side.min(self.width - x));
            for row in (-y).max(0)..side.min(self.height - y) {
                let source = &block[(row * side + from) as usize..(row * side + to) as usize];
                self.pixels[((y + row) * self.width + x + from) as usize..][..source.len()]
                    .copy_from_slice(source);
            }
            if live.is_shared() {
                self.blocks.insert(B::key(square), block);
            }
        }
    }
}
