//! Pixels that show the share of their cells that live.

use super::brush::Brush;
use crate::cells::quad::{Block, Quad};

pub(super) struct Shades;

impl<'a> Brush<'a> for Shades {
    type Square = &'a Quad;
    type Key = usize;

    fn live(quad: &'a Quad) -> &'a Quad {
        quad
    }

    fn key(quad: &Quad) -> usize {
        quad.address()
    }

    fn quarter(quad: &'a Quad, index: usize) -> &'a Quad {
        &quad.children()[index]
    }

    fn block(leaf: &Quad, scale: u32) -> Vec<u8> {
        let at_scale =
            [shade_at::<0>, shade_at::<1>, shade_at::<2>, shade_at::<3>, shade_at::<4>, shade_at::<5>];
        at_scale[scale as usize](leaf.rows())
    }

    fn pixel(&mut self, quad: &Quad, level: u32, scale: u32) -> u8 {
        let share = if level == scale { 1.0 } else { 0.25f32.powi((scale - level) as i32) };
        ((quad.density() * share * 255.0).ceil() as u8).max(u8::from(!quad.is_empty()))
    }
}

/// Counts the cells of a whole row of pixels at once, each in its own field of a word.
fn shade_at<const SCALE: u32>(rows: &Block) -> Vec<u8> {
    let (cells, side) = (1usize << SCALE, 64usize >> SCALE);
    // Every other field of 2^`level` bits.
    let alternate = |level: u32| u64::MAX / ((1 << (1 << level)) + 1);
    let add_pairs = |word: u64, level| (word & alternate(level)) + (word >> (1 << level) & alternate(level));
    let mut shades = vec![0; side * side];
    for (rows, shades) in rows.chunks_exact(cells).zip(shades.chunks_exact_mut(side)) {
        if rows.iter().all(|&row| row == 0) {
            continue;
        }
        // Even and odd pixels are summed apart, which leaves each sum room to grow.
        let mut sums = [0, 0];
        for counts in rows.iter().map(|&row| (0..SCALE).fold(row, add_pairs)) {
            sums = [sums[0] + (counts & alternate(SCALE)), sums[1] + (counts >> cells & alternate(SCALE))];
        }
        for pair in shades.chunks_exact_mut(2) {
            for (shade, sum) in pair.iter_mut().zip(&mut sums) {
                *shade = ((*sum & u64::MAX >> (64 - 2 * cells)) * 255).div_ceil(1 << (2 * SCALE)) as u8;
                *sum = sum.unbounded_shr(2 << SCALE);
            }
        }
    }
    shades
}
