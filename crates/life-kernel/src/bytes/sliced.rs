//! Generations and History, on the two-state circuits.
//!
//! A window is cut into eight bands of rows, and each byte is exchanged bit for bit with those at the same
//! place in the other bands. Band p then holds bit p of every state, and bit b of a byte is a cell of band b.
//! Neighbours are still a byte or a row apart, so a circuit reads them with plain loads. It says where cells
//! would live, and a few more gates age or mark them.

use std::marker::PhantomData;
use std::sync::Arc;

use bytemuck::{cast_slice_mut, pod_read_unaligned};
use life_model::error::Result;
use life_model::rule::Table;

use super::interface::{ByteLoops, WindowFit};
use super::window::{ByteWindow, GUARD};
use crate::InstructionSet;
use crate::circuit::{Circuit, CircuitUser, with_circuit};
use crate::vector::Vector;

/// The widest vector, in bytes.
const LINE: usize = 64;

/// What the states above 1 do.
#[derive(Clone, Copy)]
pub(super) enum Afterlife {
    /// They count up to this number of states.
    Ages(u16),
    /// They are History's marks, with these neighbours.
    History(usize),
}

impl CircuitUser for Afterlife {
    type Output = Arc<dyn ByteLoops>;

    fn using<V: Vector, C: Circuit<V>>(self, [circuit, _]: [C; 2]) -> Self::Output {
        Arc::new(Sliced { circuit, afterlife: self, vector: PhantomData })
    }
}

pub(super) fn new(set: InstructionSet, table: Table, afterlife: Afterlife) -> Result<Arc<dyn ByteLoops>> {
    with_circuit(set, &[table; 2], afterlife)
}

struct Sliced<V, C> {
    circuit: C,
    afterlife: Afterlife,
    vector: PhantomData<V>,
}

#[rustfmt::skip]
impl<V: Vector, C: Circuit<V>> ByteLoops for Sliced<V, C> {
    fn profile(&self) -> WindowFit {
        // A circuit takes two rows of each band at a time.
        WindowFit::of_range_1([LINE, 16], 24)
    }

    fn advance(&self, window: &mut ByteWindow, generations: u32, _: bool) {
        let apply = |alive: &Plane, lives: &mut [V]| {
            V::run(#[inline(always)] move || apply(self.circuit, alive, lives));
        };
        advance(self.afterlife, window, generations, &apply);
    }
}

/// One band's worth of bits, with a row above and below it, and a spare line at each end.
struct Plane<'a> {
    bytes: &'a mut [u8],
    width: usize,
}

impl Plane<'_> {
    #[inline(always)]
    fn inner<V: Vector>(&mut self) -> &mut [V] {
        let (border, length) = (LINE + self.width, self.bytes.len());
        cast_slice_mut(&mut self.bytes[border..length - border])
    }

    /// Fills the outer rows. Above a band lies the last row of the one before, which is a bit lower.
    #[inline(always)]
    fn join_bands<V: Vector>(&mut self) {
        let (across, length) = (self.width / size_of::<V>(), self.bytes.len());
        let rows: &mut [V] = cast_slice_mut(&mut self.bytes[LINE..length - LINE]);
        let below = rows.len() - across;
        for column in 0..across {
            rows[column] = rows[below - across + column].shl(1);
            rows[below + column] = rows[across + column].shr(1);
        }
    }

    /// The vector at byte `place`, counted from the row above, between its west and east neighbours.
    #[inline(always)]
    fn three<V: Vector>(&self, place: usize) -> [V; 3] {
        let bytes = &self.bytes[LINE + place - 1..][..size_of::<V>() + 2];
        let at = |start: usize| pod_read_unaligned(&bytes[start..start + size_of::<V>()]);
        [at(0), at(1), at(2)]
    }
}

