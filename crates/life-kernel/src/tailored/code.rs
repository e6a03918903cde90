//! A rule's loops, in memory that can be executed.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;
use std::sync::Arc;

use life_model::rule::Table;
use memmap2::{Mmap, MmapMut};

use super::program::Loop;
use super::registers::{SLOTS, Sides, write};
use super::synthesis::synthesise;
use super::trial::passes;
use super::x86::{Assembler, Pointer};
use crate::vector::Vector;

/// Takes the west, centre and east columns, spare memory, and the number of turns, which is not 0.
type Function<V> = unsafe extern "sysv64" fn(*mut V, *const V, *const V, *mut V, usize);

#[derive(Clone)]
pub struct Code {
    memory: Arc<Mmap>,
    vector_bytes: usize,
    /// Where the function for each kind of [`Sides`] starts.
    offsets: [usize; 2],
}

impl Code {
    /// `V` is AVX2's or AVX-512's. `None` if a vector would take over `most_gates`, the system forbids new code, or
    /// the code proves wrong.
    pub(super) fn new<V: Vector>(table: &Table, most_gates: usize) -> Option<Self> {
        assert_eq!(size_of::<V>(), if V::HAS_TERNARY { 64 } else { 32 });
        let (bytes, offsets) = Self::assemble(table, size_of::<V>(), most_gates)?;
        Self::load::<V>(&bytes, offsets, table)
    }

    /// The instructions, and the offsets of their functions.
    pub(super) fn assemble(
        table: &Table,
        vector_bytes: usize,
        most_gates: usize,
    ) -> Option<(Vec<u8>, [usize; 2])> {
        let has_ternary = vector_bytes == 64;
        let (square, result) = synthesise(table, has_ternary, most_gates)?;
        let Loop { start, turn } = Loop::new(table, &square, result, has_ternary)?;
        if turn.gates() > 2 * most_gates {
            return None;
        }
        let mut code = Assembler { bytes: Vec::new(), vector_bytes };
        let mut function = |sides: Sides, pointers: &[Pointer]| {
            let (offset, mut last_start) = (code.begin_function(), 0);
            for program in [&start, &turn] {
                last_start = code.bytes.len();
                write(&mut code, program, sides)?;
                pointers.iter().for_each(|&pointer| code.advance(pointer, 2));
            }
            code.end_loop_and_return(last_start);
            Some(offset)
        };
        let offsets = [
            function(Sides::Apart, &[Pointer::West, Pointer::Centre, Pointer::East])?,
            function(Sides::Adjacent, &[Pointer::West])?,
        ];
        Some((code.bytes, offsets))
    }

    /// Makes what [`assemble`](Self::assemble) gave ready to run, if it follows `table`.
    pub(super) fn load<V: Vector>(bytes: &[u8], offsets: [usize; 2], table: &Table) -> Option<Self> {
        let mut memory = MmapMut::map_anon(bytes.len()).ok()?;
        memory.copy_from_slice(bytes);
        let code = Self { memory: memory.make_exec().ok()?.into(), vector_bytes: size_of::<V>(), offsets };
        let steps = |rows: &mut [V]| code.step(rows);
        passes(table, steps, |west, centre, east| code.sweep(west, centre, east)).then_some(code)
    }

    /// Steps all rows of `centre` but its first and last, and writes them a row higher over `west`. The number of
    /// rows is even.
    #[inline(always)]
    pub fn sweep<V: Vector>(&self, west: &mut [V], centre: &[V], east: &[V]) {
        let rows = west.len();
        self.call(Sides::Apart, west, [&centre[..rows], &east[..rows]]);
    }

    /// Steps all but the first and last of an even number of rows, each lane with dead cells beyond its sides.
    #[inline(always)]
    pub fn step<V: Vector>(&self, rows: &mut [V]) {
        self.call(Sides::Adjacent, rows, [&[], &[]]);
    }

    /// If the sides are apart, the other two columns are as long as `west`.
    #[inline(always)]
    fn call<V: Vector>(&self, sides: Sides, west: &mut [V], [centre, east]: [&[V]; 2]) {
        assert_eq!(size_of::<V>(), self.vector_bytes);
        let (turns @ 1.., mut spare) =
            ((west.len() / 2).saturating_sub(1), MaybeUninit::<[V; SLOTS]>::uninit())
        else {
            return;
        };
        // SAFETY: `assemble` wrote a function of this type at this offset, in instructions that the processor has, as the
        // existence of `V` shows. It touches the first 2 + 2 × `turns` vectors of the columns that it uses, and
        // `SLOTS` spare ones, each written before it is read. It changes only registers that are the caller's to save.
        unsafe {
            let start = self.memory.as_ptr().add(self.offsets[sides as usize]);
            let function = std::mem::transmute::<*const u8, Function<V>>(start);
            function(west.as_mut_ptr(), centre.as_ptr(), east.as_ptr(), spare.as_mut_ptr().cast(), turns);
        }
    }
}
