//! Advances a block 64 cells wide without leaving the registers.
//!
//! A row is one lane, so east and west are shifts. Rows are dealt out like cards, one to each vector in
//! turn, so that north and south are the same lane of the neighbouring vectors; only the first and last
//! vectors need their lanes rotated. That makes the block a torus from top to bottom.
//!
//! When there are enough blocks, each takes a lane instead. Then no lanes are rotated, and rows that can
//! no longer affect the result are whole vectors, which are left out.

use super::tailored::Code;
use super::vector::MAX_LANES;
use super::{Circuit, Vector};

/// The margin that a tile reads from its neighbours, and so the most generations in one visit.
pub const TILE_MARGIN: usize = 8;

/// A rule for even and for odd generations. Its code, where it has some, takes the place of its circuits.
#[derive(Clone, Copy)]
pub(super) struct Phases<'a, C> {
    pub circuits: &'a [C; 2],
    pub code: Option<&'a [Code; 2]>,
}

/// `N` rows of 64 cells, aligned for any vector. Bit x of a row is column x.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
#[repr(C, align(64))]
pub struct Rows<const N: usize>(pub [u64; N]);

impl<const N: usize> Rows<N> {
    pub const EMPTY: Self = Self([0; N]);

    #[inline(always)]
    pub fn vectors<V: Vector>(&self) -> &[V] {
        bytemuck::cast_slice(&self.0)
    }

    #[inline(always)]
    pub fn vectors_mut<V: Vector>(&mut self) -> &mut [V] {
        bytemuck::cast_slice_mut(&mut self.0)
    }

    /// Advances the rows, with dead cells beyond the sides. `N` is 16 or a higher power of two, and `odd`
    /// is the parity of the generation that they start from.
    #[inline(always)]
    pub(super) fn advance<V: Vector, C: Circuit<V>>(
        &mut self,
        phases: Phases<C>,
        generations: u32,
        odd: bool,
    ) {
        self.deal::<V>();
        let parities = (0..generations as usize).map(|generation| usize::from(odd) ^ (generation % 2));
        if let Some(code) = phases.code {
            // The code reads the rows above and below from a vector more at each end.
            let (mut padded, count) = (Rows::<{ 64 + 2 * MAX_LANES }>::EMPTY, N / V::LANES);
            let padded = &mut padded.vectors_mut::<V>()[..count + 2];
            padded[1..=count].copy_from_slice(self.vectors());
            for parity in parities {
                (padded[0], padded[count + 1]) = (padded[count].lanes_up(), padded[1].lanes_down());
                code[parity].step(padded);
            }
            self.vectors_mut().copy_from_slice(&padded[1..=count]);
        } else {
            for parity in parities {
                self.step_dealt(&phases.circuits[parity]);
            }
        }
        self.collect::<V>();
    }

    /// Puts row r in vector r mod n, lane r / n, where n is the number of vectors.
    #[inline(always)]
    pub fn deal<V: Vector>(&mut self) {
        let (count, group) = Self::shape::<V>();
        let source = *self;
        for first in 0..count / group {
            let hand = &mut self.vectors_mut::<V>()[first * group..][..group];
            for (index, vector) in hand.iter_mut().enumerate() {
                *vector = source.vectors()[first + index * (count / group)];
            }
            deal_hand(hand);
        }
    }

    /// The inverse of [`deal`](Self::deal).
    #[inline(always)]
    pub fn collect<V: Vector>(&mut self) {
        let (count, group) = Self::shape::<V>();
        let source = *self;
        for first in 0..count / group {
            let mut hand = Rows::<64>::EMPTY;
            hand.vectors_mut::<V>()[..group].copy_from_slice(&source.vectors()[first * group..][..group]);
            for _ in 0..group.ilog2() {
                let before = hand;
                for pair in 0..group / 2 {
                    let [low, high] = before.vectors::<V>()[pair].zip(before.vectors()[pair + group / 2]);
                    hand.vectors_mut()[2 * pair] = low;
                    hand.vectors_mut()[2 * pair + 1] = high;
                }
            }
            for index in 0..group {
                self.vectors_mut()[first + index * (count / group)] = hand.vectors::<V>()[index];
            }
        }
    }

    /// The number of vectors, and how many of them exchange rows with each other when dealt.
    #[inline(always)]
    fn shape<V: Vector>() -> (usize, usize) {
        (N / V::LANES, (N / V::LANES).min(V::LANES))
    }

    /// One generation of rows that have been dealt.
    #[inline(always)]
    pub fn step_dealt<V: Vector, C: Circuit<V>>(&mut self, circuit: &C) {
        let cells = self.vectors_mut::<V>();
        let count = cells.len();
        let (first, last) = (shifted_row(circuit, cells[0]), shifted_row(circuit, cells[count - 1]));
        let (mut above, mut upper) = (C::map(last, V::lanes_up), first);
        for index in (0..count / 2 - 1).map(|pair| 2 * pair) {
            let (lower, below) =
                (shifted_row(circuit, cells[index + 1]), shifted_row(circuit, cells[index + 2]));
            [cells[index], cells[index + 1]] = circuit.next([above, upper, lower, below]);
            (above, upper) = (lower, below);
        }
        [cells[count - 2], cells[count - 1]] =
            circuit.next([above, upper, last, C::map(first, V::lanes_down)]);
    }
}

/// Advances a block in each lane. Only the rows that are `margin` or more from both ends come out right.
#[inline(always)]
pub(super) fn advance_in_lanes<V: Vector, C: Circuit<V>>(
    phases: Phases<C>,
    rows: &mut [V; 64],
    margin: usize,
    generations: u32,
    odd: bool,
) {
    for generation in 0..generations as usize {
        let unneeded = margin + generation - generations as usize;
        step_inner(phases, &mut rows[unneeded..64 - unneeded], odd ^ (generation % 2 == 1));
    }
}

/// Steps all but the first and last of an even number of rows, each lane by itself.
#[inline(always)]
pub(super) fn step_inner<V: Vector, C: Circuit<V>>(phases: Phases<C>, rows: &mut [V], odd: bool) {
    if let Some(code) = phases.code {
        return code[usize::from(odd)].step(rows);
    }
    let circuit = &phases.circuits[usize::from(odd)];
    let (mut above, mut upper) = (shifted_row(circuit, rows[0]), shifted_row(circuit, rows[1]));
    let mut y = 1;
    while y + 2 < rows.len() {
        let (lower, below) = (shifted_row(circuit, rows[y + 1]), shifted_row(circuit, rows[y + 2]));
        [rows[y], rows[y + 1]] = circuit.next([above, upper, lower, below]);
        (above, upper) = (lower, below);
        y += 2;
    }
}

/// Takes a few vectors as one list of words, and deals those out to the vectors in turn. If there are as
/// many vectors as lanes, that transposes them.
#[inline(always)]
pub(super) fn deal_hand<V: Vector>(hand: &mut [V]) {
    let (count, mut before) = (hand.len(), [V::splat(0); MAX_LANES]);
    for _ in 0..count.ilog2() {
        before[..count].copy_from_slice(hand);
        for pair in 0..count / 2 {
            [hand[pair], hand[pair + count / 2]] = before[2 * pair].unzip(before[2 * pair + 1]);
        }
    }
}

/// Prepares rows whose west and east neighbours are the adjacent bits.
#[inline(always)]
pub fn shifted_row<V: Vector, C: Circuit<V>>(circuit: &C, cells: V) -> C::Row {
    circuit.row(cells.shl(1), cells, cells.shr(1))
}
