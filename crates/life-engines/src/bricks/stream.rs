//! The brick engine's loop: four generations of the bricks that are changing, in one pass.
//!
//! The bricks of all strips are laid end to end and streamed through four stages, one for each generation.
//! A stage needs the row below the one that it computes, so its output lags its input by a row. After four
//! stages the lag is half a brick, and so the bricks of alternate passes are offset by half a brick. The
//! first output of each run of bricks mixes unrelated rows and is thrown away.

use std::marker::PhantomData;

use bytemuck::cast_slice_mut;
use life_kernel::{
    Circuit, CircuitUser, Code, InstructionSet, Rows, Tailor, Vector, shifted_row, with_circuit,
};
use life_model::error::Result;
use life_model::rule::Table;

use super::field::{BRICK, Brick, Field, MARGIN, OWN, address};

/// The loops for one rule on one instruction set.
pub trait Stream {
    /// Advances four generations. `offset` is whether the bricks that are read lie half a brick down.
    fn pass(&self, field: &mut Field, offset: bool);

    /// Advances bricks that have nothing around them by eight generations, which moves them a brick on.
    fn two_passes(&self, bricks: &mut [Brick; 4]);

    /// Fills in the envelope of the listed bricks: the cells that live now or in the next generation.
    fn envelope(&self, field: &mut Field);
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
    fn pass(&self, field: &mut Field, offset: bool) {
        V::run(#[inline(always)] move || {
            field.gather_changing::<V>(offset);
            match self.tailor.code::<V, C>(MARGIN * field.job_count * BRICK / V::LANES) {
                Some([code, _]) => advance_by_code::<V>(code, field, !offset),
                None => {
                    let mut stages = Stages::new(&self.circuit);
                    for job in (0..field.job_count).step_by(2) {
                        let [rows, changes] = stages.step(&self.circuit, pairs(&mut field.scratch)[job / 2]);
                        field.scatter::<V>(job, &rows.0[..BRICK], &changes.0[..BRICK], !offset);
                        field.scatter::<V>(job + 1, &rows.0[BRICK..], &changes.0[BRICK..], !offset);
                    }
                }
            }
        });
    }

    fn two_passes(&self, bricks: &mut [Brick; 4]) {
        V::run(#[inline(always)] move || {
            for _ in 0..2 {
                let mut stages = Stages::new(&self.circuit);
                for pair in pairs(bricks) {
                    *pair = stages.step(&self.circuit, *pair)[0].0;
                }
            }
        });
    }

    fn envelope(&self, field: &mut Field) {
        V::run(#[inline(always)] move || {
            for job in 0..field.job_count {
                field.gather::<V>(job, field.jobs[job].source.into(), false);
            }
            let mut stage = Stage::new(&self.circuit);
            for pair in pairs(&mut field.scratch[..field.job_count.next_multiple_of(2)]) {
                let mut rows = Rows(*pair);
                rows.deal::<V>();
                stage.step(&self.circuit, rows.vectors_mut());
                rows.collect::<V>();
                *pair = rows.0;
            }
            for (job, next) in field.jobs[..field.job_count].iter().zip(&field.scratch) {
                let start = address(job.source.into()) - 1;
                let rows = field.envelope[start..][..BRICK].iter_mut().zip(&field.cells[start..][..BRICK]);
                rows.zip(next.0).for_each(|((either, now), next)| *either = (now | next) & OWN);
            }
        });
    }
}

/// Bricks go through the stages two at a time.
#[inline(always)]
fn pairs(bricks: &mut [Brick]) -> &mut [[u64; 2 * BRICK]] {
    cast_slice_mut(bricks)
}

/// Four generations of a stream of rows.
struct Stages<V: Vector, C: Circuit<V>> {
    stages: [Stage<V, C>; MARGIN],
    /// The last two vectors of the previous pair, after two generations.
    before: [V; 2],
}

impl<V: Vector, C: Circuit<V>> Stages<V, C> {
    #[inline(always)]
    fn new(circuit: &C) -> Self {
        let stages = [Stage::new(circuit), Stage::new(circuit), Stage::new(circuit), Stage::new(circuit)];
        Self { stages, before: [V::splat(0); 2] }
    }

