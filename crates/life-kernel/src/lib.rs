//! The bit-sliced kernel that the dense, tiles and HashLife engines share.
//!
//! Its loops are written once, over a [`Vector`] and a [`Circuit`]. A [`Kernel`] holds the copies that
//! were compiled for one instruction set and one kind of rule, so engines are not generic.
//!
//! Rules with more states or a longer range have a [`ByteKernel`] instead.

#![allow(missing_docs, reason = "most of what is public here is for the sibling crates")]

mod block;
mod bytes;
mod circuit;
mod column;
mod instruction_set;
mod leaf;
mod sheet;
mod sparse;
mod speck;
#[cfg_attr(not(target_arch = "x86_64"), path = "tailored/absent.rs")]
mod tailored;
mod tile;
mod vector;
pub mod wgsl;

use std::marker::PhantomData;
use std::ops::{Deref, Range};
use std::sync::{Arc, Mutex};

use block::Phases;
pub use block::{Rows, TILE_MARGIN, shifted_row};
use bytemuck::{cast_slice, cast_slice_mut};
pub use bytes::{ByteKernel, ByteWindow, WindowFit, any_live, count_live, live_extent};
pub use circuit::{Circuit, CircuitUser, with_circuit};
pub use column::Column;
pub use instruction_set::InstructionSet;
pub use leaf::{LeafBatch, LeafRows};
use life_model::error::Result;
use life_model::memory::Budget;
use life_model::rule::{Rule, Table};
pub use sheet::Sheet;
use speck::Specks;
pub use tailored::{Code, Tailor};
pub use tile::{Around, ITSELF, TILE_COLUMNS, TILE_SIDE, TileRows, TileUpdate, witnesses};
pub use vector::Vector;

/// The kernel of any rule, by what it keeps for each cell.
#[derive(Clone)]
pub enum AnyKernel {
    Bits(Kernel),
    Bytes(ByteKernel),
}

impl AnyKernel {
    pub fn new(set: InstructionSet, rule: &Rule, is_eager: bool, budget: &mut Budget) -> Result<Self> {
        Ok(match ByteKernel::new(set, rule, budget)? {
            Some(kernel) => Self::Bytes(kernel),
            None => Self::Bits(Kernel::for_rule(set, rule, is_eager)?),
        })
    }
}

/// The loops for one rule on one instruction set.
#[derive(Clone)]
pub struct Kernel(Arc<dyn Loops>);

/// `odd` is always the parity of the generation that the cells start from. Slices of words are whole,
/// aligned vectors.
pub trait Loops: Send + Sync {
    /// The words in a vector.
    fn lanes(&self) -> usize;

    /// About how many times as long as under Life a generation takes.
    fn cost(&self) -> u32;

    /// Whether it has come to run machine code that was made for the rule.
    fn is_tailored(&self) -> bool;

    /// Advances the middle of each nine tiles by 1 to [`TILE_MARGIN`] generations, into its update.
    fn tiles(&self, nines: &[[&TileRows; 9]], generations: u32, odd: bool, updates: &mut [TileUpdate]);

    /// Advances a block. Only the cells that are `margin` or more from every side come out right, and that is at
    /// least `generations`.
    fn block(&self, rows: &mut Rows<64>, margin: u32, generations: u32, odd: bool);

    /// The middle of four leaves, up to 16 generations on.
    fn leaf(&self, quarters: [&LeafRows; 4], generations: u32, odd: bool) -> LeafRows;

    /// The same for the first `blocks` of a batch, at one cost for any number up to a vector's lanes. It is not
    /// compiled for a rule whose [`cost`](Self::cost) is over 1, since that has smaller leaves.
    fn leaf_batch(&self, batch: &mut LeafBatch, blocks: usize, generations: u32, odd: bool);

    /// Steps all but the outermost of these columns and `rows`, and writes them a column to the west and a row higher.
    /// The number of rows is even.
    fn sweep(&self, columns: &mut [Column], rows: Range<usize>, odd: bool);

    /// Steps the boards in `source`, whose borders are filled in, into `target`.
    fn sheet(&self, sheet: Sheet, source: &[u8], target: &mut [u8], odd: bool);

    /// Copies a column with each vector's bits rotated by one place.
    fn rotate(&self, source: &[u64], target: &mut [u64], upward: bool);

