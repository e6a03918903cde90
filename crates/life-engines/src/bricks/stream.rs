//! The brick engine's loop: four generations of the bricks that are changing, in one pass.
//!
//! The bricks are streamed through four stages, one for each generation. Each takes half a lane, with a vector for each
//! of its rows, and finds the two rows above it in the half before. A stage needs the row below the one that it
//! computes, so its output lags its input by a row. After four stages the lag is half a brick.

use std::marker::PhantomData;

use bytemuck::{cast_slice, zeroed_box};
use life_kernel::{
    Circuit, CircuitUser, Code, InstructionSet, Rows, Tailor, Vector, shifted_row, with_circuit,
};
use life_model::cells::set_bits;
use life_model::error::Result;
use life_model::point::Point;
use life_model::rule::Table;

use super::jobs::{Group, Jobs, group_size, splat};
use super::plane::{BRICK, Brick, MARGIN, OWN, Plane, is_empty};
use super::survey::Survey;
use super::yard::{LEG, Yard};

/// The loops for one rule on one instruction set.
pub trait Stream {
    /// Advances every field by a [`LEG`].
    fn advance(&self, yard: &mut Yard);

    /// Looks at the changes of the last leg. No field has been edited since.
    fn survey(&self, yard: &Yard, survey: &mut Survey);

    /// Advances cells that have nothing around them, and a leg's room on each side, by a leg.
    fn advance_alone(&self, rows: &mut Rows<32>);

    /// Whether nothing lives in a rectangle, whose `size` is at most 32 each way.
    fn is_empty(&self, cells: &Plane, corner: Point, size: Point) -> bool;

    /// Fills in an empty `envelope`.
    fn envelope(&self, yard: &mut Yard, field: usize, envelope: &mut Envelope);
}

/// The cells of a field that live now or in the next generation.
pub struct Envelope {
    pub cells: Box<Plane>,
    /// The addresses of stretches of eight words, which hold all those cells.
    pub bricks: Vec<u32>,
    jobs: Jobs,
}

impl Default for Envelope {
    fn default() -> Self {
        Self { cells: zeroed_box(), bricks: Vec::new(), jobs: Jobs::default() }
    }
}

/// `table` must step from every generation.
pub fn compile(set: InstructionSet, table: &Table) -> Result<Box<dyn Stream>> {
    struct Compile(Tailor);

    impl CircuitUser for Compile {
        type Output = Box<dyn Stream>;

        fn using<V: Vector, C: Circuit<V>>(self, [circuit, _]: [C; 2]) -> Self::Output {
            Box::new(Compiled { circuit, tailor: self.0, vector: PhantomData })
        }
    }

    with_circuit(set, &[*table; 2], Compile(Tailor::new(&[*table; 2], false)))
}

struct Compiled<V, C> {
    circuit: C,
    tailor: Tailor,
    vector: PhantomData<V>,
}

