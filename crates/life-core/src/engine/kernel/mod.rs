//! The bit-sliced kernel that the dense, tiles and HashLife engines share.
//!
//! Its loops are written once, over a [`Vector`] and a [`Circuit`]. A [`Kernel`] holds the copies that
//! were compiled for one instruction set and one kind of rule, so engines are not generic.
//!
//! Rules with more states or a longer range have a [`ByteKernel`] instead.

mod block;
mod bytes;
mod circuit;
mod column;
mod leaf;
mod sheet;
mod speck;
mod tile;
mod vector;

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::Arc;

pub(crate) use block::{Rows, TILE_MARGIN, shifted_row};
use bytemuck::{cast_slice, cast_slice_mut};
pub(crate) use bytes::{ByteKernel, Shape, Window, any_live, count_live, live_extent};
pub(crate) use circuit::{Circuit, CircuitUser, with_circuit};
pub(crate) use leaf::{LeafBatch, LeafRows};
pub(crate) use sheet::Sheet;
use speck::Specks;
pub(crate) use tile::{Around, ITSELF, TILE_COLUMNS, TILE_SIDE, TileRows, TileUpdate, witnesses};
pub(crate) use vector::Vector;

use crate::error::Result;
use crate::rule::{Rule, Table};
use crate::settings::InstructionSet;

/// The kernel of any rule, by what it keeps for each cell.
#[derive(Clone)]
pub(crate) enum AnyKernel {
    Bits(Kernel),
    Bytes(ByteKernel),
}

impl AnyKernel {
    pub fn new(set: InstructionSet, rule: &Rule) -> Result<Self> {
        Ok(match ByteKernel::new(set, rule)? {
            Some(kernel) => Self::Bytes(kernel),
            None => Self::Bits(Kernel::for_rule(set, rule)?),
        })
    }
}

/// The loops for one rule on one instruction set.
#[derive(Clone)]
pub(crate) struct Kernel(Arc<dyn Loops>);

/// `odd` is always the parity of the generation that the cells start from. Slices of words are whole,
/// aligned vectors.
pub(crate) trait Loops: Send + Sync {
    /// The words in a vector.
    fn lanes(&self) -> usize;

    /// Advances the middle of each nine tiles by 1 to [`TILE_MARGIN`] generations, into its update.
    fn tiles(&self, nines: &[[&TileRows; 9]], generations: u32, odd: bool, updates: &mut [TileUpdate]);

    /// The middle of four leaves, up to 16 generations on.
    fn leaf(&self, quarters: [&LeafRows; 4], generations: u32, odd: bool) -> LeafRows;

    /// The same for the first `blocks` of a batch, at one cost for any number up to a vector's lanes.
    fn leaf_batch(&self, batch: &mut LeafBatch, blocks: usize, generations: u32, odd: bool);

    /// Steps the inner rows of the column `centre` into `west`. The number of rows is even.
    fn sweep(&self, west: &mut [u64], centre: &[u64], east: &[u64], odd: bool);

    /// Steps the boards in `source`, whose borders are filled in, into `target`.
    fn sheet(&self, sheet: Sheet, source: &[u8], target: &mut [u8], odd: bool);

    /// Copies a column with each vector's bits rotated by one place.
    fn rotate(&self, source: &[u64], target: &mut [u64], upward: bool);

    /// The number of set bits.
    fn count(&self, words: &[u64]) -> u64;
}

impl Kernel {
    pub fn for_rule(set: InstructionSet, rule: &Rule) -> Result<Self> {
        Self::new(set, &rule.phases("the bit-sliced kernel")?)
    }

    /// `phases` step from an even and from an odd generation, and have no B0.
    fn new(set: InstructionSet, phases: &[Table; 2]) -> Result<Self> {
        struct Compile;

        impl CircuitUser for Compile {
            type Output = Kernel;

            fn using<V: Vector, C: Circuit<V>>(self, phases: [C; 2]) -> Kernel {
                Kernel(Arc::new(Compiled { phases, specks: Specks::new(), vector: PhantomData }))
            }
        }

        with_circuit(set, phases, Compile)
    }
}

impl Deref for Kernel {
    type Target = dyn Loops;

    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

struct Compiled<V, C> {
    phases: [C; 2],
    specks: Specks,
    vector: PhantomData<V>,
}

#[rustfmt::skip]
impl<V: Vector, C: Circuit<V>> Loops for Compiled<V, C> {
    fn lanes(&self) -> usize {
        V::LANES
    }

    fn tiles(&self, nines: &[[&TileRows; 9]], generations: u32, odd: bool, updates: &mut [TileUpdate]) {
        V::run(#[inline(always)] move || tile::advance(&self.phases, &self.specks, nines, generations, odd, updates));
    }

    fn leaf(&self, quarters: [&LeafRows; 4], generations: u32, odd: bool) -> LeafRows {
        V::run(#[inline(always)] move || leaf::advance(&self.phases, quarters, generations, odd))
    }

    fn leaf_batch(&self, batch: &mut LeafBatch, blocks: usize, generations: u32, odd: bool) {
        V::run(#[inline(always)] move || leaf::advance_batch(&self.phases, batch, blocks, generations, odd));
    }

    fn sweep(&self, west: &mut [u64], centre: &[u64], east: &[u64], odd: bool) {
        let circuit = &self.phases[usize::from(odd)];
        let (west, centre, east) = (cast_slice_mut(west), cast_slice(centre), cast_slice(east));
        V::run(#[inline(always)] move || column::sweep(circuit, west, centre, east));
    }

    fn sheet(&self, sheet: Sheet, source: &[u8], target: &mut [u8], odd: bool) {
        let circuit = &self.phases[usize::from(odd)];
        V::run(#[inline(always)] move || sheet.step(circuit, source, target));
    }

    fn rotate(&self, source: &[u64], target: &mut [u64], upward: bool) {
        V::run(#[inline(always)] move || column::rotate::<V>(cast_slice(source), cast_slice_mut(target), upward));
    }

    fn count(&self, words: &[u64]) -> u64 {
        V::run(#[inline(always)] move || words.iter().map(|word| u64::from(word.count_ones())).sum())
    }
}
