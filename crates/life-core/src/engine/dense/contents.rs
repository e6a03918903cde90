//! Moving cells into and out of strips, and measuring them there. The strips are consecutive, and need
//! not be a whole grid.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::layout::Layout;
use super::strip::Strip;
use crate::engine::kernel::Kernel;
use crate::memory::Budget;
use crate::pattern::{Builder, Cells};
use crate::rule::Grid;
use crate::{Rect, Result};

/// Copies in the cells that lie in the strips' rows. All of `cells` lie on the grid.
pub(crate) fn import(strips: &mut [Strip], layout: Layout, grid: Grid, cells: &Cells) -> Result<()> {
    let (left, top) = grid.corner();
    let mut plain = vec![0; layout.words() + 1];
    for band in cells.bands(&left.into(), &top.into())? {
        for (row, y) in (band.y..band.y + 64).enumerate() {
            let Some(strip) = usize::try_from(y).ok().and_then(|y| holder(strips, y)) else { continue };
            plain.fill(0);
            for &(x, block) in band.blocks.iter().filter(|(_, block)| block[row] != 0) {
                // A block may start left of the grid, but its live cells do not.
                let (word, x) = (block[row] >> (-x).max(0), x.max(0) as usize);
                let spread = u128::from(word) << (x % 64);
                plain[x / 64] |= spread as u64;
                plain[x / 64 + 1] |= (spread >> 64) as u64;
            }
            if plain.iter().any(|&word| word != 0) {
                strips[strip].write_row(y as usize, &plain);
            }
        }
    }
    Ok(())
}

/// The index of the strip that owns row `y`.
pub(super) fn holder(strips: &[Strip], y: usize) -> Option<usize> {
    let index = strips.partition_point(|strip| strip.rows.end <= y);
    strips.get(index).is_some_and(|strip| strip.rows.contains(&y)).then_some(index)
}

pub(crate) fn export(strips: &[Strip], layout: Layout, grid: Grid, budget: Budget) -> Result<Cells> {
    let mut builder = Builder::new(budget);
    let pitch = layout.words() + 1;
    let mut band = vec![0; 64 * pitch];
    for strip in strips {
        for first in strip.rows.clone().step_by(64) {
            band.fill(0);
            (first..strip.rows.end)
                .zip(band.chunks_exact_mut(pitch))
                .for_each(|(y, plain)| strip.read_row(y, plain));
            for word in 0..layout.width.div_ceil(64) {
                let block: [u64; 64] = std::array::from_fn(|row| band[row * pitch + word]);
                builder.add_rows(64 * word as i128, first as i128, &block)?;
            }
        }
    }
    let (left, top) = grid.corner();
    Ok(builder.finish()?.translated(&left.into(), &top.into()))
}

/// Calls `visit` on each column of each strip, without its rubbish bits.
fn each_column(strips: &[Strip], layout: Layout, mut visit: impl FnMut(&Strip, usize, &[u64])) {
    let mut clean = Vec::new();
    for strip in strips {
        for (vector, words) in strip.own_columns() {
            if layout.is_full() {
                visit(strip, vector, words);
                continue;
            }
            let masks: [u64; 8] = std::array::from_fn(|word| layout.mask(vector, word % layout.lanes));
            clean.clear();
            clean.extend(words.iter().enumerate().map(|(index, word)| word & masks[index % 8]));
            visit(strip, vector, &clean);
        }
    }
}

pub(crate) fn population(strips: &[Strip], layout: Layout, kernel: &Kernel) -> u64 {
    let mut population = 0;
    each_column(strips, layout, |_, _, words| population += kernel.count(words));
    population
}

pub(super) fn fingerprint(strips: &[Strip], layout: Layout) -> u64 {
    let mut hasher = FxHasher::default();
    each_column(strips, layout, |_, _, words| hasher.write(bytemuck::cast_slice(words)));
    hasher.finish()
}

pub(crate) fn bounds(strips: &[Strip], layout: Layout, grid: Grid) -> Option<Rect> {
    let (mut left, mut right, mut top, mut bottom) = (usize::MAX, 0, usize::MAX, 0);
    each_column(strips, layout, |strip, vector, words| {
        let Some(first) = words.iter().position(|&word| word != 0) else { return };
        let last = words.iter().rposition(|&word| word != 0).unwrap_or(first);
        top = top.min(strip.rows.start + first / layout.lanes);
        bottom = bottom.max(strip.rows.start + last / layout.lanes);
        let mut shadow = [0; 8];
        words
            .chunks(8)
            .for_each(|line| shadow.iter_mut().zip(line).for_each(|(shadow, word)| *shadow |= word));
        for (index, word) in shadow.into_iter().enumerate().filter(|&(_, word)| word != 0) {
            let x = |bit: u32| (index % layout.lanes * 64 + bit as usize) * layout.vectors + vector;
            (left, right) = (left.min(x(word.trailing_zeros())), right.max(x(word.ilog2())));
        }
    });
    let (x, y) = grid.corner();
    (left <= right).then(|| Rect::new(x + left as i64, y + top as i64, right - left + 1, bottom - top + 1))
}
