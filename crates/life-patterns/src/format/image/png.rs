//! PNG images in two colours, of any colour type and depth, or indexed by state.

use std::io::{Cursor, Read};

use life_model::cells::Cells;
use life_model::error::{Error, Result};
use life_model::memory::Budget;
use png::{BitDepth, ColorType, Decoder, DecodingError, InterlaceInfo, Limits, Transformations};

use super::bitmap::{Bitmap, Colour};
use crate::format::draft::{Draft, Placement};
use crate::format::input::stream::{Stream, unwrapped};
use crate::format::pen::Pen;
use crate::format::warning::Warning;

pub(in crate::format) const SIGNATURE: &[u8] = b"\x89PNG";

const MAX_PIXELS: u64 = 1 << 32;
/// The decoder holds a few rows of up to 8 bytes a pixel.
const ROW_BYTES_PER_PIXEL: u64 = 64;

pub(in crate::format) fn read(input: &mut Stream, draft: &mut Draft) -> Result<(Cells, Placement)> {
    let mut budget = draft.budget;
    let file = whole_file(input, &mut budget, draft)?;
    decode(&file, budget, draft)
}

/// The decoder wants a source that it can seek in.
fn whole_file(mut input: impl Read, budget: &mut Budget, draft: &Draft) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    loop {
        draft.check_cancelled()?;
        match input.by_ref().take(1 << 16).read_to_end(&mut file).map_err(unwrapped)? {
            0 => return Ok(file),
            // Twice, because the list doubles as it grows.
            count => budget.charge(2 * count as u64, "the image")?,
        }
    }
}

fn decode(file: &[u8], mut budget: Budget, draft: &mut Draft) -> Result<(Cells, Placement)> {
    let limit = budget;
    let damaged = |error| match error {
        DecodingError::LimitsExceeded => limit.exceeded("the image"),
        DecodingError::IoError(_) => Error::invalid("the PNG image is cut short"),
        error => Error::invalid(format!(
            "the PNG image is damaged ({})",
            error.to_string().replace(char::is_control, " ")
        )),
    };
    let bytes = budget.left().try_into().unwrap_or(usize::MAX);
    let mut decoder = Decoder::new_with_limits(Cursor::new(file), Limits { bytes });
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let ((width, height), has_states) =
        (header.size(), header.color_type == ColorType::Indexed && draft.rule.states() > 2);
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(Error::too_large(format!(
            "the image is {width}x{height}, over the limit of 2^32 pixels"
        )));
    }
    budget.charge(ROW_BYTES_PER_PIXEL * u64::from(width), "the image")?;
    decoder.set_transformations(if has_states { Transformations::IDENTITY } else { Transformations::EXPAND });
    let bitmap = (!has_states).then(|| Bitmap::new(width, height, &mut budget)).transpose()?;

    let mut reader = decoder.read_info().map_err(damaged)?;
    if reader.info().animation_control.is_some_and(|animation| animation.num_frames > 1) {
        draft.warn(Warning::Animation);
        draft.lose("its other pictures");
    }
    let (kind, depth) = reader.output_color_type();
    let Some(mut bitmap) = bitmap else {
        let bytes = reader.output_buffer_size().ok_or_else(|| limit.exceeded("the image"))?;
        budget.charge(bytes as u64, "the image")?;
        let mut pixels = vec![0; bytes];
        let stride = reader.next_frame(&mut pixels).map_err(damaged)?.line_size;
        let cells = indices(pixels.chunks(stride), width as usize, depth as usize, budget, draft)?;
        return Ok((cells, Placement::Picture(width.into(), height.into())));
    };
    let sample_bytes = if depth == BitDepth::Sixteen { 2 } else { 1 };
    let mut y = 0;
    while let Some(row) = reader.next_interlaced_row().map_err(damaged)? {
        draft.check_cancelled()?;
        let pixels = row.data().chunks_exact(kind.samples() * sample_bytes);
        let bits = bitmap.classify(pixels.map(|pixel| colour(pixel, kind, sample_bytes)))?;
        match row.interlace() {
            InterlaceInfo::Null(_) => bitmap.bits[y * bitmap.stride..][..bits.len()].copy_from_slice(&bits),
            InterlaceInfo::Adam7(pass) => {
                png::expand_interlaced_row(&mut bitmap.bits, bitmap.stride, &bits, pass, 1)
            }
        }
        y += 1;
    }
    reader.finish().map_err(damaged)?;
    bitmap.cells(budget, draft)
}

/// Rows of `width` states, of so many `bits` each.
fn indices<'a>(
    rows: impl Iterator<Item = &'a [u8]>,
    width: usize,
    bits: usize,
    budget: Budget,
    draft: &mut Draft,
) -> Result<Cells> {
    let mut pen = Pen::new(budget);
    for row in rows {
        draft.check_cancelled()?;
        for place in (0..width * bits).step_by(bits) {
            let state = row[place / 8] << (place % 8) >> (8 - bits);
            pen.draw_state(draft.cell(state.into())?, 1)?;
        }
        pen.go_down(1)?;
    }
    pen.finish()
}

fn colour(pixel: &[u8], kind: ColorType, sample_bytes: usize) -> Colour {
    let sample = |index: usize| {
        u16::from_be_bytes([pixel[index * sample_bytes], pixel[(index + 1) * sample_bytes - 1]])
    };
    match kind {
        ColorType::Grayscale | ColorType::Indexed => Colour::new([sample(0); 3], u16::MAX),
        ColorType::GrayscaleAlpha => Colour::new([sample(0); 3], sample(1)),
        ColorType::Rgb => Colour::new([0, 1, 2].map(sample), u16::MAX),
        ColorType::Rgba => Colour::new([0, 1, 2].map(sample), sample(3)),
    }
}
