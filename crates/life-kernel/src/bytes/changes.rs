//! Drives the kernels of range 1 whose cells cost enough that it pays to skip each row that has seen no change.

use std::mem::replace;
use std::ops::Range;

use super::window::{ByteWindow, GUARD};

/// The side of HashLife's windows, which divides any other's width.
pub(super) const NARROWEST: usize = 16;

/// Advances a window. `step` is given its cells and the same room for their next states, both with their guards,
/// and works out a range of those. It may go on past the range, by less than a guard. Nothing changes among cells whose
/// states are up to `last_inert`.
#[inline(always)]
pub(super) fn advance_changing_rows(
    window: &mut ByteWindow,
    generations: u32,
    last_inert: u8,
    step: impl Fn(&[u8], &mut [u8], Range<usize>),
) {
    match (window.width, window.height) {
        (NARROWEST, NARROWEST) => advance_smallest(window, generations, last_inert, step),
        _ => advance_any(window, generations, last_inert, step),
    }
}

#[inline(always)]
fn is_active(cells: &[u8; NARROWEST], last_inert: u8) -> bool {
    cells.iter().fold(false, |any, &state| any | (state > last_inert))
}

/// With so few rows, mispredicted jumps cost more than the cells. So the changed rows are the bits of one word, and
/// those between the first and the last are stepped together.
#[inline(always)]
fn advance_smallest(
    window: &mut ByteWindow,
    generations: u32,
    last_inert: u8,
    step: impl Fn(&[u8], &mut [u8], Range<usize>),
) {
    let (cells, scratch) = window.parts();
    let next = scratch.first::<u8>(cells.len());
    let rows = cells[GUARD..].as_chunks().0[..NARROWEST].iter();
    let mut changed = rows.rev().fold(0u16, |bits, row| bits << 1 | u16::from(is_active(row, last_inert)));
    for spoilt in 1..=generations {
        let stepped = (changed << 1 | changed | changed >> 1) & u16::MAX << spoilt & u16::MAX >> spoilt;
        let Some(last) = stepped.checked_ilog2() else { return };
        let first = stepped.trailing_zeros();
        let range = GUARD + first as usize * NARROWEST..GUARD + (last + 1) as usize * NARROWEST;
        step(cells, next, range.clone());
        let pairs =
            cells[range.clone()].as_chunks_mut::<NARROWEST>().0.iter_mut().zip(next[range].as_chunks().0);
        changed = pairs.rev().fold(0, |bits, (old, new)| bits << 1 | u16::from(replace(old, *new) != *new))
            << first;
    }
}

#[inline(always)]
fn advance_any(
    window: &mut ByteWindow,
    generations: u32,
    last_inert: u8,
    step: impl Fn(&[u8], &mut [u8], Range<usize>),
) {
    let (width, height) = (window.width, window.height);
    let start = |y: usize| GUARD + y * width;
    let (cells, scratch) = window.parts();
    let (next, changed) = scratch.first::<u8>(cells.len() + height).split_at_mut(cells.len());
    for (changed, row) in changed.iter_mut().zip(cells[GUARD..].chunks_exact(width)) {
        *changed = row.as_chunks::<NARROWEST>().0.iter().any(|cells| is_active(cells, last_inert)).into();
    }
    for spoilt in 1..=generations as usize {
        // Rows are stepped in runs, and `changed` comes to say which were.
        let (end, mut above, mut first) = (height - spoilt, changed[spoilt - 1], spoilt);
        for y in spoilt..=end {
            let is_stepped = y < end && above | changed[y] | changed[y + 1] != 0;
            above = replace(&mut changed[y], is_stepped.into());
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
                changed[y] = pairs.fold(0, |any, (old, new)| any | u8::from(replace(old, *new) != *new));
            }
        }
    }
}
