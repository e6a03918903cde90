//! Advances tiles of the tiles engine, given their neighbours.

use bytemuck::cast_slice;

use super::block::{Phases, TILE_MARGIN, advance_in_lanes, deal_hand};
use super::speck::Specks;
use super::vector::MAX_LANES;
use super::{Circuit, Rows, Vector, sparse};

/// The side of a tile. With its margin on both sides it fills a 64×64 block.
pub const TILE_SIDE: usize = 48;

/// A tile's cells. Column x is bit x + `TILE_MARGIN`, and the bits outside are 0.
pub type TileRows = Rows<TILE_SIDE>;

pub const TILE_COLUMNS: u64 = ((1 << TILE_SIDE) - 1) << TILE_MARGIN;
const WEST_EDGE: u64 = ((1 << TILE_MARGIN) - 1) << TILE_MARGIN;
const EAST_EDGE: u64 = WEST_EDGE << (TILE_SIDE - TILE_MARGIN);

/// With no more live rows than this, about half of a window need not be stepped.
const SPARSE_ROWS: u32 = 20;

/// A set among a tile and its neighbours: bit 3 × row + column of their 3×3 square.
pub type Around = u16;
pub const ITSELF: usize = 4;

/// A tile's future, and the tiles that can see a change in it.
pub struct TileUpdate<T: ?Sized = TileRows> {
    pub rows: Box<T>,
    pub witnesses: Around,
}

impl TileUpdate {
    #[inline(always)]
    fn cut_from<V: Vector>(&mut self, window: &Rows<64>, before: &TileRows) {
        let inner = &window.vectors::<V>()[TILE_MARGIN / V::LANES..];
        for (next, cells) in self.rows.vectors_mut::<V>().iter_mut().zip(inner) {
            *next = cells.and(V::splat(TILE_COLUMNS));
        }
        self.witnesses = witnesses::<V>(before, &self.rows);
    }
}

/// Fills in an update for the middle tile of each nine.
#[inline(always)]
pub(super) fn advance<V: Vector, C: Circuit<V>>(
    phases: Phases<C>,
    specks: &Specks,
    nines: &[[&TileRows; 9]],
    generations: u32,
    odd: bool,
    updates: &mut [TileUpdate],
) {
    // Windows wait here, with their tiles' indices, until there is one for each lane.
    let (mut windows, mut owners, mut waiting) = ([Rows::<64>::EMPTY; MAX_LANES], [0; MAX_LANES], 0);
    let windows = &mut windows[..V::LANES];
    for (index, nine) in nines.iter().enumerate() {
        let shadows = gather::<V>(nine, &mut windows[waiting]);
        let update = &mut updates[index];
        if let Some(speck) = specks.future(phases, &windows[waiting], shadows, generations, odd) {
            *update.rows = TileRows::EMPTY;
            speck.draw(&mut update.rows.0, TILE_MARGIN, TILE_COLUMNS);
            update.witnesses = witnesses::<V>(nine[ITSELF], &update.rows);
            continue;
        }
        if sparse::pays::<V, C>() && shadows[1].count_ones() <= SPARSE_ROWS {
            sparse::advance(phases, &mut windows[waiting], TILE_MARGIN as u32, generations, odd);
            update.cut_from::<V>(&windows[waiting], nine[ITSELF]);
            continue;
        }
        owners[waiting] = index;
        waiting += 1;
        if waiting == V::LANES {
            advance_together(phases, windows, generations, odd);
            for (window, &owner) in windows.iter().zip(&owners) {
                updates[owner].cut_from::<V>(window, nines[owner][ITSELF]);
            }
            waiting = 0;
        }
    }
    for (window, &owner) in windows[..waiting].iter_mut().zip(&owners) {
        window.advance(phases, generations, odd);
        updates[owner].cut_from::<V>(window, nines[owner][ITSELF]);
    }
}

/// Fills a window with a tile and its margins, and gives a bit for each occupied column and row.
#[inline(always)]
fn gather<V: Vector>(nine: &[&TileRows; 9], window: &mut Rows<64>) -> [u64; 2] {
    let (margin, side) = (TILE_MARGIN / V::LANES, TILE_SIDE / V::LANES);
    let cells = window.vectors_mut::<V>();
    join(&nine[..3], side - margin, &mut cells[..margin]);
    join(&nine[3..6], 0, &mut cells[margin..margin + side]);
    join(&nine[6..], 0, &mut cells[margin + side..]);
    let (mut columns, mut rows) = (V::splat(0), 0);
    for (index, cells) in cells.iter().enumerate() {
        columns = columns.or(*cells);
        rows |= cells.occupied_lanes() << (index * V::LANES);
    }
    [cast_slice::<V, u64>(&[columns]).iter().fold(0, |all, lane| all | lane), rows]
}

/// Fills `cells` with the rows of three tiles that lie side by side, from their vector `first` on.
#[inline(always)]
fn join<V: Vector>(tiles: &[&TileRows], first: usize, cells: &mut [V]) {
    for (index, cells) in (first..).zip(cells) {
        let (west, east) = (tiles[0].vectors::<V>()[index], tiles[2].vectors::<V>()[index]);
        *cells = west.shr(TILE_SIDE as u32).or(tiles[1].vectors()[index]).or(east.shl(TILE_SIDE as u32));
    }
}

/// Advances the inner rows of as many windows as a vector has lanes.
#[inline(always)]
fn advance_together<V: Vector, C: Circuit<V>>(
    phases: Phases<C>,
    windows: &mut [Rows<64>],
    generations: u32,
    odd: bool,
) {
    let mut rows = [V::splat(0); 64];
    for (index, hand) in rows.chunks_exact_mut(V::LANES).enumerate() {
        hand.iter_mut().zip(&*windows).for_each(|(vector, window)| *vector = window.vectors()[index]);
        deal_hand(hand);
    }
    advance_in_lanes(phases, &mut rows, TILE_MARGIN, generations, odd);
    for index in TILE_MARGIN / V::LANES..(TILE_MARGIN + TILE_SIDE) / V::LANES {
        let hand = &mut rows[index * V::LANES..][..V::LANES];
        deal_hand(hand);
        hand.iter().zip(&mut *windows).for_each(|(&vector, window)| window.vectors_mut()[index] = vector);
    }
}

/// The tiles whose windows cover a cell that differs between two states of the middle tile.
#[inline(always)]
pub fn witnesses<V: Vector>(before: &TileRows, after: &TileRows) -> Around {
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
