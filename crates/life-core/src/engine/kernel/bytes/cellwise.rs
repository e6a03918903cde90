//! Rules of range 1 that are worked out a cell at a time. That is slow enough to be worth skipping each row
//! that has seen no change.

use super::interface::{ByteLoops, Shape};
use super::window::{GUARD, Window, any_live, chunk};
use crate::rule::Marked;

/// The cells in the narrowest window, which is HashLife's.
pub(super) const CHUNK: usize = 16;

/// Advances a window. `step` fills its last argument with the next states of the cells from some index on.
#[inline(always)]
pub(super) fn advance_changing_rows(
    window: &mut Window,
    generations: u32,
    step: impl Fn(&[u8], usize, &mut [u8]),
) {
    let (width, height) = (window.width, window.height);
    let (cells, scratch) = window.parts();
    let (next, changed) = scratch.first::<u8>((width + 1) * height).split_at_mut(width * height);
    // Empty space stays empty, so the first step is as if from there.
    for (changed, row) in changed.iter_mut().zip(cells[GUARD..].chunks_exact(width)) {
        *changed = row.as_chunks::<CHUNK>().0.iter().any(|cells| any_live(cells)).into();
    }
    for spoilt in 1..=generations as usize {
        let (mut y, end) = (spoilt, height - spoilt);
        let mut before = changed[y - 1];
        // `changed` becomes the rows to step.
        for y in y..end {
            (changed[y], before) = (before | changed[y] | changed[y + 1], changed[y]);
        }
        for rows in changed[y..end].chunk_by(|a, b| a == b) {
            if rows[0] != 0 {
                step(cells, GUARD + y * width, &mut next[y * width..][..rows.len() * width]);
            }
            y += rows.len();
        }
        for y in spoilt..end {
            if changed[y] != 0 {
                let row = cells[GUARD + y * width..][..width].as_chunks_mut::<CHUNK>().0;
                let pairs = row.iter_mut().zip(next[y * width..].as_chunks().0);
                changed[y] =
                    pairs.fold(0, |any, (old, new)| any | u8::from(std::mem::replace(old, *new) != *new));
            }
        }
    }
}

/// Super and Investigator, by their definitions.
pub(super) struct Cellwise(pub Marked);

impl ByteLoops for Cellwise {
    fn shape(&self) -> Shape {
        Shape::of_range_1([CHUNK, 1], 400)
    }

    fn advance(&self, window: &mut Window, generations: u32, _: bool) {
        let width = window.width;
        advance_changing_rows(window, generations, |cells, start, next| {
            for (index, next) in (start - 1..).zip(next) {
                let rows = [index - width, index, index + width].map(|west| *chunk::<u8, 3>(cells, west));
                *next = if rows == [[0; 3]; 3] { 0 } else { self.0.next_state(bytemuck::cast(rows)) };
            }
        });
    }
}
