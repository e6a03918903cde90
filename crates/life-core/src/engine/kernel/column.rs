//! The dense engine's inner loops, which run down columns of vectors.

use super::{Circuit, Vector};

/// Steps all rows of `centre` but its first and last, and writes them over `west`, which nothing needs
/// afterward. The three slices have the same even number of rows, at least two.
#[inline(always)]
pub(super) fn sweep<V: Vector, C: Circuit<V>>(circuit: &C, west: &mut [V], centre: &[V], east: &[V]) {
    // A copy cannot be changed by the stores below, so its constants are loaded only once.
    let (circuit, rows) = (*circuit, west.len());
    let (centre, east) = (&centre[..rows], &east[..rows]);
    let mut above = circuit.row(west[0], centre[0], east[0]);
    let mut upper = circuit.row(west[1], centre[1], east[1]);
    let mut y = 1;
    while y + 2 < rows {
        let lower = circuit.row(west[y + 1], centre[y + 1], east[y + 1]);
        let below = circuit.row(west[y + 2], centre[y + 2], east[y + 2]);
        [west[y], west[y + 1]] = circuit.next_in_long_loop([above, upper, lower, below]);
        (above, upper) = (lower, below);
        y += 2;
    }
}

/// Copies each vector with its bits rotated by one place, upward or downward, as one long number.
#[inline(always)]
pub(super) fn rotate<V: Vector>(source: &[V], target: &mut [V], upward: bool) {
    for (&source, target) in source.iter().zip(target) {
        *target = if upward {
            source.shl(1).or(source.lanes_up().shr(63))
        } else {
            source.shr(1).or(source.lanes_down().shl(63))
        };
    }
}