    /// The output for the next `pair` of bricks, and how it differs from two generations earlier.
    #[inline(always)]
    fn step(&mut self, circuit: &C, pair: [u64; 2 * BRICK]) -> [Rows<{ 2 * BRICK }>; 2] {
        let (mut rows, count, [first, second, third, fourth]) =
            (Rows(pair), 2 * BRICK / V::LANES, &mut self.stages);
        rows.deal::<V>();
        first.step(circuit, rows.vectors_mut());
        second.step(circuit, rows.vectors_mut());
        let (halfway, mut changed) = (rows, rows);
        third.step(circuit, rows.vectors_mut());
        fourth.step(circuit, rows.vectors_mut());
        // The last two stages have put the rows two further behind.
        for index in 0..count {
            let mut earlier = halfway.vectors::<V>()[(index + count - 2) % count];
            if let Some(before) = self.before.get_mut(index) {
                earlier = earlier.lanes_after(std::mem::replace(before, earlier));
            }
            changed.vectors_mut()[index] = earlier.xor(rows.vectors()[index]);
        }
        rows.collect::<V>();
        changed.collect::<V>();
        [rows, changed]
    }
}

/// Advances and scatters the gathered bricks by a rule's own code. Each call of that works out two rows afresh, so the
/// bricks go through it eight at a time.
#[inline(always)]
fn advance_by_code<V: Vector>(code: &Code, field: &mut Field, offset: bool) {
    const GROUP: usize = 8 * BRICK;
    let count = GROUP / V::LANES;
    // Each stage puts two vectors before its rows, and its output starts at the second of them.
    let (mut line, mut before) = (Rows::<{ 2 * GROUP }>::EMPTY, [[V::splat(0); 2]; MARGIN]);
    let line = line.vectors_mut::<V>();
    for first in (0..field.job_count).step_by(GROUP / BRICK) {
        let group = cast_slice_mut::<Brick, [u64; GROUP]>(&mut field.scratch)[first / (GROUP / BRICK)];
        let (mut rows, mut changed) = (Rows(group), Rows::<GROUP>::EMPTY);
        rows.deal::<V>();
        line[MARGIN + 1..][..count].copy_from_slice(rows.vectors());
        for (stage, before) in before.iter_mut().enumerate() {
            let cells = &mut line[MARGIN - 1 - stage..][..count + 2];
            for (index, before) in before.iter_mut().enumerate() {
                cells[index] =
                    cells[count + index].lanes_after(std::mem::replace(before, cells[count + index]));
            }
            if stage == MARGIN / 2 {
                changed.vectors_mut().copy_from_slice(&cells[..count]);
            }
            code.step(cells);
        }
        rows.vectors_mut().copy_from_slice(&line[1..=count]);
        for (changed, now) in changed.vectors_mut::<V>().iter_mut().zip(rows.vectors()) {
            *changed = changed.xor(*now);
        }
        rows.collect::<V>();
        changed.collect::<V>();
        for (job, (rows, changes)) in
            (first..field.job_count).zip(rows.0.chunks(BRICK).zip(changed.0.chunks(BRICK)))
        {
            field.scatter::<V>(job, rows, changes, offset);
        }
    }
}

/// One generation of a stream of rows.
struct Stage<V: Vector, C: Circuit<V>> {
    /// From the last two vectors of the previous pair.
    before: [C::Row; 2],
}

impl<V: Vector, C: Circuit<V>> Stage<V, C> {
    #[inline(always)]
    fn new(circuit: &C) -> Self {
        Self { before: [circuit.row(V::splat(0), V::splat(0), V::splat(0)); 2] }
    }

    /// Replaces rows that have been dealt with the next generation of those that lie one higher.
    #[inline(always)]
    fn step(&mut self, circuit: &C, cells: &mut [V]) {
        let count = cells.len();
        let last = [shifted_row(circuit, cells[count - 2]), shifted_row(circuit, cells[count - 1])];
        let mut above = [C::lanes_after(last[0], self.before[0]), C::lanes_after(last[1], self.before[1])];
        self.before = last;
        for index in (0..count / 2 - 1).map(|pair| 2 * pair) {
            let below = [shifted_row(circuit, cells[index]), shifted_row(circuit, cells[index + 1])];
            [cells[index], cells[index + 1]] = circuit.next([above[0], above[1], below[0], below[1]]);
            above = below;
        }
        [cells[count - 2], cells[count - 1]] = circuit.next([above[0], above[1], last[0], last[1]]);
    }
}