#[rustfmt::skip]
impl<V: Vector, C: Circuit<V>> Stream for Compiled<V, C> {
    fn advance(&self, yard: &mut Yard) {
        for is_offset in [false, true] {
            V::run(#[inline(always)] || yard.begin_pass::<V>(is_offset));
            let vectors = MARGIN * BRICK * yard.jobs.count / group_size::<V>();
            match self.tailor.code::<V, C>(vectors) {
                Some([code, _]) => V::run(#[inline(always)] || pass::<V>(yard, ByCode(code))),
                None => V::run(#[inline(always)] || pass::<V>(yard, ByCircuit(self.circuit))),
            }
            V::run(#[inline(always)] || yard.end_pass::<V>());
        }
    }

    fn survey(&self, yard: &Yard, survey: &mut Survey) {
        V::run(#[inline(always)] move || survey.take::<V>(yard));
    }

    fn advance_alone(&self, rows: &mut Rows<32>) {
        V::run(#[inline(always)] move || {
            rows.deal::<V>();
            for _ in 0..LEG {
                rows.step_dealt(&self.circuit);
            }
            rows.collect::<V>();
        });
    }

    fn is_empty(&self, cells: &Plane, corner: Point, size: Point) -> bool {
        V::run(#[inline(always)] move || is_empty(cells, corner, size))
    }

    fn envelope(&self, yard: &mut Yard, field: usize, envelope: &mut Envelope) {
        V::run(#[inline(always)] move || fill_envelope::<V>(yard, field, envelope, ByCircuit(self.circuit)));
    }
}

/// A group's bricks, with a vector for each row.
type Dealt<V> = [V; BRICK];

/// One generation of a stream of bricks.
trait Stage<V> {
    /// What it remembers of the group before.
    type Memory;

    fn start(&self) -> Self::Memory;

    /// The next generation of the rows that lie one higher.
    fn step(&self, memory: &mut Self::Memory, rows: Dealt<V>) -> Dealt<V>;
}

struct ByCircuit<C>(C);

impl<V: Vector, C: Circuit<V>> Stage<V> for ByCircuit<C> {
    type Memory = [C::Row; 2];

    #[inline(always)]
    fn start(&self) -> Self::Memory {
        [shifted_row(&self.0, V::splat(0)); 2]
    }

    #[inline(always)]
    fn step(&self, memory: &mut Self::Memory, mut rows: Dealt<V>) -> Dealt<V> {
        let circuit = &self.0;
        let last = [shifted_row(circuit, rows[BRICK - 2]), shifted_row(circuit, rows[BRICK - 1])];
        let mut above = [C::halves_after(last[0], memory[0]), C::halves_after(last[1], memory[1])];
        *memory = last;
        for row in (0..BRICK / 2 - 1).map(|pair| 2 * pair) {
            let below = [shifted_row(circuit, rows[row]), shifted_row(circuit, rows[row + 1])];
            [rows[row], rows[row + 1]] = circuit.next([above[0], above[1], below[0], below[1]]);
            above = below;
        }
        [rows[BRICK - 2], rows[BRICK - 1]] = circuit.next([above[0], above[1], last[0], last[1]]);
        rows
    }
}

struct ByCode<'a>(&'a Code);

impl<V: Vector> Stage<V> for ByCode<'_> {
    type Memory = [V; 2];

    #[inline(always)]
    fn start(&self) -> Self::Memory {
        [V::splat(0); 2]
    }

    #[inline(always)]
    fn step(&self, memory: &mut Self::Memory, rows: Dealt<V>) -> Dealt<V> {
        let mut window = with_rows_above(memory, rows);
        self.0.step(&mut window);
        let [_, next @ .., _] = window;
        next
    }
}

/// Puts before each brick the last two rows of the one before it.
#[inline(always)]
fn with_rows_above<V: Vector>(memory: &mut [V; 2], [a, b, c, d, e, f, g, h]: Dealt<V>) -> [V; BRICK + 2] {
    let before = std::mem::replace(memory, [g, h]);
    [g.halves_after(before[0]), h.halves_after(before[1]), a, b, c, d, e, f, g, h]
}

/// Advances the gathered bricks, writes them back, and notes how they differ from two generations before.
///
/// Shifts carry cells from one half of a lane to the other, but only into margins, whose outcome is thrown away.
#[inline(always)]
fn pass<V: Vector>(yard: &mut Yard, stage: impl Stage<V>) {
    let [mut first, mut second, mut third, mut fourth] =
        [stage.start(), stage.start(), stage.start(), stage.start()];
    let (cells, mut last_halfway) = (yard.planes.all(), [V::splat(0); 2]);
    for Group { rows, addresses, columns } in yard.jobs.groups::<V>() {
        let halfway = stage.step(&mut second, stage.step(&mut first, *rows));
        let mut next = stage.step(&mut fourth, stage.step(&mut third, halfway));
        // The last two stages have put the rows two further behind.
        let (earlier, mut changed) = (with_rows_above(&mut last_halfway, halfway), V::splat(0));
        for row in 0..BRICK {
            rows[row] = next[row].xor(earlier[row]);
            changed = changed.or(rows[row]);
            next[row] = next[row].and(splat(OWN));
        }
        columns.copy_from_slice(cast_slice(&[changed.and(splat(OWN))]));
        scatter(cells, addresses, MARGIN, next);
    }
}

#[inline(always)]
fn fill_envelope<V: Vector>(yard: &mut Yard, field: usize, envelope: &mut Envelope, stage: impl Stage<V>) {
    let Envelope { cells, bricks, jobs } = envelope;
    jobs.list_all(yard.footprints.addresses(field));
    jobs.gather::<V, _>(yard.cells(field));
    let (mut memory, mut last_rows, mut left) = (stage.start(), [V::splat(0); 2], jobs.count);
    bricks.clear();
    for Group { rows, addresses, .. } in jobs.groups::<V>() {
        let rows = *rows;
        let (now, mut either) = (with_rows_above(&mut last_rows, rows), stage.step(&mut memory, rows));
        let mut any = V::splat(0);
        for row in 0..BRICK {
            either[row] = either[row].or(now[row + 1]).and(splat(OWN));
            any = any.or(either[row]);
        }
        scatter(cells, addresses, 1, either);
        let listed = left.min(group_size::<V>());
        let occupied = set_bits(u64::from(any.occupied_halves()) & ((1 << listed) - 1));
        bricks.extend(occupied.map(|job| addresses[job as usize] - 1));
        left -= listed;
    }
}

/// Writes a group's output, which has fallen `lag` rows behind the `addresses` that were read.
#[inline(always)]
fn scatter<V: Vector, const N: usize>(words: &mut [u32; N], addresses: &[u32], lag: usize, rows: Dealt<V>) {
    let bricks = V::collect_halves(rows);
    for (brick, address) in cast_slice::<_, Brick>(&bricks).iter().zip(&addresses[..group_size::<V>()]) {
        let start = address.wrapping_sub(lag as u32) as usize;
        words[start..start + BRICK].copy_from_slice(brick);
    }
}
