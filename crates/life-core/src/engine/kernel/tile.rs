//! Advances one tile of the tiles engine, given its neighbours.

use bytemuck::cast_slice;

use super::speck::{Speck, Specks};
use super::{Circuit, Rows, Vector};

/// The side of a tile. With its margin on both sides it fills a 64×64 block.
pub(crate) const TILE_SIDE: usize = 48;
/// The margin that is read from the neighbours, and so the most generations in one visit.
pub(crate) const TILE_MARGIN: usize = 8;

/// A tile's cells. Column x is bit x + `TILE_MARGIN`, and the bits outside are 0.
pub(crate) type TileRows = Rows<TILE_SIDE>;

pub(crate) const TILE_COLUMNS: u64 = ((1 << TILE_SIDE) - 1) << TILE_MARGIN;
const WEST_EDGE: u64 = ((1 << TILE_MARGIN) - 1) << TILE_MARGIN;
const EAST_EDGE: u64 = WEST_EDGE << (TILE_SIDE - TILE_MARGIN);

/// A set among a tile and its neighbours: bit 3 × row + column of their 3×3 square.
pub(crate) type Around = u16;
pub(crate) const ITSELF: usize = 4;

/// Writes the middle tile's future to `next`, and returns the tiles that can see a change in it.
#[inline(always)]
pub(super) fn advance<V: Vector, C: Circuit<V>>(
    phases: &[C; 2],
    specks: &Specks,
    around: &[&TileRows; 9],
    generations: u32,
    odd: bool,
    next: &mut TileRows,
) -> Around {
    let (margin, side) = (TILE_MARGIN / V::LANES, TILE_SIDE / V::LANES);
    let mut window = Rows::<64>::EMPTY;
    let cells = window.vectors_mut::<V>();
    join(&around[..3], side - margin, &mut cells[..margin]);
    join(&around[3..6], 0, &mut cells[margin..margin + side]);
    join(&around[6..], 0, &mut cells[margin + side..]);
    let (mut rows, mut columns) = (0, V::splat(0));
    for (index, cells) in cells.iter().enumerate() {
        rows |= cells.occupied_lanes() << (index * V::LANES);
        columns = columns.or(*cells);
    }
    let columns = cast_slice::<V, u64>(&[columns]).iter().fold(0, |all, lane| all | lane);
    if rows == 0 {
        *next = TileRows::EMPTY;
    } else if let Some(speck) =
        Speck::within(&window.0, columns, rows).and_then(|speck| specks.future(phases, speck, generations, odd))
    {
        *next = TileRows::EMPTY;
        speck.draw(&mut next.0, TILE_MARGIN, TILE_COLUMNS);
    } else {
        advance_window(phases, &mut window, rows, generations, odd);
        for (next, cells) in next.vectors_mut::<V>().iter_mut().zip(&window.vectors::<V>()[margin..]) {
            *next = cells.and(V::splat(TILE_COLUMNS));
        }
    }
    witnesses::<V>(around[ITSELF], next)
}

/// Fills `cells` with the rows of three tiles that lie side by side, from their vector `first` on.
#[inline(always)]
fn join<V: Vector>(tiles: &[&TileRows], first: usize, cells: &mut [V]) {
    for (index, cells) in (first..).zip(cells) {
        let (west, east) = (tiles[0].vectors::<V>()[index], tiles[2].vectors::<V>()[index]);
        *cells = west.shr(TILE_SIDE as u32).or(tiles[1].vectors()[index]).or(east.shl(TILE_SIDE as u32));
    }
}

/// `rows` has a bit for each occupied row. A window with few of them is folded to half the height.
#[inline(always)]
fn advance_window<V: Vector, C: Circuit<V>>(
    phases: &[C; 2],
    window: &mut Rows<64>,
    rows: u64,
    generations: u32,
    odd: bool,
) {
    let per_band = TILE_MARGIN / V::LANES;
    // Cells spread by at most one band each way, so two occupied bands need four.
    let first = rows.trailing_zeros() / TILE_MARGIN as u32;
    if rows.ilog2() / TILE_MARGIN as u32 > first + 1 {
        return window.advance(phases, generations, odd);
    }
    let mut folded = Rows::<32>::EMPTY;
    for (index, cells) in folded.vectors_mut::<V>().iter_mut().enumerate() {
        *cells = window.vectors::<V>()[index].or(window.vectors()[index + 4 * per_band]);
    }
    folded.advance(phases, generations, odd);
    let reached = 0b1111u64 << first >> 1;
    for (index, cells) in window.vectors_mut::<V>().iter_mut().enumerate() {
        let keep = V::splat((reached >> (index / per_band) & 1).wrapping_neg());
        *cells = folded.vectors::<V>()[index % (4 * per_band)].and(keep);
    }
}

/// The tiles whose windows cover a cell that differs between two states of the middle tile.
#[inline(always)]
pub(crate) fn witnesses<V: Vector>(before: &TileRows, after: &TileRows) -> Around {
    let (margin, side) = (TILE_MARGIN / V::LANES, TILE_SIDE / V::LANES);
    let mut changed = [V::splat(0); 3];
    for index in 0..side {
        let band = usize::from(index >= margin) + usize::from(index >= side - margin);
        changed[band] = changed[band].or(before.vectors::<V>()[index].xor(after.vectors()[index]));
    }
    changed[1] = changed[1].or(changed[0]).or(changed[2]);
    let mut witnesses = 0;
    for (band, changed) in changed.into_iter().enumerate() {
        let west = Around::from(!changed.and(V::splat(WEST_EDGE)).is_zero());
        let east = Around::from(!changed.and(V::splat(EAST_EDGE)).is_zero());
        witnesses |= (west | Around::from(!changed.is_zero()) << 1 | east << 2) << (3 * band);
    }
    witnesses
}
