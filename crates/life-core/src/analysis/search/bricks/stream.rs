//! The brick engine's loop: four generations of the bricks that are changing, in one pass.
//!
//! The bricks of all strips are laid end to end and streamed through four stages, one for each generation.
//! A stage needs the row below the one that it computes, so its output lags its input by a row. After four
//! stages the lag is half a brick, and so the bricks of alternate passes are offset by half a brick. The
//! first output of each run of bricks mixes unrelated rows and is thrown away.

use std::marker::PhantomData;

use bytemuck::{bytes_of, cast_slice, cast_slice_mut, pod_read_unaligned};

use super::field::{BRICK, Brick, Field, MARGIN, OWN, SLOTS, STRIDE, WIDTH, address};
use crate::engine::kernel::{Circuit, CircuitUser, Code, Rows, Tailor, Vector, shifted_row, with_circuit};
use crate::error::Result;
use crate::rule::Table;
use crate::settings::InstructionSet;

/// The loops for one rule on one instruction set.
pub(crate) trait Stream {
    /// Advances four generations. `offset` is whether the bricks that are read lie half a brick down.
    fn pass(&self, field: &mut Field, offset: bool);

    /// Advances bricks that have nothing around them by eight generations, which moves them a brick on.
    fn two_passes(&self, bricks: &mut [Brick; 4]);

    /// Fills in the envelope of the listed bricks: the cells that live now or in the next generation.
    fn envelope(&self, field: &mut Field);
}

