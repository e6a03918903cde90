//! Reading cells out of a tree block by block. Shared subtrees are expanded, so check
//! [`Quad::blocks`] first.

use super::planes::Layers;
use super::quad::{Block, LEAF_LEVEL, Quad};
use super::tree::Cells;
use crate::error::{Error, Result};
use crate::int::Int;

/// Offsets within a tree of this level, and sums of them, fit an `i128`.
const MAX_WALK_LEVEL: u32 = 123;

/// The occupied blocks that share 64 rows.
pub struct Band<B> {
    /// The top row.
    pub y: i128,
    /// Each block with its leftmost column, from left to right.
    pub blocks: Vec<(i128, B)>,
}

/// Iterates over bands from top to bottom.
pub struct Bands<'a> {
    pending: Vec<Strip<'a>>,
}

/// Occupied squares of one level, side by side.
struct Strip<'a> {
    y: i128,
    level: u32,
    squares: Vec<(i128, &'a Quad)>,
}

impl Cells {
    /// The bands, with coordinates counted from the cell (`x`, `y`).
    pub fn bands(&self, x: &Int, y: &Int) -> Result<Bands<'_>> {
        let Some(bounds) = self.bounds() else { return Ok(Bands { pending: Vec::new() }) };
        let too_wide = || Error::too_large("the pattern is spread too widely to be listed row by row");
        if bounds.width.bits().max(bounds.height.bits()) > MAX_WALK_LEVEL.into() {
            return Err(too_wide());
        }
        // However deep the tree is, four squares of this level hold all the cells.
        let level = self.level.min(MAX_WALK_LEVEL);
        let (column, row) = ((bounds.x - &self.x) >> level, (bounds.y - &self.y) >> level);
        let near = |offset: Int| offset.to_i128().filter(|_| offset.bits() <= u64::from(MAX_WALK_LEVEL) + 1);
        let left = near(&self.x + (&column << level) - x).ok_or_else(too_wide)?;
        let top = near(&self.y + (&row << level) - y).ok_or_else(too_wide)?;
        let strip = |down: i128| {
            let squares = [0, 1].map(|across| {
                (left + (across << level), self.square(&(&column + across), &(&row + down), level))
            });
            let squares: Vec<_> = squares.into_iter().filter(|(_, quad)| !quad.is_empty()).collect();
            (!squares.is_empty()).then_some(Strip { y: top + (down << level), level, squares })
        };
        Ok(Bands { pending: [1, 0].into_iter().filter_map(strip).collect() })
    }

    /// The same bands, with their states.
    pub fn state_bands<'a>(
        &'a self,
        x: &Int,
        y: &Int,
    ) -> Result<impl Iterator<Item = Band<Layers<'a>>> + use<'a>> {
        let origin = (x.clone(), y.clone());
        Ok(self.bands(x, y)?.map(move |Band { y, blocks }| {
            let with_states = |(x, _)| (x, self.layers_at(&(&origin.0 + x), &(&origin.1 + y)));
            Band { y, blocks: blocks.into_iter().map(with_states).collect() }
        }))
    }
}

impl<'a> Iterator for Bands<'a> {
    type Item = Band<&'a Block>;

    fn next(&mut self) -> Option<Band<&'a Block>> {
        loop {
            let Strip { y, level, squares } = self.pending.pop()?;
            if level == LEAF_LEVEL {
                return Some(Band {
                    y,
                    blocks: squares.into_iter().map(|(x, quad)| (x, quad.rows())).collect(),
                });
            }
            let half = 1i128 << (level - 1);
            for (y, west) in [(y + half, 2), (y, 0)] {
                let quarters = squares.iter().flat_map(|&(x, quad)| {
                    [(x, &quad.children()[west]), (x + half, &quad.children()[west + 1])]
                });
                let squares: Vec<_> = quarters.filter(|(_, quad)| !quad.is_empty()).collect();
                if !squares.is_empty() {
                    self.pending.push(Strip { y, level: level - 1, squares });
                }
            }
        }
    }
}

impl<'a> Band<&'a Block> {
    /// The live cells, row by row.
    #[inline]
    pub fn into_cells(self) -> impl Iterator<Item = (i128, i128)> + use<'a> {
        let across = self.blocks.len();
        (0..64 * across).flat_map(move |index| {
            let (row, (x, block)) = (index / across, self.blocks[index % across]);
            let y = self.y + row as i128;
            set_bits(block[row]).map(move |bit| (x + i128::from(bit), y))
        })
    }
}

impl<'a> Band<Layers<'a>> {
    /// The live cells with their states, row by row.
    #[inline]
    pub fn into_states(self) -> impl Iterator<Item = (i128, i128, u8)> + use<'a> {
        let across = self.blocks.len();
        (0..64 * across).flat_map(move |index| {
            let (row, (x, block)) = (index / across, self.blocks[index % across]);
            let y = self.y + row as i128;
            set_bits(block.live().rows()[row]).map(move |bit| (x + i128::from(bit), y, block.state(bit, row)))
        })
    }
}

/// The indices of a word's set bits, lowest first.
#[inline]
pub fn set_bits(mut word: u64) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros())?;
        word &= word - 1;
        Some(bit)
    })
}
