//! The dense engine's inner loops, which run down columns of vectors.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::tailored::Code;
use super::{Circuit, Vector};

/// The unit that keeps columns aligned for any vector.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Line([u64; 8]);

/// A vector for each row.
pub struct Column(Vec<Line>);

impl Column {
    pub fn new(words: usize) -> Self {
        Self(vec![Line::zeroed(); words.div_ceil(8)])
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        cast_slice(&self.0)
    }

    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        cast_slice_mut(&mut self.0)
    }
}

/// Does as [`sweep`] to these `rows` of each column but the first and last, by the rule's `code` if it has some.
#[inline(always)]
pub(super) fn sweep_all<V: Vector, C: Circuit<V>>(
    circuit: &C,
    code: Option<&Code>,
    mut columns: &mut [Column],
    rows: Range<usize>,
) {
    // A copy cannot be changed by the stores, so its constants are loaded only once.
    let circuit = *circuit;
    while let [west, centre, east, ..] = columns {
        let west = &mut cast_slice_mut::<_, V>(&mut west.0)[rows.clone()];
        let (centre, east) = (&cast_slice(&centre.0)[rows.clone()], &cast_slice(&east.0)[rows.clone()]);
        match code {
            Some(code) => code.sweep(west, centre, east),
            None => sweep(&circuit, west, centre, east),
        }
        columns = &mut columns[1..];
    }
}

/// Steps all rows of `centre` but its first and last, and writes them a row higher over `west`, which nothing needs
/// afterward. So the last two rows stay as they were. The three slices have the same even number of rows.
#[inline(always)]
fn sweep<V: Vector, C: Circuit<V>>(circuit: &C, west: &mut [V], centre: &[V], east: &[V]) {
    let west = west.as_chunks_mut::<2>().0;
    let (centre, east) = (&centre.as_chunks::<2>().0[..west.len()], &east.as_chunks::<2>().0[..west.len()]);
    let mut above = circuit.row(west[0][0], centre[0][0], east[0][0]);
    let mut upper = circuit.row(west[0][1], centre[0][1], east[0][1]);
    for pair in 1..west.len() {
        let lower = circuit.row(west[pair][0], centre[pair][0], east[pair][0]);
        let below = circuit.row(west[pair][1], centre[pair][1], east[pair][1]);
        west[pair - 1] = circuit.next_in_long_loop([above, upper, lower, below]);
        (above, upper) = (lower, below);
    }
}

/// Copies each vector with its bits rotated by one place, upward or downward, as one long number.
#[inline(always)]
pub(super) fn rotate<V: Vector>(source: &[V], target: &mut [V], upward: bool) {
    for (&source, target) in source.iter().zip(target) {
        *target = match (upward, V::HAS_TERNARY) {
            (true, false) => source.shl(1).or(source.lanes_up().shr(63)),
            (false, false) => source.shr(1).or(source.lanes_down().shl(63)),
            // Here a lane's rotation and a selection are an instruction each.
            (true, true) => {
                let turned = source.shl(1).or(source.shr(63));
                V::splat(1).select(turned.lanes_up(), turned)
            }
            (false, true) => {
                let turned = source.shr(1).or(source.shl(63));
                V::splat(1 << 63).select(turned.lanes_down(), turned)
            }
        };
    }
}
