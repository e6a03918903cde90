//! Turns cells into shaded pixels, in time that follows the pixels and not the pattern.

use rustc_hash::FxHashMap;

use super::cells::Cells;
use super::quad::{Block, LEAF_LEVEL, MAX_LEVEL, Quad};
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
        let (width, height, scale) =
            (i64::from(view.width), i64::from(view.height), view.scale.min(2 * MAX_LEVEL));
        let pixels = vec![0; (width * height) as usize];
        let mut canvas = Canvas { pixels, width, height, scale, shaded: FxHashMap::default() };
        if scale >= self.level {
            let pixel = |corner: &Int, start: &Int| {
                ((corner - start + Int::power_of_two(self.level - 1)) >> scale).to_i64()
            };
            if let (Some(x), Some(y)) = (pixel(&self.x, &view.x), pixel(&self.y, &view.y)) {
                canvas.plot(x, y, shade(&self.root, 0.25f32.powi((scale - self.level) as i32)));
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
            {
                canvas.paint(self.square(&column, &row, scale + depth), depth, x, y);
            }
        }
        canvas.pixels
    }
}

struct Canvas {
    pixels: Vec<u8>,
    width: i64,
    height: i64,
    scale: u32,
    /// The pixels of shared leaves.
    shaded: FxHashMap<usize, Vec<u8>>,
}

impl Canvas {
    fn plot(&mut self, x: i64, y: i64, shade: u8) {
        if (0..self.width).contains(&x) && (0..self.height).contains(&y) {
            self.pixels[(y * self.width + x) as usize] = shade;
        }
    }

    /// Paints a square of 2^`depth` pixels a side from the pixel (`x`, `y`).
    fn paint(&mut self, quad: &Quad, depth: u32, x: i64, y: i64) {
        let side = 1 << depth;
        if quad.is_empty() || x >= self.width || y >= self.height || x + side <= 0 || y + side <= 0 {
            return;
        }
        if depth == 0 {
            self.plot(x, y, shade(quad, 1.0));
        } else if self.scale + depth > LEAF_LEVEL {
            for (index, child) in (0..).zip(quad.children()) {
                self.paint(child, depth - 1, x + index % 2 * side / 2, y + index / 2 * side / 2);
            }
        } else {
            let shades =
                self.shaded.remove(&quad.address()).unwrap_or_else(|| shade_block(quad.rows(), self.scale));
            let (from, to) = ((-x).max(0), side.min(self.width - x));
            for row in (-y).max(0)..side.min(self.height - y) {
                let source = &shades[(row * side + from) as usize..(row * side + to) as usize];
                self.pixels[((y + row) * self.width + x + from) as usize..][..source.len()]
                    .copy_from_slice(source);
            }
            if quad.is_shared() {
                self.shaded.insert(quad.address(), shades);
            }
        }
    }
}

/// The shade of a pixel of which `quad` covers the given share.
fn shade(quad: &Quad, share: f32) -> u8 {
    ((quad.density() * share * 255.0).ceil() as u8).max(u8::from(!quad.is_empty()))
}

fn shade_block(rows: &Block, scale: u32) -> Vec<u8> {
    let at_scale = [shade_at::<0>, shade_at::<1>, shade_at::<2>, shade_at::<3>, shade_at::<4>, shade_at::<5>];
    at_scale[scale as usize](rows)
}

/// Counts the cells of a whole row of pixels at once, each in its own field of a word.
fn shade_at<const SCALE: u32>(rows: &Block) -> Vec<u8> {
    let (cells, side) = (1usize << SCALE, 64usize >> SCALE);
    // Every other field of 2^`level` bits.
    let alternate = |level: u32| u64::MAX / ((1 << (1 << level)) + 1);
    let add_pairs = |word: u64, level| (word & alternate(level)) + (word >> (1 << level) & alternate(level));
    let mut shades = vec![0; side * side];
    for (rows, shades) in rows.chunks_exact(cells).zip(shades.chunks_exact_mut(side)) {
        if rows.iter().all(|&row| row == 0) {
            continue;
        }
        // Even and odd pixels are summed apart, which leaves each sum room to grow.
        let mut sums = [0, 0];
        for counts in rows.iter().map(|&row| (0..SCALE).fold(row, add_pairs)) {
            sums = [sums[0] + (counts & alternate(SCALE)), sums[1] + (counts >> cells & alternate(SCALE))];
        }
        for pair in shades.chunks_exact_mut(2) {
            for (shade, sum) in pair.iter_mut().zip(&mut sums) {
                *shade = ((*sum & u64::MAX >> (64 - 2 * cells)) * 255).div_ceil(1 << (2 * SCALE)) as u8;
                *sum = sum.unbounded_shr(2 << SCALE);
            }
        }
    }
    shades
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::pattern::Pattern;
    use crate::soup::Soup;

    #[test]
    fn a_pixel_shows_the_share_of_its_cells_that_live() {
        for (density, scale) in
            [0.002, 0.4, 1.0].into_iter().flat_map(|d| (0..8).map(move |scale| (d, scale)))
        {
            let soup = Soup::new(256, 256).with_density(density).pattern().unwrap();
            // The view starts inside the soup on one axis, and outside it on the other.
            let (x, y, width, height) = (-128 + (1i64 << scale), -128 - (2i64 << scale), 300, 37);
            let mut counts = vec![0u32; 300 * 37];
            for (column, row) in
                soup.live_cells().unwrap().map(|cell| ((cell.0 - x) >> scale, (cell.1 - y) >> scale))
            {
                if (0..width).contains(&column) && (0..height).contains(&row) {
                    counts[(row * width + column) as usize] += 1;
                }
            }
            let expected = counts.iter().map(|count| (count * 255).div_ceil(1 << (2 * scale)) as u8);
            let drawn = soup.draw(&Viewport::new(x, y, width as u16, height as u16, scale));
            assert!(drawn.into_iter().eq(expected), "density {density}, scale {scale}");
        }
    }

    #[test]
    fn a_lone_cell_shows_at_any_scale_and_distance() {
        let far = Int::power_of_two(200);
        let pattern = Pattern::from_cells([(0, 0)]).unwrap().with_cell(&far, -&far, true).unwrap();
        for scale in [0, 3, 60, 190] {
            let pixel = Int::power_of_two(scale);
            let drawn = pattern.draw(&Viewport::new(&far - &pixel * 4, -&far - &pixel * 4, 8, 8, scale));
            assert_eq!(drawn.iter().filter(|&&shade| shade > 0).count(), 1, "scale {scale}");
        }
    }
}