/// `table` must step from every generation.
pub(crate) fn compile(set: InstructionSet, table: &Table) -> Result<Box<dyn Stream>> {
    struct Compile(Tailor);

    impl CircuitUser for Compile {
        type Output = Box<dyn Stream>;

        fn using<V: Vector, C: Circuit<V>>(self, [circuit, _]: [C; 2]) -> Self::Output {
            Box::new(Compiled { circuit, tailor: self.0, vector: PhantomData })
        }
    }

    with_circuit(set, &[*table; 2], Compile(Tailor::new(&[*table; 2])))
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
            field.list_changing(offset);
            let bricks = gather::<V>(field, offset);
            match self.tailor.code::<V, C>(MARGIN * bricks * BRICK / V::LANES) {
                Some([code, _]) => advance_by_code::<V>(code, field),
                None => advance(&self.circuit, &mut field.scratch[..bricks], &mut field.changes[..bricks]),
            }
            scatter::<V>(field, !offset);
        });
    }

    fn two_passes(&self, bricks: &mut [Brick; 4]) {
        V::run(#[inline(always)] move || {
            let mut changes = *bricks;
            for _ in 0..2 {
                advance(&self.circuit, bricks, &mut changes);
            }
        });
    }

    fn envelope(&self, field: &mut Field) {
        V::run(#[inline(always)] move || {
            let bricks = gather::<V>(field, false);
            let mut stage = Stage::new(&self.circuit);
            for pair in pairs(&mut field.scratch[..bricks]) {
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

/// Copies the listed bricks, with their neighbours' columns in the margins, and gives their number rounded
/// up to a pair.
#[inline(always)]
fn gather<V: Vector>(field: &mut Field, offset: bool) -> usize {
    for (job, brick) in field.jobs[..field.job_count].iter().zip(&mut field.scratch) {
        let start = address(job.source.into()) + usize::from(offset) * BRICK / 2;
        let words = &field.cells[start - STRIDE..][..2 * STRIDE + BRICK];
        for (index, vector) in cast_slice_mut::<_, V>(&mut brick.0).iter_mut().enumerate() {
            let load = |strip: usize| -> V {
                pod_read_unaligned(cast_slice(&words[strip * STRIDE + index * V::LANES..][..V::LANES]))
            };
            *vector = load(0).shr(WIDTH as u32).or(load(1)).or(load(2).shl(WIDTH as u32));
        }
    }
    field.job_count.next_multiple_of(2)
}

/// Bricks go through the stages two at a time.
#[inline(always)]
fn pairs(bricks: &mut [Brick]) -> &mut [[u64; 2 * BRICK]] {
    cast_slice_mut(bricks)
}

/// Advances `bricks` four generations, and notes in `changes` how they differ from two generations earlier.
#[inline(always)]
fn advance<V: Vector, C: Circuit<V>>(circuit: &C, bricks: &mut [Brick], changes: &mut [Brick]) {
    let (mut first, mut second) = (Stage::new(circuit), Stage::new(circuit));
    let (mut third, mut fourth) = (Stage::new(circuit), Stage::new(circuit));
    let mut before = [V::splat(0); 2];
    for (pair, changes) in pairs(bricks).iter_mut().zip(pairs(changes)) {
        let (mut rows, count) = (Rows(*pair), 2 * BRICK / V::LANES);
        rows.deal::<V>();
        first.step(circuit, rows.vectors_mut());
        second.step(circuit, rows.vectors_mut());
        let (halfway, mut changed) = (rows, rows);
        third.step(circuit, rows.vectors_mut());
        fourth.step(circuit, rows.vectors_mut());
        // The last two stages have put the rows two further behind.
        for index in 0..count {
            let mut earlier = halfway.vectors::<V>()[(index + count - 2) % count];
            if let Some(before) = before.get_mut(index) {
                earlier = earlier.lanes_after(std::mem::replace(before, earlier));
            }
            changed.vectors_mut()[index] = earlier.xor(rows.vectors()[index]);
        }
        rows.collect::<V>();
        changed.collect::<V>();
        (*pair, *changes) = (rows.0, changed.0);
    }
}

/// The same for the gathered bricks, by a rule's own code. Each call of that works out two rows afresh, so the bricks
/// go through it eight at a time.
#[inline(always)]
fn advance_by_code<V: Vector>(code: &Code, field: &mut Field) {
    const GROUP: usize = 8 * BRICK;
    let (bricks, count) = (field.job_count.next_multiple_of(GROUP / BRICK), GROUP / V::LANES);
    let groups = |bricks| cast_slice_mut::<Brick, [u64; GROUP]>(bricks).iter_mut();
    // Each stage puts two vectors before its rows, and its output starts at the second of them.
    let (mut line, mut before) = (Rows::<{ 2 * GROUP }>::EMPTY, [[V::splat(0); 2]; MARGIN]);
    let line = line.vectors_mut::<V>();
    for (group, changes) in groups(&mut field.scratch[..bricks]).zip(groups(&mut field.changes[..bricks])) {
        let (mut rows, mut changed) = (Rows(*group), Rows::<GROUP>::EMPTY);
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
        (*group, *changes) = (rows.0, changed.0);
    }
}

/// Writes the bricks back, and marks those that changed, and their neighbours if they can see it.
#[inline(always)]
fn scatter<V: Vector>(field: &mut Field, offset: bool) {
    const WEST: u64 = ((1 << MARGIN) - 1) << MARGIN;
    const EAST: u64 = WEST.reverse_bits();
    for ((job, brick), changes) in
        field.jobs[..field.job_count].iter().zip(&field.scratch).zip(&field.changes)
    {
        let slot = usize::from(job.target);
        let target = &mut field.cells[address(slot) + usize::from(offset) * BRICK / 2..][..BRICK];
        let mut changed = V::splat(0);
        for (index, vector) in cast_slice::<_, V>(&brick.0).iter().enumerate() {
            let own = vector.and(V::splat(OWN));
            cast_slice_mut(&mut target[index * V::LANES..][..V::LANES]).copy_from_slice(bytes_of(&own));
            changed = changed.or(cast_slice(&changes.0)[index]);
        }
        let words = &mut field.changed[(slot - SLOTS) / 64..][..2 * SLOTS / 64 + 1];
        for (strip, columns) in [WEST, OWN, EAST].into_iter().enumerate() {
            words[strip * SLOTS / 64] |= u64::from(!changed.and(V::splat(columns)).is_zero()) << (slot % 64);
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
