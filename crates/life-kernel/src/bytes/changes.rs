//! Advances a window, and skips each row that has seen no change.

use std::mem::replace;

use super::interface::CellRule;
use super::window::{ByteWindow, GUARD, any_live};

/// The side of HashLife's windows, which divides any other's width.
pub(super) const NARROWEST: usize = 16;

pub(super) fn advance(window: &mut ByteWindow, generations: u32, rule: &dyn CellRule) {
    match (window.width, window.height) {
        (NARROWEST, NARROWEST) => advance_smallest(window, generations, rule),
        _ => advance_any(window, generations, rule),
    }
}

/// With so few rows, mispredicted jumps cost more than the cells. So the changed rows are the bits of one word, and
/// those between the first and the last are stepped together.
fn advance_smallest(window: &mut ByteWindow, generations: u32, rule: &dyn CellRule) {
    let (cells, scratch) = window.parts();
    let next = scratch.first::<u8>(cells.len());
    let rows = cells[GUARD..].as_chunks::<NARROWEST>().0[..NARROWEST].iter();
    let mut changed = rows.rev().fold(0u16, |bits, row| bits << 1 | u16::from(any_live(row)));
    for spoilt in 1..=generations {
        let stepped = (changed << 1 | changed | changed >> 1) & u16::MAX << spoilt & u16::MAX >> spoilt;
        let Some(last) = stepped.checked_ilog2() else { return };
        let first = stepped.trailing_zeros();
        let range = GUARD + first as usize * NARROWEST..GUARD + (last + 1) as usize * NARROWEST;
        rule.step_range(cells, NARROWEST, range.clone(), next);
        let pairs =
            cells[range.clone()].as_chunks_mut::<NARROWEST>().0.iter_mut().zip(next[range].as_chunks().0);
        changed = pairs.rev().fold(0, |bits, (old, new)| bits << 1 | u16::from(replace(old, *new) != *new))
            << first;
    }
}

fn advance_any(window: &mut ByteWindow, generations: u32, rule: &dyn CellRule) {
    let (width, height) = (window.width, window.height);
    let start = |y: usize| GUARD + y * width;
    let (cells, scratch) = window.parts();
    let (next, changed) = scratch.first::<u8>(cells.len() + height).split_at_mut(cells.len());
    for (changed, row) in changed.iter_mut().zip(cells[GUARD..].chunks_exact(width)) {
        *changed = any_live(row).into();
    }
    for spoilt in 1..=generations as usize {
        // Rows are stepped in runs, and `changed` comes to say which were.
        let (end, mut above, mut first) = (height - spoilt, changed[spoilt - 1], spoilt);
        for y in spoilt..=end {
            let is_stepped = y < end && above | changed[y] | changed[y + 1] != 0;
            above = replace(&mut changed[y], is_stepped.into());
            if !is_stepped {
                if first < y {
                    rule.step_range(cells, width, start(first)..start(y), next);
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
