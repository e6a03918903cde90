//! Pixels that show the state of one of their cells.
//!
//! Within a leaf that is the lowest. A larger square would take too long to search, so one of its leaves
//! stands for it.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::brush::Brush;
use crate::cells::planes::{Layers, MAX_PLANES};
use crate::cells::quad::{LEAF_LEVEL, Quad, descend};

type Key = [usize; 1 + MAX_PLANES];

#[derive(Default)]
pub(super) struct States {
    /// The states that stand for shared squares.
    known: FxHashMap<Key, u8>,
}

impl<'a> Brush<'a> for States {
    type Square = Layers<'a>;
    type Key = Key;

    fn live(square: Layers<'a>) -> &'a Quad {
        square.live()
    }

    fn key(square: Layers) -> Key {
        square.key()
    }

    fn quarter(square: Layers<'a>, index: usize) -> Layers<'a> {
        square.quarter(index)
    }

    fn block(leaf: Layers, scale: u32) -> Vec<u8> {
        let (cells, side) = (1 << scale, 64 >> scale);
        let mut pixels = vec![0; side * side];
        for (top, pixels) in (0..).step_by(cells).zip(pixels.chunks_exact_mut(side)) {
            // Taking 1 from each state makes 0 the highest.
            let mut lowest = [u8::MAX; 64];
            for y in (top..top + cells).filter(|&y| leaf.live().rows()[y] != 0) {
                for (lowest, state) in lowest.iter_mut().zip(leaf.row(y)) {
                    *lowest = state.wrapping_sub(1).min(*lowest);
                }
            }
            for (pixel, columns) in pixels.iter_mut().zip(lowest.chunks_exact(cells)) {
                *pixel = columns.iter().copied().fold(u8::MAX, u8::min).wrapping_add(1);
            }
        }
        pixels
    }

    fn pixel(&mut self, square: Layers<'a>, level: u32, _scale: u32) -> u8 {
        if let Some(&known) = self.known.get(&square.key()) {
            return known;
        }
        let state = match level {
            LEAF_LEVEL => Self::block(square, LEAF_LEVEL)[0],
            _ => descend(level, || self.pixel(likeliest_quarter(square), level - 1, level - 1)),
        };
        if square.live().is_shared() {
            self.known.insert(square.key(), state);
        }
        state
    }
}

/// Of the occupied quarters whose states need the fewest planes, the one with the most cells.
#[inline(never)]
fn likeliest_quarter(square: Layers) -> Layers {
    let planes = |quarter: &Layers| quarter.key().iter().rposition(|&address| address != 0);
    let occupied = (0..4).map(|index| square.quarter(index)).filter(|quarter| !quarter.live().is_empty());
    let rank = |quarter: &Layers| (planes(quarter), Reverse(quarter.live().saturating_population()));
    occupied.min_by_key(rank).unwrap_or(square)
}