/// Sets `lives` to what the two-state rule makes of `alive`.
#[inline(always)]
fn apply<V: Vector, C: Circuit<V>>(circuit: C, alive: &Plane, lives: &mut [V]) {
    #[inline(always)]
    fn row<V: Vector, C: Circuit<V>>(circuit: &C, alive: &Plane, index: usize) -> C::Row {
        let [west, centre, east] = alive.three(index * size_of::<V>());
        circuit.row(west, centre, east)
    }

    let across = alive.width / size_of::<V>();
    for column in 0..across {
        let (mut above, mut upper) = (row(&circuit, alive, column), row(&circuit, alive, column + across));
        let mut index = column;
        while index + across < lives.len() {
            let (lower, below) =
                (row(&circuit, alive, index + 2 * across), row(&circuit, alive, index + 3 * across));
            [lives[index], lives[index + across]] = circuit.next([above, upper, lower, below]);
            (above, upper, index) = (lower, below, index + 2 * across);
        }
    }
}

/// All that is the same for every circuit, and so is compiled only once for each vector.
struct Work<'a, V> {
    /// The bits of the states, lowest first.
    bits: [&'a mut [V]; 8],
    alive: Plane<'a>,
    lives: &'a mut [V],
    /// For History, the cells that a wall kills.
    doomed: &'a mut [V],
    apply: &'a dyn Fn(&Plane, &mut [V]),
}

#[rustfmt::skip]
fn advance<V: Vector>(afterlife: Afterlife, window: &mut ByteWindow, generations: u32, apply: &dyn Fn(&Plane, &mut [V])) {
    let (width, band) = (window.width, window.width * window.height / 8);
    let (cells, scratch) = window.parts();
    let (lives, rest) = scratch.first::<u8>(3 * band + 2 * (width + LINE)).split_at_mut(band);
    let (doomed, bytes) = rest.split_at_mut(band);
    let mut bands = cells[GUARD..].chunks_exact_mut(band).map(cast_slice_mut);
    let bits = std::array::from_fn(|_| bands.next().expect("a window has eight bands"));
    let (lives, doomed) = (cast_slice_mut(lives), cast_slice_mut(doomed));
    let mut work = Work { bits, alive: Plane { bytes, width }, lives, doomed, apply };
    V::run(#[inline(always)] move || {
        work.exchange();
        match afterlife {
            Afterlife::Ages(states @ ..=4) => work.age::<2>(states, generations),
            Afterlife::Ages(states @ ..=16) => work.age::<4>(states, generations),
            Afterlife::Ages(states) => work.age::<8>(states, generations),
            Afterlife::History(neighbours) => work.mark(neighbours, generations),
        }
        work.exchange();
    });
}

