//! Stepping many boards at once, each in a bit of its own.
//!
//! A *sheet* lies row by row like one board, but gives each cell some bytes, and each bit of those to another
//! board. A neighbour is then a fixed number of bytes away, so nothing is shifted, and however narrow the boards
//! are, their rows fill whole vectors.

use bytemuck::{bytes_of, pod_read_unaligned};

use super::vector::MAX_LANES;
use super::{Circuit, Vector};

/// The rows that are stepped in one pass from left to right. So many stay in the first-level cache.
const BAND_ROWS: usize = 32;

/// Where the cells of a sheet are. It has a border of one cell, and room for loops to overrun that.
#[derive(Clone, Copy)]
pub struct Sheet {
    pub width: usize,
    pub height: usize,
    /// The bytes in a cell, at most [`ALIGNMENT`](Self::ALIGNMENT).
    pub cell_bytes: usize,
}

impl Sheet {
    /// The bytes in the widest vector. Each row's first cell starts at a multiple.
    pub const ALIGNMENT: usize = 8 * MAX_LANES;

    /// The bytes in a row, without its border.
    #[inline]
    pub fn row_bytes(self) -> usize {
        self.width * self.cell_bytes
    }

    /// The bytes from one row to the next.
    #[inline]
    pub fn pitch(self) -> usize {
        self.row_bytes().next_multiple_of(Self::ALIGNMENT) + 2 * Self::ALIGNMENT
    }

    #[inline]
    pub fn bytes(self) -> usize {
        self.pitch().saturating_mul(self.height.next_multiple_of(2) + 2)
    }

    /// Spoils the border of `target`.
    #[inline(always)]
    pub(super) fn step<V: Vector, C: Circuit<V>>(self, circuit: &C, source: &[u8], target: &mut [u8]) {
        let (circuit, pitch, cell) = (*circuit, self.pitch(), self.cell_bytes);
        let inner = &mut target[pitch..][..pitch * self.height.next_multiple_of(2)];
        for (band, top) in inner.chunks_mut(BAND_ROWS * pitch).zip((0..).step_by(BAND_ROWS * pitch)) {
            let (first, rest) = source[top..][..band.len() + 2 * pitch].split_at(2 * pitch);
            for x in (Self::ALIGNMENT..Self::ALIGNMENT + self.row_bytes()).step_by(size_of::<V>()) {
                let [mut above, mut upper] = two_rows(&circuit, first, pitch, x, cell);
                for (sources, targets) in rest.chunks_exact(2 * pitch).zip(band.chunks_exact_mut(2 * pitch)) {
                    let [lower, below] = two_rows(&circuit, sources, pitch, x, cell);
                    let next = circuit.next_in_long_loop([above, upper, lower, below]);
                    targets[x..][..size_of::<V>()].copy_from_slice(bytes_of(&next[0]));
                    targets[x + pitch..][..size_of::<V>()].copy_from_slice(bytes_of(&next[1]));
                    (above, upper) = (lower, below);
                }
            }
        }
    }
}

#[inline(always)]
fn two_rows<V: Vector, C: Circuit<V>>(
    circuit: &C,
    rows: &[u8],
    pitch: usize,
    x: usize,
    cell: usize,
) -> [C::Row; 2] {
    [
        circuit.row(load(rows, x - cell), load(rows, x), load(rows, x + cell)),
        circuit.row(load(rows, x + pitch - cell), load(rows, x + pitch), load(rows, x + pitch + cell)),
    ]
}

#[inline(always)]
fn load<V: Vector>(bytes: &[u8], start: usize) -> V {
    pod_read_unaligned(&bytes[start..][..size_of::<V>()])
}
