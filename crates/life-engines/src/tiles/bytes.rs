//! Tiles with a byte for each cell, row by row, of whatever size suits the kernel.

use std::ops::Range;

use life_kernel::{
    Around, ByteKernel, ByteWindow, ITSELF, TILE_MARGIN, TILE_SIDE, TileUpdate, WindowFit, any_live,
    count_live, live_extent,
};
use life_model::cells::{Builder, Cells};
use life_model::error::Result;
use life_model::int::Int;

use super::tiling::{Area, Position, Tiling, tiles_along};

#[derive(Clone)]
pub(super) struct Bytes {
    kernel: ByteKernel,
    profile: WindowFit,
}

impl Bytes {
    /// Cells that one tile would hold get the smallest tiles, since most of each larger one would be empty.
    pub fn new(kernel: &ByteKernel, cells: &Cells) -> Self {
        let mut profile = kernel.profile();
        if cells
            .bounds()
            .is_none_or(|bounds| bounds.width.max(bounds.height) <= Int::from(profile.side as u64))
        {
            profile.side = profile.least_side();
        }
        Self { kernel: kernel.clone(), profile }
    }

    /// Calls `work` with the side and the margin. The usual ones are constants, since their rows are so short
    /// that a call to copy one would cost more than the copy.
    #[inline(always)]
    fn sized<T>(&self, work: impl FnOnce(usize, usize) -> T) -> T {
        match self.profile {
            WindowFit { side: TILE_SIDE, margin: TILE_MARGIN, .. } => work(TILE_SIDE, TILE_MARGIN),
            WindowFit { side, margin, .. } => work(side, margin),
        }
    }

    /// The parts of a tile that lie outside `area`, as ranges of its bytes.
    fn parts_outside(&self, [columns, rows]: Area) -> impl Iterator<Item = Range<usize>> {
        let side = self.side();
        let parts = (0..side).flat_map(move |y| {
            let kept = if rows.contains(&y) && !columns.is_empty() { columns.clone() } else { 0..0 };
            [0..kept.start, kept.end..side]
                .map(|part| (y * side + part.start) as usize..(y * side + part.end) as usize)
        });
        parts.filter(|part| !part.is_empty())
    }
}

/// Fills a window with the middle tile and its margins.
#[inline(always)]
fn gather(nine: &[&[u8]; 9], side: usize, margin: usize, window: &mut ByteWindow) {
    let mut targets = window.cells_mut().chunks_exact_mut(side + 2 * margin);
    for (tiles, rows) in nine.as_chunks().0.iter().zip([side - margin..side, 0..side, 0..margin]) {
        let [west, middle, east] = *tiles;
        for (y, target) in rows.zip(&mut targets) {
            target[..margin].copy_from_slice(&west[y * side + side - margin..][..margin]);
            target[margin..margin + side].copy_from_slice(&middle[y * side..][..side]);
            target[margin + side..].copy_from_slice(&east[y * side..][..margin]);
        }
    }
}

#[inline(always)]
fn witnesses(before: &[u8], after: &[u8], side: usize, margin: usize) -> Around {
    let mut witnesses = 0;
    for (band, rows) in [0..margin, 0..side, side - margin..side].into_iter().enumerate() {
        let [before, after] = [before, after].map(|tile| &tile[rows.start * side..rows.end * side]);
        if before != after {
            let differ = |columns: Range<usize>| {
                let mut pairs = before.chunks_exact(side).zip(after.chunks_exact(side));
                Around::from(pairs.any(|(before, after)| before[columns.clone()] != after[columns.clone()]))
            };
            witnesses |= (differ(0..margin) | 0b010 | differ(side - margin..side) << 2) << (3 * band);
        }
    }
    witnesses
}

impl Tiling for Bytes {
    type Tile = [u8];

    fn side(&self) -> i64 {
        self.profile.side as i64
    }

    fn margin(&self) -> i64 {
        self.profile.margin as i64
    }

    fn range(&self) -> i64 {
        self.profile.range as i64
    }

