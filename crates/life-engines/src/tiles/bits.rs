//! Tiles of 48×48 bits. With a margin of eight, one makes a 64×64 block that advances in registers.

use life_kernel::{Around, Kernel, TILE_COLUMNS, TILE_MARGIN, TILE_SIDE, TileRows, TileUpdate, witnesses};
use life_model::cells::{Builder, Cells, set_bits, shadows};
use life_model::error::Result;
use life_model::int::Int;

use super::tiling::{Area, Position, Tiling, tiles_along};

const SIDE: i64 = TILE_SIDE as i64;
const MARGIN: i64 = TILE_MARGIN as i64;

#[derive(Clone)]
pub(super) struct Bits(pub Kernel);

impl Tiling for Bits {
    type Tile = TileRows;

    fn side(&self) -> i64 {
        SIDE
    }

    fn margin(&self) -> i64 {
        MARGIN
    }

    fn range(&self) -> i64 {
        1
    }

    fn visit_cost(&self) -> usize {
        1
    }

    fn tile_bytes(&self) -> u64 {
        size_of::<TileRows>() as u64
    }

    fn working_bytes(&self) -> u64 {
        0
    }

    fn new_tile(&self) -> Box<TileRows> {
        Box::new(TileRows::EMPTY)
    }

    fn copy(source: &TileRows, target: &mut TileRows) {
        *target = *source;
    }

    fn is_empty(&self, tile: &TileRows) -> bool {
        *tile == TileRows::EMPTY
    }

    fn advance(
        &self,
        nines: &[[&TileRows; 9]],
        generations: u32,
        odd: bool,
        updates: &mut [TileUpdate],
    ) -> usize {
        self.0.tiles(nines, generations, odd, updates);
        nines.len()
    }

    fn witnesses(&self, before: &TileRows, after: &TileRows) -> Around {
        witnesses::<u64>(before, after)
    }

    fn cells_outside(&self, tile: &TileRows, area: Area) -> impl Iterator<Item = (i64, i64, u8)> {
        let rows = (0..).zip(outside(tile, area).0);
        rows.flat_map(|(y, row)| set_bits(row).map(move |bit| (i64::from(bit) - MARGIN, y, 1)))
    }

    fn lives_outside(&self, tile: &TileRows, area: Area) -> bool {
        outside(tile, area) != TileRows::EMPTY
    }

    fn clear_outside(&self, tile: &mut TileRows, area: Area) {
        let outside = outside(tile, area);
        tile.0.iter_mut().zip(outside.0).for_each(|(row, outside)| *row ^= outside);
    }

    fn set(&self, tile: &mut TileRows, x: i64, y: i64, _: u8) {
        tile.0[y as usize] |= 1 << (x + MARGIN);
    }

    fn import(
        &self,
        cells: &Cells,
        origin: &(Int, Int),
        mut add: impl FnMut(Position, &dyn Fn(&mut TileRows)) -> Result<()>,
    ) -> Result<()> {
        for band in cells.bands(&origin.0, &origin.1)? {
            let y = band.y as i64;
            for (x, block) in band.blocks.into_iter().map(|(x, block)| (x as i64, block)) {
                for (row, part) in tiles_along(y, SIDE) {
                    let (first, source) = ((y + part.start as i64 - row * SIDE) as usize, &block[part]);
                    let any = source.iter().fold(0, |any, word| any | word);
                    for (column, _) in tiles_along(x, SIDE) {
                        let shift = x - column * SIDE + MARGIN;
                        let moved = |word: u64| word << shift.max(0) >> (-shift).max(0) & TILE_COLUMNS;
                        if moved(any) != 0 {
                            add((column, row), &|tile| {
                                tile.0[first..]
                                    .iter_mut()
                                    .zip(source)
                                    .for_each(|(row, &word)| *row |= moved(word));
                            })?;
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn export(&self, tile: &TileRows, x: i64, y: i64, builder: &mut Builder) -> Result<()> {
        builder.add_rows((x - MARGIN).into(), y.into(), &tile.0)
    }

    fn population(&self, tile: &TileRows) -> u64 {
        self.0.count(&tile.0)
    }

    fn extent(&self, tile: &TileRows) -> Option<Area> {
        let shadows = shadows(tile.0.iter().map(|row| row >> MARGIN));
        (shadows[0] != 0)
            .then(|| shadows.map(|bits| bits.trailing_zeros().into()..i64::from(bits.ilog2()) + 1))
    }
}

fn outside(tile: &TileRows, [columns, rows]: Area) -> TileRows {
    let below = |x: i64| (1u64 << (x + MARGIN)) - 1;
    let inner = below(columns.end) & !below(columns.start);
    let mut outer = *tile;
    rows.for_each(|y| outer.0[y as usize] &= !inner);
    outer
}
