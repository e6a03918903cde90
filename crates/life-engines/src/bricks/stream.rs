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
use life_model::error::Result;
use life_model::rule::Table;

use super::field::Field;
use super::jobs::{Group, Jobs, group_size, splat};
use super::plane::{BRICK, Brick, MARGIN, OWN, Plane};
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

    /// Fills in an empty `envelope`.
    fn envelope(&self, field: &Field, envelope: &mut Envelope);
}

/// The cells of a field that live now or in the next generation.
pub struct Envelope {
    pub cells: Box<Plane>,
    /// The addresses of stretches of eight words, which hold all those cells.
    pub bricks: Vec<usize>,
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
            V::run(#[inline(always)] || yard.begin_pass(is_offset));
            let vectors = MARGIN * BRICK * yard.jobs.addresses.len() / group_size::<V>();
            match self.tailor.code::<V, C>(vectors) {
                Some([code, _]) => V::run(#[inline(always)] || pass::<V>(yard, code)),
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

    fn envelope(&self, field: &Field, envelope: &mut Envelope) {
        V::run(#[inline(always)] move || fill_envelope::<V>(field, envelope, ByCircuit(self.circuit)));
    }
}

/// A brick's rows, after the last two of the brick before.
type Window<V> = [V; BRICK + 2];

/// A way to apply the rule.
trait Step<V> {
    /// The next generation of all but the first and last row.
    fn step(&self, window: Window<V>) -> [V; BRICK];
}

struct ByCircuit<C>(C);

impl<V: Vector, C: Circuit<V>> Step<V> for ByCircuit<C> {
    #[inline(always)]
    fn step(&self, window: Window<V>) -> [V; BRICK] {
        let (circuit, mut next) = (&self.0, [window[0]; BRICK]);
        let mut above = [shifted_row(circuit, window[0]), shifted_row(circuit, window[1])];
        for row in (0..BRICK / 2).map(|pair| 2 * pair) {
            let below = [shifted_row(circuit, window[row + 2]), shifted_row(circuit, window[row + 3])];
            [next[row], next[row + 1]] = circuit.next([above[0], above[1], below[0], below[1]]);
            above = below;
        }
        next
    }
}

impl<V: Vector> Step<V> for &Code {
    #[inline(always)]
    fn step(&self, mut window: Window<V>) -> [V; BRICK] {
        Code::step(self, &mut window);
        let [_, next @ .., _] = window;
        next
    }
}

/// The last two rows that went into a stage.
#[derive(Clone, Copy)]
struct Stage<V>([V; 2]);

impl<V: Vector> Stage<V> {
    #[inline(always)]
    fn new() -> Self {
        Self([V::splat(0); 2])
    }

    #[inline(always)]
    fn window(&mut self, [a, b, c, d, e, f, g, h]: [V; BRICK]) -> Window<V> {
        let before = std::mem::replace(&mut self.0, [g, h]);
        [g.halves_after(before[0]), h.halves_after(before[1]), a, b, c, d, e, f, g, h]
    }
}

/// Advances the gathered bricks, writes them back, and notes how they differ from two generations before.
///
/// Shifts carry cells from one half of a lane to the other, but only into margins, whose outcome is thrown away.
#[inline(always)]
fn pass<V: Vector>(yard: &mut Yard, rule: impl Step<V>) {
    let (cells, [mut first, mut second, mut third, mut fourth]) = (yard.cells.get(), [Stage::new(); MARGIN]);
    for Group { rows, addresses, columns } in yard.jobs.groups::<V>() {
        let next = rule.step(first.window(V::deal_halves(*rows)));
        let halfway = third.window(rule.step(second.window(next)));
        let mut next = rule.step(fourth.window(rule.step(halfway)));
        let mut changed = V::splat(0);
        for row in 0..BRICK {
            rows[row] = next[row].xor(halfway[row]);
            changed = changed.or(rows[row]);
            next[row] = next[row].and(splat(OWN));
        }
        columns.copy_from_slice(cast_slice(&[changed.and(splat(OWN))]));
        scatter(cells, addresses, MARGIN, next);
    }
}

#[inline(always)]
fn fill_envelope<V: Vector>(field: &Field, Envelope { cells, bricks, jobs }: &mut Envelope, rule: impl Step<V>) {
    jobs.clear();
    bricks.clear();
    field.footprint.each_brick(|address| jobs.addresses.push(address as u32));
    jobs.gather(field.cells);
    let (mut stage, count) = (Stage::new(), jobs.addresses.len());
    for (group, Group { rows, addresses, .. }) in jobs.groups::<V>().enumerate() {
        let window = stage.window(V::deal_halves(*rows));
        let (mut either, mut any) = (rule.step(window), V::splat(0));
        for row in 0..BRICK {
            either[row] = either[row].or(window[row + 1]).and(splat(OWN));
            any = any.or(either[row]);
        }
        scatter(cells, addresses, 1, either);
        let listed = (1 << (count - group * group_size::<V>()).min(group_size::<V>())) - 1;
        let occupied = life_model::cells::set_bits((any.occupied_halves() & listed).into());
        bricks.extend(occupied.map(|job| addresses[job as usize] as usize - 1));
    }
}

/// Writes a group's output, which has fallen `lag` rows behind the `addresses` that were read.
#[inline(always)]
fn scatter<V: Vector, const N: usize>(words: &mut [u32; N], addresses: &[u32], lag: usize, rows: [V; BRICK]) {
    let bricks = V::collect_halves(rows);
    for job in 0..group_size::<V>() {
        let start = addresses[job].wrapping_sub(lag as u32) as usize;
        words[start..start + BRICK].copy_from_slice(&cast_slice::<_, Brick>(&bricks)[job]);
    }
}
