//! Two-state boards of one size, laid on each other in a [`Sheet`].

use std::ops::Range;

use crate::engine::kernel::{Kernel, Sheet};
use crate::engine::run::Run;
use crate::error::{Error, Result};
use crate::rule::Grid;

/// A row of this many bytes wastes little on its ends. Wider cells would only crowd the cache.
const ROW_BYTES: usize = 512;
/// The bytes to step between two looks at the monitor.
const STRETCH_BYTES: usize = 1 << 24;

pub(super) struct Stack {
    sheet: Sheet,
    /// The stored state of the cells outside a box, at even and at odd generations. A torus has none.
    outside: Option<[u8; 2]>,
    /// Two sheets, from the first aligned byte on.
    memory: Vec<u8>,
    /// Whether the generation is odd, and so the cells are in the second sheet.
    odd: bool,
}

impl Stack {
    /// The sheet for as many of `count` boards as are worth stepping together.
    pub fn sheet(grid: Grid, count: usize) -> Sheet {
        let (width, height) = (grid.width as usize, grid.height as usize);
        let wanted = ROW_BYTES.div_ceil(width).next_power_of_two().min(Sheet::ALIGNMENT);
        Sheet { width, height, cell_bytes: wanted.min(count.div_ceil(8)) }
    }

    pub fn bytes(sheet: Sheet) -> u64 {
        (sheet.bytes() as u64).saturating_mul(2).saturating_add(Sheet::ALIGNMENT as u64)
    }

    /// Board n goes in bit n mod 8 of byte n / 8 of each cell.
    pub fn new(sheet: Sheet, outside: Option<[u8; 2]>, boards: &[u8]) -> Result<Self> {
        let memory =
            usize::try_from(Self::bytes(sheet)).ok().and_then(|bytes| bytemuck::try_zeroed_vec(bytes).ok());
        let memory = memory.ok_or_else(|| Error::refused_memory("a copy of the boards"))?;
        let (mut stack, area) = (Self { sheet, outside, memory, odd: false }, sheet.width * sheet.height);
        let (cells, spare) = stack.sheets();
        for (byte, eight) in boards.chunks(8 * area).enumerate() {
            let packed = if eight.len() == area { eight } else { pack(eight, &mut spare[..area]) };
            for (row, states) in rows(sheet, cells).zip(packed.chunks_exact(sheet.width)) {
                match sheet.cell_bytes {
                    1 => row.copy_from_slice(states),
                    step => {
                        row.chunks_exact_mut(step).zip(states).for_each(|(cell, &bits)| cell[byte] = bits)
                    }
                }
            }
        }
        Ok(stack)
    }

    pub fn copy_to(&mut self, boards: &mut [u8]) {
        let (sheet, area) = (self.sheet, self.sheet.width * self.sheet.height);
        let (cells, spare) = self.sheets();
        for (byte, eight) in boards.chunks_mut(8 * area).enumerate() {
            let packed = &mut spare[..area];
            for (row, states) in rows(sheet, cells).zip(packed.chunks_exact_mut(sheet.width)) {
                match sheet.cell_bytes {
                    1 => states.copy_from_slice(row),
                    step => states
                        .iter_mut()
                        .zip(row.chunks_exact(step))
                        .for_each(|(bits, cell)| *bits = cell[byte]),
                }
            }
            for (board, bit) in eight.chunks_exact_mut(area).zip(0..u8::BITS) {
                board
                    .iter_mut()
                    .zip(&*packed)
                    .for_each(|(state, bits)| *state = u8::from(bits & 1 << bit != 0));
            }
        }
    }

    pub fn advance(&mut self, kernel: &Kernel, run: &mut Run) -> Result<()> {
        let (sheet, stretch) = (self.sheet, STRETCH_BYTES.div_ceil(self.sheet.bytes()) as u64);
        while !run.is_over() {
            let generations = run.remaining().to_u64().map_or(stretch, |remaining| remaining.min(stretch));
            for _ in 0..generations {
                let (odd, outside) = (self.odd, self.outside);
                let (cells, next) = self.sheets();
                fill_border(sheet, outside.map(|outside| outside[usize::from(odd)].wrapping_neg()), cells);
                kernel.sheet(sheet, cells, next, odd);
                self.odd = !odd;
            }
            run.record(generations);
        }
        Ok(())
    }

    /// The sheet that holds the cells, and the other.
    fn sheets(&mut self) -> (&mut [u8], &mut [u8]) {
        let start = self.memory.as_ptr().addr().wrapping_neg() % Sheet::ALIGNMENT;
        let (first, second) = self.memory[start..][..2 * self.sheet.bytes()].split_at_mut(self.sheet.bytes());
        if self.odd { (second, first) } else { (first, second) }
    }
}

/// Up to eight boards in one, a bit for each.
fn pack<'a>(boards: &[u8], packed: &'a mut [u8]) -> &'a [u8] {
    packed.fill(0);
    for board in boards.chunks_exact(packed.len()).rev() {
        packed.iter_mut().zip(board).for_each(|(bits, state)| *bits = *bits << 1 | state);
    }
    packed
}

/// Where a row's own cells are within its pitch.
fn columns(sheet: Sheet) -> Range<usize> {
    Sheet::ALIGNMENT..Sheet::ALIGNMENT + sheet.row_bytes()
}

/// The rows without their border.
fn rows(sheet: Sheet, cells: &mut [u8]) -> impl Iterator<Item = &mut [u8]> {
    cells.chunks_exact_mut(sheet.pitch()).skip(1).take(sheet.height).map(move |row| &mut row[columns(sheet)])
}

/// Fills the border with the byte `outside`, or else from the far side.
fn fill_border(sheet: Sheet, outside: Option<u8>, cells: &mut [u8]) {
    const WIDE: usize = Sheet::ALIGNMENT;
    let (pitch, height, Range { start, end }) = (sheet.pitch(), sheet.height, columns(sheet));
    // Only one cell is needed on each side, but a copy of a fixed length is no call.
    for row in cells.chunks_exact_mut(pitch).skip(1).take(height) {
        let side = |from: usize| outside.map_or_else(|| row[from..].as_chunks().0[0], |byte| [byte; WIDE]);
        let [left, right] = [side(end - WIDE), side(start)];
        row[..start].copy_from_slice(&left);
        row[end..][..WIDE].copy_from_slice(&right);
    }
    for (row, far_row) in [(0, height), (height + 1, 1)] {
        match outside {
            Some(byte) => cells[row * pitch..][..pitch].fill(byte),
            None => cells.copy_within(far_row * pitch..(far_row + 1) * pitch, row * pitch),
        }
    }
}
