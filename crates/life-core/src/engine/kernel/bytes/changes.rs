//! Drives the kernels of range 1 whose cells cost enough that it pays to skip each row that has seen no change.

use std::ops::Range;

use super::window::{GUARD, Window, any_live};

/// The width of HashLife's windows, which divides any other.
pub(super) const NARROWEST: usize = 16;

/// Advances a window. `step` is given its cells and the same room for their next states, both with their guards,
/// and works out a range of those. It may go on past the range, by less than a guard.
#[inline(always)]
pub(super) fn advance_changing_rows(
    window: &mut Window,
    generations: u32,
    step: impl Fn(&[u8], &mut [u8], Range<usize>),
) {
    // A row that is one vector needs no loop.
    match window.width {
        NARROWEST => advance(window, NARROWEST, generations, step),
        width => advance(window, width, generations, step),
    }
}

#[inline(always)]
fn advance(
    window: &mut Window,
    width: usize,
    generations: u32,
    step: impl Fn(&[u8], &mut [u8], Range<usize>),
) {
    let (height, start) = (window.height, |y: usize| GUARD + y * width);
    let (cells, scratch) = window.parts();
    let (next, changed) = scratch.first::<u8>(cells.len() + height).split_at_mut(cells.len());
    // Empty space stays empty, so the first step is as if from there.
    for (changed, row) in changed.iter_mut().zip(cells[GUARD..].chunks_exact(width)) {
        *changed = row.as_chunks::<NARROWEST>().0.iter().any(|cells| any_live(cells)).into();
    }
    for spoilt in 1..=generations as usize {
        // Rows are stepped in runs, and `changed` comes to say which were.
        let (end, mut above, mut first) = (height - spoilt, changed[spoilt - 1], spoilt);
        for y in spoilt..=end {
            let is_stepped = y < end && above | changed[y] | changed[y + 1] != 0;
            above = std::mem::replace(&mut changed[y], is_stepped.into());
            if !is_stepped {
                if first < y {
                    step(cells, next, start(first)..start(y));
                }
                first = y + 1;
            }
        }
        for y in spoilt..end {
            if changed[y] != 0 {
                let row = cells[start(y)..][..width].as_chunks_mut::<NARROWEST>().0;
                let pairs = row.iter_mut().zip(next[start(y)..][..width].as_chunks().0);
                changed[y] =
                    pairs.fold(0, |any, (old, new)| any | u8::from(std::mem::replace(old, *new) != *new));
            }
        }
    }
}
