//! An image in two colours, and which of them is alive.

use std::fmt;

use life_model::cells::Cells;
use life_model::error::{Error, ReadOption, Result};
use life_model::memory::Budget;
use num_integer::gcd;

use crate::format::draft::{Draft, Placement};
use crate::format::kind::Format;
use crate::format::pen::Pen;

/// Pixels that come only in squares this large were probably drawn several to a cell. Blocks are 2.
const MIN_SUSPECT_SCALE: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Colour {
    rgb: [u16; 3],
    alpha: u16,
}

impl Colour {
    /// All that is fully transparent is one colour.
    pub fn new(rgb: [u16; 3], alpha: u16) -> Self {
        Self { rgb: if alpha == 0 { [0; 3] } else { rgb }, alpha }
    }

    /// From 0 to 1, as it looks on white.
    fn darkness(self) -> f64 {
        let [red, green, blue, alpha] =
            [self.rgb[0], self.rgb[1], self.rgb[2], self.alpha].map(|sample| f64::from(sample) / 65535.0);
        (1.0 - 0.299 * red - 0.587 * green - 0.114 * blue) * alpha
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.rgb.map(|sample| sample >> 8) {
            _ if self.alpha == 0 => f.write_str("transparent"),
            [0, 0, 0] => f.write_str("black"),
            [255, 255, 255] => f.write_str("white"),
            [red, green, blue] => write!(f, "#{red:02x}{green:02x}{blue:02x}"),
        }
    }
}

pub(super) struct Bitmap {
    width: usize,
    height: usize,
    /// A bit for each pixel, from a byte's highest: its place in `colours`.
    pub bits: Vec<u8>,
    /// The bytes in a row.
    pub stride: usize,
    colours: Vec<Colour>,
}

impl Bitmap {
    pub fn new(width: u32, height: u32, budget: &mut Budget) -> Result<Self> {
        budget.charge(u64::from(width.div_ceil(8)) * u64::from(height), "the image")?;
        let (width, height, stride) = (width as usize, height as usize, width.div_ceil(8) as usize);
        Ok(Self { width, height, bits: vec![0; stride * height], stride, colours: Vec::new() })
    }

    /// The bits for a row of pixels.
    pub fn classify(&mut self, pixels: impl ExactSizeIterator<Item = Colour>) -> Result<Vec<u8>> {
        let mut bits = vec![0; pixels.len().div_ceil(8)];
        for (x, colour) in pixels.enumerate() {
            let place = self.colours.iter().position(|&known| known == colour).unwrap_or_else(|| {
                self.colours.push(colour);
                self.colours.len() - 1
            });
            if let [first, second, third] = self.colours[..] {
                return Err(Error::unsupported(format!(
                    "the image has more than two colours ({first}, {second} and {third}); a pattern has one pixel \
                     for each cell, with no grid lines or smoothing, and more states need an indexed image and a "
                )).naming(ReadOption::Rule, " that has them"));
            }
            bits[x / 8] |= (place as u8) << (7 - x % 8);
        }
        Ok(bits)
    }

    fn pixel(&self, x: usize, y: usize) -> usize {
        usize::from(self.bits[y * self.stride + x / 8] >> (7 - x % 8) & 1)
    }

    /// The colour that covers two thirds of the image, or else one that runs all round its edge.
    fn background(&self) -> Option<usize> {
        let (corner, right, bottom) = (self.pixel(0, 0), self.width - 1, self.height - 1);
        let has_margin = (0..self.width).all(|x| [self.pixel(x, 0), self.pixel(x, bottom)] == [corner; 2])
            && (0..self.height).all(|y| [self.pixel(0, y), self.pixel(right, y)] == [corner; 2]);
        let all = self.width as u64 * self.height as u64;
        let second: u64 = self.bits.iter().map(|byte| u64::from(byte.count_ones())).sum();
        [all - second, second].iter().position(|count| 3 * count >= 2 * all).or(has_margin.then_some(corner))
    }

    /// The live colour's place in `colours`, and a warning unless it is dark ink on a light background.
    fn live_colour(&self) -> (usize, Option<String>) {
        let said = |alive: &dyn fmt::Display, dead: &dyn fmt::Display| {
            Some(format!("{alive} pixels were read as alive, and {dead} ones as dead"))
        };
        let [first, second] = self.colours[..] else {
            let is_alive = self.colours[0].darkness() > 0.5;
            let state = if is_alive { "alive" } else { "dead" };
            return (
                usize::from(!is_alive),
                Some(format!("every pixel is {}, and was read as {state}", self.colours[0])),
            );
        };
        if let Some(clear) = self.colours.iter().position(|colour| colour.alpha == 0) {
            return (1 - clear, None);
        }
        let darker = usize::from(second.darkness() > first.darkness());
        match self.background() {
            Some(background) if background != darker => (darker, None),
            Some(_) => (1 - darker, said(&self.colours[1 - darker], &self.colours[darker])),
            None => (darker, said(&self.colours[darker], &self.colours[1 - darker])),
        }
    }

    pub fn cells(&self, budget: Budget, draft: &mut Draft) -> Result<(Cells, Placement)> {
        if self.colours.is_empty() {
            return Err(Error::invalid("the image has no pixels"));
        }
        let (alive, warning) = self.live_colour();
        warning.into_iter().for_each(|warning| draft.assume(0, warning));
        let mut pen = Pen::new(budget);
        // What divides every place where the colour changes.
        let mut scale = if self.colours.len() == 2 { gcd(self.width, self.height) } else { 1 };
        for y in 0..self.height {
            draft.check_cancelled()?;
            pen.move_to(0, y as i128)?;
            for x in 0..self.width {
                let pixel = self.pixel(x, y);
                pen.draw(pixel == alive, 1)?;
                if scale > 1 && x > 0 && pixel != self.pixel(x - 1, y) {
                    scale = gcd(scale, x);
                }
                if scale > 1 && y > 0 && pixel != self.pixel(x, y - 1) {
                    scale = gcd(scale, y);
                }
            }
        }
        if scale >= MIN_SUSPECT_SCALE {
            let cause = format!("the image is drawn in squares of {scale} pixels, so it may be enlarged");
            draft.doubt(draft.line, cause, Format::Png)?;
        }
        Ok((pen.finish()?, Placement::Picture(self.width as u64, self.height as u64)))
    }
}
