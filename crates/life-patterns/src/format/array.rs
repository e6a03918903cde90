//! Writing the formats that have a number for every cell: CSV and PBM.

use std::io::Write;

use life_model::error::Result;
use life_model::rect::Rect;

use crate::pattern::Pattern;

/// Netpbm's limit on the length of a line in a plain file is 70.
const PBM_CELLS_PER_LINE: u64 = 35;

/// The cells that are written: [`Pattern::array_area`], or enough dead ones to be recognised.
pub(super) fn frame(pattern: &Pattern) -> Rect {
    pattern.array_area().unwrap_or_else(|| Rect::new(0, 0, 3, 3))
}

/// Whether the matrix could pass for a list of numbers or coordinates.
pub(super) fn is_ambiguous(pattern: &Pattern) -> bool {
    let Rect { width, height, .. } = frame(pattern);
    width == 1
        || width == 2 && (height == 1 || pattern.highest_state() > 1 || pattern.rule().grid().is_finite())
}

pub(super) fn write_csv(pattern: &Pattern, out: &mut impl Write) -> Result<()> {
    write_states(pattern, b',', u64::MAX, out)
}

pub(super) fn write_pbm(pattern: &Pattern, out: &mut impl Write) -> Result<()> {
    let Rect { width, height, .. } = frame(pattern);
    writeln!(out, "P1\n{width} {height}")?;
    write_states(pattern, b' ', PBM_CELLS_PER_LINE, out)
}

fn write_states(pattern: &Pattern, separator: u8, cells_per_line: u64, out: &mut impl Write) -> Result<()> {
    let frame = frame(pattern);
    let [width, height] =
        [&frame.width, &frame.height].map(|side| side.to_u64().expect("the size of the output was checked"));
    let mut live =
        pattern.cells.state_bands(&frame.x, &frame.y)?.flat_map(|band| band.into_states()).peekable();
    let numbers = Vec::from_iter((0..=u8::MAX).map(|state| state.to_string()));
    for y in 0..height {
        for x in 0..width {
            let cell = live.next_if(|cell| (cell.0, cell.1) == (x.into(), y.into()));
            let ends_line = x + 1 == width || (x + 1) % cells_per_line == 0;
            out.write_all(numbers[cell.map_or(0, |cell| usize::from(cell.2))].as_bytes())?;
            out.write_all(&[if ends_line { b'\n' } else { separator }])?;
        }
    }
    Ok(())
}