impl<V: Vector> Work<'_, V> {
    /// Turns bands into bit planes, or back.
    #[inline(always)]
    fn exchange(&mut self) {
        #[inline(always)]
        fn swap<V: Vector, const APART: usize>(eight: &mut [V; 8], low_bits: u8) {
            let low_bits = V::splat(u64::from_ne_bytes([low_bits; 8]));
            for pair in 0..4 {
                let low = pair / APART * 2 * APART + pair % APART;
                let differing = eight[low].shr(APART as u32).xor(eight[low + APART]).and(low_bits);
                eight[low] = eight[low].xor(differing.shl(APART as u32));
                eight[low + APART] = eight[low + APART].xor(differing);
            }
        }

        for index in 0..self.lives.len() {
            let mut eight = self.load::<8>(index);
            swap::<V, 4>(&mut eight, 0x0f);
            swap::<V, 2>(&mut eight, 0x33);
            swap::<V, 1>(&mut eight, 0x55);
            (0..8).for_each(|bit| self.bits[bit][index] = eight[bit]);
        }
    }

    #[inline(always)]
    fn load<const BITS: usize>(&self, index: usize) -> [V; BITS] {
        std::array::from_fn(|bit| self.bits[bit][index])
    }

    #[inline(always)]
    fn apply_circuit(&mut self) {
        self.alive.join_bands::<V>();
        (self.apply)(&self.alive, self.lives);
    }

    /// Generations, whose states fit in so many bits.
    #[inline(always)]
    fn age<const BITS: usize>(&mut self, states: u16, generations: u32) {
        let mut last = [V::splat(0); BITS];
        for (bit, last) in last.iter_mut().enumerate() {
            *last = V::splat(u64::from((states - 1) >> bit & 1).wrapping_neg());
        }
        let (count, alive) = (self.lives.len(), self.alive.inner::<V>());
        for (index, alive) in alive[..count].iter_mut().enumerate() {
            let state: [V; BITS] = std::array::from_fn(|bit| self.bits[bit][index]);
            *alive = state[0].and_not(any(&state[1..]));
        }
        for _ in 0..generations {
            self.apply_circuit();
            let (alive, mut planes) = (&mut self.alive.inner::<V>()[..count], self.bits.iter_mut());
            let bits: [&mut [V]; BITS] =
                std::array::from_fn(|_| &mut planes.next().expect("there are eight")[..count]);
            for index in 0..count {
                let (mut state, lives) = ([V::splat(0); BITS], self.lives[index]);
                let mut goes_on = V::splat(0);
                for bit in 0..BITS {
                    state[bit] = bits[bit][index];
                    goes_on = goes_on.or(state[bit].xor(last[bit]));
                }
                let dying = any(&state[1..]);
                // Birth, death and ageing all add one.
                let mut carry = dying.or(state[0].xor(lives));
                for bit in 0..BITS {
                    bits[bit][index] = state[bit].xor(carry).and(goes_on);
                    carry = carry.and(state[bit]);
                }
                alive[index] = lives.and_not(dying);
            }
        }
    }

    /// History. The odd states live, and 6 is a wall.
    #[inline(always)]
    fn mark(&mut self, neighbours: usize, generations: u32) {
        self.find_doomed(neighbours);
        let count = self.lives.len();
        self.alive.inner().copy_from_slice(self.bits[0]);
        for _ in 0..generations {
            self.apply_circuit();
            let [_, twos, fours, ..] = &mut self.bits;
            let (alive, doomed) = (&mut self.alive.inner::<V>()[..count], &self.doomed[..count]);
            let (twos, fours) = (&mut twos[..count], &mut fours[..count]);
            for index in 0..count {
                let (was, two, four) = (alive[index], twos[index], fours[index]);
                let is = self.lives[index].and_not(two.and(four).or(was.and(doomed[index])));
                let (dies, changes) = (was.and_not(is), was.xor(is));
                // Death takes 1 to 2, and 3 and 5 to 4. Birth takes 4 to 3, and 0 and 2 to 1.
                let marked = two.or(four);
                twos[index] = changes.select(dies.and_not(marked).or(four.and(is)), two);
                fours[index] = changes.select(dies.and(marked), four);
                alive[index] = is;
            }
        }
        self.bits[0].copy_from_slice(self.alive.inner());
    }

    #[inline(always)]
    fn find_doomed(&mut self, neighbours: usize) {
        let (walls, mut any_wall) = (self.alive.inner::<V>(), V::splat(0));
        for (index, wall) in walls.iter_mut().enumerate() {
            *wall = self.bits[1][index].and(self.bits[2][index]);
            any_wall = any_wall.or(*wall);
        }
        self.doomed.fill(V::splat(0));
        if any_wall.is_zero() {
            return;
        }
        self.alive.join_bands::<V>();
        for place in (0..9).filter(|place| neighbours >> (8 - place) & 1 == 1) {
            for (index, doomed) in self.doomed.iter_mut().enumerate() {
                let row = self.alive.three(index * size_of::<V>() + place / 3 * self.alive.width);
                *doomed = doomed.or(row[place % 3]);
            }
        }
    }
}

#[inline(always)]
fn any<V: Vector>(vectors: &[V]) -> V {
    let mut any = vectors[0];
    for &vector in &vectors[1..] {
        any = any.or(vector);
    }
    any
}