    /// The number of set bits.
    fn count(&self, words: &[u64]) -> u64;
}

/// All that makes a kernel. The tables step from an even and from an odd generation, and have no B0.
type Recipe = (InstructionSet, [Table; 2], bool);

impl Kernel {
    /// One that `is_eager` makes the rule's machine code long before that pays, for tests.
    pub fn for_rule(set: InstructionSet, rule: &Rule, is_eager: bool) -> Result<Self> {
        /// The latest kernels are kept, so that many short simulations share what those learn and make.
        static RECENT: Mutex<Vec<(Recipe, Kernel)>> = Mutex::new(Vec::new());
        const KEPT: usize = 8;
        let recipe = (set, rule.phases("the bit-sliced kernel")?, is_eager);
        // It never waits, since a child of `fork` may find the lock held for good.
        let Ok(mut recent) = RECENT.try_lock() else { return Self::new(recipe) };
        let kernel = match recent.iter().position(|known| known.0 == recipe) {
            Some(index) => recent.remove(index).1,
            None => Self::new(recipe)?,
        };
        recent.insert(0, (recipe, kernel.clone()));
        recent.truncate(KEPT);
        Ok(kernel)
    }

    fn new((set, phases, is_eager): Recipe) -> Result<Self> {
        struct Compile(Tailor);

        impl CircuitUser for Compile {
            type Output = Kernel;

            fn using<V: Vector, C: Circuit<V>>(self, phases: [C; 2]) -> Kernel {
                Kernel(Arc::new(Compiled {
                    phases,
                    tailor: self.0,
                    specks: Specks::new(),
                    vector: PhantomData,
                }))
            }
        }

        with_circuit(set, &phases, Compile(Tailor::new(&phases, is_eager)))
    }
}

impl Deref for Kernel {
    type Target = dyn Loops;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &*self.0
    }
}

struct Compiled<V, C> {
    phases: [C; 2],
    tailor: Tailor,
    specks: Specks,
    vector: PhantomData<V>,
}

impl<V: Vector, C: Circuit<V>> Compiled<V, C> {
    /// The rule, for so many generations of so many 64×64 blocks.
    #[inline(always)]
    fn for_blocks(&self, blocks: usize, generations: u32) -> Phases<'_, C> {
        let vectors = blocks * generations as usize * 64 / V::LANES;
        Phases { circuits: &self.phases, code: self.tailor.code::<V, C>(vectors) }
    }
}

#[rustfmt::skip]
impl<V: Vector, C: Circuit<V>> Loops for Compiled<V, C> {
    fn lanes(&self) -> usize {
        V::LANES
    }

    fn cost(&self) -> u32 {
        if C::IS_LONG { 3 } else { 1 }
    }

    fn is_tailored(&self) -> bool {
        self.tailor.has_code()
    }

    fn tiles(&self, nines: &[[&TileRows; 9]], generations: u32, odd: bool, updates: &mut [TileUpdate]) {
        V::run(#[inline(always)] move || tile::advance(self.for_blocks(nines.len(), generations), &self.specks, nines, generations, odd, updates));
    }

    #[inline(never)]
    fn block(&self, rows: &mut Rows<64>, margin: u32, generations: u32, odd: bool) {
        V::run(#[inline(always)] move || match sparse::pays::<V, C>() {
            true => sparse::advance(self.for_blocks(1, generations), rows, margin, generations, odd),
            false => rows.advance(self.for_blocks(1, generations), generations, odd),
        });
    }

    fn leaf(&self, quarters: [&LeafRows; 4], generations: u32, odd: bool) -> LeafRows {
        V::run(#[inline(always)] move || leaf::advance::<V>(quarters, |rows| self.block(rows, 16, generations, odd)))
    }

    fn leaf_batch(&self, batch: &mut LeafBatch, blocks: usize, generations: u32, odd: bool) {
        assert!(!C::IS_LONG);
        V::run(#[inline(always)] move || leaf::advance_batch(self.for_blocks(blocks, generations), batch, blocks, generations, odd));
    }

    fn sweep(&self, columns: &mut [Column], rows: Range<usize>, odd: bool) {
        let code = self.tailor.code::<V, C>((columns.len() - 2) * rows.len()).map(|code| &code[usize::from(odd)]);
        V::run(#[inline(always)] move || column::sweep_all(&self.phases[usize::from(odd)], code, columns, rows));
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