    fn visit_cost(&self) -> usize {
        let WindowFit { side, margin, range, cost, .. } = self.profile;
        (cost * side * side * (margin / range)).div_ceil(TILE_SIDE * TILE_SIDE * TILE_MARGIN)
    }

    fn tile_bytes(&self) -> u64 {
        self.profile.side.pow(2) as u64
    }

    fn working_bytes(&self) -> u64 {
        self.profile.window_bytes(self.profile.side, self.profile.side)
    }

    fn new_tile(&self) -> Box<[u8]> {
        vec![0; self.profile.side.pow(2)].into()
    }

    fn copy(source: &[u8], target: &mut [u8]) {
        target.copy_from_slice(source);
    }

    fn is_empty(tile: &[u8]) -> bool {
        !tile.chunks(256).any(any_live)
    }

    #[rustfmt::skip]
    fn advance(&self, nines: &[[&[u8]; 9]], generations: u32, odd: bool, updates: &mut [TileUpdate<[u8]>]) {
        self.sized(#[inline(always)] |side, margin| {
            let (mut window, width) = (ByteWindow::default(), side + 2 * margin);
            window.resize([width; 2]);
            for (nine, update) in nines.iter().zip(updates) {
                gather(nine, side, margin, &mut window);
                self.kernel.advance(&mut window, generations, odd);
                let sources = window.cells()[margin * width..].chunks_exact(width);
                for (target, source) in update.rows.chunks_exact_mut(side).zip(sources) {
                    target.copy_from_slice(&source[margin..margin + side]);
                }
                update.witnesses = witnesses(nine[ITSELF], &update.rows, side, margin);
            }
        });
    }

    fn witnesses(&self, before: &[u8], after: &[u8]) -> Around {
        witnesses(before, after, self.profile.side, self.profile.margin)
    }

    fn cells_outside(&self, tile: &[u8], area: Area) -> impl Iterator<Item = (i64, i64, u8)> {
        let live = self
            .parts_outside(area)
            .filter(|part| any_live(&tile[part.clone()]))
            .flatten()
            .filter(|&index| tile[index] != 0);
        live.map(|index| (index as i64 % self.side(), index as i64 / self.side(), tile[index]))
    }

    fn lives_outside(&self, tile: &[u8], area: Area) -> bool {
        self.parts_outside(area).any(|part| any_live(&tile[part]))
    }

    fn clear_outside(&self, tile: &mut [u8], area: Area) {
        self.parts_outside(area).for_each(|part| tile[part].fill(0));
    }

    fn set(&self, tile: &mut [u8], x: i64, y: i64, state: u8) {
        tile[(y * self.side() + x) as usize] = state;
    }

    fn import(
        &self,
        cells: &Cells,
        origin: &(Int, Int),
        mut add: impl FnMut(Position, &dyn Fn(&mut [u8])) -> Result<()>,
    ) -> Result<()> {
        let side = self.side();
        for band in cells.state_bands(&origin.0, &origin.1)? {
            let y = band.y as i64;
            for (x, block) in band.blocks.into_iter().map(|(x, block)| (x as i64, block.states())) {
                for (row, rows) in tiles_along(y, side) {
                    for (column, columns) in tiles_along(x, side) {
                        let sources = || block[rows.clone()].iter().map(|row| &row[columns.clone()]);
                        let (left, top) =
                            (x + columns.start as i64 - column * side, y + rows.start as i64 - row * side);
                        if sources().any(any_live) {
                            add((column, row), &|tile| {
                                for (target, source) in tile[(top * side + left) as usize..]
                                    .chunks_mut(side as usize)
                                    .zip(sources())
                                {
                                    target[..source.len()].copy_from_slice(source);
                                }
                            })?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn export(&self, tile: &[u8], x: i64, y: i64, builder: &mut Builder) -> Result<()> {
        builder.add_states(x.into(), y.into(), tile.chunks_exact(self.profile.side))
    }

    fn population(&self, tile: &[u8]) -> u64 {
        count_live(tile)
    }

    fn extent(&self, tile: &[u8]) -> Option<Area> {
        live_extent(tile.chunks_exact(self.profile.side))
    }
}
