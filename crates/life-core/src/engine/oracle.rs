//! The rules applied to a set of cells, as plainly as possible, for tests to hold the engines to.

use std::collections::BTreeSet;

use crate::rule::{Grid, Table};

pub(crate) type CellSet = BTreeSet<(i64, i64)>;

/// The generation after `cells`, which are stored as Golly does: true state XOR background.
pub(crate) fn step(cells: &CellSet, table: &Table, grid: Grid, generation: u64) -> CellSet {
    let background = |generation: u64| table.lives(0) && (table.lives(511) || generation % 2 == 1);
    let (left, top) = grid.corner();
    let is_alive = |x: i64, y: i64| {
        grid.source(x - left, y - top).is_some_and(|(i, j)| cells.contains(&(i + left, j + top)))
            ^ background(generation)
    };
    let lives = |&(x, y): &(i64, i64)| {
        let neighbourhood =
            (0..9).fold(0, |bits, n| bits << 1 | usize::from(is_alive(x + n % 3 - 1, y + n / 3 - 1)));
        table.lives(neighbourhood) ^ background(generation + 1)
    };
    // Every place along a finite side, and those beside a live cell along an infinite one.
    let along = |near: i64, start: i64, size: u32| {
        if size == 0 { near - 1..near + 2 } else { start..start + i64::from(size) }
    };
    let anchors: CellSet = cells
        .iter()
        .map(|&(x, y)| (x * i64::from(grid.width == 0), y * i64::from(grid.height == 0)))
        .collect();
    let around = |(x, y)| {
        along(x, left, grid.width).flat_map(move |i| along(y, top, grid.height).map(move |j| (i, j)))
    };
    anchors.into_iter().flat_map(around).collect::<CellSet>().into_iter().filter(lives).collect()
}
