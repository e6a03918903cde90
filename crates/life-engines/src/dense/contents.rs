//! Moving cells into and out of strips, and measuring them there. The strips are consecutive, and need
//! not be a whole grid.

use std::hash::Hasher;

use life_kernel::Kernel;
use life_model::cells::Cells;
use life_model::error::Result;
use life_model::memory::Budget;
use life_model::rect::Rect;
use life_model::rule::Grid;
use rustc_hash::FxHasher;

use super::layout::Layout;
use super::strip::Strip;
use crate::rows::{self, Collector};

/// Copies in the cells that lie in the strips' rows. All of `cells` lie on the grid.
pub fn import(strips: &mut [Strip], layout: Layout, grid: Grid, cells: &Cells) -> Result<()> {
    let wanted =
        strips.first().zip(strips.last()).map_or(0..0, |(first, last)| first.rows.start..last.rows.end);
    rows::each_live(cells, grid, wanted, layout.words() + 1, |y, plain| {
        if let Some(strip) = holder(strips, y) {
            strips[strip].write_row(y, plain);
        }
        Ok(())
    })
}

/// The index of the strip that owns row `y`.
pub fn holder(strips: &[Strip], y: usize) -> Option<usize> {
    let index = strips.partition_point(|strip| strip.rows.end <= y);
    strips.get(index).is_some_and(|strip| strip.rows.contains(&y)).then_some(index)
}

pub(crate) fn export(strips: &[Strip], layout: Layout, grid: Grid, mut budget: Budget) -> Result<Cells> {
    let band_rows = strips.iter().map(|strip| strip.rows.len().min(64)).max().unwrap_or(0);
    budget.charge((8 * band_rows * (layout.words() + 1)) as u64, "a copy of the grid")?;
    let mut collector = Collector::new(grid, layout.words() + 1, budget);
    each_band(strips, layout, |first, band| collector.add(first, band))?;
    collector.finish()
}

/// Passes `visit` up to 64 plain rows at a time, each with a spare word, and the number of the first.
pub fn each_band(
    strips: &[Strip],
    layout: Layout,
    mut visit: impl FnMut(usize, &[u64]) -> Result<()>,
) -> Result<()> {
    let pitch = layout.words() + 1;
    let mut band = Vec::new();
    for strip in strips {
        for first in strip.rows.clone().step_by(64) {
            band.clear();
            band.resize((strip.rows.end - first).min(64) * pitch, 0);
            (first..).zip(band.chunks_exact_mut(pitch)).for_each(|(y, plain)| strip.read_row(y, plain));
            visit(first, &band)?;
        }
    }
    Ok(())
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

pub fn population(strips: &[Strip], layout: Layout, kernel: &Kernel) -> u64 {
    let mut population = 0;
    each_column(strips, layout, |_, _, words| population += kernel.count(words));
    population
}

pub fn fingerprint(strips: &[Strip], layout: Layout) -> u64 {
    let mut hasher = FxHasher::default();
    each_column(strips, layout, |_, _, words| hasher.write(bytemuck::cast_slice(words)));
    hasher.finish()
}

pub fn bounds(strips: &[Strip], layout: Layout, grid: Grid) -> Option<Rect> {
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
